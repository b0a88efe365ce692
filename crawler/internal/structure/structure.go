// Package structure reads what a page states without sentences: in tables, lists, infoboxes, JSON-LD and microdata,
// and in its owner's address. It knows HTML and schema.org, and nothing of names or relations.
package structure

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"example.com/harvest/crawler/internal/visible"
	"example.com/harvest/crawler/page"
)

// Text past these lengths is prose, and is left to the main text.
const (
	maxValue = 500
	maxName  = 150
	maxLabel = 50
)

// layout gathers the records of a page in the order of the text.
type layout struct {
	records []page.Record
	// groups are the tables and lists.
	groups []group
	// title is the last <h1>, and heading the last heading of any level.
	title, heading string
}

// Layout returns the records of the tables, lists and infoboxes in a tree that has no menus and no footer.
func Layout(root *html.Node, title string) []page.Record {
	l := &layout{title: firstPart(title)}
	for element := range root.Descendants() {
		if visible.Is(element, "h1") {
			l.title = cmp.Or(visible.Line(element, maxName), l.title)
			break
		}
	}
	l.walk(root)
	return append(l.records, l.rows()...)
}

func (l *layout) walk(node *html.Node) {
	for element := range node.ChildNodes() {
		switch {
		case element.Type != html.ElementNode || element.Data == "head":
		case isHeading(element):
			if l.heading = visible.Line(element, maxName); element.Data == "h1" {
				l.title = cmp.Or(l.heading, l.title)
			}
		case element.Data == "table":
			l.table(element)
			l.walk(element)
		default:
			if !visible.Is(element, "tbody", "thead", "tr") {
				l.definitions(element)
				l.list(element)
			}
			before := l.heading
			if l.walk(element); visible.Is(element, "aside", "article", "li") { // their headings end with them
				l.heading = before
			}
		}
	}
}

func isHeading(element *html.Node) bool {
	return visible.Is(element, "h1", "h2", "h3", "h4", "h5", "h6")
}

func children(node *html.Node) (elements []*html.Node) {
	for child := range node.ChildNodes() {
		if child.Type == html.ElementNode {
			elements = append(elements, child)
		}
	}
	return elements
}

// value is the text of a cell, with its line breaks. It is empty for prose.
func value(node *html.Node) string {
	lines, _ := visible.Short(node, maxValue)
	return strings.Join(lines, "\n")
}

func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

var titleSeparator = regexp.MustCompile(` [|–—·•»-] | :: `)

// firstPart is the "Acme" of "Acme | Anvils since 1920".
func firstPart(title string) string { return strings.TrimSpace(titleSeparator.Split(title+" ", 2)[0]) }
