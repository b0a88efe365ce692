package structure

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"example.com/harvest/crawler/internal/visible"
	"example.com/harvest/crawler/page"
)

var (
	// factWords make up the headings that name no subject of their own: "Key facts", "At a glance".
	factWords = visible.Set(`a about and at basic business company contact corporate data details fact facts fast general glance info
		information key organisation organization overview profile quick snapshot summary the`)
	nameLabel   = regexp.MustCompile(`(?i)^((company|business|legal|full|organi[sz]ation) )?name$|^company$`)
	aroundAName = regexp.MustCompile(`(?i)^about |:? (at a glance|(company )?(profile|overview|facts))$`)
)

// infobox keeps labelled values as a record about their caption, their own name row, or the heading above them.
func (l *layout) infobox(element *html.Node, caption string, fields []page.Field) {
	for i := range fields {
		fields[i].Label = strings.Trim(strings.ReplaceAll(fields[i].Label, "\n", " "), " :•")
	}
	fields = slices.DeleteFunc(fields, func(f page.Field) bool { return !isLabel(f.Label) || f.Text == "" })
	if len(fields) == 0 {
		return
	}
	subject := cmp.Or(caption, l.heading)
	if caption == "" && mentions(element, "infobox") {
		subject = l.title
	}
	if at := slices.IndexFunc(fields, func(f page.Field) bool { return nameLabel.MatchString(f.Label) }); at >= 0 {
		subject, _, _ = strings.Cut(fields[at].Text, "\n")
	} else if isGeneric(subject) {
		// Beside an article, "Contact" and "About" are the publisher's.
		if subject = l.title; isAside(element) && !mentions(element, "infobox") {
			return
		}
	}
	if subject = aroundAName.ReplaceAllString(firstPart(subject), ""); !isGeneric(subject) && len(subject) <= maxName {
		l.records = append(l.records, page.Record{Kind: page.Infobox, Subject: subject, Fields: fields})
	}
}

func isLabel(text string) bool {
	const mostWords = 5
	return len(text) <= maxLabel && hasLetter(text) && strings.Count(text, " ") < mostWords
}

func isGeneric(heading string) bool {
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(heading)), func(word string) bool { return !factWords[strings.Trim(word, ":&")] })
}

func isAside(element *html.Node) bool {
	for ; element != nil && !visible.Is(element, "main", "article", "body"); element = element.Parent {
		if visible.Is(element, "aside", "header") || hasName(element, []string{"sidebar"}) {
			return true
		}
	}
	return false
}

// definitions reads the children of an element as labels and values, where they are such.
func (l *layout) definitions(element *html.Node) {
	var fields []page.Field
	caption := ""
	flush := func() {
		if len(fields) > 1 || element.Data == "dl" {
			l.infobox(element, caption, fields)
		}
		fields = nil
	}
	if element.Data == "dl" {
		fields = terms(element)
		pairs := group{kind: page.List, topic: l.heading, title: l.title}
		for _, field := range fields {
			pairs.add([]page.Field{{Slot: "term", Text: field.Label}, {Slot: "definition", Text: field.Text}})
		}
		if len(pairs.rows) >= leastItems {
			l.end(pairs)
		}
		flush()
		return
	}
	for _, child := range children(element) {
		if isHeading(child) {
			flush()
			caption = visible.Line(child, maxName)
		} else if !visible.IsInline(child) && child.Data != "dl" {
			fields = append(fields, labelled(child)...)
		}
	}
	flush()
}

// terms pairs each <dt> with the <dd>s after it.
func terms(list *html.Node) (fields []page.Field) {
	for _, child := range children(list) {
		switch last := len(fields) - 1; {
		case child.Data == "div":
			fields = append(fields, terms(child)...)
		case child.Data == "dt":
			fields = append(fields, page.Field{Label: value(child)})
		case child.Data == "dd" && last >= 0 && len(fields[last].Text) < maxValue:
			fields[last].Text = strings.TrimPrefix(fields[last].Text+"\n"+value(child), "\n")
		}
	}
	return slices.DeleteFunc(fields, func(f page.Field) bool { return f.Label == "" || f.Text == "" })
}

// labelled reads an element as rows such as "Founded: 1920", or as a marked label with its value after it.
func labelled(row *html.Node) (fields []page.Field) {
	inner := children(row)
	marked := len(inner) > 0 && (visible.Is(inner[0], "b", "strong", "label") || mentions(inner[0], "label"))
	if !marked && !mayHaveColon(row) {
		return nil
	}
	text := value(row)
	if text == "" {
		return nil
	}
	if marked && strings.Count(text, ":") < 2 {
		if label := value(inner[0]); label != "" && strings.HasPrefix(text, label) {
			return []page.Field{{Label: label, Text: strings.Trim(text[len(label):], " :\n")}}
		}
	}
	if slices.ContainsFunc(inner, func(e *html.Node) bool { return !visible.IsInline(e) && e.Data != "br" }) && strings.Count(text, "\n") > 1 {
		return nil // its children are the rows
	}
	for line := range strings.SplitSeq(text, "\n") {
		if label, rest, ok := strings.Cut(line+" ", ": "); ok && isLabel(label) {
			fields = append(fields, page.Field{Label: label, Text: strings.TrimSpace(rest)})
		} else if last := len(fields) - 1; last >= 0 {
			fields[last].Text = strings.TrimPrefix(fields[last].Text+"\n"+line, "\n")
		} else {
			return nil
		}
	}
	return fields
}

// mayHaveColon spares most rows the gathering of their text. It looks no further than a value can reach.
func mayHaveColon(row *html.Node) bool {
	left := maxValue
	for node := range row.Descendants() {
		if left--; left < 0 || node.Type == html.TextNode && strings.Contains(node.Data, ":") {
			return true
		}
	}
	return false
}
