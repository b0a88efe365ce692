package structure

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"example.com/harvest/crawler/internal/visible"
)

// The names that authors give to the parts of a page that are not its own statements.
var (
	signposts = []string{"navbox", "navbar", "menu", "breadcrumb", "breadcrumbs", "pagination", "toc", "reflist", "mw-editsection"}
	comments  = []string{"comments", "comment-list", "commentlist", "comments-area", "disqus_thread"}
)

// hasName reports whether an element's id or one of its classes is among the names.
func hasName(element *html.Node, names []string) bool {
	for class := range strings.FieldsSeq(visible.Attr(element, "class")) {
		if slices.Contains(names, class) {
			return !visible.Is(element, "html", "body", "main", "article")
		}
	}
	return slices.Contains(names, visible.Attr(element, "id"))
}

// mentions reports whether an element's id or classes hold a word, as "site-footer" does "footer".
func mentions(element *html.Node, word string) bool {
	return strings.Contains(strings.ToLower(visible.Attr(element, "class")), word) || strings.Contains(strings.ToLower(visible.Attr(element, "id")), word)
}

// IsComments reports whether an element holds readers' comments.
func IsComments(element *html.Node) bool { return hasName(element, comments) && !holdsContent(element) }

// IsSignpost reports whether an element only points elsewhere, as a menu or a list of references does.
func IsSignpost(element *html.Node) bool {
	return hasName(element, signposts) && !holdsContent(element)
}

// IsFooter reports whether an element is the footer of the site, as opposed to that of an article or a card.
func IsFooter(element *html.Node) bool {
	if visible.Attr(element, "role") == "contentinfo" {
		return true
	}
	if element.Data != "footer" && (!visible.Is(element, "div", "section", "table") || !mentions(element, "footer") || mentions(element, "card")) {
		return false
	}
	for outer := range element.Ancestors() {
		if visible.Is(outer, "article", "blockquote", "figure", "li") {
			return false
		}
	}
	// A wrapper of the whole page may be called "has-footer".
	return !holdsContent(element)
}

func holdsContent(element *html.Node) bool {
	for inner := range element.Descendants() {
		if visible.Is(inner, "main", "h1") {
			return true
		}
	}
	return false
}
