package crawler

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// maxSites is how many sites are crawled at once.
const maxSites = 64

// crawl is one harvest's visit to the web.
type crawl struct {
	*run
	client *client
	budget atomic.Int64
	seen   sync.Map // of URLs
}

type link struct {
	url   *url.URL
	depth int
}

// crawl visits the sites of the start URLs side by side.
func (r *run) crawl(ctx context.Context, addresses []string) error {
	var starts []*url.URL
	for _, address := range addresses {
		if start, err := resolve(address, address); err != nil {
			r.fail(withoutCredentials(address), err)
		} else {
			starts = append(starts, start)
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(maxSites)
	c := &crawl{run: r, client: &client{fetcher: newFetcher(ctx, starts), delay: r.options.Delay}}
	defer c.client.transport.inner.CloseIdleConnections()

	var sites []string
	queues := map[string][]link{}
	c.budget.Store(int64(r.options.MaxPages))
	for _, start := range starts {
		if start.User = nil; !c.isNew(start) {
			continue
		}
		site := siteOf(start)
		if queues[site] == nil {
			sites = append(sites, site)
		}
		queues[site] = append(queues[site], link{url: start})
		c.budget.Add(-1)
	}
	for _, site := range sites {
		group.Go(func() error { return c.site(ctx, queues[site]) })
	}
	return group.Wait()
}

func (c *crawl) isNew(u *url.URL) bool {
	_, seen := c.seen.LoadOrStore(u.String(), true)
	return !seen
}

// site crawls breadth first from the start URLs of one site.
func (c *crawl) site(ctx context.Context, queue []link) error {
	for ; len(queue) > 0; queue = queue[1:] {
		next := queue[0]
		if next.depth > 0 && c.budget.Load() <= 0 {
			c.skip(OverPageLimit, len(queue))
			break
		}
		read, at, err := c.visit(ctx, next)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if read != nil && next.depth < c.options.Depth {
			for _, target := range read.links {
				if siteOf(target) == siteOf(at) && !isAsset(target) && c.isNew(target) {
					queue = append(queue, link{target, next.depth + 1})
				}
			}
		}
		reason, _ := errors.AsType[Skip](err)
		switch {
		case err == nil && read != nil:
			if err := c.deliver(read.page, false); err != nil {
				return err
			}
		case err != nil && next.depth == 0 && (reason != NoIndex || len(read.links) == 0):
			c.fail(next.url.String(), err)
		case err != nil:
			c.skip(reason, 1)
		}
	}
	return nil
}

// visit fetches a link, and returns what it holds and where it ended up. Both are nil if it leads to a page
// that is visited anyway. Only a start URL may redirect to another site, which then takes its place.
func (c *crawl) visit(ctx context.Context, from link) (*reading, *url.URL, error) {
	at, hops := from.url, map[string]bool{from.url.String(): true}
	for hop := range maxRedirects {
		answer, err := c.client.get(ctx, at)
		if hop == 0 && from.depth > 0 && !errors.Is(err, Disallowed) && !errors.Is(err, HostGivenUp) {
			c.budget.Add(-1)
		}
		if err != nil {
			return nil, nil, err
		}
		target := answer.redirect(at)
		switch {
		case target == nil:
			read, err := answer.read(at)
			return read, at, err
		case from.depth > 0 && siteOf(target) != siteOf(at):
			return nil, nil, LeavesSite
		case !hops[target.String()] && !c.isNew(target):
			return nil, nil, nil
		}
		at, hops[target.String()] = target, true
	}
	return nil, nil, RedirectLoop
}

// read extracts the page in an answer. A page marked noindex gives its links and NoIndex.
func (r *response) read(at *url.URL) (*reading, error) {
	switch {
	case r.status == http.StatusNotFound || r.status == http.StatusGone:
		return nil, statusError(Dead, r.status)
	case r.status/100 != 2:
		return nil, statusError(Refused, r.status)
	case !r.isPage():
		return nil, fmt.Errorf("%w (%s)", NotText, r.mediaType())
	}
	read := &reading{}
	if r.mediaType() == "text/plain" {
		read.page.URL, read.page.Blocks = at.String(), textBlocks(string(r.body))
	} else if err := read.html(at.String(), utf8Text(bytes.NewReader(r.body))); err != nil {
		return nil, err
	}
	for _, directives := range r.header.Values("X-Robots-Tag") {
		read.obey(directives)
	}
	if read.noFollow {
		read.links = nil
	}
	if read.noIndex {
		return read, NoIndex
	}
	return read, nil
}
