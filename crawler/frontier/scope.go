package frontier

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"example.com/harvest/crawler/robots"
	"example.com/harvest/crawler/weburl"
)

// Reach is how far from a start URL links may lead.
type Reach string

// The reaches, from the narrowest. The zero value is Site.
const (
	// Path is the start URL's folder and all below it.
	Path Reach = "path"
	// Site is its host and port, with or without "www.".
	Site Reach = "site"
	// Domain is its registered domain, with all subdomains.
	Domain Reach = "domain"
)

// Scope bounds a crawl.
type Scope struct {
	Reach Reach
	// Hosts are further sites that links may lead to.
	Hosts []string
	// Include and Exclude are patterns for the path and query, as in robots.txt. If there is any to include,
	// a page must match one. Neither applies to a start URL.
	Include, Exclude []string
}

// Check says what is wrong with a scope that a user wrote.
func (s Scope) Check() error {
	if !slices.Contains([]Reach{"", Path, Site, Domain}, s.Reach) {
		return fmt.Errorf("the scope is %q; write %s, %s or %s", s.Reach, Path, Site, Domain)
	}
	if len(s.HostURLs()) < len(s.Hosts) {
		return fmt.Errorf("one of the hosts %q is not a host name; write each like news.example.org", s.Hosts)
	}
	for _, pattern := range slices.Concat(s.Include, s.Exclude) {
		if !strings.HasPrefix(pattern, "/") && !strings.HasPrefix(pattern, "*") {
			return fmt.Errorf("the pattern %q must start with / or *, as in /news/ or *?print=", pattern)
		}
	}
	return nil
}

// HostURLs are the roots of the further hosts.
func (s Scope) HostURLs() (roots []*url.URL) {
	for _, host := range s.Hosts {
		if !weburl.IsWeb(host) {
			host = "http://" + host
		}
		if u, err := weburl.Parse(host); err == nil && u.Path == "/" && u.User == nil && !strings.Contains(u.Host, "*") {
			roots = append(roots, u)
		}
	}
	return roots
}

// sites is a scope around the start URLs.
type sites struct {
	Scope
	// folders are the paths that are within reach, by site or domain.
	folders map[string][]string
}

func newSites(scope Scope) sites {
	s := sites{scope, map[string][]string{}}
	for _, root := range scope.HostURLs() {
		s.add(root)
	}
	return s
}

func (s sites) key(u *url.URL) string {
	if s.Reach == Domain && strings.ContainsFunc(u.Hostname(), func(r rune) bool { return r > '9' }) {
		if domain, err := publicsuffix.EffectiveTLDPlusOne(u.Hostname()); err == nil {
			return domain
		}
	}
	return weburl.Site(u)
}

func (s sites) add(start *url.URL) {
	folder := "/"
	if s.Reach == Path {
		if folder = start.Path; path.Ext(folder) != "" {
			folder = path.Dir(folder)
		}
		folder = strings.TrimSuffix(folder, "/") + "/"
	}
	if key := s.key(start); !slices.Contains(s.folders[key], folder) {
		s.folders[key] = append(s.folders[key], folder)
	}
}

func (s sites) hasHost(u *url.URL) bool { return s.folders[s.key(u)] != nil }

// allows reports whether a page on a host that is within reach, or a roaming one, is in scope.
func (s sites) allows(u *url.URL, roaming bool) bool {
	within := roaming || slices.ContainsFunc(s.folders[s.key(u)], func(folder string) bool { return strings.HasPrefix(u.Path+"/", folder) })
	return within && !s.excludes(u) && (len(s.Include) == 0 || matchesAny(s.Include, u))
}

func (s sites) excludes(u *url.URL) bool { return matchesAny(s.Exclude, u) }

func matchesAny(patterns []string, u *url.URL) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return robots.Matches(pattern, u.RequestURI()) })
}
