// Package crawler turns sources into pages: web sites, fetched politely with colly, and local files.
package crawler

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/harvest/crawler/page"
)

// MaxPageSize is the most bytes in one page, file or JSON line, after decompression.
const MaxPageSize = 16 << 20

// Options limit a crawl.
type Options struct {
	// Depth is how many links are followed from a start URL.
	Depth int
	// MaxPages is the most URLs requested, over all sites. Start URLs are requested regardless.
	MaxPages int
	// Delay is the least pause between two requests to one host.
	Delay time.Duration
}

// Defaults are the limits of a crawl that sets none.
var Defaults = Options{Depth: 3, MaxPages: 1000, Delay: time.Second}

// Skip is a reason to pass over a URL. It is an error, so that it can say why a start URL failed.
type Skip string

func (s Skip) Error() string { return string(s) }

// The reasons to pass over a URL.
const (
	Disallowed    Skip = "disallowed by robots.txt"
	NoIndex       Skip = "marked noindex"
	Dead          Skip = "dead link"
	Refused       Skip = "refused by the server"
	Unreachable   Skip = "unreachable"
	NotText       Skip = "not HTML or text"
	TooLarge      Skip = "larger than 16 MiB"
	Unparsable    Skip = "unparsable HTML"
	LeavesSite    Skip = "redirects to another site"
	RedirectLoop  Skip = "too many redirects"
	Private       Skip = "leads to a private address"
	HostGivenUp   Skip = "left for the next harvest, as the host is failing"
	OverPageLimit Skip = "past the page limit"
)

// Report says what could not be read.
type Report struct {
	// Failures are about the sources that the user named.
	Failures []error
	// Skipped counts the linked URLs that gave no page.
	Skipped map[Skip]int
}

// run is the state that the readers of one call to Read share.
type run struct {
	options Options
	emit    func(page.Page) error

	mu     sync.Mutex
	report Report
	parts  map[string]int // how many pages have had each URL
}

// Read gives each page of the sources to emit, one call at a time. A source is an http(s) URL, a file or a folder.
// A source that fails is noted in the report and the others go on; the error is emit's or the context's.
func Read(ctx context.Context, sources []string, options Options, emit func(page.Page) error) (Report, error) {
	r := &run{options: options, emit: emit, report: Report{Skipped: map[Skip]int{}}, parts: map[string]int{}}
	var addresses, paths []string
	for _, source := range sources {
		if IsURL(source) {
			addresses = append(addresses, source)
		} else {
			paths = append(paths, source)
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return r.crawl(ctx, addresses) })
	group.Go(func() error { return r.readPaths(ctx, paths) })
	err := group.Wait()
	return r.report, err
}

// IsURL reports whether a source is to be fetched from the web.
func IsURL(source string) bool {
	scheme, _, found := strings.Cut(source, "://")
	return found && (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https"))
}

// deliver emits a page. Local records that repeat a URL become further parts, so that none replaces another.
func (r *run) deliver(p page.Page, local bool) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if local {
		p.Part = r.parts[p.URL]
		r.parts[p.URL]++
	}
	return r.emit(p)
}

func (r *run) fail(source string, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.report.Failures = append(r.report.Failures, fmt.Errorf("%s: %w", source, err))
}

func (r *run) skip(reason Skip, count int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.report.Skipped[reason] += count
}
