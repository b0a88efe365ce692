// Package weburl gives each web address one spelling, and says which belong together.
package weburl

import (
	"errors"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"example.com/harvest/crawler/skip"
)

// MaxLength is the most characters in a URL that is fetched or stored.
const MaxLength = 2048

var (
	parser     = whatwg.NewParser(whatwg.WithPercentEncodeSinglePercentSign())
	errInvalid = errors.New("not a valid http or https URL")

	// tracking parameters tell a server who is asking, and do not change the page.
	tracking    = regexp.MustCompile(`(?i)^(utm_\w*|gclid|dclid|fbclid|msclkid|yclid|igshid|mc_[ce]id|_ga|_gl|_hsenc|_hsmi|phpsessid|jsessionid|aspsessionid\w*)(=|$)`)
	pathSession = regexp.MustCompile(`(?i);jsessionid=[^/?]*`)
	escape      = regexp.MustCompile(`%[0-9A-Fa-f]{2}`)
	unreserved  = regexp.MustCompile(`^[\w.~-]$`)
)

// IsWeb reports whether a source is to be fetched.
func IsWeb(source string) bool {
	scheme, _, found := strings.Cut(source, "://")
	return found && (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https"))
}

// Base is the address that a page's links are relative to. The zero value resolves absolute links only.
type Base struct{ url *whatwg.Url }

// At returns the base at an address, which may itself be relative to b.
func (b Base) At(address string) Base {
	if parsed, err := b.parse(address); err == nil {
		return Base{parsed}
	}
	return b
}

func (b Base) parse(link string) (*whatwg.Url, error) {
	if b.url == nil {
		return parser.Parse(link)
	}
	return b.url.Parse(link)
}

// Resolve reads a link as a browser would, and drops what does not change the page:
// the fragment, tracking parameters and needless escapes.
func (b Base) Resolve(link string) (*url.URL, error) {
	if len(link) > 2*MaxLength {
		return nil, skip.LongURL
	}
	parsed, err := b.parse(link)
	if err != nil {
		return nil, errInvalid
	}
	address := parsed.Href(true)
	if strings.Contains(address, "%") {
		address = escape.ReplaceAllStringFunc(address, plainest)
	}
	if strings.Contains(address, ";") {
		address = pathSession.ReplaceAllString(address, "")
	}
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errInvalid
	}
	if u.ForceQuery = false; u.RawQuery != "" {
		u.RawQuery = strings.Join(slices.DeleteFunc(strings.Split(u.RawQuery, "&"), tracking.MatchString), "&")
	}
	if len(u.String()) > MaxLength {
		return nil, skip.LongURL
	}
	return u, nil
}

// Parse is Resolve for an absolute address.
func Parse(address string) (*url.URL, error) { return Base{}.Resolve(address) }

func plainest(escaped string) string {
	code, _ := strconv.ParseUint(escaped[1:], 16, 8)
	if character := string(rune(code)); unreserved.MatchString(character) {
		return character
	}
	return strings.ToUpper(escaped)
}

// Key is equal for addresses that differ only in the order of their parameters.
// The address itself keeps that order, as robots.txt rules and some servers depend on it.
func Key(address string) string {
	before, query, _ := strings.Cut(address, "?")
	if !strings.Contains(query, "&") {
		return address
	}
	parameters := strings.Split(query, "&")
	name := func(parameter string) string { name, _, _ := strings.Cut(parameter, "="); return name }
	slices.SortStableFunc(parameters, func(a, b string) int { return strings.Compare(name(a), name(b)) })
	return before + "?" + strings.Join(parameters, "&")
}

// Origin is the scheme, host and port, to which robots.txt and credentials apply.
func Origin(u *url.URL) string { return u.Scheme + "://" + u.Host }

// Site is equal for the URLs of one site: one host and port, with or without "www.", by http or https.
func Site(u *url.URL) string { return strings.TrimPrefix(u.Host, "www.") }

// Host is equal for the URLs that one machine is likely to serve, whatever their ports.
func Host(u *url.URL) string {
	return strings.TrimSuffix(strings.TrimPrefix(u.Hostname(), "www."), ".")
}

var assets = strings.Fields(`.7z .avi .avif .bmp .css .csv .dmg .doc .docx .epub .exe .gif .gz .ico .ics .iso .jpeg .jpg .js .json .mov .mp3
	.mp4 .ogg .pdf .png .ppt .pptx .rar .svg .tar .tgz .tif .tiff .ttf .wav .webm .webp .woff .woff2 .xls .xlsx .zip`)

// IsAsset reports whether a URL ends like a file that is not worth a request.
func IsAsset(u *url.URL) bool {
	name := strings.ToLower(u.Path)
	return slices.Contains(assets, path.Ext(name)) && !strings.HasSuffix(name, ".xml.gz")
}

// WithoutCredentials is an address as it may be shown, even if it does not parse.
func WithoutCredentials(address string) string {
	scheme, rest, found := strings.Cut(address, "://")
	if found && !strings.Contains(rest, "@") {
		return address
	}
	authority := rest
	// In an address that does not parse, the password may hold a slash.
	if _, err := parser.Parse(address); err == nil {
		authority, _, _ = strings.Cut(rest, "/")
		authority, _, _ = strings.Cut(authority, "?")
	}
	return scheme + "://" + rest[strings.LastIndexByte(authority, '@')+1:]
}
