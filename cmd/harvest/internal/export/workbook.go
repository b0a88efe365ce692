package export

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/xuri/excelize/v2"
)

// columnWidths are those that differ from the usual, in characters.
var columnWidths = map[string]float64{
	"confidence": 12, "score": 9, "origin": 11, "sources": 10, "as_of": 11, "first_seen": 12, "last_seen": 12, "url": 45, "sentence": 90, "id": 15,
}

// writeWorkbook writes one sheet with a frozen header. Its cells have types, so text needs no apostrophe to stay text.
func writeWorkbook(w io.Writer, sample []cell, rows iter.Seq[[]cell]) (err error) {
	book := excelize.NewFile()
	defer func() { err = errors.Join(err, book.Close()) }()
	sheet, err := book.NewStreamWriter(book.GetSheetName(0))
	if err != nil {
		return err
	}
	bold, err := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	values := make([]any, len(sample))
	for i, c := range sample {
		const usualWidth = 24
		values[i], err = excelize.Cell{StyleID: bold, Value: c.column}, cmp.Or(err, sheet.SetColWidth(i+1, i+1, cmp.Or(columnWidths[c.column], usualWidth)))
	}
	header := &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}
	if err := cmp.Or(err, sheet.SetPanes(header), sheet.SetRow("A1", values)); err != nil {
		return err
	}
	number := 1
	for row := range rows {
		if number++; number > excelize.TotalRows {
			return errors.New("a sheet of xlsx holds only 1,048,576 rows; write CSV, or raise --min-confidence")
		}
		for i, c := range row {
			values[i] = workbookValue(c.value)
		}
		if err := sheet.SetRow(fmt.Sprint("A", number), values); err != nil {
			return err
		}
	}
	if err := sheet.Flush(); err != nil {
		return err
	}
	return book.Write(w)
}

func workbookValue(value any) any {
	switch typed := value.(type) {
	case Given:
		value = string(typed)
	case []string:
		value = strings.Join(typed, listSeparator)
	}
	if value == "" {
		return nil
	}
	return value
}
