package extract

import (
	"fmt"
	"slices"
	"strings"

	readability "codeberg.org/readeck/go-readability/v2"
	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"example.com/harvest/crawler/internal/visible"
	"example.com/harvest/crawler/skip"
)

const maxHeading = 300

var (
	headings   = visible.First("h1")
	articleTag = visible.First(`[itemprop="articleBody"], script:contains('Article"'), script:contains('Posting"'), meta[property="article:author"]`)
)

// mainText is the page's article. A page that is not one, such as a company's home page or a directory,
// has no one part that matters most, so it keeps all its sentences.
func (r *Reading) mainText(doc *goquery.Document) error {
	root, heading := doc.Get(0), ""
	if h1 := doc.FindMatcher(headings); h1.Length() > 0 {
		heading = visible.Line(h1.Get(0), maxHeading)
	}
	isArticle := !r.Page.Published.IsZero() || doc.FindMatcher(articleTag).Length() > 0
	visible.Prune(root, func(e *html.Node) bool { return e.Data == "figcaption" })
	parser := readability.NewParser()
	parse := parser.ParseDocument
	if isArticle { // the tree is not needed again, so it need not be copied
		parse = parser.ParseAndMutate
	}
	article, err := parse(root, nil)
	if err != nil {
		return fmt.Errorf("%w: %w", skip.Unparsable, err)
	}
	if published, err := article.PublishedTime(); err == nil && r.Page.Published.IsZero() {
		r.Page.Published = published
	}
	if article.Node != nil {
		r.Page.Blocks = visible.Blocks(article.Node)
	}
	if !isArticle {
		r.Page.Blocks = withSentences(root, r.Page.Blocks)
	}
	// The extractor drops the heading, which may be all that names "the company".
	if heading != "" && !slices.Contains(r.Page.Blocks, heading) {
		r.Page.Blocks = slices.Insert(r.Page.Blocks, 0, heading)
	}
	return nil
}

// withSentences returns the main blocks and the page's other sentences, each after the block that heads it.
func withSentences(root *html.Node, main []string) (blocks []string) {
	isMain := map[string]bool{}
	for _, block := range main {
		isMain[block] = true
	}
	visible.Prune(root, func(e *html.Node) bool {
		return visible.Is(e, "aside", "dialog") || visible.Attr(e, "role") == "dialog"
	})
	all := visible.Blocks(root)
	for i, block := range all {
		if isMain[block] || isSentence(block) || i+1 < len(all) && isSentence(all[i+1]) {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

func isSentence(block string) bool {
	const leastWords = 5
	return strings.HasSuffix(block, ".") && !strings.HasSuffix(block, "..") && strings.Count(block, " ") >= leastWords-1
}
