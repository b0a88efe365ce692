package fleet

import (
	"cmp"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/nats-io/nats.go"
)

// address is where a server is, or is to be hosted.
type address struct {
	// servers may hold credentials, and shown is the same without.
	servers, shown string

	embedded bool
	host     string
	port     int
	token    string
}

// The text is left out of these, as nothing tells where a password lies in a URL that does not parse.
var (
	errAddress  = errors.New("the NATS address is not valid; write nats://HOST:4222 or embedded:HOST:4222, with any password percent-encoded")
	errEmbedded = errors.New("the embedded server's address is not valid; write embedded:4222, embedded:HOST:4222 or embedded:TOKEN@HOST:4222")
	errNoToken  = errors.New("the embedded server does not listen beyond loopback without a token; set NATS_TOKEN, here and on the workers")
)

func parseAddress(text string) (address, error) {
	if scheme, rest, _ := strings.Cut(text, ":"); strings.EqualFold(scheme, "embedded") {
		return parseEmbedded(strings.TrimPrefix(strings.TrimSpace(rest), "//"))
	}
	var shown []string
	for server := range strings.SplitSeq(text, ",") {
		if server = strings.TrimSpace(server); !strings.Contains(server, "://") {
			server = "nats://" + server
		}
		u, err := url.Parse(server)
		if err != nil || strings.Trim(u.Hostname(), "0123456789") == "" || !slices.Contains([]string{"nats", "tls", "ws", "wss"}, u.Scheme) {
			return address{}, errAddress
		}
		// A comma or a slash in a password leaves its first half looking like a host.
		if u.User == nil && strings.Contains(text, "@") || strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") {
			return address{}, errAddress
		}
		shown = append(shown, u.Scheme+"://"+u.Host)
	}
	return address{servers: text, shown: strings.Join(shown, ","), token: os.Getenv("NATS_TOKEN")}, nil
}

func parseEmbedded(text string) (address, error) {
	afterToken := strings.LastIndexByte(text, '@') + 1
	if _, err := strconv.Atoi(text[afterToken:]); err == nil { // a port alone
		text = text[:afterToken] + ":" + text[afterToken:]
	}
	u, err := url.Parse("nats://" + text)
	if err != nil || u.Path != "" || u.RawQuery != "" || u.Fragment != "" {
		return address{}, errEmbedded
	}
	port, err := strconv.ParseUint(cmp.Or(u.Port(), strconv.Itoa(nats.DefaultPort)), 10, 16)
	if _, isPassword := u.User.Password(); err != nil || isPassword || port == 0 {
		return address{}, errEmbedded
	}
	a := address{embedded: true, host: cmp.Or(u.Hostname(), "127.0.0.1"), port: int(port), token: cmp.Or(u.User.Username(), os.Getenv("NATS_TOKEN"))}
	if strings.EqualFold(a.host, "localhost") { // whatever a resolver would make of it
		a.host = "127.0.0.1"
	}
	ip, _ := netip.ParseAddr(a.host)
	if !ip.IsLoopback() && a.token == "" {
		return address{}, errNoToken
	}
	a.servers = "nats://" + net.JoinHostPort(a.host, strconv.Itoa(a.port))
	if a.shown = a.servers; ip.IsUnspecified() {
		name, _ := os.Hostname()
		a.shown = "nats://" + net.JoinHostPort(cmp.Or(name, "localhost"), strconv.Itoa(a.port))
	}
	return a, nil
}

// credentials reads the variables that NATS's own tools use.
func (a address) credentials() (options []nats.Option, err error) {
	if a.token != "" {
		options = append(options, nats.Token(a.token))
	}
	if user := os.Getenv("NATS_USER"); user != "" {
		options = append(options, nats.UserInfo(user, os.Getenv("NATS_PASSWORD")))
	}
	if file := os.Getenv("NATS_CREDS"); file != "" {
		options = append(options, nats.UserCredentials(file))
	}
	if file := os.Getenv("NATS_CA"); file != "" {
		options = append(options, nats.RootCAs(file))
	}
	if file := os.Getenv("NATS_CERT"); file != "" {
		options = append(options, nats.ClientCert(file, os.Getenv("NATS_KEY")))
	}
	if file := os.Getenv("NATS_NKEY"); file != "" {
		option, err := nats.NkeyOptionFromSeed(file)
		return append(options, option), err
	}
	return options, nil
}
