// Package crawler turns sources into pages: web sites, fetched politely with colly, and local files.
//
// A crawl has three parts. Package frontier knows which URL comes next, a task.Crew requests one and reads it, and
// this package stands between them: schedule.go decides when a host may be asked, and settle.go what follows from
// its answer. Files are cut into pieces, which pieces.go has the same crew read.
package crawler

import (
	"context"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/harvest/crawler/frontier"
	"example.com/harvest/crawler/page"
	"example.com/harvest/crawler/skip"
	"example.com/harvest/crawler/task"
	"example.com/harvest/crawler/weburl"
)

// Options direct and limit a crawl.
type Options struct {
	frontier.Policy
	// MaxPages is the most URLs requested, over all sites. Start URLs are requested regardless.
	MaxPages int
	// Delay is the least pause between two requests to one host.
	Delay time.Duration
	// MaxTime, unless it is zero, is how long requests may be started.
	MaxTime time.Duration
	// AnyLanguage keeps the pages that are not in English.
	AnyLanguage bool
	// Crew makes the requests and reads the pages. If it is nil, this process does.
	Crew task.Crew
	// Stored, unless it is nil, gives the digest of a page that is kept already, which the crew need not tag.
	Stored func(url string, part int) string
	// Known, unless it is nil, finds the page that was delivered with a Print. Its piece of a file is then not read again.
	Known func(sum uint64) (Kept, bool)

	// calendar tells the date for revisits. It is time.Now if nil.
	calendar func() time.Time
}

// Defaults are the limits of a crawl that sets none.
var Defaults = Options{Policy: frontier.Policy{Scope: frontier.Scope{Reach: frontier.Site}, Depth: 3}, MaxPages: 1000, Delay: time.Second}

// Files is the site under which a Report counts what local files hold.
const Files = "files"

// Report says what became of the sources.
type Report struct {
	// Failures are about the sources that the user named.
	Failures []error
	Sites    map[string]*Counts
}

// Counts are what became of the URLs of one site.
type Counts struct {
	// Read counts the pages that were delivered, and Resting the known URLs that were not yet due.
	Read, Resting int
	Skipped       map[skip.Reason]int
}

// Skipped sums the skipped URLs of all sites.
func (r Report) Skipped() map[skip.Reason]int {
	total := map[skip.Reason]int{}
	for _, counts := range r.Sites {
		for reason, count := range counts.Skipped {
			total[reason] += count
		}
	}
	return total
}

// Delivery is a page on its way to whoever keeps it.
type Delivery struct {
	page.Page
	Digest string
	// Print is a hash of the piece of a file that gave the page. It is 0 for a page from the web.
	Print uint64
	// Tagged is that of the crew's task.Result.
	Tagged []byte
	// Unchanged says that the page is as it was last delivered. Only its URL and part are given.
	Unchanged bool
	// Done is to be called once the page is stored, from any goroutine. Only then does the crawl
	// remember having read it, so that no interruption can lose a page.
	Done func() error
}

func deliveryOf(result task.Result) Delivery {
	return Delivery{Page: result.Reading.Page, Digest: result.Digest, Tagged: result.Tagged}
}

// run is the state that the readers of one call to Resume share.
type run struct {
	options Options
	crew    task.Crew
	// requests are the goroutines that wait for the web.
	requests sync.WaitGroup

	emitting sync.Mutex
	emit     func(Delivery) error

	mu     sync.Mutex
	report Report
}

// Read gives each page of the sources to emit, one call at a time. A source is an http(s) URL, a file or a folder.
// A source that fails is noted in the report and the others go on; the error is emit's or the context's.
func Read(ctx context.Context, sources []string, options Options, emit func(page.Page) error) (Report, error) {
	return Resume(ctx, &frontier.InMemory{}, sources, options, func(d Delivery) error { return emit(d.Page) })
}

// Resume is Read for a crawl that goes on from where the last one with this memory stopped.
func Resume(ctx context.Context, memory frontier.Memory, sources []string, options Options, emit func(Delivery) error) (Report, error) {
	r := &run{options: options, crew: options.Crew, emit: emit, report: Report{Sites: map[string]*Counts{}}}
	var addresses, paths []string
	for _, source := range sources {
		if IsURL(source) {
			addresses = append(addresses, source)
		} else {
			paths = append(paths, source)
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	if r.crew == nil {
		local := task.NewLocal(ctx)
		defer local.Close()
		r.crew = local
	}
	group.Go(func() error { return r.crawl(ctx, memory, addresses) })
	group.Go(func() error { return r.readFiles(ctx, paths) })
	err := group.Wait() // which ends ctx, and so the requests
	r.requests.Wait()
	return r.report, err
}

// IsURL reports whether a source is to be fetched from the web.
func IsURL(source string) bool { return weburl.IsWeb(source) }

func (r *run) deliver(site string, d Delivery) error {
	r.count(site, func(c *Counts) { c.Read++ })
	r.emitting.Lock()
	defer r.emitting.Unlock()
	return r.emit(d)
}

func (r *run) fail(source string, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.report.Failures = append(r.report.Failures, fmt.Errorf("%s: %w", source, err))
}

func (r *run) count(site string, add func(*Counts)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.report.Sites[site] == nil {
		r.report.Sites[site] = &Counts{Skipped: map[skip.Reason]int{}}
	}
	add(r.report.Sites[site])
}

// Skip implements frontier.Observer.
func (r *run) Skip(site string, reason skip.Reason, count int) {
	r.count(site, func(c *Counts) { c.Skipped[reason] += count })
}

// Rest implements frontier.Observer.
func (r *run) Rest(site string, count int) { r.count(site, func(c *Counts) { c.Resting += count }) }
