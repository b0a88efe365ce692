package export

import (
	"io"
	"regexp"
	"slices"
	"strconv"

	"example.com/harvest/cmd/harvest/internal/sheet"
)

// NotFound stands in a row that matches nothing.
const NotFound = "not found"

// Given is a cell of the user's own sheet, where a signed number must stay a number.
type Given string

var signedNumber = regexp.MustCompile(`^[-+][0-9][0-9.,]*([eE][-+]?[0-9]+|%)?$`)

func (g Given) inert() string {
	if signedNumber.MatchString(string(g)) {
		return string(g)
	}
	return inert(string(g))
}

// WriteExtended writes a user's sheet with more columns. For the index of a row, added returns the values of those
// columns, once for each time that the row is to be written. Values left off the end are blank.
func WriteExtended(w io.Writer, format string, s *sheet.Sheet, columns []string, added func(row int) [][]any) error {
	all := sheet.Sheet{Header: slices.Clone(s.Header)}
	for _, column := range columns {
		free := column
		for n := 2; all.Column(free) >= 0; n++ {
			free = column + "_" + strconv.Itoa(n)
		}
		all.Header = append(all.Header, free)
	}
	row := make([]cell, len(all.Header))
	for i, column := range all.Header {
		row[i].column = column
	}
	return writeRows(w, format, row, func(yield func([]cell) bool) {
		for r, texts := range s.Rows {
			for i, text := range texts {
				row[i].value = Given(text)
			}
			for _, values := range added(r) {
				values = append(values, make([]any, len(columns)-len(values))...)
				for i, value := range values {
					row[len(texts)+i].value = value
				}
				if !yield(row) {
					return
				}
			}
		}
	})
}
