package visible

import (
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
)

var (
	// unread elements hold no prose.
	unread = Set(`script style noscript template svg math canvas iframe object video audio nav select button textarea rt rp`)
	// inline elements do not end a block. All others do, custom elements too.
	inline = Set(`a abbr acronym b bdi bdo big cite code data del dfn em font i img ins kbd label mark nobr picture q ruby s samp small
		span strike strong sub sup time tt u var wbr`)
	menuRoles = Set("navigation menu menubar search")
)

// Set makes a set of the space-separated words.
func Set(words string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		members[word] = true
	}
	return members
}

// First matches the first element that fits a selector. It panics on a bad one, where goquery would match nothing.
func First(selector string) goquery.Matcher {
	return goquery.SingleMatcher(cascadia.MustCompile(selector))
}

// Attr is the value of an attribute, or empty.
func Attr(element *html.Node, key string) string {
	for _, attribute := range element.Attr {
		if attribute.Key == key {
			return attribute.Val
		}
	}
	return ""
}

// HasAttr reports whether an element has an attribute, even an empty one.
func HasAttr(element *html.Node, key string) bool {
	return slices.ContainsFunc(element.Attr, func(a html.Attribute) bool { return a.Key == key })
}

// Is reports whether a node is an element with one of the tags.
func Is(node *html.Node, tags ...string) bool {
	return node != nil && node.Type == html.ElementNode && slices.Contains(tags, node.Data)
}

// IsInline reports whether an element runs on in the line.
func IsInline(element *html.Node) bool { return inline[element.Data] }

// Prune removes the elements under node for which unwanted is true.
func Prune(node *html.Node, unwanted func(element *html.Node) bool) {
	for child := node.FirstChild; child != nil; {
		next := child.NextSibling
		if child.Type == html.ElementNode && unwanted(child) {
			node.RemoveChild(child)
		} else {
			Prune(child, unwanted)
		}
		child = next
	}
}

// IsUnread reports whether an element is code, a menu, a control, a footnote's mark or hidden.
func IsUnread(element *html.Node) bool {
	for _, attribute := range element.Attr {
		// Pages that hide their whole body show it by script once they have loaded.
		hidden := attribute.Key == "hidden" || attribute.Key == "style" && strings.Contains(strings.ReplaceAll(attribute.Val, " ", ""), "display:none")
		if hidden && !Is(element, "body", "html") || attribute.Key == "role" && menuRoles[attribute.Val] {
			return true
		}
	}
	if element.Data == "sup" {
		for inner := range element.Descendants() {
			if Is(inner, "a") {
				return true
			}
		}
	}
	return unread[element.Data]
}

// Blocks are the paragraphs, headings, list items, cells and broken lines under a node.
func Blocks(node *html.Node) []string {
	blocks, _ := Short(node, int(^uint(0)>>1))
	return blocks
}

// Short is Blocks for a node that should hold only a value. It gives up past a number of letters and nodes,
// so that asking it of every node in a page takes linear time.
func Short(node *html.Node, limit int) (blocks []string, ok bool) {
	w := blockWriter{left: limit}
	w.walk(node)
	if w.endBlock(); w.left < 0 {
		return nil, false
	}
	return w.blocks, true
}

// Line is the text under a node on one line, or empty if it is past the limit.
func Line(node *html.Node, limit int) string {
	blocks, _ := Short(node, limit)
	return strings.Join(blocks, " ")
}

type blockWriter struct {
	blocks  []string
	current strings.Builder
	left    int
}

func (w *blockWriter) walk(node *html.Node) {
	for child := range node.ChildNodes() {
		if w.left--; w.left < 0 {
			return
		}
		switch {
		case child.Type == html.TextNode:
			if w.left -= len(strings.TrimSpace(child.Data)); w.left >= 0 {
				w.current.WriteString(child.Data)
			}
		case child.Type != html.ElementNode || child.Data == "head" || IsUnread(child):
		case inline[child.Data]:
			w.walk(child)
		case child.Data == "pre":
			text := goquery.NewDocumentFromNode(child).Text()
			if w.left -= len(text); w.left >= 0 {
				w.endBlock()
				w.blocks = append(w.blocks, Paragraphs(text)...)
			}
		default:
			w.endBlock()
			w.walk(child)
			w.endBlock()
		}
	}
}

func (w *blockWriter) endBlock() {
	if block := Clean(w.current.String()); block != "" {
		w.blocks = append(w.blocks, block)
	}
	w.current.Reset()
}
