package crawler

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/harvest/crawler/page"
)

// site is a server on loopback that logs its requests. A route is a page's HTML, or a handler.
type site struct {
	*httptest.Server
	mu       sync.Mutex
	requests []string
	times    []time.Time
}

func newSite(t *testing.T, routes map[string]any) *site {
	t.Helper()
	s := &site{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.requests, s.times = append(s.requests, r.URL.RequestURI()), append(s.times, time.Now())
		s.mu.Unlock()
		switch route := routes[r.URL.Path].(type) {
		case string:
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			fmt.Fprint(w, route)
		case http.Handler:
			route.ServeHTTP(w, r)
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *site) wantRequests(t *testing.T, want string) {
	t.Helper()
	if got := strings.Join(s.requests, " "); got != want {
		t.Errorf("requests: %s\nwant:     %s", got, want)
	}
}

// wantPauses checks a lower bound, which a slow machine cannot break.
func (s *site) wantPauses(t *testing.T, from int, least time.Duration) {
	t.Helper()
	for i := from; i < len(s.times); i++ {
		if pause := s.times[i].Sub(s.times[i-1]); pause < least {
			t.Errorf("%s came after %v, want at least %v", s.requests[i], pause, least)
		}
	}
}

func answer(status int, body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for pair := range slices.Chunk(header, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

func redirect(to string) http.Handler { return http.RedirectHandler(to, http.StatusFound) }

func links(targets ...string) string {
	return "<a href='" + strings.Join(targets, "'>x</a><a href='") + "'>x</a>"
}

var latin1 = strings.NewReplacer("ç", "\xe7", "ã", "\xe3", "í", "\xed")

var quick = Options{Depth: 3, MaxPages: 100}

func read(t *testing.T, options Options, sources ...string) (pages []page.Page, report Report) {
	t.Helper()
	report, err := Read(t.Context(), sources, options, func(p page.Page) error {
		pages = append(pages, p)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return pages, report
}

func wantFailure(t *testing.T, report Report, want string) {
	t.Helper()
	if err := errors.Join(report.Failures...); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("failures: %v\nwant: %s", err, want)
	}
}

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
	if len(pages) != 3 || len(report.Failures) != 0 || report.Skipped[Dead] != 2 || report.Skipped[LeavesSite] != 1 {
		t.Errorf("%d pages, %+v", len(pages), report)
	}
}

func TestDepthAndPageLimit(t *testing.T) {
	routes := map[string]any{"/": links("/1", "/x"), "/1": links("/2"), "/2": links("/3"), "/x": "x"}
	for options, want := range map[Options]string{
		{Depth: 0, MaxPages: 9}: "/robots.txt /",
		{Depth: 2, MaxPages: 9}: "/robots.txt / /1 /x /2",
		{Depth: 9, MaxPages: 2}: "/robots.txt / /1",
		{Depth: 9, MaxPages: 0}: "/robots.txt /",
	} {
		s := newSite(t, routes)
		read(t, options, s.URL)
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
	if report.Skipped[Disallowed] != 2 || !strings.HasPrefix(pages[0].Text(), "harvest/") {
		t.Errorf("%+v, %+v", pages, report)
	}
	_, report = read(t, quick, s.URL+"/private")
	wantFailure(t, report, "/private: disallowed by robots.txt")
}

func TestFailingRobotsForbidsEverything(t *testing.T) {
	s := newSite(t, map[string]any{"/robots.txt": answer(http.StatusServiceUnavailable, ""), "/": "x"})
	_, report := read(t, quick, s.URL)
	s.wantRequests(t, "/robots.txt /robots.txt /robots.txt")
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
	if len(pages) != 2 || report.Skipped[NoIndex] != 2 || len(report.Failures) != 0 {
		t.Errorf("%+v, %+v", pages, report)
	}
}

func TestPacing(t *testing.T) {
	const pause = 40 * time.Millisecond
	s := newSite(t, map[string]any{"/": links("/a", "/b"), "/a": redirect("/c")})
	read(t, Options{Depth: 1, MaxPages: 9, Delay: pause}, s.URL, s.URL+"/b")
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
	s := newSite(t, map[string]any{"/": links("/a", "/b"), "/a": answer(http.StatusTooManyRequests, "", "Retry-After", "3600")})
	_, report := read(t, quick, s.URL)
	s.wantRequests(t, "/robots.txt / /a")
	if report.Skipped[HostGivenUp] != 1 {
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
	wantFailure(t, report, string(Private))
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
		_, _ = io.WriteString(packed, strings.Repeat("a", MaxPageSize+1))
		_ = packed.Close()
	})
	s := newSite(t, map[string]any{
		"/":     links("/bomb", "/deep", "/file", "/loop", "/login"),
		"/bomb": bomb, "/deep": strings.Repeat("<div>", 600), "/loop": redirect("/loop"),
		"/file": answer(http.StatusOK, "%PDF", "Content-Type", "application/pdf"), "/login": answer(http.StatusForbidden, ""),
	})
	pages, report := read(t, quick, s.URL)
	for _, reason := range []Skip{TooLarge, Unparsable, NotText, RedirectLoop, Refused} {
		if report.Skipped[reason] != 1 || len(pages) != 1 {
			t.Errorf("%q is not in %v, with %d pages", reason, report.Skipped, len(pages))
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
