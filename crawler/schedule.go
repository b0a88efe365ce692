package crawler

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"time"

	"example.com/harvest/crawler/robots"
	"example.com/harvest/crawler/skip"
	"example.com/harvest/crawler/weburl"
)

const (
	// robotsLifetime is how long the RFC lets an answer be used.
	robotsLifetime = 24 * time.Hour
	// maxHoldUp is how much longer than the user's delay a host's own may make one harvest.
	maxHoldUp = time.Hour
)

var errLate error = skip.OverTimeLimit

// host is what pacing applies to: it has one request at a time, with a pause after each.
type host struct {
	name string
	// origins are those that its URLs have.
	origins map[string]bool
	// forRules are requests for robots.txt, and first the start URLs, redirects and retries. Both come before the frontier's.
	forRules, first []*request
	busy, stirred   bool

	// last is when its last answer ended.
	last time.Time
	// delay is the user's or its own Crawl-delay, and backoff what its last answer calls for.
	delay, backoff time.Duration
	heldUp         time.Duration
}

func (h *host) turn() time.Time { return h.last.Add(max(h.delay, h.backoff)) }

// origin is what robots.txt and failures apply to.
type origin struct {
	robotsURL *url.URL
	rules     robots.Rules
	expires   time.Time
	asking    bool
	// closed says why nothing more is requested in this harvest.
	closed   error
	failures int
}

// stir returns the host of a URL, and has the loop look at it.
func (c *crawl) stir(u *url.URL) *host {
	name := weburl.Host(u)
	h := c.hosts[name]
	if h == nil {
		h = &host{name: name, origins: map[string]bool{}, delay: c.options.Delay}
		c.hosts[name] = h
	}
	if h.origins[weburl.Origin(u)] = true; !h.stirred {
		h.stirred, c.stirred = true, append(c.stirred, h)
	}
	return h
}

func (c *crawl) origin(u *url.URL) (*origin, error) {
	if o := c.origins[weburl.Origin(u)]; o != nil {
		return o, nil
	}
	o := &origin{robotsURL: &url.URL{Scheme: u.Scheme, Host: u.Host, Path: robots.Path}}
	c.origins[weburl.Origin(u)] = o
	visit, err := c.memory.Visit(o.robotsURL.String())
	if left := visit.Pause.Sub(c.now()); left > maxRetryAfter {
		o.closed = pausing(visit.Pause)
	} else if left > 0 {
		h := c.stir(u)
		h.last, h.backoff = time.Now(), max(h.backoff, left)
	}
	return o, err
}

func pausing(until time.Time) error {
	return fmt.Errorf("%w, until %s", skip.HostPausing, until.Local().Format(time.DateTime))
}

// Admit implements frontier.Observer.
func (c *crawl) Admit(u *url.URL) bool {
	c.stir(u)
	o := c.origins[weburl.Origin(u)]
	return o == nil || o.rules.Allows(u.RequestURI())
}

// next returns the request that a host is to get now, or nil.
func (c *crawl) next(h *host) (*request, error) {
	for !h.busy {
		if len(h.forRules) > 0 {
			r := h.forRules[0]
			h.forRules = h.forRules[1:]
			if !c.isLate(h.turn()) {
				return r, nil
			}
			c.closeOrigin(r.rulesFor, errLate)
			continue
		}
		if err := c.refill(h); err != nil || len(h.first) == 0 {
			return nil, err
		}
		r := h.first[0]
		o, err := c.origin(r.url)
		switch {
		case err != nil || o.asking:
			return nil, err
		case o.closed == nil && time.Now().After(o.expires):
			o.asking, h.forRules = true, append(h.forRules, &request{url: o.robotsURL, source: o.robotsURL, rulesFor: o})
			continue
		}
		h.first = h.first[1:]
		objection := c.objection(h, o, r)
		if objection == nil {
			h.heldUp += h.delay - c.options.Delay
			return r, nil
		}
		if !r.job.Start && len(r.hops) == 0 && r.attempts == 0 {
			c.budget++
		}
		if c.pass(r, objection); r.job.Start && !errors.Is(objection, skip.Disallowed) {
			if err := c.frontier.Pass(r.job); err != nil {
				return nil, err
			}
		}
	}
	return nil, nil
}

// refill takes a job from the frontier for a host that has nothing else to do.
func (c *crawl) refill(h *host) error {
	if len(h.first) > 0 {
		return nil
	}
	if reason, done := errors.AsType[skip.Reason](c.whyDone(h)); done {
		c.frontier.Postpone(h.name, reason)
	}
	job, err := c.frontier.Next(h.name)
	if job != nil && err == nil {
		h.first, c.budget = append(h.first, &request{url: job.URL, source: job.URL, job: job}), c.budget-1
	}
	return err
}

// whyDone is the reason that a host gets no further URL in this harvest, or nil.
func (c *crawl) whyDone(h *host) (why error) {
	if c.budget <= 0 {
		return skip.OverPageLimit
	}
	for name := range h.origins {
		o := c.origins[name]
		if o == nil || o.closed == nil {
			return c.whyNoTime(h)
		}
		why = o.closed
	}
	return why
}

func (c *crawl) whyNoTime(h *host) error {
	switch {
	case c.isLate(time.Now()) || c.isLate(h.turn()):
		return errLate
	case h.heldUp+h.delay-c.options.Delay > maxHoldUp:
		return fmt.Errorf("%w (a Crawl-delay of %s)", skip.HostPausing, h.delay)
	}
	return nil
}

// objection is the reason not to make a request, or nil.
func (c *crawl) objection(h *host, o *origin, r *request) error {
	switch {
	case o.closed != nil:
		return o.closed
	case !o.rules.Allows(r.url.RequestURI()):
		return skip.Disallowed
	}
	return c.whyNoTime(h)
}

// pass reports a request that gave no page: as a failure if the user named its URL or the fault is not the site's,
// and else in the counts.
func (c *crawl) pass(r *request, err error) {
	if reason, _ := errors.AsType[skip.Reason](err); r.job.Start && reason != skip.OverTimeLimit || reason == skip.SetAside {
		c.fail(r.source.String(), err)
	} else {
		c.Skip(weburl.Site(r.source), reason, 1)
	}
}

func (c *crawl) closeOrigin(o *origin, why error) {
	o.closed, o.asking = why, false
	c.stir(o.robotsURL)
}

// again puts a request at the head of its host's line.
func (c *crawl) again(r *request) {
	if h := c.stir(r.url); r.job == nil {
		h.forRules = append(h.forRules, r)
	} else {
		h.first = slices.Insert(h.first, 0, r)
	}
}
