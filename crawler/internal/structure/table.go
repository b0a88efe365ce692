package structure

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"example.com/harvest/crawler/internal/visible"
	"example.com/harvest/crawler/page"
)

// maxColumns bounds what a column span can cost. Wider tables hold figures.
const maxColumns = 64

// cell is a <td> or <th>. One that spans has the same pointer in each of its places.
type cell struct {
	text string
	// header says that it is a <th>, or else all in bold.
	header, bold bool
	// lastRow is the last row that it reaches.
	lastRow int
}

// grid lays out the rows of a table, without those of tables inside it. A place may be nil.
func grid(table *html.Node) (rows [][]*cell) {
	for _, section := range children(table) {
		var above []*cell // a span ends with its section
		for _, tr := range children(section) {
			if tr.Data == "tr" {
				above = gridRow(tr, above, len(rows), section.Data == "thead")
				rows = append(rows, above)
			}
		}
	}
	return rows
}

func gridRow(tr *html.Node, above []*cell, number int, head bool) (row []*cell) {
	spanned := func() bool {
		return len(row) < len(above) && above[len(row)] != nil && above[len(row)].lastRow >= number
	}
	for _, td := range children(tr) {
		for spanned() {
			row = append(row, above[len(row)])
		}
		c := &cell{text: value(td), lastRow: number + span(td, "rowspan") - 1}
		if c.header = head || td.Data == "th"; !c.header && isBold(td, c.text) {
			c.header, c.bold = true, true
		}
		for range min(span(td, "colspan"), maxColumns-len(row)) {
			row = append(row, c)
		}
	}
	for len(row) < len(above) {
		if spanned() {
			row = append(row, above[len(row)])
		} else {
			row = append(row, nil)
		}
	}
	return row
}

func span(td *html.Node, attribute string) int {
	const toTheEnd = 65534 // HTML's own limit, and what a span of 0 means
	n, err := strconv.Atoi(strings.TrimSpace(visible.Attr(td, attribute)))
	if err != nil || n < 0 || n == 0 && attribute == "colspan" {
		return 1
	}
	return cmp.Or(min(n, toTheEnd), toTheEnd)
}

func isBold(td *html.Node, text string) bool {
	inner := children(td)
	return len(inner) == 1 && visible.Is(inner[0], "b", "strong") && value(inner[0]) == text
}

// distinct returns the cells of a row, each once.
func distinct(row []*cell) []*cell {
	return slices.DeleteFunc(slices.Compact(slices.Clone(row)), func(c *cell) bool { return c == nil })
}

func isHeaderRow(row []*cell) bool {
	cells := distinct(row)
	return len(cells) > 1 && !slices.ContainsFunc(cells, func(c *cell) bool { return !c.header && c.text != "" }) &&
		slices.ContainsFunc(cells, func(c *cell) bool { return c.text != "" })
}

func (l *layout) table(table *html.Node) {
	rows, caption := grid(table), ""
	if first := children(table); len(first) > 0 && first[0].Data == "caption" {
		caption = value(first[0])
	}
	// A first row that spans the table is its caption too.
	if len(rows) > 0 && len(distinct(rows[0])) == 1 && distinct(rows[0])[0].header {
		caption, rows = cmp.Or(caption, distinct(rows[0])[0].text), rows[1:]
	}
	caption, _, _ = strings.Cut(caption, "\n")
	infobox := mentions(table, "infobox")
	if len(rows) > 0 && (infobox || !isHeaderRow(rows[0])) {
		l.infobox(table, caption, labelledRows(rows))
	}
	if !infobox {
		l.columns(cmp.Or(caption, l.heading), rows)
		l.comparison(table, rows)
	}
}

// comparison reads a table with an empty corner, subjects across its top and labels down its side, as an infobox for each.
func (l *layout) comparison(table *html.Node, rows [][]*cell) {
	const mostLabels = 50
	if len(rows) < 2 || len(rows) > mostLabels || !isHeaderRow(rows[0]) || rows[0][0] == nil || rows[0][0].text != "" {
		return
	}
	for i, head := range rows[0] {
		var fields []page.Field
		for _, row := range rows[1:] {
			if i > 0 && i < len(row) && row[0] != nil && row[i] != nil && row[i] != row[0] {
				fields = append(fields, page.Field{Label: row[0].text, Text: row[i].text})
			}
		}
		if head != nil && !isGeneric(head.text) {
			l.infobox(table, strings.ReplaceAll(head.text, "\n", " "), fields)
		}
	}
}

// labelledRows returns the rows that are a label and a value, if the table is no wider than that.
func labelledRows(rows [][]*cell) (fields []page.Field) {
	wide := 0
	for _, row := range rows {
		if cells := distinct(row); len(cells) == 2 {
			fields = append(fields, page.Field{Label: cells[0].text, Text: cells[1].text})
		} else if len(cells) > 2 {
			wide++
		}
	}
	if wide > len(fields) {
		return nil
	}
	return fields
}

// columns makes a record of each row. A further header, or a row that spans the table, starts a new group.
func (l *layout) columns(topic string, rows [][]*cell) {
	current, inHeader := group{kind: page.Table, topic: topic, title: l.title}, false
	var labels []string
	for _, row := range rows {
		cells := distinct(row)
		// Bold alone does not make a header once the data has begun: it may mark a row out.
		if isHeaderRow(row) && (len(current.rows) == 0 || !slices.ContainsFunc(cells, func(c *cell) bool { return c.bold })) {
			if !inHeader {
				current, labels = l.end(current), nil
			}
			labels, inHeader = stack(labels, row), true
			continue
		}
		if inHeader = false; len(cells) == 1 && len(row) > 1 && row[1] == row[0] {
			current = l.end(current)
			current.topic = cells[0].text
			continue
		}
		var fields []page.Field
		for i, c := range row {
			switch {
			case c == nil || c.text == "":
			case i < len(labels) && labels[i] != "" && slices.Index(labels, labels[i]) == i:
				fields = append(fields, page.Field{Label: labels[i], Text: c.text})
			case i == 0 || c != row[i-1]:
				fields = append(fields, page.Field{Slot: "column " + strconv.Itoa(i+1), Text: c.text})
			}
		}
		current.add(fields)
	}
	l.end(current)
}

// stack adds a header row to the labels above it: "Offices" over "Main" gives "Offices Main".
func stack(labels []string, row []*cell) []string {
	for i, c := range row {
		if i == len(labels) {
			labels = append(labels, "")
		}
		if c != nil && len(labels[i]) < maxName {
			if text := strings.ReplaceAll(c.text, "\n", " "); !strings.HasSuffix(labels[i], text) {
				labels[i] = strings.TrimSpace(labels[i] + " " + text)
			}
		}
	}
	return labels
}
