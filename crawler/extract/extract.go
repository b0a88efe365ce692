// Package extract reads the body of one answer or file: a page's main text, records and links, or the entries of
// a sitemap or feed. It keeps no state and does no I/O.
package extract

import (
	"bytes"
	"fmt"
	"io"
	"mime"
	"net/http"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/itlightning/dateparse"
	"github.com/klauspost/compress/gzip"
	"golang.org/x/net/html/charset"

	"example.com/harvest/crawler/internal/visible"
	"example.com/harvest/crawler/page"
	"example.com/harvest/crawler/skip"
)

const (
	// MaxPageSize is the most bytes in one page, file or JSON line, after decompression.
	MaxPageSize = 16 << 20
	// MaxListingSize is the most in a sitemap or feed. The sitemap protocol allows 50 MB.
	MaxListingSize = 64 << 20
)

// Reading is what one body holds.
type Reading struct {
	Page page.Page
	// Listing says that the body is a sitemap or a feed, which has links and no page.
	Listing bool
	Links   []page.Link
	// LongLinks counts the links that were left out for their length.
	LongLinks int
	// NoIndex and NoFollow are what the page and its headers ask of this crawler.
	NoIndex, NoFollow bool
	// Foreign says that the text is clearly not English, and Scripted that there is none without JavaScript.
	Foreign, Scripted bool
}

// Objection is the reason not to keep the page, or nil.
func (r *Reading) Objection(anyLanguage bool) error {
	switch {
	case r.NoIndex:
		return skip.NoIndex
	case r.Scripted:
		return skip.NeedsScript
	case r.Foreign && !anyLanguage:
		return skip.NotEnglish
	}
	return nil
}

func mediaType(header http.Header) string {
	mediaType, _, _ := mime.ParseMediaType(header.Get("Content-Type"))
	return mediaType
}

// listingName is what a sitemap or feed must be called to be worth reading under a type that says nothing.
var listingName = regexp.MustCompile(`(?i)sitemap|feed|rss|atom|\.xml`)

// SizeLimit is the most bytes to read of a body with this header. It fails for a type that is not worth reading.
func SizeLimit(address string, header http.Header) (limit int64, past skip.Reason, err error) {
	kind := mediaType(header)
	switch kind {
	case "text/html", "application/xhtml+xml", "text/plain", "":
		return MaxPageSize, skip.TooLarge, nil
	case "text/xml", "application/xml", "application/rss+xml", "application/x-rss+xml", "application/atom+xml", "application/rdf+xml", "application/feed+json":
		return MaxListingSize, skip.ListTooLarge, nil
	case "application/gzip", "application/x-gzip", "application/octet-stream", "binary/octet-stream":
		if listingName.MatchString(address) {
			return MaxListingSize, skip.ListTooLarge, nil
		}
	}
	return 0, "", fmt.Errorf("%w (%s)", skip.NotText, kind)
}

// Read extracts the body that came with a header from an address. Its errors wrap a skip.Reason.
func Read(address string, header http.Header, source io.Reader) (*Reading, error) {
	limit, past, err := SizeLimit(address, header)
	if err != nil {
		return nil, err
	}
	body, err := unpack(source, limit, past)
	if err != nil {
		return nil, err
	}
	r := &Reading{Page: page.Page{URL: address}}
	switch kind, root := mediaType(header), rootElement(body); {
	case listingRoots[root] || kind == "application/feed+json":
		err = r.listing(root, body)
	case len(body) > MaxPageSize:
		err = skip.TooLarge
	case kind != "text/html" && !isText(body):
		err = skip.NotText
	case kind == "text/plain":
		r.plain(decode(body, header))
	case kind != "text/html" && isURLList(string(body)):
		r.plain(body)
	case limit == MaxPageSize || root == "html":
		err = r.html(decode(body, header))
	default:
		err = fmt.Errorf("%w (%s)", skip.NotText, kind)
	}
	if err != nil {
		return nil, err
	}
	for _, directives := range header.Values("X-Robots-Tag") {
		r.obey(directives)
	}
	// Sitemaps are often marked so, to keep them out of search results.
	if r.NoIndex = r.NoIndex && !r.Listing; r.NoFollow {
		r.Links = nil
	}
	return r, nil
}

// unpack reads a body whole, through gzip if it is packed.
func unpack(source io.Reader, limit int64, past skip.Reason) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(source, limit+1))
	if err == nil && int64(len(body)) <= limit && bytes.HasPrefix(body, []byte("\x1f\x8b")) {
		if source, err = gzip.NewReader(bytes.NewReader(body)); err == nil {
			body, err = io.ReadAll(io.LimitReader(source, limit+1))
		}
	}
	switch {
	case int64(len(body)) > limit:
		return nil, past
	case err != nil:
		return nil, fmt.Errorf("%w: %w", skip.Unparsable, err)
	}
	return body, nil
}

func isText(body []byte) bool { return strings.HasPrefix(http.DetectContentType(body), "text/") }

// decode gives UTF-8 by the rules of browsers. Those look at the first 1,024 bytes only, so the whole
// body has the say on whether an undeclared page is UTF-8 already.
func decode(body []byte, header http.Header) []byte {
	if encoding, name, certain := charset.DetermineEncoding(body, header.Get("Content-Type")); certain && name != "utf-8" || !utf8.Valid(body) {
		body, _ = encoding.NewDecoder().Bytes(body) // decoders replace what they cannot read
	}
	return bytes.TrimPrefix(body, []byte("\ufeff"))
}

func (r *Reading) plain(body []byte) {
	text := string(body)
	if r.Listing = isURLList(text); r.Listing {
		r.urlList(text)
		return
	}
	r.Page.Blocks = visible.Paragraphs(text)
	r.Foreign = isForeign(r.Page.Blocks)
}

// ParseDate reads a date in any common form that cannot be misread: 2024-03-01, but not 01/03/2024.
func ParseDate(text string) (time.Time, error) {
	if text = strings.TrimSpace(text); text == "" {
		return time.Time{}, nil
	}
	return dateparse.ParseStrict(text)
}
