package seeds

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"example.com/harvest/seeds/yamlfile"
)

// typeOfHeading has the words by which a header is known, and the type that each names, if it names one.
var typeOfHeading = func() map[string]string {
	types := map[string]string{}
	for typ, words := range map[string]string{
		"ORG": "org organization organisation company firm business employer institution parent subsidiary owner buyer acquirer",
		"LOC": "loc location headquarters hq office city town place country seat birthplace",
		"PER": "per person founder ceo",
		"":    "subject object name",
	} {
		for word := range strings.FieldsSeq(words) {
			types[word] = typ
		}
	}
	return types
}()

// headingWords may stand beside one of those, as in "Head office".
var headingWords = []string{"head", "corporate", "main", "registered", "of", "birth"}

func isCSV(path string) bool {
	return slices.Contains([]string{".csv", ".tsv"}, strings.ToLower(filepath.Ext(path)))
}

// parseCSV reads a file of tuples as a whole relation. Its header, if it has one, gives the types.
func parseCSV(name string, source io.Reader) (*Relation, error) {
	header, tuples, err := readCSV(name, source, [2]string{})
	if err != nil {
		return nil, err
	}
	root := &yamlfile.Node{Kind: yamlfile.Mapping, File: name, Line: 1, Items: []*yamlfile.Node{tuples}}
	subjectType, _ := headingType(header[0])
	objectType, _ := headingType(header[1])
	if subjectType == "LOC" && objectType != "LOC" { // it is the other that has a place
		subjectType, objectType = objectType, subjectType
		swapColumns(tuples)
	}
	subjectType, objectType = cmp.Or(subjectType, "ORG"), cmp.Or(objectType, "LOC")
	if subjectType != "ORG" || objectType != "LOC" {
		relation := strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
		for key, text := range map[string]string{"relation": relation, "subject": subjectType, "object": objectType} {
			root.Items = append(root.Items, &yamlfile.Node{Kind: yamlfile.Text, Key: key, Text: text, File: name, Line: 1})
		}
	}
	return build(root)
}

func swapColumns(tuples *yamlfile.Node) {
	for _, row := range tuples.Items {
		slices.Reverse(row.Items)
	}
}

func headingType(cell string) (typ string, isHeading bool) {
	for _, word := range strings.FieldsFunc(strings.ToLower(cell), func(r rune) bool { return strings.ContainsRune(" _-:", r) }) {
		named, known := typeOfHeading[word]
		if !known && !slices.Contains(headingWords, word) {
			return "", false
		}
		typ, isHeading = cmp.Or(named, typ), isHeading || known
	}
	return typ, isHeading
}

// readCSV returns the header, if there is one, and the rows as a list of tuples. columns are further words for a header.
func readCSV(name string, source io.Reader, columns [2]string) (header [2]string, tuples *yamlfile.Node, err error) {
	text, err := yamlfile.ReadText(name, source)
	if err != nil {
		return header, nil, err
	}
	// The separator is the one that parts the most rows. Names have commas, so it wins no tie.
	var rows []*yamlfile.Node
	most := -1
	for _, separator := range "\t;|," {
		read, readErr := readRows(name, text, separator)
		if pairs := len(slices.DeleteFunc(slices.Clone(read), isSingle)); pairs > most || pairs == 0 && most == 0 && err == nil {
			rows, most, err = read, pairs, readErr
		}
	}
	if err != nil {
		return header, nil, err
	}
	tuples = &yamlfile.Node{Kind: yamlfile.List, Key: "tuples", File: name, Line: 1}
	width, at := 2, findHeader(rows, columns)
	if at >= 0 {
		header, width = [2]string{rows[at].Items[0].Text, rows[at].Items[1].Text}, len(rows[at].Items)
	} else {
		at = slices.IndexFunc(rows, func(row *yamlfile.Node) bool { return !isSingle(row) }) - 1 // what comes before is a title
	}
	if most == 0 || at+1 == len(rows) {
		return header, nil, tuples.Errorf("no tuples; write two names on each line, with a comma or a semicolon between them")
	}
	for _, row := range rows[at+1:] {
		switch {
		case isSingle(row):
			return header, nil, row.Errorf("this row has one name; a tuple has two")
		case len(row.Items) > width:
			return header, nil, row.Errorf("this row has %d cells, and not %d; put quotes around a name with a comma, as in Boeing,\"Arlington, Virginia\"", len(row.Items), width)
		}
		row.Items, tuples.Items = row.Items[:2], append(tuples.Items, row)
	}
	return header, tuples, nil
}

func isSingle(row *yamlfile.Node) bool { return len(row.Items) < 2 }

// findHeader returns the index of an early row that starts with two headings, or of the first pair if it has one, or -1.
func findHeader(rows []*yamlfile.Node, columns [2]string) int {
	const titleRows = 20
	headings := func(row *yamlfile.Node) (count int) {
		for _, cell := range row.Items[:min(2, len(row.Items))] {
			if _, known := headingType(cell.Text); known || cell.Text != "" && (strings.EqualFold(cell.Text, columns[0]) || strings.EqualFold(cell.Text, columns[1])) {
				count++
			}
		}
		return count
	}
	if at := slices.IndexFunc(rows[:min(len(rows), titleRows)], func(row *yamlfile.Node) bool { return headings(row) == 2 }); at >= 0 {
		return at
	}
	if at := slices.IndexFunc(rows, func(row *yamlfile.Node) bool { return !isSingle(row) }); at >= 0 && headings(rows[at]) == 1 {
		return at
	}
	return -1
}

// readRows returns the rows that are not blank, without blank columns before them or blank cells after them.
func readRows(name, text string, separator rune) (rows []*yamlfile.Node, err error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	margin := len(text)
	for {
		cells, readErr := reader.Read()
		if malformed, ok := errors.AsType[*csv.ParseError](readErr); ok {
			at := yamlfile.Node{File: name, Line: malformed.StartLine}
			err = cmp.Or(err, at.Errorf("the quotes on this line do not pair up; put one right before and one right after a whole name"))
			continue
		} else if readErr != nil {
			break
		}
		row := &yamlfile.Node{Kind: yamlfile.List, File: name}
		row.Line, _ = reader.FieldPos(0)
		last := -1
		for i, cell := range cells {
			if cell = strings.TrimSpace(cell); cell != "" {
				margin, last = min(margin, i), i
			}
			row.Items = append(row.Items, &yamlfile.Node{Kind: yamlfile.Text, Text: cell, Quoted: true})
		}
		if row.Items = row.Items[:last+1]; last >= 0 && !strings.HasPrefix(cells[0], "# ") {
			rows = append(rows, row)
		}
	}
	for _, row := range rows {
		row.Items = row.Items[margin:]
	}
	return rows, err
}
