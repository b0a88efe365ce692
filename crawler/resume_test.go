package crawler

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/harvest/crawler/skip"
)

const day = 24 * time.Hour

func TestCappedCrawlGoesOnAndStillFindsWhatIsNew(t *testing.T) {
	home := links("/a", "/b", "/c", "/d", "/e")
	c := newSeries(newSite(t, map[string]any{"/": validated(&home), "*": "text"}), limits(3, 3))
	wantSkipped(t, c.harvest(t, 0, "/"), map[skip.Reason]int{skip.OverPageLimit: 3})
	c.wantRead(t, "/ /a /b")

	// The page now has room for new links only, as a feed would. Those that left it are not forgotten.
	home = links("/new")
	c.harvest(t, time.Minute, "/")
	c.wantRead(t, "/ /new /c")
	c.harvest(t, time.Minute, "/")
	c.wantRead(t, "/d /e")
}

// However a crawl is cut up, it reads the pages within its depth, each once.
func TestAnyCapReachesTheSamePages(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 25 {
		const size, depth = 30, 3
		name := func(i int) string { return fmt.Sprint([]string{"/p", "/about/", "/login/"}[i%3], i) }
		routes, out := map[string]any{}, make([][]int, size)
		for i := range out {
			var targets []string
			for range 1 + random.IntN(3) {
				out[i] = append(out[i], random.IntN(size))
				targets = append(targets, name(out[i][len(out[i])-1]))
			}
			routes[name(i)] = links(targets...)
		}
		want, level := []string{name(0)}, []int{0}
		for range depth {
			var next []int
			for _, from := range level {
				for _, to := range out[from] {
					if !slices.Contains(want, name(to)) {
						want, next = append(want, name(to)), append(next, to)
					}
				}
			}
			level = next
		}
		c := newSeries(newSite(t, routes), limits(depth, 2+random.IntN(12)))
		var got []string
		for range want {
			c.harvest(t, time.Second, name(0))
			got = append(got, c.read...)
		}
		if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Fatalf("with %d pages a harvest, read %v\nwant %v", c.MaxPages, got, want)
		}
	}
}

func TestScopeAndDepthApplyToWhatIsRemembered(t *testing.T) {
	c := newSeries(newSite(t, map[string]any{"/": links("/a", "/b"), "/a": links("/deep"), "*": "text"}), limits(1, 2))
	c.harvest(t, 0, "/")
	c.harvest(t, 0, "/other")
	c.site.wantRequests(t, "/robots.txt /other")
	c.Depth, c.MaxPages, c.Exclude = 2, 9, []string{"/b"}
	c.harvest(t, 0, "/")
	c.wantRead(t, "/deep")
}

func TestUnchangedPagesAreNotSentOrReadAgain(t *testing.T) {
	home, bodies := links("/dated", "/plain", "/fresh"), 0
	dated := func(modified func() time.Time) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("If-Modified-Since") == "" {
				bodies++
			}
			now := modified()
			w.Header().Set("Date", time.Unix(2e9, 0).UTC().Format(http.TimeFormat))
			http.ServeContent(w, r, "a.html", now, strings.NewReader("text"))
		}
	}
	c := newSeries(newSite(t, map[string]any{
		"/": validated(&home), "/plain": "no validators",
		"/dated": dated(func() time.Time { return time.Unix(1e9, 0) }), "/fresh": dated(func() time.Time { return time.Unix(2e9, 0) }),
	}), quick)
	c.harvest(t, 0, "/")
	c.harvest(t, day, "/")
	// The date of /fresh is that of its answer, so a second change could hide behind it.
	if c.wantRead(t, ""); len(c.unchanged) != 4 || bodies != 3 {
		t.Errorf("unchanged: %v; %d bodies", c.unchanged, bodies)
	}
}

func TestPageThatWasNotStoredIsFetchedWholeAgain(t *testing.T) {
	home := "text"
	c := newSeries(newSite(t, map[string]any{"/": validated(&home)}), quick)
	if _, err := Resume(t.Context(), &c.memory, []string{c.site.URL}, quick, func(Delivery) error { return nil }); err != nil {
		t.Fatal(err)
	}
	c.harvest(t, 0, "/")
	c.wantRead(t, "/")
}

func TestRevisitsFollowTheRateOfChange(t *testing.T) {
	busy, still := "", "still"
	c := newSeries(newSite(t, map[string]any{"/": links("/busy", "/still"), "/busy": validated(&busy), "/still": validated(&still)}), quick)
	requests := map[string]int{}
	for i := range 100 {
		busy = fmt.Sprint("version ", i)
		c.harvest(t, day, "/")
		for _, path := range c.site.requests {
			requests[path]++
		}
	}
	if requests["/"] != 100 || requests["/busy"] != 100 || requests["/still"] < 8 || requests["/still"] > 14 {
		t.Errorf("%v", requests)
	}
	still = "changed"
	if report := c.harvest(t, time.Minute, "/"); report.Sites[strings.TrimPrefix(c.site.URL, "http://")].Resting != 1 {
		t.Errorf("%+v", report.Sites)
	}
	c.Recheck = true
	c.harvest(t, time.Minute, "/")
	c.wantRead(t, "/still")
}

func TestSitemapWakesARestingPage(t *testing.T) {
	text, sitemap := "old", "<urlset><url><loc>/a</loc><lastmod>2025-01-01</lastmod></url></urlset>"
	c := newSeries(newSite(t, map[string]any{"/": links("/a"), "/map": validated(&sitemap), "/a": validated(&text)}), quick)
	for range 4 {
		c.harvest(t, time.Second, "/", "/map")
	}
	text = "new"
	c.harvest(t, time.Minute, "/", "/map")
	c.wantRead(t, "")
	sitemap = strings.Replace(sitemap, "2025-01-01", c.now.Format(time.RFC3339), 1)
	c.harvest(t, time.Minute, "/", "/map")
	c.wantRead(t, "/a")
}

func TestFailedURLIsTriedAtTheNextHarvest(t *testing.T) {
	routes := map[string]any{"/": links("/a"), "/a": answer(http.StatusServiceUnavailable, "")}
	c := newSeries(newSite(t, routes), quick)
	wantSkipped(t, c.harvest(t, 0, "/"), map[skip.Reason]int{skip.Refused: 1})
	routes["/a"] = "back"
	c.harvest(t, time.Minute, "/")
	c.wantRead(t, "/a")
}

func TestRobotsIsReadAtEachHarvest(t *testing.T) {
	routes := map[string]any{"/": links("/a"), "/a": "text"}
	c := newSeries(newSite(t, routes), quick)
	c.harvest(t, 0, "/")
	routes["/robots.txt"] = "User-agent: *\nDisallow: /a"
	c.harvest(t, time.Minute, "/")
	c.site.wantRequests(t, "/robots.txt /")
}

func TestLongPauseOutlastsTheHarvest(t *testing.T) {
	routes := map[string]any{"/": answer(http.StatusTooManyRequests, "", "Retry-After", "3600")}
	c := newSeries(newSite(t, routes), quick)
	c.harvest(t, 0, "/")
	routes["/"] = "text"
	wantFailure(t, c.harvest(t, 50*time.Minute, "/"), "asks for a long pause, until ")
	c.site.wantRequests(t, "")
	c.harvest(t, 11*time.Minute, "/")
	c.wantRead(t, "/")
}

func TestCrawlDelayOfADayDoesNotHoldTheHarvest(t *testing.T) {
	s := newSite(t, map[string]any{"/robots.txt": "User-agent: *\nCrawl-delay: 86400"})
	_, report := read(t, quick, s.URL)
	s.wantRequests(t, "/robots.txt")
	wantFailure(t, report, "a Crawl-delay of 24h")
}

func TestTimeLimitLeavesTheRestForLater(t *testing.T) {
	routes := map[string]any{"/": links("/a", "/b", "/c"), "/b": answer(http.StatusTooManyRequests, "", "Retry-After", "100"), "*": "text"}
	c := newSeries(newSite(t, routes), quick)
	c.MaxTime = time.Minute
	wantSkipped(t, c.harvest(t, 0, "/"), map[skip.Reason]int{skip.OverTimeLimit: 2})
	c.wantRead(t, "/ /a")
	routes["/b"] = "text"
	c.harvest(t, time.Second, "/") // the pause still outlasts the limit
	c.site.wantRequests(t, "")
	c.harvest(t, 2*time.Minute, "/")
	c.wantRead(t, "/b /c")
}
