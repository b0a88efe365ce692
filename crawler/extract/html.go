package extract

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"example.com/harvest/crawler/internal/structure"
	"example.com/harvest/crawler/internal/visible"
	"example.com/harvest/crawler/skip"
)

const maxElements = 250_000

var (
	titles   = visible.First("head > title")
	scripts  = visible.First(`script:not([type*="json"])`)
	datedTag = visible.First(`meta[property="article:published_time"], [itemprop="datePublished"], meta[name="date"], time[pubdate]`)
)

// html reads a UTF-8 page. Each step takes from the tree what the next would be misled by.
func (r *Reading) html(body []byte) error {
	doc, err := goquery.NewDocumentFromReader(bytes.NewReader(body))
	if err != nil {
		return skip.TooDeep // reading from memory, the parser has no other error
	}
	root := doc.Get(0)
	if countElements(root) > maxElements {
		return skip.TooComplex
	}
	r.Page.Title = visible.Clean(doc.FindMatcher(titles).Text())
	dated := doc.FindMatcher(datedTag)
	r.Page.Published, _ = ParseDate(cmp.Or(dated.AttrOr("content", ""), dated.AttrOr("datetime", "")))
	hasScript := doc.FindMatcher(scripts).Length() > 0
	r.links(doc)

	items := structure.Items(doc)
	visible.Prune(root, func(e *html.Node) bool {
		return visible.IsUnread(e) && !structure.IsJSONLD(e) || structure.IsComments(e)
	})
	r.Page.Records = slices.Concat(items, structure.Owner(doc, r.Page.URL, items))
	visible.Prune(root, func(e *html.Node) bool { return structure.IsFooter(e) || structure.IsSignpost(e) })
	r.Page.Records = append(r.Page.Records, structure.Layout(root, r.Page.Title)...)

	all := visible.Blocks(root)
	r.Scripted, r.Foreign = hasScript && len(r.Page.Records) == 0 && isPlaceholder(all), isForeign(all)
	return r.mainText(doc)
}

func countElements(root *html.Node) (count int) {
	for node := range root.Descendants() {
		if node.Type == html.ElementNode {
			count++
		}
	}
	return count
}

// isPlaceholder reports whether text is only what a page shows until its scripts have run.
func isPlaceholder(blocks []string) bool {
	const fewWords, noticeWords = 3, 30
	if len(blocks) > noticeWords {
		return false
	}
	text := strings.ToLower(strings.Join(blocks, " "))
	words := len(strings.Fields(text))
	return words <= fewWords || words <= noticeWords && strings.Contains(text, "javascript")
}
