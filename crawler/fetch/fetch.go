// Package fetch requests one URL with colly and extracts what it holds. It remembers nothing between requests:
// robots.txt rules, pacing, retries and redirects are the caller's, because each must apply to every hop.
package fetch

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"runtime"
	"strconv"
	"time"

	"code.dny.dev/ssrf"

	"example.com/harvest/crawler/extract"
	"example.com/harvest/crawler/page"
	"example.com/harvest/crawler/robots"
	"example.com/harvest/crawler/skip"
	"example.com/harvest/crawler/weburl"
)

// Outcome is what came of one request. At most one of Err, Redirect, Unchanged and Reading is set.
type Outcome struct {
	// Err wraps a skip.Reason. Transient says that trying again may help, and RetryAfter when the server wants that.
	Err        error
	Transient  bool
	RetryAfter time.Duration

	Redirect   *url.URL
	Unchanged  bool
	Reading    *extract.Reading
	Validators page.Validators
	// Rules are the answer to a request for robots.txt.
	Rules robots.Rules
	// Ended is when the server was done.
	Ended time.Time
}

// Fetcher is safe for concurrent use.
type Fetcher struct {
	// The two share no connection, so none that was trusted serves a request that is not.
	guarded, trusting *client
	// cores bounds how many trees of HTML are in memory.
	cores chan struct{}
}

// New returns a fetcher whose requests end with ctx.
func New(ctx context.Context) *Fetcher {
	return &Fetcher{guarded: newClient(ctx, ssrf.New(ssrf.WithAnyPort())), trusting: newClient(ctx, nil), cores: make(chan struct{}, runtime.GOMAXPROCS(0))}
}

// Close drops the idle connections.
func (f *Fetcher) Close() {
	f.guarded.transport.close()
	f.trusting.transport.close()
}

// Page fetches a page, a sitemap or a feed, unless it is as it was when it gave the validators.
// answered, unless it is nil, is called when a body has come that is about to be extracted.
func (f *Fetcher) Page(u *url.URL, trust Trust, known page.Validators, answered func()) Outcome {
	answer, out := f.get(u, trust, known, false)
	switch {
	case answer == nil:
		return out
	case answer.status == http.StatusNotModified && known.ETag+known.LastModified != "":
		out.Unchanged, out.Validators = true, known
	case answer.status == http.StatusNotFound || answer.status == http.StatusGone:
		out.Err = statusError(skip.Dead, answer.status)
	case answer.status/100 != 2:
		out.Err = statusError(skip.Refused, answer.status)
	default:
		out.Validators = answer.validators()
		if out.Unchanged = out.Validators.Body == known.Body; !out.Unchanged {
			f.cores <- struct{}{}
			defer func() { <-f.cores }()
			if answered != nil {
				answered()
			}
			out.Reading, out.Err = extract.Read(u.String(), answer.header, bytes.NewReader(answer.body))
		}
	}
	return out
}

// Robots fetches a robots.txt. By RFC 9309, one that the server will not give allows everything.
func (f *Fetcher) Robots(u *url.URL, trust Trust) Outcome {
	answer, out := f.get(u, trust, page.Validators{}, true)
	if answer != nil {
		out.Rules = robots.Parse(answer.body, robots.Agent)
	}
	return out
}

// get returns no answer if the outcome is a failure or a redirect.
func (f *Fetcher) get(u *url.URL, trust Trust, known page.Validators, isRobots bool) (*answer, Outcome) {
	client := f.guarded
	if trust.Private {
		client = f.trusting
	}
	answer, err := client.get(u, trust.Authorization, known, isRobots)
	out := Outcome{Err: err, Ended: time.Now()}
	switch {
	case err != nil:
		out.Transient = errors.Is(err, skip.Unreachable) || errors.Is(err, skip.TooSlow)
	case answer.status == http.StatusTooManyRequests || answer.status >= http.StatusInternalServerError:
		out.Err, out.Transient, out.RetryAfter = statusError(skip.Refused, answer.status), true, retryAfter(answer.header)
	case answer.status/100 == 3 && answer.status != http.StatusNotModified && answer.header.Get("Location") != "":
		if out.Redirect, err = (weburl.Base{}).At(u.String()).Resolve(answer.header.Get("Location")); err == nil {
			out.Redirect.User = nil
		} else if out.Err = err; !errors.Is(err, skip.LongURL) {
			out.Err = fmt.Errorf("%w: it redirects to what is %w", skip.Dead, err)
		}
	default:
		return answer, out
	}
	return nil, out
}

func (a *answer) validators() page.Validators {
	const longest = 512
	bounded := func(name string) string {
		if value := a.header.Get(name); len(value) <= longest {
			return value
		}
		return ""
	}
	// These headers change how the same bytes are read.
	sum := sha256.New()
	fmt.Fprintln(sum, a.header.Get("Content-Type"), a.header.Values("X-Robots-Tag"))
	sum.Write(a.body)
	v := page.Validators{ETag: bounded("ETag"), LastModified: bounded("Last-Modified"), Body: hex.EncodeToString(sum.Sum(nil)[:16])}
	// A page that changed within this very second may do so again, and would then keep its date.
	if v.LastModified == a.header.Get("Date") {
		v.LastModified = ""
	}
	return v
}

func statusError(reason skip.Reason, status int) error {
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
