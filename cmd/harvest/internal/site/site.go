// Package site says which stored URLs a user means by a host, a URL, a file or a folder.
package site

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"example.com/harvest/crawler/weburl"
)

// Site is a host, or all at and under one path. Subdomains other than "www." are other sites.
type Site struct {
	// host is empty for local files, and port for any port.
	host, port  string
	path, query string
}

// Parse reads "example.org", "https://example.org/news/", or a local path.
// A name that could be either is a path only if it exists, or starts with "/" or ".".
func Parse(text string) (Site, error) {
	if u, err := url.Parse(text); err == nil && u.Scheme == "file" {
		return Site{path: u.Path}, nil
	}
	if _, err := os.Stat(text); err == nil || strings.HasPrefix(text, "/") || strings.HasPrefix(text, ".") {
		absolute, err := filepath.Abs(text)
		return Site{path: filepath.ToSlash(absolute)}, err
	}
	address := text
	if !strings.Contains(text, "://") {
		address = "http://" + text
	}
	u, err := weburl.Parse(address)
	if err != nil || weburl.Host(u) == "" {
		return Site{}, fmt.Errorf("%q is not a host, a URL or a path; write one such as example.org or https://example.org/news/", text)
	}
	return Site{weburl.Host(u), u.Port(), u.Path, u.RawQuery}, nil
}

// Has reports whether a stored URL belongs to the site.
func (s Site) Has(address string) bool {
	u, err := url.Parse(address)
	if weburl.IsWeb(address) { // a file of records may spell its URLs in any way
		u, err = weburl.Parse(address)
	}
	if err != nil || weburl.Host(u) != s.host || s.host == "" && u.Scheme != "file" || s.port != "" && u.Port() != s.port {
		return false
	}
	if s.query != "" {
		return u.Path == s.path && u.RawQuery == s.query
	}
	return isUnder(u.Path, s.path)
}

// Overlaps reports whether reading one as a source may lead to the other. A crawl may lead anywhere on its host.
func (s Site) Overlaps(other Site) bool {
	return s.host == other.host && (s.host != "" || isUnder(s.path, other.path) || isUnder(other.path, s.path))
}

func (s Site) String() string { return s.host + s.path }

func isUnder(path, folder string) bool {
	return strings.HasPrefix(path+"/", strings.TrimSuffix(folder, "/")+"/")
}
