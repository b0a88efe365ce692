package fetch

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"syscall"
	"time"

	"code.dny.dev/ssrf"
	"golang.org/x/net/http/httpproxy"

	"example.com/harvest/crawler/extract"
	"example.com/harvest/crawler/robots"
	"example.com/harvest/crawler/skip"
)

// robotsAccepted is the Accept header of a request for robots.txt, by which the transport knows one.
const robotsAccepted = "text/plain,*/*;q=0.1"

// transport carries requests, and bounds each body. With a guard, it keeps them away from private addresses.
type transport struct {
	// direct dials through the guard. proxied dials nothing but the user's proxy.
	direct, proxied *http.Transport
	proxyFor        func(*url.URL) (*url.URL, error)
	guard           *ssrf.Guardian
	lookUp          func(ctx context.Context, network, host string) ([]netip.Addr, error)
}

func newTransport(guard *ssrf.Guardian) *transport {
	t := &transport{proxyFor: httpproxy.FromEnvironment().ProxyFunc(), guard: guard, lookUp: net.DefaultResolver.LookupNetIP}
	const idle = 256
	newInner := func() *http.Transport {
		return &http.Transport{ForceAttemptHTTP2: true, MaxIdleConns: idle, IdleConnTimeout: time.Minute, MaxResponseHeaderBytes: 1 << 20}
	}
	t.direct, t.proxied = newInner(), newInner()
	t.direct.DialContext = t.dial
	t.proxied.Proxy = func(request *http.Request) (*url.URL, error) { return t.proxyFor(request.URL) }
	return t
}

func (t *transport) close() {
	t.direct.CloseIdleConnections()
	t.proxied.CloseIdleConnections()
}

// RoundTrip implements http.RoundTripper.
func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	inner, err := t.route(request)
	if err != nil {
		return nil, err
	}
	response, err := inner.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	body := &boundedBody{ReadCloser: response.Body, left: robots.MaxSize, past: io.EOF}
	if request.Header.Get("Accept") != robotsAccepted {
		body.left, body.past, _ = extract.SizeLimit(request.URL.String(), response.Header) // other types are not read at all
		if response.ContentLength > body.left {
			body.left = -1
		}
	}
	// colly would gunzip some bodies itself, with no limit.
	response.Body, response.Uncompressed = body, true
	return response, nil
}

// route picks the proxy if the usual variables ask for one. A proxy dials for itself, so a look-up here has to do.
func (t *transport) route(request *http.Request) (*http.Transport, error) {
	if proxy, err := t.proxyFor(request.URL); proxy == nil {
		return t.direct, err
	}
	if t.guard == nil {
		return t.proxied, nil
	}
	// Behind some proxies, no public name can be looked up.
	addresses, _ := t.lookUp(request.Context(), "ip", strings.TrimSuffix(request.URL.Hostname(), "."))
	if slices.ContainsFunc(addresses, func(address netip.Addr) bool { return t.guard.SafeAddr(address.Unmap()) != nil }) {
		return nil, skip.Private
	}
	return t.proxied, nil
}

// dial checks the address that is really dialled, which a look-up beforehand could not promise.
func (t *transport) dial(ctx context.Context, network, address string) (net.Conn, error) {
	var dialer net.Dialer
	if t.guard != nil {
		dialer.Control = func(network, address string, conn syscall.RawConn) error {
			if t.guard.Safe(network, address, conn) != nil {
				return skip.Private
			}
			return nil
		}
	}
	return dialer.DialContext(ctx, network, address)
}

// boundedBody gives one byte more than is left, and then the error past.
type boundedBody struct {
	io.ReadCloser
	left int64
	past error
}

func (b *boundedBody) Read(p []byte) (int, error) {
	if b.left < 0 {
		return 0, b.past
	}
	n, err := b.ReadCloser.Read(p[:min(int64(len(p)), b.left+1)])
	if b.left -= int64(n); b.left < 0 {
		err = b.past
	}
	return n, err
}
