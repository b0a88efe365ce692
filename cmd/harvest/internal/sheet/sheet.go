// Package sheet reads CSV files as spreadsheets save them.
package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Sheet is a header and the rows below it that are not blank. Every row is as wide as the header.
type Sheet struct {
	Header []string
	Rows   [][]string
}

// Column returns the index of a column, whatever the case and spacing of its name, or -1.
func (s *Sheet) Column(name string) int {
	if exact := slices.Index(s.Header, name); exact >= 0 {
		return exact
	}
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	return slices.IndexFunc(s.Header, func(cell string) bool { return strings.EqualFold(squeeze(cell), squeeze(name)) })
}

// MissingError says that a file lacks a column.
type MissingError struct {
	Column string
	// Header is the row that came closest to having all the columns.
	Header []string
}

func (e *MissingError) Error() string {
	if len(e.Header) == 0 {
		return fmt.Sprintf("no column %q, as the file is empty", e.Column)
	}
	return fmt.Sprintf("no column %q; the columns are: %.300s", e.Column, strings.Join(e.Header, ", "))
}

// Read reads the file at path. The header is the first row that has all the columns, so a title may stand above it.
func Read(path string, columns ...string) (*Sheet, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	s, err := parse(data, columns)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

func parse(data []byte, columns []string) (*Sheet, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return nil, errors.New(`not UTF-8 text; save it as "CSV UTF-8"`)
	}
	if bytes.IndexByte(text, '\n') < 0 {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n")) // Excel's "CSV (Macintosh)"
	}
	// The separator is the one that finds most of the columns, and then the widest header.
	// A header of one column shows none, so then it is the one that fits the rows.
	var best reading
	for i, separator := range ",;\t|" {
		r := findHeader(text, separator, columns)
		order := r.compare(best)
		if i == 0 || order > 0 || order == 0 && best.err != nil && len(r.Header) == 1 && separator == ';' {
			r.readRows()
			best = r
		}
	}
	return &best.Sheet, best.err
}

// reading is an attempt to read a file with one separator.
type reading struct {
	Sheet
	reader *csv.Reader
	found  int // of the columns, in the header
	// alike counts the rows as wide as a header that lacks columns, to tell it from a title with a comma.
	alike int
	err   error
}

func (r reading) compare(other reading) int {
	return slices.Compare([]int{r.found, r.alike, len(r.Header)}, []int{other.found, other.alike, len(other.Header)})
}

func findHeader(text []byte, separator rune, columns []string) reading {
	const titleRows = 20
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	best := reading{reader: reader, err: &MissingError{Column: columns[0]}}
	widths := map[int]int{}
	for range titleRows {
		row, err := reader.Read()
		if err != nil {
			continue // a title need not be well formed
		}
		widths[len(row)]++
		r := reading{Sheet: Sheet{Header: row}, reader: reader, found: len(columns)}
		for _, column := range slices.Backward(columns) {
			if r.Column(column) < 0 {
				r.found, r.err = r.found-1, &MissingError{column, row}
			}
		}
		if r.err == nil {
			return r
		}
		if !blank(row) && r.compare(best) > 0 {
			best = r
		}
	}
	if width := len(best.Header); width > 1 {
		best.alike = widths[width]
	}
	return best
}

func (r *reading) readRows() {
	for width := len(r.Header); r.err == nil; {
		row, err := r.reader.Read()
		switch {
		case errors.Is(err, io.EOF):
			return
		case err != nil:
			r.err = err
		case len(row) > width && !blank(row[width:]):
			line, _ := r.reader.FieldPos(width)
			r.err = fmt.Errorf("line %d has more cells than the header; put quotes around a cell that has %q in it", line, r.reader.Comma)
		case !blank(row):
			r.Rows = append(r.Rows, append(row, make([]string, max(width-len(row), 0))...)[:width])
		}
	}
}

func blank(cells []string) bool { return strings.TrimSpace(strings.Join(cells, "")) == "" }
