package export

import (
	"bytes"
	"slices"
	"testing"

	"github.com/xuri/excelize/v2"

	"example.com/harvest/snowball"
)

func TestWorkbookKeepsTextAsTextAndNumbersAsNumbers(t *testing.T) {
	subjects := []string{`=HYPERLINK("http://x.example")`, "+44", "007", "1-2", "<b>&amp;</b>", "_x0041_", "Zürich 漢"}
	table := &snowball.Table{Summary: snowball.Summary{Columns: [2]string{"organization", "person"}}}
	for _, subject := range subjects {
		table.Facts = append(table.Facts, snowball.Fact{Subject: subject, Object: "bell\a", Confidence: 0.75, Aliases: []string{"A", "B"}})
	}
	var file bytes.Buffer
	if err := Write(&file, table, Options{Format: "xlsx"}); err != nil {
		t.Fatal(err)
	}
	book, err := excelize.OpenReader(&file)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := book.GetRows("Sheet1")
	if err != nil || len(rows) != 1+len(subjects) || !slices.Equal(rows[0][:4], []string{"organization", "person", "confidence", "aliases"}) {
		t.Fatal(rows, err)
	}
	for i, subject := range subjects {
		at, _ := excelize.CoordinatesToCellName(1, i+2)
		formula, _ := book.GetCellFormula("Sheet1", at)
		kind, _ := book.GetCellType("Sheet1", at)
		if row := rows[i+1]; row[0] != subject || row[2] != "0.75" || row[3] != "A; B" || formula != "" || kind != excelize.CellTypeInlineString {
			t.Errorf("%q, with the formula %q and the type %d", row, formula, kind)
		}
	}
	if kind, _ := book.GetCellType("Sheet1", "C2"); kind != excelize.CellTypeUnset { // a number has no type of its own
		t.Errorf("the confidence has the type %d", kind)
	}
}
