package crawler

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"example.com/harvest/crawler/robots"
)

const (
	robotsPath   = "/robots.txt"
	maxRedirects = 10
	maxAttempts  = 3
	// maxFailures is how many URLs in a row may fail before a host is left alone until the next harvest.
	maxFailures = 5
	// maxRetryAfter is the longest wait that is sat out. A host that asks for more is left alone too.
	maxRetryAfter = 2 * time.Minute
	// robotsLifetime is how long the RFC lets an answer be used.
	robotsLifetime = 24 * time.Hour
)

// client fetches as a polite crawler does: by robots.txt, one request at a time for each host, with pauses between.
type client struct {
	*fetcher
	delay  time.Duration
	hosts  sync.Map // host name → *host
	robots sync.Map // origin → *robotsAnswer
}

type host struct {
	sync.Mutex
	last     time.Time     // when its last answer ended
	delay    time.Duration // its Crawl-delay
	wait     time.Duration // what it asked for in its last answer
	failures int
}

type robotsAnswer struct {
	sync.Mutex
	rules   robots.Rules
	err     error
	expires time.Time
}

func (c *client) host(u *url.URL) *host {
	h, _ := c.hosts.LoadOrStore(strings.TrimPrefix(u.Hostname(), "www."), &host{})
	return h.(*host)
}

// get fetches one URL that robots.txt allows, without following a redirect.
func (c *client) get(ctx context.Context, u *url.URL) (*response, error) {
	entry, _ := c.robots.LoadOrStore(origin(u), &robotsAnswer{})
	answer := entry.(*robotsAnswer)
	answer.Lock()
	if time.Now().After(answer.expires) {
		answer.rules, answer.err = c.readRobots(ctx, u)
		answer.expires = time.Now().Add(robotsLifetime)
	}
	rules, err := answer.rules, answer.err
	answer.Unlock()
	if err != nil {
		return nil, err
	}
	if !rules.Allows(u.RequestURI()) {
		return nil, Disallowed
	}
	return c.paced(ctx, u, rules.Delay, false)
}

// readRobots follows RFC 9309: a missing file allows everything, and one that cannot be read allows nothing.
func (c *client) readRobots(ctx context.Context, site *url.URL) (robots.Rules, error) {
	u := &url.URL{Scheme: site.Scheme, Host: site.Host, Path: robotsPath}
	for range maxRedirects {
		answer, err := c.paced(ctx, u, 0, true)
		if err != nil {
			return robots.Rules{}, fmt.Errorf("cannot read robots.txt, so nothing is fetched: %w", err)
		}
		if u = answer.redirect(u); u == nil {
			return robots.Parse(answer.body, agent), nil
		}
	}
	return robots.Rules{}, nil
}

// redirect is where the answer to a request for u points, or nil.
func (r *response) redirect(u *url.URL) *url.URL {
	if r.status/100 != 3 || r.header.Get("Location") == "" {
		return nil
	}
	target, err := resolve(u.String(), r.header.Get("Location"))
	if err != nil {
		return nil
	}
	target.User = nil
	return target
}

// paced waits for the host's turn, and tries again, ever more slowly, while the host is failing.
func (c *client) paced(ctx context.Context, u *url.URL, crawlDelay time.Duration, isRobots bool) (*response, error) {
	h := c.host(u)
	h.Lock()
	defer h.Unlock()
	if h.failures >= maxFailures {
		return nil, HostGivenUp
	}
	h.delay = max(h.delay, crawlDelay, c.delay)
	for attempt := 1; ; attempt++ {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(time.Until(h.last.Add(max(h.delay, h.wait)))):
		}
		answer, err := c.fetcher.get(u, isRobots)
		h.last, h.wait = time.Now(), h.delay<<attempt
		if err == nil && (answer.status == http.StatusTooManyRequests || answer.status >= http.StatusInternalServerError) {
			err = statusError(Refused, answer.status)
			if asked := retryAfter(answer.header); asked > maxRetryAfter {
				h.failures = maxFailures
				return nil, fmt.Errorf("%w, which asks for a pause of %s", err, asked.Round(time.Second))
			} else if asked > h.wait {
				h.wait = asked
			}
		}
		if !errors.Is(err, Refused) && !errors.Is(err, Unreachable) {
			h.failures, h.wait = 0, 0
			return answer, err
		}
		if attempt == maxAttempts {
			// A port where nothing listens says nothing of the host's other ports.
			if errors.Is(err, Refused) || !isRobots {
				h.failures++
			}
			return nil, err
		}
	}
}

func statusError(reason Skip, status int) error {
	return fmt.Errorf("%w (%d %s)", reason, status, http.StatusText(status))
}

func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 31); err == nil || errors.Is(err, strconv.ErrRange) {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(value); err == nil {
		return time.Until(date)
	}
	return 0
}
