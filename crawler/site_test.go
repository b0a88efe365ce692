package crawler

import (
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/harvest/crawler/frontier"
	"example.com/harvest/crawler/page"
	"example.com/harvest/crawler/skip"
)

// site is a server on loopback that logs its requests. A route is a page's HTML, or a handler; "*" takes any other path.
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
		route := routes[r.URL.Path]
		if route == nil && r.URL.Path != "/robots.txt" {
			route = routes["*"]
		}
		switch route := route.(type) {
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

var quick = limits(3, 100)

func limits(depth, pages int) Options {
	return Options{Policy: frontier.Policy{Depth: depth}, MaxPages: pages}
}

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

func wantSkipped(t *testing.T, report Report, want map[skip.Reason]int) {
	t.Helper()
	if got := report.Skipped(); !maps.Equal(got, want) {
		t.Errorf("skipped: %v\nwant:    %v", got, want)
	}
}

func shown(pages []page.Page) string {
	var all []string
	for _, p := range pages {
		all = append(all, p.URL+" "+p.Text())
	}
	return strings.Join(all, "|")
}

// validated serves HTML with an ETag, and answers 304 to a request that has it.
func validated(text *string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", fmt.Sprintf(`"%x"`, crc32.ChecksumIEEE([]byte(*text))))
		w.Header().Set("Content-Type", "text/html")
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(*text))
	}
}

// series is harvests that share a memory, on a calendar that the test moves.
type series struct {
	Options
	site   *site
	memory frontier.InMemory
	now    time.Time
	// read and unchanged are the paths that the last harvest delivered.
	read, unchanged []string
}

func newSeries(s *site, options Options) *series {
	c := &series{Options: options, site: s, now: time.Date(2026, 1, 1, 6, 0, 0, 0, time.UTC)}
	c.calendar = func() time.Time { return c.now }
	return c
}

// harvest crawls from the paths after some time has passed.
func (c *series) harvest(t *testing.T, after time.Duration, paths ...string) Report {
	t.Helper()
	c.now, c.read, c.unchanged, c.site.requests, c.site.times = c.now.Add(after), nil, nil, nil, nil
	var sources []string
	for _, path := range paths {
		sources = append(sources, c.site.URL+path)
	}
	report, err := Resume(t.Context(), &c.memory, sources, c.Options, func(d Delivery) error {
		if path := strings.TrimPrefix(d.URL, c.site.URL); d.Unchanged {
			c.unchanged = append(c.unchanged, path)
		} else {
			c.read = append(c.read, path)
		}
		return d.Done()
	})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func (c *series) wantRead(t *testing.T, want string) {
	t.Helper()
	if got := strings.Join(c.read, " "); got != want {
		t.Errorf("read: %s\nwant: %s", got, want)
	}
}
