package crawler

import (
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"example.com/harvest/crawler/page"
)

// reading is what one page holds.
type reading struct {
	page              page.Page
	links             []*url.URL
	noIndex, noFollow bool
}

var (
	// unread elements hold no prose.
	unread = set(`head script style noscript template svg math canvas iframe object video audio nav select button textarea rt rp`)
	// inline elements do not end a block. All others do, custom elements too.
	inline = set(`a abbr acronym b bdi bdo big cite code data del dfn em font i img ins kbd label mark nobr picture q ruby s samp small
		span strike strong sub sup time tt u var wbr`)
	menuRoles = set("navigation menu menubar search")

	titles   = goquery.Single("head > title")
	bases    = goquery.Single("base[href]")
	datedTag = goquery.Single(`meta[property="article:published_time"], meta[itemprop="datePublished"], meta[name="date"]`)
)

func set(words string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		members[word] = true
	}
	return members
}

// html reads a UTF-8 page.
func (r *reading) html(address string, body io.Reader) error {
	doc, err := goquery.NewDocumentFromReader(body)
	if err != nil {
		return fmt.Errorf("%w: %w", Unparsable, err)
	}
	var text blockWriter
	text.walk(doc.Get(0))
	text.endBlock()
	r.page = page.Page{URL: address, Title: clean(doc.FindMatcher(titles).Text()), Blocks: text.blocks}
	r.page.Published, _ = parseDate(doc.FindMatcher(datedTag).AttrOr("content", ""))
	if !IsURL(address) {
		return nil
	}

	if base, err := resolve(address, doc.FindMatcher(bases).AttrOr("href", "")); err == nil {
		address = base.String()
	}
	for _, element := range doc.Find("a[href], meta[name]").EachIter() {
		if name := strings.ToLower(element.AttrOr("name", "")); goquery.NodeName(element) == "meta" {
			if name == "robots" || name == agent {
				r.obey(element.AttrOr("content", ""))
			}
		} else if href := element.AttrOr("href", ""); !strings.HasPrefix(href, "#") && !strings.Contains(element.AttrOr("rel", ""), "nofollow") {
			if target, err := resolve(address, href); err == nil && target.User == nil {
				r.links = append(r.links, target)
			}
		}
	}
	return nil
}

// obey notes the directives of a robots meta tag or an X-Robots-Tag header, unless they are for another crawler.
func (r *reading) obey(directives string) {
	directives = strings.ToLower(directives)
	if to, _, ok := strings.Cut(directives, ":"); ok && to != agent && !strings.ContainsAny(to, ", ") &&
		!strings.HasPrefix(to, "max-") && to != "unavailable_after" {
		return
	}
	words := strings.FieldsFunc(strings.TrimPrefix(directives, agent+":"), func(r rune) bool { return r == ',' || r == ' ' })
	none := len(words) == 1 && words[0] == "none"
	r.noIndex = r.noIndex || none || slices.Contains(words, "noindex")
	r.noFollow = r.noFollow || none || slices.Contains(words, "nofollow")
}

// blockWriter collects the text that a reader would see, in blocks.
type blockWriter struct {
	blocks  []string
	current strings.Builder
}

func (w *blockWriter) walk(node *html.Node) {
	for child := range node.ChildNodes() {
		switch {
		case child.Type == html.TextNode:
			w.current.WriteString(child.Data)
		case child.Type != html.ElementNode || isUnread(child):
		case inline[child.Data]:
			w.walk(child)
		case child.Data == "pre":
			w.endBlock()
			w.blocks = append(w.blocks, textBlocks(goquery.NewDocumentFromNode(child).Text())...)
		default:
			w.endBlock()
			w.walk(child)
			w.endBlock()
		}
	}
}

func (w *blockWriter) endBlock() {
	if block := clean(w.current.String()); block != "" {
		w.blocks = append(w.blocks, block)
	}
	w.current.Reset()
}

func isUnread(element *html.Node) bool {
	for _, attribute := range element.Attr {
		// Pages that hide their whole body show it by script once they have loaded.
		hidden := attribute.Key == "hidden" || attribute.Key == "style" && strings.Contains(strings.ReplaceAll(attribute.Val, " ", ""), "display:none")
		if hidden && element.Data != "body" && element.Data != "html" || attribute.Key == "role" && menuRoles[attribute.Val] {
			return true
		}
	}
	if element.Data == "sup" { // a footnote's mark
		for inner := range element.Descendants() {
			if inner.Type == html.ElementNode && inner.Data == "a" {
				return true
			}
		}
	}
	return unread[element.Data]
}
