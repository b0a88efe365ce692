package fetch

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"time"

	"code.dny.dev/ssrf"
	"github.com/gocolly/colly/v2"

	"example.com/harvest/crawler/extract"
	"example.com/harvest/crawler/page"
	"example.com/harvest/crawler/robots"
	"example.com/harvest/crawler/skip"
)

const (
	userAgent = robots.Agent + "/1.0 (relation harvester; obeys robots.txt)"
	accepted  = "text/html,application/xhtml+xml,application/xml;q=0.9,text/plain;q=0.8,*/*;q=0.1"
	// Timeout is the longest that a request takes.
	Timeout = 30 * time.Second
)

// answer is what a server sent. Its body is empty unless the status is a success.
type answer struct {
	status int
	header http.Header
	body   []byte

	isRobots bool
	refusal  error
}

// client is colly, with each of its defaults that could hurt set otherwise.
type client struct {
	collector *colly.Collector
	transport *transport
}

func newClient(ctx context.Context, guard *ssrf.Guardian) *client {
	// NewCollector is avoided: it lets COLLY_* environment variables change these settings.
	c := &colly.Collector{}
	c.Init()
	c.Context, c.UserAgent = ctx, userAgent
	c.AllowURLRevisit, c.ParseHTTPErrorResponse = true, true
	c.MaxBodySize = 0 // colly would cut a body silently; the transport fails instead
	c.DisableCookies()
	t := newTransport(guard)
	c.WithTransport(t)
	c.SetRequestTimeout(Timeout)
	c.SetRedirectHandler(func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse })
	c.OnResponseHeaders(func(r *colly.Response) {
		a := answerOf(r.Ctx)
		a.status, a.header = r.StatusCode, r.Headers.Clone()
		r.Headers.Del("Content-Type") // or colly would decode the body, by other rules than files are
		if a.status/100 == 2 && !a.isRobots {
			_, _, a.refusal = extract.SizeLimit(r.Request.URL.String(), a.header)
		}
		if a.status/100 != 2 || a.refusal != nil {
			r.Request.Abort()
		}
	})
	c.OnResponse(func(r *colly.Response) { answerOf(r.Ctx).body = r.Body })
	return &client{c, t}
}

func answerOf(ctx *colly.Context) *answer {
	a, _ := ctx.GetAny("answer").(*answer)
	return a
}

func (c *client) get(u *url.URL, authorization string, known page.Validators, isRobots bool) (*answer, error) {
	a, ctx := &answer{isRobots: isRobots}, colly.NewContext()
	ctx.Put("answer", a)
	header := http.Header{"Accept": {accepted}, "Accept-Language": {"en"}}
	if isRobots {
		header.Set("Accept", robotsAccepted)
	}
	if authorization != "" {
		header.Set("Authorization", authorization)
	}
	if known.ETag != "" {
		header.Set("If-None-Match", known.ETag)
	}
	if known.LastModified != "" {
		header.Set("If-Modified-Since", known.LastModified)
	}
	err := c.collector.Request(http.MethodGet, u.String(), nil, ctx, header)
	if err == nil || errors.Is(err, colly.ErrAbortedAfterHeaders) {
		return a, a.refusal
	}
	if reason, ok := errors.AsType[skip.Reason](err); ok {
		return nil, reason
	}
	if failure, ok := errors.AsType[net.Error](err); ok && failure.Timeout() {
		return nil, skip.TooSlow
	}
	if cause, ok := errors.AsType[*url.Error](err); ok {
		err = cause.Err // without the URL, which the caller adds
	}
	return nil, fmt.Errorf("%w: %w", skip.Unreachable, err)
}
