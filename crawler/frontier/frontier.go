// Package frontier decides which URLs a crawl requests, and in what order. It makes no request itself.
//
// What lasts between harvests is a graph in a Memory: a visit and a list of links for each URL that was requested.
// Each harvest walks that graph from its start URLs. A link with no visit is still to be fetched, and a visited URL
// is queued again when it is due. So a crawl resumes wherever it stopped, and always under the scope and depth
// that are asked for now.
package frontier

import (
	"hash/maphash"
	"net/url"
	"slices"
	"time"

	"example.com/harvest/crawler/page"
	"example.com/harvest/crawler/skip"
	"example.com/harvest/crawler/weburl"
)

// Policy is what one harvest asks of the frontier.
type Policy struct {
	Scope
	Leads
	// Depth is how many links are followed from a start URL.
	Depth int
	// Recheck makes every known URL due.
	Recheck bool
}

// Observer is told what the walk comes upon.
type Observer interface {
	// Admit is asked before a URL is queued. It refuses one that robots.txt is known to disallow.
	Admit(u *url.URL) bool
	// Skip counts URLs that are left out, and Rest those that are not yet due.
	Skip(site string, reason skip.Reason, count int)
	Rest(site string, count int)
}

// Frontier is one harvest's walk. It is not safe for concurrent use.
type Frontier struct {
	policy   Policy
	memory   Memory
	observer Observer
	now      func() time.Time

	sites   sites
	promise *promise
	traps   traps
	queues  map[string]*queue // by host
	// room is about how many URLs the queues hold.
	room int
	// depths holds the least depth of each URL seen. Of those that are not queued, some were refused,
	// some are not due, and some found no room. All are by hash.
	depths                    map[uint64]int32
	refused, resting, spilled map[uint64]bool
	seed                      maphash.Seed
	serial                    uint32
}

// Job is a URL to request.
type Job struct {
	URL *url.URL
	// Visit is what is known of it, which may be nothing.
	Visit page.Visit
	// Start says that the user named it, or a URL that redirects to it.
	Start bool
	route
}

// route is what a URL inherits from the way that it was reached.
type route struct {
	// named says that it is a start URL or part of a named sitemap, and roaming that one of those lists it.
	// A list that the user chose may lead to other sites.
	named, roaming bool
	// growth counts the links in a row that only added to a query.
	growth uint8
}

// New returns a frontier with no start URL yet.
func New(policy Policy, memory Memory, observer Observer, now func() time.Time) *Frontier {
	return &Frontier{
		policy: policy, memory: memory, observer: observer, now: now, room: 50_000,
		sites: newSites(policy.Scope), promise: newPromise(policy.Leads), traps: traps{}, queues: map[string]*queue{},
		depths: map[uint64]int32{}, refused: map[uint64]bool{}, resting: map[uint64]bool{}, spilled: map[uint64]bool{}, seed: maphash.MakeSeed(),
	}
}

func (f *Frontier) hash(address string) uint64 { return maphash.String(f.seed, weburl.Key(address)) }

// Start brings a URL's site into scope, and returns the job for it, or nil if that exists already.
func (f *Frontier) Start(u *url.URL) (*Job, error) {
	f.sites.add(u)
	if _, seen := f.depths[f.hash(u.String())]; seen {
		return nil, f.relax(u, 0)
	}
	f.depths[f.hash(u.String())] = 0
	return f.job(u, route{named: true}, true)
}

func (f *Frontier) job(u *url.URL, r route, start bool) (*Job, error) {
	visit, err := f.memory.Visit(u.String())
	return &Job{URL: u, Visit: visit, Start: start, route: r}, err
}

// Next takes the most promising job of a host from the queue. It returns nil if there is none.
func (f *Frontier) Next(host string) (*Job, error) {
	for q := f.queues[host]; q != nil; {
		if q.isEmpty() {
			if err := f.refill(q); err != nil || q.isEmpty() {
				return nil, err
			}
		}
		next := q.pop()
		u, err := url.Parse(next.url)
		if err != nil {
			return nil, err
		}
		if !next.fromLike || !f.traps.isEndless(u) {
			return f.job(u, next.route, false)
		}
		f.observer.Skip(weburl.Site(u), skip.Endless, 1)
	}
	return nil, nil
}

// Backlog counts the URLs that are queued for a host.
func (f *Frontier) Backlog(host string) int {
	if q := f.queues[host]; q != nil {
		return len(q.fresh) + len(q.due)
	}
	return 0
}

// Postpone empties the queue of a host. Its URLs are found again by the next harvest's walk.
func (f *Frontier) Postpone(host string, reason skip.Reason) {
	q := f.queues[host]
	if q == nil {
		return
	}
	for _, it := range slices.Concat(q.fresh, q.due) {
		q.spilledOn[it.site()]++
	}
	for site, count := range q.spilledOn {
		if count > 0 {
			f.observer.Skip(site, reason, count)
		}
	}
	delete(f.queues, host)
}

// Redirect returns the job that takes over from one that was redirected, or nil if its target is visited anyway.
// It fails with a skip.Reason if the target is out of bounds. A start URL may lead anywhere, and moves the scope there.
func (f *Frontier) Redirect(from *Job, target *url.URL) (*Job, error) {
	key := f.hash(target.String())
	reordered := key == f.hash(from.URL.String())
	if from.Start && !reordered {
		return f.Start(target)
	}
	if !from.Start && !from.roaming && !from.named && !f.sites.hasHost(target) {
		return nil, skip.LeavesSite
	}
	if !from.Start && !from.named && !f.sites.allows(target, from.roaming) {
		return nil, skip.Excluded
	}
	depth := f.depths[f.hash(from.URL.String())]
	if _, seen := f.depths[key]; seen && !reordered {
		return nil, f.relax(target, depth)
	}
	f.depths[key] = depth
	return f.job(target, from.route, from.Start)
}

// Pass follows the links that a job's URL had before, as there is nothing new to know of them.
func (f *Frontier) Pass(job *Job) error {
	links, err := f.memory.Links(job.URL.String())
	if err != nil {
		return err
	}
	return f.Follow(job, links)
}

// Follow queues what links from a job's URL lead to, without remembering them.
func (f *Frontier) Follow(job *Job, links []page.Link) error {
	_, err := f.walk(step{url: job.URL, route: job.route}, links, nil)
	return err
}

// Record remembers and follows the links that a job's URL has now, and reports whether any leads somewhere new.
// packed, unless it is nil, is the same links for a PackedMemory.
func (f *Frontier) Record(job *Job, links []page.Link, packed []byte) (news bool, err error) {
	address, given := job.URL.String(), len(links)
	old, err := f.memory.Links(address)
	if err != nil {
		return false, err
	}
	var added map[string]bool
	if len(old) > 0 {
		if links, added, err = f.merge(old, links); err != nil {
			return false, err
		}
	}
	switch memory, takesPacked := f.memory.(PackedMemory); {
	case slices.EqualFunc(old, links, sameLink):
	case takesPacked && packed != nil && len(links) == given:
		err = memory.PutPackedLinks(address, packed)
	default:
		err = f.memory.PutLinks(address, links)
	}
	if err != nil {
		return false, err
	}
	found, err := f.walk(step{url: job.URL, route: job.route}, links, added)
	return found > 0 && len(added) > 0, err
}

func sameLink(a, b page.Link) bool {
	return a.Kind == b.Kind && a.URL == b.URL && a.Text == b.Text && a.Modified.Unix() == b.Modified.Unix()
}

// merge returns the links to remember, and those of them that are new. A link that has left the page stays
// until it has been read, or a feed would lose what a capped crawl did not reach in time.
func (f *Frontier) merge(old, current []page.Link) (merged []page.Link, added map[string]bool, err error) {
	const mostCarried = 50_000
	added = make(map[string]bool, len(current))
	for _, link := range current {
		added[link.URL] = true
	}
	merged = current
	for _, link := range old {
		if added[link.URL] || len(merged) >= len(current)+mostCarried {
			continue
		}
		u, err := url.Parse(link.URL)
		if err != nil || link.Kind != page.Entry && !f.sites.hasHost(u) {
			continue
		}
		if visit, err := f.memory.Visit(link.URL); err != nil {
			return nil, nil, err
		} else if visit.Extractor == 0 {
			merged = append(merged, link)
		}
	}
	for _, link := range old {
		delete(added, link.URL)
	}
	return merged, added, nil
}

// Judge notes the gist of what a job's URL says, so that pages which say nothing new end a calendar.
func (f *Frontier) Judge(job *Job, gist uint64) {
	if job.Visit.Gist == 0 {
		f.traps.note(job.URL, gist)
	}
}
