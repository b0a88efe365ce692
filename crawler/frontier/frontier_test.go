package frontier

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"testing"
	"time"

	"example.com/harvest/crawler/page"
	"example.com/harvest/crawler/skip"
)

type counter struct{ skipped int }

func (*counter) Admit(*url.URL) bool                       { return true }
func (*counter) Rest(string, int)                          {}
func (c *counter) Skip(_ string, _ skip.Reason, count int) { c.skipped += count }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// With far more links than room, each is still either handed out once or counted once as left.
func TestNothingIsLostWhenQueuesSpill(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for range 20 {
		const size = 600
		memory, stop := &InMemory{}, random.IntN(2*size)
		for range 2 { // the second harvest has known pages to queue too
			var observer counter
			f := New(Policy{Depth: size}, memory, &observer, time.Now)
			f.room = 0
			taken, linked := map[string]bool{}, map[string]bool{"http://a.example/0": true}
			for job := must(f.Start(must(url.Parse("http://a.example/0")))); job != nil; job = must(f.Next("a.example")) {
				address := job.URL.String()
				if taken[address] {
					t.Fatalf("%s comes twice", address)
				}
				links := must(memory.Links(address))
				for len(links) < 5 || job.Start && len(links) < size {
					links = append(links, page.Link{Kind: page.Anchor, URL: fmt.Sprint("http://a.example/", []int{len(links), random.IntN(size)}[min(len(taken), 1)])})
				}
				for _, link := range links {
					linked[link.URL] = true
				}
				must(f.Record(job, links, nil))
				must(0, memory.PutVisit(address, Checked(page.Visit{Extractor: page.Extractor}, true, time.Now())))
				if taken[address] = true; len(taken) > stop {
					f.Postpone("a.example", skip.OverPageLimit)
				}
			}
			if len(taken)+observer.skipped != len(linked) || len(taken) != min(stop+1, size) {
				t.Fatalf("%d taken and %d left of %d", len(taken), observer.skipped, len(linked))
			}
		}
	}
}

func TestRest(t *testing.T) {
	now := time.Now()
	for _, c := range []struct {
		quiet           int
		unchanged, want time.Duration
	}{{2, 100 * day, 0}, {3, time.Minute, time.Hour}, {3, 10 * day, 5 * day}, {9, 100 * day, 30 * day}} {
		if got := rest(page.Visit{Quiet: c.quiet, Checked: now, Changed: now.Add(-c.unchanged)}); got != c.want {
			t.Errorf("%+v: %v", c, got)
		}
	}
}

func TestDomainReach(t *testing.T) {
	s := newSites(Scope{Reach: Domain})
	for _, start := range []string{"https://www.acme.co.uk/a", "https://me.github.io/", "http://192.0.2.1/"} {
		s.add(must(url.Parse(start)))
	}
	for address, want := range map[string]bool{
		"http://news.acme.co.uk/": true, "https://bolt.co.uk/": false, "https://you.github.io/": false, "http://192.0.2.1/b": true, "http://198.51.2.1/": false,
	} {
		if got := s.hasHost(must(url.Parse(address))); got != want {
			t.Errorf("%s: %v", address, got)
		}
	}
}
