package crawler

import (
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/harvest/crawler/extract"
	"example.com/harvest/crawler/frontier"
	"example.com/harvest/crawler/page"
	"example.com/harvest/crawler/skip"
)

func ExampleRead() {
	server := httptest.NewServer(answer(http.StatusOK, "<title>Acme</title><h1>About</h1><p>We make <b>anvils</b>.", "Content-Type", "text/html"))
	defer server.Close()
	_, err := Read(context.Background(), []string{server.URL}, Options{}, func(p page.Page) error {
		fmt.Printf("%s %q\n", p.Title, p.Blocks)
		return nil
	})
	if err != nil {
		panic(err)
	}
	// Output: Acme ["About" "We make anvils."]
}

func TestStaysOnSiteAndFetchesEachPageOnce(t *testing.T) {
	other := newSite(t, map[string]any{"/": "other"})
	s := newSite(t, map[string]any{
		"/":     links("/a", "/a#x", "a?utm_source=y", other.URL, "mailto:x@example.org", "/logo.PNG", "/gone", "/away", "/old") + "<a rel=nofollow href=/no>",
		"/a":    links("/", "/b"),
		"/b":    "<base href=/sub/>" + links("c"),
		"/away": redirect(other.URL),
		"/old":  redirect("/a"),
	})
	pages, report := read(t, quick, s.URL, s.URL+"/")
	s.wantRequests(t, "/robots.txt / /a /gone /away /old /b /sub/c")
	other.wantRequests(t, "")
	if len(pages) != 3 || len(report.Failures) != 0 || report.Skipped()[skip.Dead] != 2 || report.Skipped()[skip.LeavesSite] != 1 {
		t.Errorf("%d pages, %+v", len(pages), report)
	}
}

func TestDepthAndPageLimit(t *testing.T) {
	routes := map[string]any{"/": links("/1", "/x"), "/1": links("/2"), "/2": links("/3"), "/x": "x"}
	for bounds, want := range map[[2]int]string{
		{0, 9}: "/robots.txt /",
		{2, 9}: "/robots.txt / /1 /x /2",
		{9, 2}: "/robots.txt / /1",
		{9, 0}: "/robots.txt /",
	} {
		s := newSite(t, routes)
		read(t, limits(bounds[0], bounds[1]), s.URL)
		s.wantRequests(t, want)
	}
}

func TestObeysRobotsOnRedirectsToo(t *testing.T) {
	t.Setenv("COLLY_IGNORE_ROBOTSTXT", "true")
	t.Setenv("COLLY_USER_AGENT", "other")
	s := newSite(t, map[string]any{
		"/robots.txt": redirect("/rules"),
		"/rules":      answer(http.StatusOK, "User-agent: harvest\nDisallow: /private", "Content-Type", "application/octet-stream"),
		"/door":       redirect("/private/2"),
		"/": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprint(w, "<p>", r.UserAgent(), links("/private/1", "/door"))
		}),
	})
	pages, report := read(t, quick, s.URL)
	s.wantRequests(t, "/robots.txt /rules / /door")
	if report.Skipped()[skip.Disallowed] != 2 || !strings.HasPrefix(pages[0].Text(), "harvest/") {
		t.Errorf("%+v, %+v", pages, report)
	}
	_, report = read(t, quick, s.URL+"/private")
	wantFailure(t, report, "/private: disallowed by robots.txt")
}

func TestFailingRobotsForbidsEverything(t *testing.T) {
	s := newSite(t, map[string]any{"/robots.txt": answer(http.StatusServiceUnavailable, ""), "/": "x"})
	_, report := read(t, quick, s.URL)
	s.wantRequests(t, "/robots.txt /robots.txt /robots.txt")
	s.wantPauses(t, 1, 2*leastBackoff)
	s.wantPauses(t, 2, 4*leastBackoff)
	wantFailure(t, report, "cannot read robots.txt, so nothing is fetched: refused by the server (503")
}

func TestObeysRobotsTags(t *testing.T) {
	s := newSite(t, map[string]any{
		"/":  "<meta name=ROBOTS content='noindex, follow'>" + links("/a", "/b", "/c"),
		"/a": "<meta name=harvest content=nofollow>" + links("/never"),
		"/b": answer(http.StatusOK, links("/never"), "X-Robots-Tag", "none"),
		"/c": answer(http.StatusOK, "<meta name=robots content='max-image-preview: none'>c", "X-Robots-Tag", "otherbot: noindex"),
	})
	pages, report := read(t, quick, s.URL)
	s.wantRequests(t, "/robots.txt / /a /b /c")
	if len(pages) != 2 || report.Skipped()[skip.NoIndex] != 2 || len(report.Failures) != 0 {
		t.Errorf("%+v, %+v", pages, report)
	}
}

func TestPacing(t *testing.T) {
	const pause = 40 * time.Millisecond
	s := newSite(t, map[string]any{"/": links("/a", "/b"), "/a": redirect("/c")})
	read(t, Options{Policy: quick.Policy, MaxPages: 9, Delay: pause}, s.URL, s.URL+"/b")
	s.wantRequests(t, "/robots.txt / /b /a /c")
	s.wantPauses(t, 1, pause)

	s = newSite(t, map[string]any{"/robots.txt": "User-agent: *\nCrawl-delay: 0.04", "/": links("/a")})
	read(t, quick, s.URL)
	s.wantRequests(t, "/robots.txt / /a")
	s.wantPauses(t, 1, pause)

	if Defaults.Delay != time.Second {
		t.Errorf("the default pause is %v", Defaults.Delay)
	}
}

func TestRetriesAfterThePauseAskedFor(t *testing.T) {
	busy := true
	s := newSite(t, map[string]any{"/": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if busy {
			answer(http.StatusTooManyRequests, "", "Retry-After", "1")(w, r)
		}
		busy = false
	})})
	if pages, _ := read(t, quick, s.URL); len(pages) != 1 {
		t.Errorf("%d pages", len(pages))
	}
	s.wantRequests(t, "/robots.txt / /")
	s.wantPauses(t, 2, time.Second)
}

func TestLeavesAStrugglingHostAlone(t *testing.T) {
	t.Parallel()
	s := newSite(t, map[string]any{"/": links("/a", "/b"), "/a": answer(http.StatusTooManyRequests, "", "Retry-After", "3600")})
	_, report := read(t, quick, s.URL)
	s.wantRequests(t, "/robots.txt / /a")
	if report.Skipped()[skip.HostPausing] != 2 {
		t.Errorf("%+v", report)
	}

	s = newSite(t, map[string]any{"/": links("/e?1", "/e?2", "/e?3", "/e?4", "/e?5", "/e?6", "/e?7"), "/e": answer(http.StatusBadGateway, "")})
	if read(t, quick, s.URL); len(s.requests) != 2+maxFailures*maxAttempts {
		t.Errorf("requests: %v", s.requests)
	}
}

func TestRedirectNeverReachesAPrivateAddressThatWasNotNamed(t *testing.T) {
	inner := newSite(t, map[string]any{"/": "internal"})
	s := newSite(t, map[string]any{"/": redirect(inner.URL)})
	_, report := read(t, quick, s.URL)
	wantFailure(t, report, string(skip.Private))
	inner.wantRequests(t, "")
}

func TestCredentialsGoOnlyToTheirSite(t *testing.T) {
	echo := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		user, _, _ := r.BasicAuth()
		fmt.Fprint(w, "<p>user:", user)
	})
	other := newSite(t, map[string]any{"/x": echo, "/": "named"})
	s := newSite(t, map[string]any{"/me": echo, "/away": redirect(other.URL + "/x")})
	secured := strings.Replace(s.URL, "//", "//ann:secret@", 1)
	pages, report := read(t, quick, secured+"/me", secured+"/away", secured+"/gone", "http://ann:secret@[bad", other.URL)
	texts := map[string]string{}
	for _, p := range pages {
		texts[p.URL] = p.Text()
	}
	if texts[s.URL+"/me"] != "user:ann" || texts[other.URL+"/x"] != "user:" {
		t.Errorf("%q", texts)
	}
	if shown := fmt.Sprint(pages, report.Failures); strings.Contains(shown, "secret") || len(report.Failures) != 2 {
		t.Errorf("%s", shown)
	}
}

func TestSkipsWithAReason(t *testing.T) {
	bomb := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		w.Header().Set("Content-Encoding", "gzip")
		packed := gzip.NewWriter(w)
		_, _ = io.WriteString(packed, strings.Repeat("a", extract.MaxPageSize+1))
		_ = packed.Close()
	})
	s := newSite(t, map[string]any{
		"/":     links("/bomb", "/deep", "/file", "/loop", "/login"),
		"/bomb": bomb, "/deep": strings.Repeat("<div>", 600), "/loop": redirect("/loop"),
		"/file": answer(http.StatusOK, "%PDF", "Content-Type", "application/pdf"), "/login": answer(http.StatusForbidden, ""),
	})
	pages, report := read(t, quick, s.URL)
	for _, reason := range []skip.Reason{skip.TooLarge, skip.TooDeep, skip.NotText, skip.RedirectLoop, skip.Refused} {
		if report.Skipped()[reason] != 1 || len(pages) != 1 {
			t.Errorf("%q is not in %v, with %d pages", reason, report.Skipped(), len(pages))
		}
	}
}

func TestUnreachableStartIsAFailure(t *testing.T) {
	s := newSite(t, nil)
	_, report := read(t, quick, s.URL+"/gone")
	wantFailure(t, report, "/gone: dead link (404 Not Found)")
	s.Close()
	_, report = read(t, quick, s.URL)
	wantFailure(t, report, "unreachable")
}

func TestCharsets(t *testing.T) {
	const text = "Ação Verde is based in São Paulo, near Jundiaí, and has been there for many years."
	latin := latin1.Replace(text)
	s := newSite(t, map[string]any{
		"/named": answer(http.StatusOK, "<p>"+latin, "Content-Type", "text/html; charset=iso-8859-1"),
		"/latin": answer(http.StatusOK, "<p>"+latin, "Content-Type", "text/html"),
		"/utf8":  answer(http.StatusOK, "<meta charset=utf-8><p>"+text, "Content-Type", "text/html"),
		"/plain": answer(http.StatusOK, text, "Content-Type", "text/plain"),
	})
	for _, path := range []string{"/named", "/latin", "/utf8", "/plain"} {
		if pages, _ := read(t, quick, s.URL+path); len(pages) != 1 || pages[0].Text() != text {
			t.Errorf("%s: %+v", path, pages)
		}
	}
}

func TestCancelStopsAWaitingCrawl(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s := newSite(t, map[string]any{"/robots.txt": http.HandlerFunc(func(http.ResponseWriter, *http.Request) { cancel() })})
	if _, err := Read(ctx, []string{s.URL}, Options{Delay: time.Hour}, func(page.Page) error { return nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestRobotsSeesTheQueryInItsOwnOrder(t *testing.T) {
	s := newSite(t, map[string]any{"/robots.txt": "User-agent: *\nDisallow: /*?z=1&a=2", "/": links("/p?z=1&a=2", "/q?b=1&a=2", "/q?a=2&b=1")})
	read(t, quick, s.URL)
	s.wantRequests(t, "/robots.txt / /q?b=1&a=2")
}

func TestHugeRobotsCountsUpToItsLimit(t *testing.T) {
	endless := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "User-agent: *\nDisallow: /a\n")
		for r.Context().Err() == nil {
			fmt.Fprintln(w, strings.Repeat("#", 999))
		}
	})
	s := newSite(t, map[string]any{"/robots.txt": endless, "/": links("/a", "/b")})
	read(t, quick, s.URL)
	s.wantRequests(t, "/robots.txt / /b")
}

func TestLargePageIsReadWhole(t *testing.T) {
	s := newSite(t, map[string]any{"/": "<!--" + strings.Repeat("x", 11<<20) + "--><p>The end."})
	if pages, _ := read(t, quick, s.URL); len(pages) != 1 || pages[0].Text() != "The end." {
		t.Errorf("%q", shown(pages))
	}
}

func TestPackedFileIsBoundedAfterUnpacking(t *testing.T) {
	bomb := gzipped("<urlset>" + strings.Repeat(" ", extract.MaxListingSize))
	s := newSite(t, map[string]any{"/": links("/map.xml.gz"), "/map.xml.gz": answer(http.StatusOK, bomb, "Content-Type", "application/gzip")})
	_, report := read(t, quick, s.URL)
	wantSkipped(t, report, map[skip.Reason]int{skip.ListTooLarge: 1})
}

// Each server answers only once the other has been asked, so a crawl that took hosts in turn would never end.
func TestHostsGoSideBySideAndEachGetsOneRequestAtATime(t *testing.T) {
	var arrived sync.WaitGroup
	arrived.Add(2)
	newHost := func() *site {
		var open atomic.Int32
		return newSite(t, map[string]any{
			"/": http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				arrived.Done()
				arrived.Wait()
				fmt.Fprint(w, links("/p?1", "/p?2", "/p?3", "/p?4", "/p?5"))
			}),
			"/p": http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
				if open.Add(1) > 1 {
					t.Error("two requests at once")
				}
				time.Sleep(5 * time.Millisecond)
				open.Add(-1)
			}),
		})
	}
	if pages, _ := read(t, quick, newHost().URL, strings.Replace(newHost().URL, "127.0.0.1", "localhost", 1)); len(pages) != 12 {
		t.Errorf("%d pages", len(pages))
	}
}

func TestAHostThatGoesOnDuringExtractionKeepsItsManners(t *testing.T) {
	var many []string
	for i := range 4 * ampleBacklog {
		many = append(many, fmt.Sprintf("/p?n=%d", i))
	}
	var mu sync.Mutex
	var asked int
	var refusedAt time.Time
	s := newSite(t, map[string]any{"/": links(many...), "/p": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !mu.TryLock() {
			t.Error("two requests at once")
			return
		}
		defer mu.Unlock()
		if time.Since(refusedAt) < time.Second {
			t.Errorf("%s came during the pause", r.URL)
		}
		if asked++; asked == 10 { // while the slow page before it is still being read
			refusedAt = time.Now()
			answer(http.StatusTooManyRequests, "", "Retry-After", "1")(w, r)
		} else if fmt.Fprint(w, "<html><p>Page ", r.URL.RawQuery); asked == 9 {
			fmt.Fprint(w, strings.Repeat("<p>The mill is in the town, by the river.", 5000))
		}
	})})
	if pages, _ := read(t, quick, s.URL); len(pages) != 1+len(many) {
		t.Errorf("%d pages", len(pages))
	}
}

func TestNoListLeadsToAPrivateAddressThatWasNotNamed(t *testing.T) {
	inner := newSite(t, map[string]any{"/": "internal"})
	s := newSite(t, map[string]any{
		"/feed": "<rss><channel><item><link>" + inner.URL + "</link></item></channel></rss>",
		"/map":  "<sitemapindex><sitemap><loc>" + inner.URL + "/map</loc></sitemap></sitemapindex>",
	})
	_, report := read(t, quick, s.URL+"/feed", s.URL+"/map")
	wantSkipped(t, report, map[skip.Reason]int{skip.Private: 2})

	_, report = read(t, quick, newSite(t, map[string]any{"/robots.txt": redirect(inner.URL)}).URL)
	wantFailure(t, report, string(skip.Private))
	inner.wantRequests(t, "")
}

func TestScope(t *testing.T) {
	other := newSite(t, map[string]any{"/o": "other"})
	routes := map[string]any{"/news/": links("/news/a", "/news/a?print=1", "/newsletter", "/shop/b", other.URL+"/o", "/news/out"), "/news/out": redirect("/shop/c")}
	for want, scope := range map[string]frontier.Scope{
		"/news/a /news/out /news/a?print=1": {Reach: frontier.Path},
		"/shop/b":                           {Include: []string{"/shop/"}},
		"/news/a /news/out /newsletter":     {Exclude: []string{"*?print=", "/shop"}},
		"/news/a":                           {Include: []string{"/news/a$", "/o"}, Hosts: []string{strings.TrimPrefix(other.URL, "http://")}},
	} {
		s, options := newSite(t, routes), quick
		options.Scope = scope
		read(t, options, s.URL+"/news/")
		s.wantRequests(t, "/robots.txt /news/ "+want)
	}
	other.wantRequests(t, "/robots.txt /o")
}

func TestSitemapsAndFeeds(t *testing.T) {
	xml := func(body string) http.Handler { return answer(http.StatusOK, body, "Content-Type", "application/xml") }
	routes := map[string]any{
		"/robots.txt": "Sitemap: /index.xml",
		"/":           "<link rel=alternate type=application/atom+xml href=/feed><p>Home",
		"/index.xml":  xml("<sitemapindex><sitemap><loc>/1.xml.gz</loc></sitemap><sitemap><loc>/2.txt</loc></sitemap></sitemapindex>"),
		"/1.xml.gz":   answer(http.StatusOK, gzipped("<urlset><url><loc>/a</loc></url></urlset>"), "Content-Type", "application/x-gzip", "X-Robots-Tag", "noindex"),
		"/2.txt":      http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprintf(w, "http://%s/b\n", r.Host) }),
		"/feed":       xml(`<feed xmlns="http://www.w3.org/2005/Atom"><entry><link href="/c"/></entry></feed>`),
		"/a":          "a", "/b": "b", "/c": "c",
	}
	for _, c := range []struct {
		start string
		depth int
		want  string
	}{
		{"/", 2, "/ /feed /index.xml /c /1.xml.gz /a /2.txt /b"},
		{"/", 1, "/"},
		{"/a", 3, "/a"},
		{"/index.xml", 0, "/index.xml /1.xml.gz /a /2.txt /b"},
		{"/feed", 0, "/feed /c"},
	} {
		s := newSite(t, routes)
		_, report := read(t, limits(c.depth, 99), s.URL+c.start)
		s.wantRequests(t, "/robots.txt "+c.want)
		wantSkipped(t, report, nil)
	}
}

func TestLikelyPagesComeFirst(t *testing.T) {
	s := newSite(t, map[string]any{"/": links("/login", "/x", "/firms/9", "/about-us") + "<a href=/7>Our Founders</a>"})
	options := quick
	options.Leads = frontier.Leads{Words: []string{"founders"}, Pages: []string{s.URL + "/firms/1"}}
	read(t, options, s.URL)
	s.wantRequests(t, "/robots.txt / /7 /about-us /firms/9 /x /login")
}

func TestTrapsEnd(t *testing.T) {
	for name, serve := range map[string]func(r *http.Request) string{
		"calendar": func(r *http.Request) string {
			month, _ := time.Parse("/2006/01", r.URL.Path)
			month = cmp.Or(month, time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC))
			return month.Format("<h1>January 2006</h1><p>No events.") + links(month.AddDate(0, 1, 0).Format("/2006/01"), month.AddDate(0, -1, 0).Format("/2006/01"))
		},
		"counter": func(r *http.Request) string {
			n, _ := strconv.Atoi(r.FormValue("n"))
			return fmt.Sprint("<p>Page ", n, links(fmt.Sprint("?n=", n+1)))
		},
		"query": func(r *http.Request) string {
			return r.URL.RawQuery + links("?"+r.URL.RawQuery+"a", "?"+r.URL.RawQuery+"b")
		},
		"path": func(r *http.Request) string { return r.URL.Path + links("more/") },
	} {
		s := newSite(t, map[string]any{"*": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, "<p>", serve(r)) })})
		c := newSeries(s, limits(10_000, 10_000))
		if report := c.harvest(t, 0, "/"); len(c.read) > 40 || report.Skipped()[skip.Endless] == 0 {
			t.Errorf("%s: %d pages, %v", name, len(c.read), report.Skipped())
		}
		if c.harvest(t, 0, "/"); len(c.read) > 0 {
			t.Errorf("%s goes on at the next harvest: %v", name, c.read)
		}
	}
}

func TestLongListWithNewWordsIsNoTrap(t *testing.T) {
	s := newSite(t, map[string]any{"/": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		n, _ := strconv.Atoi(r.FormValue("page"))
		fmt.Fprint(w, "<p>Firm", n, links(fmt.Sprint("?page=", n+1)))
	})})
	if pages, _ := read(t, limits(1000, 120), s.URL); len(pages) != 120 {
		t.Errorf("%d pages", len(pages))
	}
}

func TestSkipsWhatCannotBeRead(t *testing.T) {
	const german = "<p>Die Firma wurde vor vielen Jahren gegründet und hat ihren Sitz seitdem in einer kleinen Stadt am Rhein, wo sie auch heute noch produziert."
	s := newSite(t, map[string]any{
		"/":    german + "<link rel=alternate hreflang=en href=/en>" + links("/app", "/"+strings.Repeat("x", 2048)),
		"/app": "<div id=root></div><script src=app.js></script><noscript>Please enable JavaScript.</noscript>", "/en": "English",
	})
	pages, report := read(t, quick, s.URL)
	if wantSkipped(t, report, map[skip.Reason]int{skip.NotEnglish: 1, skip.NeedsScript: 1, skip.LongURL: 1}); shown(pages) != s.URL+"/en English" {
		t.Errorf("%q", shown(pages))
	}
	_, report = read(t, quick, s.URL+"/app")
	wantFailure(t, report, "/app: empty without JavaScript")
}
