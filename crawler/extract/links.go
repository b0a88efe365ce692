package extract

import (
	"errors"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"example.com/harvest/crawler/internal/visible"
	"example.com/harvest/crawler/page"
	"example.com/harvest/crawler/robots"
	"example.com/harvest/crawler/skip"
	"example.com/harvest/crawler/weburl"
)

// maxLinkText is enough of a link's words to tell where it leads.
const maxLinkText = 80

var bases = visible.First("base[href]")

// links reads where a page leads, and what it asks of crawlers.
func (r *Reading) links(doc *goquery.Document) {
	self, err := weburl.Parse(r.Page.URL)
	if err != nil {
		return // a file
	}
	base := weburl.Base{}.At(r.Page.URL).At(doc.FindMatcher(bases).AttrOr("href", ""))
	seen := map[string]bool{"": true}
	for element := range doc.Get(0).Descendants() {
		if visible.Is(element, "meta") {
			r.meta(element, base)
		}
		if !visible.Is(element, "a", "area", "link") {
			continue
		}
		href, _, _ := strings.Cut(visible.Attr(element, "href"), "#")
		rel := strings.Fields(strings.ToLower(visible.Attr(element, "rel")))
		switch kind := visible.Attr(element, "type"); {
		case slices.Contains(rel, "nofollow") || seen[href]:
		case element.Data != "link" || slices.Contains(rel, "next"):
			seen[href] = true
			r.add(base, href, page.Link{Kind: page.Anchor, Text: visible.Line(element, maxLinkText)})
		case slices.Contains(rel, "canonical"):
			// A page may speak for its own site only.
			if u, err := base.Resolve(href); err == nil && u.User == nil && weburl.Site(u) == weburl.Site(self) && u.String() != r.Page.URL {
				r.Page.Canonical = u.String()
				r.add(base, href, page.Link{Kind: page.Alias})
			}
		case slices.Contains(rel, "sitemap") || slices.Contains(rel, "alternate") && isFeedType(kind) && !strings.Contains(visible.Attr(element, "title"), "Comments"):
			r.add(base, href, page.Link{Kind: page.Listing})
		case slices.Contains(rel, "alternate") && visible.Attr(element, "hreflang") == "en":
			r.add(base, href, page.Link{Kind: page.Alias})
		}
	}
}

func isFeedType(kind string) bool {
	return kind == "application/rss+xml" || kind == "application/atom+xml"
}

func (r *Reading) meta(element *html.Node, base weburl.Base) {
	content := visible.Attr(element, "content")
	if name := strings.ToLower(visible.Attr(element, "name")); name == "robots" || name == robots.Agent {
		r.obey(content)
	} else if _, target, ok := strings.Cut(content, "="); ok && strings.EqualFold(visible.Attr(element, "http-equiv"), "refresh") {
		r.add(base, strings.Trim(target, `'" `), page.Link{Kind: page.Anchor})
	}
}

// add completes a link with its URL. One with credentials is left out, as they are not ours to use or keep.
func (r *Reading) add(base weburl.Base, href string, link page.Link) {
	switch u, err := base.Resolve(href); {
	case errors.Is(err, skip.LongURL) && !strings.HasPrefix(href, "data:") && !strings.HasPrefix(href, "javascript:"):
		r.LongLinks++
	case err == nil && u.User == nil && href != "" && (link.Kind == page.Listing || link.Kind == page.Part || !weburl.IsAsset(u)):
		if link.URL = u.String(); link.URL != r.Page.URL {
			r.Links = append(r.Links, link)
		}
	}
}

// obey notes the directives of a robots meta tag or an X-Robots-Tag header, apart from those for other crawlers.
func (r *Reading) obey(directives string) {
	forUs := true
	for directive := range strings.SplitSeq(strings.ToLower(directives), ",") {
		if name, rest, ok := strings.Cut(directive, ":"); ok {
			switch name = strings.TrimSpace(name); {
			case strings.Contains(name, " "): // directives with no commas between them
				directive = name
			case strings.HasPrefix(name, "max-") || name == "unavailable_after":
				continue
			default:
				forUs, directive = name == robots.Agent, rest
			}
		}
		for word := range strings.FieldsSeq(directive) {
			r.NoIndex = r.NoIndex || forUs && (word == "noindex" || word == "none")
			r.NoFollow = r.NoFollow || forUs && (word == "nofollow" || word == "none")
		}
	}
}
