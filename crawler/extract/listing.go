package extract

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/mmcdole/gofeed"
	"golang.org/x/net/html/charset"

	"example.com/harvest/crawler/internal/visible"
	"example.com/harvest/crawler/page"
	"example.com/harvest/crawler/skip"
	"example.com/harvest/crawler/weburl"
)

// listingRoots are the root elements of sitemaps and feeds. Servers give these all sorts of types.
var listingRoots = visible.Set("urlset sitemapindex rss rdf feed")

func xmlDecoder(body []byte) *xml.Decoder {
	decoder := xml.NewDecoder(bytes.NewReader(body))
	decoder.Strict, decoder.CharsetReader = false, charset.NewReaderLabel
	return decoder
}

func rootElement(body []byte) string {
	const prologue = 8 << 10
	for decoder := xmlDecoder(body[:min(len(body), prologue)]); ; {
		token, err := decoder.RawToken()
		if err != nil {
			return ""
		}
		if start, ok := token.(xml.StartElement); ok {
			return strings.ToLower(start.Name.Local)
		}
	}
}

func (r *Reading) listing(root string, body []byte) error {
	read := r.feed
	if r.Listing = true; root == "urlset" || root == "sitemapindex" {
		read = r.sitemap
	}
	if err := read(weburl.Base{}.At(r.Page.URL), body); err != nil {
		return fmt.Errorf("%w: %w", skip.Unparsable, err)
	}
	return nil
}

func (r *Reading) sitemap(base weburl.Base, body []byte) error {
	type entry struct {
		Location  string `xml:"loc"`
		Bare      string `xml:",chardata"` // some indexes leave out <loc>
		Modified  string `xml:"lastmod"`
		Published string `xml:"news>publication_date"`
	}
	var file struct {
		Pages    []entry `xml:"url"`
		Sitemaps []entry `xml:"sitemap"`
	}
	if err := xmlDecoder(body).Decode(&file); err != nil {
		return err
	}
	add := func(kind page.LinkKind, entries []entry) {
		for _, e := range entries {
			modified, _ := ParseDate(cmp.Or(e.Modified, e.Published))
			r.add(base, strings.TrimSpace(cmp.Or(e.Location, e.Bare)), page.Link{Kind: kind, Modified: modified})
		}
	}
	add(page.Entry, file.Pages)
	add(page.Part, file.Sitemaps)
	return nil
}

func (r *Reading) feed(base weburl.Base, body []byte) error {
	feed, err := gofeed.NewParser().Parse(bytes.NewReader(body))
	if err != nil {
		return err
	}
	for _, item := range feed.Items {
		title := visible.Clean(item.Title)
		link := page.Link{Kind: page.Entry, Text: strings.ToValidUTF8(title[:min(len(title), maxLinkText)], "")}
		if modified := cmp.Or(item.UpdatedParsed, item.PublishedParsed); modified != nil {
			link.Modified = *modified
		}
		if item.Link == "" && weburl.IsWeb(item.GUID) {
			item.Link = item.GUID
		}
		r.add(base, item.Link, link)
	}
	return nil
}

// isURLList reports whether text is a sitemap of the plain kind.
func isURLList(text string) (found bool) {
	for word := range strings.FieldsSeq(text) {
		if found = weburl.IsWeb(word); !found {
			break
		}
	}
	return found
}

func (r *Reading) urlList(text string) {
	for address := range strings.FieldsSeq(text) {
		r.add(weburl.Base{}, address, page.Link{Kind: page.Entry})
	}
}
