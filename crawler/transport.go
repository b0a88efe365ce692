package crawler

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"syscall"
	"time"

	"code.dny.dev/ssrf"
)

// transport carries every request. It keeps a crawl away from private addresses that the user did not name,
// gives credentials only to the origin that they were written for, and bounds each body.
type transport struct {
	inner       *http.Transport
	guard       *ssrf.Guardian
	trusted     sync.Map                 // the "host:port" of start URLs and proxies
	credentials map[string]*url.Userinfo // by origin
}

func newTransport(starts []*url.URL) *transport {
	t := &transport{guard: ssrf.New(ssrf.WithAnyPort()), credentials: map[string]*url.Userinfo{}}
	for _, start := range starts {
		t.trusted.Store(hostPort(start), true)
		if start.Port() == "" {
			t.trusted.Store(net.JoinHostPort(start.Hostname(), "443"), true) // for the usual redirect to https
		}
		if start.User != nil {
			t.credentials[origin(start)] = start.User
		}
	}
	t.inner = &http.Transport{
		Proxy: t.proxy, DialContext: t.dial, ForceAttemptHTTP2: true, IdleConnTimeout: time.Minute, MaxResponseHeaderBytes: 1 << 20,
	}
	return t
}

func origin(u *url.URL) string { return u.Scheme + "://" + u.Host }

func hostPort(u *url.URL) string {
	usual := map[string]string{"http": "80", "https": "443", "socks5": "1080", "socks5h": "1080"}
	return net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), usual[u.Scheme]))
}

// RoundTrip implements http.RoundTripper.
func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	if user := t.credentials[origin(request.URL)]; user != nil {
		password, _ := user.Password()
		request = request.Clone(request.Context())
		request.SetBasicAuth(user.Username(), password)
	}
	response, err := t.inner.RoundTrip(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, MaxPageSize)
	}
	return response, err
}

// dial checks the address that is really dialled, which a look-up beforehand could not promise.
func (t *transport) dial(ctx context.Context, network, address string) (net.Conn, error) {
	var dialer net.Dialer
	if _, ok := t.trusted.Load(address); !ok {
		dialer.Control = func(network, address string, conn syscall.RawConn) error {
			if t.guard.Safe(network, address, conn) != nil {
				return Private
			}
			return nil
		}
	}
	return dialer.DialContext(ctx, network, address)
}

// proxy follows the usual variables. A proxy looks names up itself, so only a literal address can be checked here.
func (t *transport) proxy(request *http.Request) (*url.URL, error) {
	proxy, err := http.ProxyFromEnvironment(request)
	if proxy == nil {
		return nil, err
	}
	_, named := t.trusted.Load(hostPort(request.URL))
	if ip, err := netip.ParseAddr(request.URL.Hostname()); !named && err == nil && t.guard.SafeAddr(ip) != nil {
		return nil, Private
	}
	t.trusted.Store(strings.ToLower(hostPort(proxy)), true)
	return proxy, nil
}
