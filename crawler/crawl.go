package crawler

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"time"

	"example.com/harvest/crawler/fetch"
	"example.com/harvest/crawler/frontier"
	"example.com/harvest/crawler/task"
	"example.com/harvest/crawler/weburl"
)

// crawl is one harvest's visit to the web. One goroutine owns it. Others only wait for a host's turn and make a request.
type crawl struct {
	*run
	memory   frontier.Memory
	frontier *frontier.Frontier
	named    fetch.Named
	now      func() time.Time

	hosts   map[string]*host
	origins map[string]*origin
	// stirred are the hosts that may have a request to make.
	stirred  []*host
	budget   int
	deadline time.Time

	inFlight int
	slots    chan struct{}
	results  chan result
	answered chan *request
}

// request is one try at a job's URL, or at the robots.txt of an origin.
type request struct {
	url *url.URL
	job *frontier.Job
	// rulesFor is set in place of job.
	rulesFor *origin
	// source is the first URL of a chain of redirects, and hops are the later ones.
	source   *url.URL
	hops     []string
	attempts int
	// released says that its host has gone on to the next request.
	released bool
}

type result struct {
	*request
	task.Result
	// crewErr says that the crew can do no more.
	crewErr error
}

func (r *run) crawl(ctx context.Context, memory frontier.Memory, addresses []string) error {
	var starts []*url.URL
	for _, address := range addresses {
		if start, err := weburl.Parse(address); err != nil {
			r.fail(weburl.WithoutCredentials(address), err)
		} else {
			starts = append(starts, start)
		}
	}
	fetches, _ := r.crew.Capacity()
	c := &crawl{
		run: r, memory: memory, now: time.Now, hosts: map[string]*host{}, origins: map[string]*origin{},
		budget: r.options.MaxPages, slots: make(chan struct{}, fetches), results: make(chan result), answered: make(chan *request),
	}
	if r.options.calendar != nil {
		c.now = r.options.calendar
	}
	if r.options.MaxTime > 0 {
		c.deadline = time.Now().Add(r.options.MaxTime)
	}
	c.frontier, c.named = frontier.New(r.options.Policy, memory, c, c.now), fetch.Name(slices.Concat(starts, r.options.HostURLs())...)
	if err := c.start(starts); err != nil {
		return err
	}
	return c.loop(ctx)
}

func (c *crawl) start(starts []*url.URL) error {
	var jobs []*frontier.Job
	for _, start := range starts {
		start.User = nil
		if job, err := c.frontier.Start(start); err != nil {
			return err
		} else if job != nil {
			jobs = append(jobs, job)
		}
	}
	// Under a time limit, those that missed their turn last time come first.
	slices.SortStableFunc(jobs, func(a, b *frontier.Job) int { return a.Visit.Checked.Compare(b.Visit.Checked) })
	for _, job := range jobs {
		h := c.stir(job.URL)
		h.first, c.budget = append(h.first, &request{url: job.URL, source: job.URL, job: job}), c.budget-1
	}
	return nil
}

func (c *crawl) loop(ctx context.Context) error {
	for {
		for ; len(c.stirred) > 0; c.stirred = c.stirred[1:] {
			h := c.stirred[0]
			h.stirred = false
			if next, err := c.next(h); err != nil {
				return err
			} else if next != nil {
				c.send(ctx, h, next)
			}
		}
		if c.inFlight == 0 {
			return ctx.Err()
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case r := <-c.answered:
			h := c.stir(r.url)
			h.busy, h.last, h.backoff, r.released = false, time.Now(), 0, true
			c.origins[weburl.Origin(r.url)].failures = 0
		case r := <-c.results:
			c.inFlight--
			if err := cmp.Or(ctx.Err(), r.crewErr); err != nil { // which is no fault of the host's
				return err
			}
			if err := c.settle(r); err != nil {
				return err
			}
		}
	}
}

const ampleBacklog = 16

// send makes a request once it is the host's turn and a slot is free.
func (c *crawl) send(ctx context.Context, h *host, r *request) {
	asked := task.Request{URL: r.url, Robots: r.job == nil, Wanted: task.Wanted{AnyLanguage: c.options.AnyLanguage}}
	if r.job != nil && !r.job.Visit.IsOutdated() {
		asked.Known = r.job.Visit.Validators
	}
	terms := task.Terms{Trust: c.named.Trust(r.url), Pause: max(h.delay, h.backoff), Deadline: c.deadline}
	// A pause gives time to extract a page. Without one, the next request need not wait for its links if plenty are queued.
	if h.delay == 0 && c.frontier.Backlog(h.name) >= ampleBacklog {
		terms.Answered = func() {
			select {
			case <-ctx.Done():
			case c.answered <- r:
			}
		}
	}
	h.busy, c.inFlight = true, c.inFlight+1
	turn := time.After(time.Until(h.turn()))
	c.requests.Go(func() {
		select {
		case <-ctx.Done():
			return
		case <-turn:
		}
		// The slot is held until the page is taken, so that pages cannot pile up.
		c.slots <- struct{}{}
		defer func() { <-c.slots }()
		if c.options.Stored != nil && !asked.Robots {
			asked.Stored = c.options.Stored(r.url.String(), 0)
		}
		out, err := c.crew.Fetch(ctx, asked, terms)
		select {
		case <-ctx.Done():
		case c.results <- result{r, out, err}:
		}
	})
}

func (c *crawl) isLate(t time.Time) bool { return task.Terms{Deadline: c.deadline}.IsLate(t) }
