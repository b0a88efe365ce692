package crawler

import (
	"context"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/gocolly/colly/v2"
)

const (
	// agent is the name that robots.txt and robots meta tags know this crawler by.
	agent     = "harvest"
	userAgent = agent + "/1.0 (relation harvester; obeys robots.txt)"
	timeout   = 30 * time.Second
)

// response is one answer of a server. Its body is UTF-8, and empty unless the answer is HTML or text.
type response struct {
	status int
	header http.Header
	body   []byte
	// anyType asks for the body whatever its type, as servers give robots.txt all sorts.
	anyType bool
}

func (r *response) mediaType() string {
	mediaType, _, _ := mime.ParseMediaType(r.header.Get("Content-Type"))
	return mediaType
}

func (r *response) isPage() bool {
	switch r.mediaType() {
	case "text/html", "application/xhtml+xml", "text/plain", "":
		return true
	}
	return false
}

// fetcher makes single requests with colly. Redirects, robots.txt, pacing and retries are the caller's,
// because each must apply to every hop.
type fetcher struct {
	collector *colly.Collector
	transport *transport
}

func newFetcher(ctx context.Context, starts []*url.URL) *fetcher {
	// NewCollector is avoided: it lets COLLY_* environment variables change these settings.
	c := &colly.Collector{}
	c.Init()
	c.Context, c.UserAgent = ctx, userAgent
	c.AllowURLRevisit, c.ParseHTTPErrorResponse, c.DetectCharset = true, true, true
	c.MaxBodySize = 0 // colly would cut a body silently; the transport fails instead
	f := &fetcher{collector: c, transport: newTransport(starts)}
	c.WithTransport(f.transport)
	c.SetRequestTimeout(timeout)
	c.SetRedirectHandler(func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse })
	c.OnResponseHeaders(func(r *colly.Response) {
		answer := answerOf(r.Ctx)
		answer.status, answer.header = r.StatusCode, *r.Headers
		// colly would gunzip these itself, with no limit.
		packed := strings.Contains(strings.ToLower(answer.header.Get("Content-Encoding")+answer.mediaType()), "gzip") ||
			strings.HasSuffix(strings.ToLower(r.Request.URL.Path), ".xml.gz")
		if answer.status/100 != 2 || packed || !answer.isPage() && !answer.anyType {
			r.Request.Abort()
		}
	})
	c.OnResponse(func(r *colly.Response) { answerOf(r.Ctx).body = r.Body })
	return f
}

func answerOf(ctx *colly.Context) *response {
	answer, _ := ctx.GetAny("answer").(*response)
	return answer
}

func (f *fetcher) get(u *url.URL, anyType bool) (*response, error) {
	answer, ctx := &response{anyType: anyType}, colly.NewContext()
	ctx.Put("answer", answer)
	header := http.Header{"Accept": {"text/html,application/xhtml+xml,text/plain;q=0.8,*/*;q=0.1"}, "Accept-Language": {"en"}}
	err := f.collector.Request(http.MethodGet, u.String(), nil, ctx, header)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, TooLarge
	}
	switch cause, _ := errors.AsType[*url.Error](err); {
	case err == nil || errors.Is(err, colly.ErrAbortedAfterHeaders):
		return answer, nil
	case errors.Is(err, Private):
		return nil, Private
	case cause != nil:
		err = cause.Err // without the URL, which the caller adds
	}
	return nil, fmt.Errorf("%w: %w", Unreachable, err)
}
