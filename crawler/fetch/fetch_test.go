package fetch

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"testing"
	"time"

	"example.com/harvest/crawler/extract"
	"example.com/harvest/crawler/page"
	"example.com/harvest/crawler/skip"
)

func parse(address string) *url.URL {
	u, _ := url.Parse(address)
	return u
}

func serve(t *testing.T, handler http.HandlerFunc) *url.URL {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return parse(server.URL + "/")
}

func TestProxyKeepsTheGuardAndTheLimits(t *testing.T) {
	var asked []string
	proxy := serve(t, func(w http.ResponseWriter, r *http.Request) {
		asked = append(asked, r.URL.String())
		if fmt.Fprint(w, "<p>proxied"); r.URL.Path == "/big" {
			fmt.Fprint(w, strings.Repeat(" ", extract.MaxPageSize))
		}
	})
	t.Setenv("HTTP_PROXY", proxy.String())
	t.Setenv("NO_PROXY", "unused.invalid")
	f, named := New(t.Context()), Name(parse("http://named.invalid/"))
	defer f.Close()
	f.guarded.transport.lookUp = func(context.Context, string, string) ([]netip.Addr, error) {
		return []netip.Addr{netip.MustParseAddr(proxy.Hostname())}, nil
	}
	if out := f.Page(parse("http://named.invalid/"), Trust{Private: true}, page.Validators{}, nil); out.Err != nil || out.Reading.Page.Text() != "proxied" {
		t.Errorf("%+v", out)
	}
	for address, want := range map[string]error{"http://named.invalid/big": skip.TooLarge, "http://inner.invalid/": skip.Private, proxy.String(): skip.Private} {
		if out := f.Page(parse(address), named.Trust(parse(address)), page.Validators{}, nil); !errors.Is(out.Err, want) {
			t.Errorf("%s: %v, want %v", address, out.Err, want)
		}
	}
	if len(asked) != 2 {
		t.Errorf("the proxy was asked for %v", asked)
	}
}

func TestBodyThatNeverEndsTimesOut(t *testing.T) {
	u := serve(t, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "<p>start")
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
	f := New(t.Context())
	f.trusting.collector.SetRequestTimeout(50 * time.Millisecond)
	if out := f.Page(u, Name(u).Trust(u), page.Validators{}, nil); !errors.Is(out.Err, skip.TooSlow) || !out.Transient {
		t.Errorf("%+v", out)
	}
}

func TestBrokenOffBodyIsNoPage(t *testing.T) {
	u := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "100")
		fmt.Fprint(w, "<p>Acme is based in New")
	})
	if out := New(t.Context()).Page(u, Name(u).Trust(u), page.Validators{}, nil); !errors.Is(out.Err, skip.Unreachable) || !out.Transient {
		t.Errorf("%+v", out)
	}
}

func TestNothingIsCarriedFromOneRequestToTheNext(t *testing.T) {
	t.Setenv("COLLY_CACHE_DIR", t.TempDir())
	t.Setenv("COLLY_MAX_BODY_SIZE", "4")
	busy := true
	u := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if http.SetCookie(w, &http.Cookie{Name: "id", Value: "1"}); busy {
			w.Header().Set("Retry-After", time.Now().Add(time.Hour).UTC().Format(http.TimeFormat))
			w.WriteHeader(http.StatusTooManyRequests)
		}
		busy = false
		fmt.Fprint(w, "<p>cookies: ", len(r.Cookies()))
	})
	f := New(t.Context())
	if out := f.Page(u, Name(u).Trust(u), page.Validators{}, nil); !out.Transient || out.RetryAfter < 50*time.Minute {
		t.Errorf("%+v", out)
	}
	if out := f.Page(u, Name(u).Trust(u), page.Validators{}, nil); out.Err != nil || out.Reading.Page.Text() != "cookies: 0" {
		t.Errorf("%+v", out)
	}
}
