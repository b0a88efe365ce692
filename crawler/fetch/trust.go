package fetch

import (
	"cmp"
	"encoding/base64"
	"net"
	"net/url"

	"example.com/harvest/crawler/weburl"
)

// Trust is what one request may do because the user named its host. The zero value reaches public addresses only.
type Trust struct {
	// Private lets the host have a private address.
	Private bool
	// Authorization is the header that carries the user's credentials.
	Authorization string
}

// Named is the URLs that a user wrote.
type Named struct {
	addresses      map[string]bool   // by "host:port"
	authorizations map[string]string // by origin
}

// Name trusts the hosts of some URLs. The credentials in a URL go to its origin alone.
func Name(urls ...*url.URL) Named {
	n := Named{map[string]bool{}, map[string]string{}}
	for _, u := range urls {
		if n.addresses[hostPort(u)] = true; u.Port() == "" {
			n.addresses[net.JoinHostPort(u.Hostname(), "443")] = true // for the usual redirect to https
		}
		if u.User != nil {
			password, _ := u.User.Password()
			n.authorizations[weburl.Origin(u)] = "Basic " + base64.StdEncoding.EncodeToString([]byte(u.User.Username()+":"+password))
		}
	}
	return n
}

// Trust is that of a request for u.
func (n Named) Trust(u *url.URL) Trust {
	return Trust{Private: n.addresses[hostPort(u)], Authorization: n.authorizations[weburl.Origin(u)]}
}

func hostPort(u *url.URL) string {
	usual := map[string]string{"http": "80", "https": "443"}
	return net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), usual[u.Scheme]))
}
