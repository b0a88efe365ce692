package main

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

const (
	userDelay, crawlDelay, retryAfter = 20 * time.Millisecond, 100 * time.Millisecond, time.Second
	sitePassword                      = "sesame"
)

// awkwardWeb is three hosts that the user names, with eight firms each, and a fourth that they do not.
// The second host has a Crawl-delay, and the third wants a password and is busy at first.
type awkwardWeb struct {
	t     *testing.T
	hosts [4]string
	moved atomic.Bool
	// atTrap is called in the middle of each request for one page.
	atTrap func(*http.Request)

	mu       sync.Mutex
	requests [4][]webRequest
}

type webRequest struct {
	path string
	at   time.Time
}

const trap = "/11"

func newAwkwardWeb(t *testing.T, atTrap func(*http.Request)) *awkwardWeb {
	t.Helper()
	web := &awkwardWeb{t: t, atTrap: atTrap}
	web.mu.Lock() // the handlers read the hosts
	defer web.mu.Unlock()
	for host := range web.hosts {
		web.hosts[host] = serveHost(t, host, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { web.serve(host, w, r) }))
	}
	return web
}

func (web *awkwardWeb) sources() []string {
	return []string{web.hosts[0], web.hosts[0] + "/sitemap.xml", web.hosts[1], strings.Replace(web.hosts[2], "//", "//ali:"+sitePassword+"@", 1)}
}

// note returns how many requests the host has had.
func (web *awkwardWeb) note(host int, r *http.Request) int {
	if _, password, _ := r.BasicAuth(); host == 3 || r.URL.Path == "/secret" || (password == sitePassword) != (host == 2) {
		web.t.Errorf("host %d was asked for %s with the password %q", host, r.URL.Path, password)
	}
	web.mu.Lock()
	defer web.mu.Unlock()
	web.requests[host] = append(web.requests[host], webRequest{r.URL.Path, time.Now()})
	return len(web.requests[host])
}

func (web *awkwardWeb) serve(host int, w http.ResponseWriter, r *http.Request) {
	count := web.note(host, r)
	if r.URL.Path == trap && web.atTrap != nil {
		web.atTrap(r)
	}
	w.Header().Set("Content-Type", "text/html")
	switch firm, err := strconv.Atoi(r.URL.Path[1:]); {
	case host == 2 && count == 3:
		w.Header().Set("Retry-After", fmt.Sprint(retryAfter.Seconds()))
		w.WriteHeader(http.StatusTooManyRequests)
	case r.URL.Path == "/robots.txt":
		if fmt.Fprintln(w, "User-agent: *\nDisallow: /secret"); host == 1 {
			fmt.Fprintln(w, "Crawl-delay:", crawlDelay.Seconds())
		}
	case r.URL.Path == "/sitemap.xml":
		fmt.Fprintf(w, "<urlset><url><loc>%s/39</loc></url></urlset>", web.hosts[3])
	case r.URL.Path == "/away":
		http.Redirect(w, r, fmt.Sprint(web.hosts[1], "/", 24+host), http.StatusFound)
	case r.URL.Path == "/":
		for firm := range 8 {
			fmt.Fprintf(w, "<a href=/%d>%[1]d</a> ", 8*host+firm)
		}
		fmt.Fprint(w, "<a href=/secret>a</a> <a href=/gone>b</a> <a href=/away>c</a>")
	case err != nil:
		http.NotFound(w, r)
	case firm == 5 && web.moved.Load():
		fmt.Fprint(w, "<p>This page has nothing to say any more.")
	default:
		fmt.Fprint(w, "<!-- so that only the text tells that the page is unchanged: ", count, " -->")
		if fmt.Fprintf(w, "<p>%s<table class=infobox><tr><th>Name<td>%s<tr><th>Seat<td>Leeds</table>", seat(firm), firmName(firm)); firm == 6 {
			fmt.Fprint(w, "<p>", filler)
		}
	}
}

// checkPace fails if any host has had two requests closer together than it allows.
func (web *awkwardWeb) checkPace() {
	web.mu.Lock()
	defer web.mu.Unlock()
	for host, requests := range web.requests {
		for i := 1; i < len(requests); i++ {
			least := userDelay
			if host == 1 {
				least = crawlDelay
			} else if host == 2 && i == 3 {
				least = retryAfter
			}
			if gap := requests[i].at.Sub(requests[i-1].at); gap < least {
				web.t.Errorf("host %d was asked for %s %s after %s, and not %s", host, requests[i].path, gap, requests[i-1].path, least)
			}
		}
	}
}

// visits are the times at which the trap was requested.
func (web *awkwardWeb) visits() (times []time.Time) {
	web.mu.Lock()
	defer web.mu.Unlock()
	for _, r := range web.requests[1] {
		if r.path == trap {
			times = append(times, r.at)
		}
	}
	return times
}

func seat(firm int) string {
	return fmt.Sprintf("%s, which is based in %s, makes valves.", firmName(firm), towns[firm%len(towns)])
}

// filler is larger than a message on the tests' server.
var filler = strings.Repeat("The price of the part rose in the last week. ", 500)

// awkwardFiles writes a folder with each kind of file, and records that repeat a URL.
func awkwardFiles(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	var lines, archive strings.Builder
	for firm := 30; firm < 33; firm++ {
		fmt.Fprintf(&lines, `{"text": %q, "url": "https://news.invalid/a", "published": "2026-03-%02dT10:00:00+02:00"}`+"\n", seat(firm), firm-20)
		writeRecord(&archive, fmt.Sprint("https://old.invalid/", firm/2), "text/html; charset=windows-1252", "<p>Caf\xe9s aside, "+seat(firm+3))
	}
	fmt.Fprintf(&lines, `{"text": %q}`+"\n", seat(36)+" "+filler)
	for name, contents := range map[string]string{
		"lines.jsonl": lines.String(), "pages.warc": archive.String(), "saved.html": "<p>" + seat(37), "dozen.txt": string(must(os.ReadFile("testdata/common/dozen.txt"))),
	} {
		put(t, filepath.Join(folder, name), contents)
	}
	return folder
}

func writeRecord(archive io.Writer, url, kind, body string) {
	answer := "HTTP/1.1 200 OK\r\nContent-Type: " + kind + "\r\n\r\n" + body
	fmt.Fprintf(archive, "WARC/1.0\r\nWARC-Type: response\r\nWARC-Record-ID: <urn:uuid:1>\r\nWARC-Date: 2026-01-01T00:00:00Z\r\nWARC-Target-URI: %s\r\n"+
		"Content-Type: application/http; msgtype=response\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n", url, len(answer), answer)
}
