package structure

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"example.com/harvest/crawler/internal/visible"
	"example.com/harvest/crawler/page"
)

const (
	// leastItems is how many like elements make a list.
	leastItems = 3
	// maxItem allows for a card with a paragraph on it.
	maxItem = 1500
	// separatorMarks spare most text the search for a separator.
	separatorMarks = "|–—·•-():"
)

var (
	separator = regexp.MustCompile(`\s[|–—·•-]\s|[—()]|:\s`)
	// firstComma parts a name from what follows it, but not from its legal form.
	firstComma = regexp.MustCompile(`^([^,]+(?:, (?i:inc|ltd|llc|llp|l\.?p|plc|co|corp|s\.?a|n\.?v|limited|incorporated)\b\.?)*)(?:, (.+))?$`)
)

// list reads the children of an element that are alike: list items, or cards with one tag and class.
func (l *layout) list(element *html.Node) {
	items := children(element)
	if len(items) < leastItems {
		return
	}
	counts := map[string]int{}
	for _, item := range items {
		counts[likeness(item)]++
	}
	current, kind := group{kind: page.List, topic: l.heading, title: l.title}, ""
	for _, item := range items {
		like := likeness(item)
		if isHeading(item) {
			current = l.end(current)
			current.topic = visible.Line(item, maxName)
		} else if like != "" && counts[like] >= leastItems {
			if like != kind {
				current, kind = l.end(current), like
			}
			current.add(itemFields(item))
		}
	}
	l.end(current)
}

// likeness is equal for the items of a list, and empty for an element that cannot be one.
func likeness(element *html.Node) string {
	if element.Data == "li" || element.Data == "article" {
		return element.Data
	}
	if class := firstClass(element); class != "" && visible.Is(element, "div", "section", "a", "p") {
		return element.Data + "." + class
	}
	return ""
}

func firstClass(element *html.Node) string {
	for class := range strings.FieldsSeq(visible.Attr(element, "class")) {
		return class
	}
	return ""
}

// itemFields cuts an item where its markup does, and then at dashes, brackets and the comma after a name.
func itemFields(item *html.Node) (fields []page.Field) {
	if _, short := visible.Short(item, maxItem); !short {
		return nil
	}
	var p pieces
	p.walk(item, "")
	p.end("")
	counts := map[string]int{}
	for i, piece := range p.found {
		if label, rest, ok := strings.Cut(piece.Text, ": "); ok && i > 0 && isLabel(label) {
			fields = append(fields, page.Field{Label: label, Text: rest})
			continue
		}
		parts := []string{piece.Text}
		if strings.ContainsAny(piece.Text, separatorMarks) {
			parts = separator.Split(" "+piece.Text+" ", -1)
		}
		if len(p.found) == 1 && len(parts) == 1 && strings.Contains(piece.Text, ", ") {
			if match := firstComma.FindStringSubmatch(piece.Text); match != nil {
				parts = match[1:]
			}
		}
		for _, part := range parts {
			if part = strings.Trim(part, " ,;:"); part != "" && part != "." && len(part) <= maxName {
				slot := cmp.Or(piece.Slot, "part")
				if counts[slot]++; counts[slot] > 1 || piece.Slot == "" {
					slot += " " + strconv.Itoa(counts[slot])
				}
				fields = append(fields, page.Field{Slot: slot, Text: part})
			}
		}
	}
	return fields
}

// pieces collects the runs of text in an item, each with the class or tag that holds it.
type pieces struct {
	found   []page.Field
	current strings.Builder
}

func (p *pieces) walk(node *html.Node, slot string) {
	for child := range node.ChildNodes() {
		switch {
		case child.Type == html.TextNode:
			p.current.WriteString(child.Data)
		case child.Type != html.ElementNode || visible.Is(child, "ul", "ol", "dl", "table", "script"): // these are read on their own
		case visible.IsInline(child) && (child.Data != "span" || firstClass(child) == "" || p.endsInLabel()):
			p.walk(child, slot)
		default:
			inner := cmp.Or(visible.Attr(child, "itemprop"), firstClass(child), slot)
			if isHeading(child) {
				inner = "heading"
			}
			p.end(slot)
			p.walk(child, inner)
			if !p.endsInLabel() {
				p.end(inner)
			}
		}
	}
}

// endsInLabel reports whether the text so far still waits for its value.
func (p *pieces) endsInLabel() bool {
	return strings.HasSuffix(strings.TrimSpace(p.current.String()), ":")
}

func (p *pieces) end(slot string) {
	if p.endsInLabel() {
		p.current.WriteByte(' ')
		return
	}
	if text := visible.Clean(p.current.String()); text != "" {
		p.found = append(p.found, page.Field{Slot: slot, Text: text})
	}
	p.current.Reset()
}
