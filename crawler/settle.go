package crawler

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/harvest/crawler/frontier"
	"example.com/harvest/crawler/page"
	"example.com/harvest/crawler/skip"
	"example.com/harvest/crawler/weburl"
)

const (
	maxRedirects = 10
	maxAttempts  = 3
	// leastBackoff is doubled after each failed try, where the delay is shorter.
	leastBackoff = 100 * time.Millisecond
	// maxFailures is how many URLs in a row may fail before a site is left alone until the next harvest.
	maxFailures = 5
	// maxRetryAfter is the longest wait that is sat out. A longer one, of up to maxPause, is kept for later harvests.
	maxRetryAfter, maxPause = 2 * time.Minute, 7 * 24 * time.Hour
)

// settle acts on the outcome of a request.
func (c *crawl) settle(r result) error {
	h := c.stir(r.url)
	if r.released { // the host may be busy or backing off by now
		return c.settleJob(r)
	}
	if h.busy = false; errors.Is(r.Err, errLate) {
		if r.job == nil {
			c.closeOrigin(r.rulesFor, errLate)
		} else {
			c.pass(r.request, errLate)
		}
		return nil
	}
	o, err := c.origin(r.url)
	if err != nil {
		return err
	}
	h.last, h.backoff, r.attempts = r.Ended, 0, r.attempts+1
	until := c.now().Add(min(r.RetryAfter, maxPause))
	if r.RetryAfter > 0 { // this harvest may end before the pause does
		if err := c.memory.PutVisit(o.robotsURL.String(), page.Visit{Pause: until}); err != nil {
			return err
		}
	}
	if r.RetryAfter > maxRetryAfter {
		o.closed, r.Err = pausing(until), fmt.Errorf("%w: %w", pausing(until), r.Err)
	} else if r.Transient {
		if h.backoff = max(r.RetryAfter, min(max(h.delay, leastBackoff)<<r.attempts, maxRetryAfter)); r.attempts < maxAttempts {
			c.again(r.request)
			return nil
		}
	}
	if r.job == nil {
		c.settleRules(r)
		return nil
	}
	if !r.Transient {
		o.failures = 0
	} else if o.failures++; o.failures >= maxFailures {
		o.closed = skip.HostFailing
	}
	return c.settleJob(r)
}

// settleRules follows RFC 9309: a robots.txt that cannot be read allows nothing, and one lost in redirects everything.
func (c *crawl) settleRules(r result) {
	o := r.rulesFor
	switch {
	case errors.Is(r.Err, skip.Private) || errors.Is(r.Err, skip.HostPausing):
		c.closeOrigin(o, r.Err)
	case r.Err != nil:
		c.closeOrigin(o, fmt.Errorf("%w: cannot read robots.txt, so nothing is fetched: %w", skip.HostFailing, r.Err))
	case r.Redirect != nil && len(r.hops) < maxRedirects:
		c.again(&request{url: r.Redirect, source: r.source, rulesFor: o, hops: append(r.hops, r.Redirect.String())})
	default:
		o.rules, o.asking, o.expires = r.Rules, false, time.Now().Add(robotsLifetime)
		h := c.stir(o.robotsURL)
		h.delay = max(h.delay, r.Rules.Delay)
	}
}

func (c *crawl) settleJob(r result) error {
	job, visit := r.job, r.job.Visit
	switch {
	case r.Transient || errors.Is(r.Err, skip.SetAside):
		c.pass(r.request, r.Err)
		return errors.Join(c.frontier.Pass(job), c.remember(job, visit, false))
	case r.Unchanged:
		visit.Validators = r.Validators
		if err := c.frontier.Pass(job); err != nil {
			return err
		}
		return c.conclude(r, visit, Delivery{Page: page.Page{URL: r.url.String()}, Unchanged: true}, false)
	}
	visit.Extractor, visit.Validators, visit.Digest, visit.Skipped = page.Extractor, page.Validators{}, "", ""
	switch {
	case r.Err != nil:
		c.pass(r.request, r.Err)
		_, err := c.frontier.Record(job, nil, nil)
		return errors.Join(err, c.remember(job, visit, job.Visit.Digest != ""))
	case r.Redirect != nil:
		return errors.Join(c.redirect(r), c.remember(job, visit, job.Visit.Digest != ""))
	}
	read := r.Reading
	if visit.Validators = r.Validators; read.LongLinks > 0 {
		c.Skip(weburl.Site(r.url), skip.LongURL, read.LongLinks)
	}
	if objection := read.Objection(c.options.AnyLanguage); objection != nil {
		visit.Skipped = objection.Error()
	} else if !read.Listing {
		visit.Digest = r.Digest
	}
	visit.Gist = r.Gist
	c.frontier.Judge(job, r.Gist)
	news, err := c.frontier.Record(job, read.Links, r.PackedLinks)
	if err != nil {
		return err
	}
	return c.conclude(r, visit, deliveryOf(r.Result), news || visit.Digest != job.Visit.Digest)
}

// conclude delivers the page of a URL that answered, if it has one to keep.
func (c *crawl) conclude(r result, visit page.Visit, d Delivery, changed bool) error {
	if err := c.followSitemaps(r.request); err != nil {
		return err
	}
	if d.Done = func() error { return c.remember(r.job, visit, changed) }; visit.Digest != "" {
		return c.deliver(weburl.Site(r.url), d)
	}
	if visit.Skipped != "" {
		// A start URL that leads on has done its part.
		if links, err := c.memory.Links(r.url.String()); err != nil {
			return err
		} else if len(links) > 0 && c.options.Depth > 0 {
			c.Skip(weburl.Site(r.url), skip.Reason(visit.Skipped), 1)
		} else {
			c.pass(r.request, skip.Reason(visit.Skipped))
		}
	}
	return d.Done()
}

func (c *crawl) remember(job *frontier.Job, visit page.Visit, changed bool) error {
	return c.memory.PutVisit(job.URL.String(), frontier.Checked(visit, changed, c.now()))
}

// followSitemaps takes up the sitemaps in robots.txt, if the user asked for a whole site by naming its home page.
func (c *crawl) followSitemaps(r *request) error {
	if !r.job.Start || r.source.RequestURI() != "/" {
		return nil
	}
	var links []page.Link
	base := weburl.Base{}.At(r.url.String())
	for _, address := range c.origins[weburl.Origin(r.url)].rules.Sitemaps {
		if u, err := base.Resolve(address); err == nil && u.User == nil {
			links = append(links, page.Link{Kind: page.Listing, URL: u.String()})
		}
	}
	return c.frontier.Follow(r.job, links)
}

// redirect makes the next hop a request of its own, so that robots.txt and pacing apply to it.
func (c *crawl) redirect(r result) error {
	target := r.Redirect.String()
	if len(r.hops) >= maxRedirects || target == r.source.String() || slices.Contains(r.hops, target) {
		c.pass(r.request, skip.RedirectLoop)
		return nil
	}
	job, err := c.frontier.Redirect(r.job, r.Redirect)
	if reason, refused := errors.AsType[skip.Reason](err); refused {
		c.pass(r.request, reason)
	} else if err != nil {
		return err
	} else if job != nil {
		c.again(&request{url: job.URL, source: r.source, job: job, hops: append(r.hops, target)})
	}
	return c.memory.PutLinks(r.url.String(), []page.Link{{Kind: page.Alias, URL: target}})
}
