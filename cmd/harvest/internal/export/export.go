// Package export writes tables as CSV or JSON Lines.
package export

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"example.com/harvest/snowball"
	"example.com/harvest/tagger"
)

// Formats are the values of Options.Format.
var Formats = []string{"csv", "jsonl"}

// Options choose what is written.
type Options struct {
	Format        string
	MinConfidence float64
	// Evidence gives a row for each supporting sentence, and not for each fact.
	Evidence bool
}

// Defaults are the options of a plain export.
var Defaults = Options{Format: "csv", MinConfidence: snowball.MinConfidence}

// cell is a value and the name of its column. The value is a string, a list, a number or nil.
type cell struct {
	column string
	value  any
}

// Write writes a table.
func Write(w io.Writer, table *snowball.Table, options Options) error {
	return writeRows(w, options.Format, blankRow(table, options), func(yield func([]cell) bool) {
		for i := range table.Facts {
			for _, row := range rows(table, &table.Facts[i], options) {
				if !yield(row) {
					return
				}
			}
		}
	})
}

// writeRows writes rows that have the same columns as the sample.
func writeRows(w io.Writer, format string, sample []cell, rows iter.Seq[[]cell]) error {
	buffered := bufio.NewWriter(w)
	write := func(row []cell) error { return writeJSON(buffered, row) }
	if format == "csv" {
		header := make([]cell, len(sample))
		for i, c := range sample {
			header[i].value = c.column
		}
		out := csv.NewWriter(buffered) // writes straight into the buffer
		out.UseCRLF = true
		write = func(row []cell) error { return out.Write(csvFields(row)) }
		if err := write(header); err != nil {
			return err
		}
	}
	for row := range rows {
		if err := write(row); err != nil {
			return err
		}
	}
	return buffered.Flush()
}

func blankRow(table *snowball.Table, options Options) []cell {
	if options.Evidence {
		return evidenceRow(&snowball.Fact{}, snowball.Evidence{})
	}
	return withRivals(factRow(table, &snowball.Fact{}), &snowball.Fact{}, options)
}

// withRivals adds the objects that lost, which only JSON has room for.
func withRivals(row []cell, fact *snowball.Fact, options Options) []cell {
	if options.Format != "jsonl" {
		return row
	}
	type rival struct {
		Object     string  `json:"object"`
		Confidence float64 `json:"confidence"`
		URL        string  `json:"url"`
		Sentence   string  `json:"sentence"`
		Outdated   bool    `json:"outdated,omitempty"`
	}
	rivals := make([]rival, len(fact.Rivals))
	for i, r := range fact.Rivals {
		rivals[i] = rival{r.Object, r.Confidence, r.Evidence.URL, r.Evidence.Sentence, r.Outdated}
	}
	return append(row, cell{"rivals", rivals})
}

func rows(table *snowball.Table, fact *snowball.Fact, options Options) [][]cell {
	if fact.Confidence < options.MinConfidence {
		return nil
	}
	if !options.Evidence {
		return [][]cell{withRivals(factRow(table, fact), fact, options)}
	}
	all := make([][]cell, len(fact.Evidence))
	for i, e := range fact.Evidence {
		all[i] = evidenceRow(fact, e)
	}
	return all
}

func factRow(table *snowball.Table, fact *snowball.Fact) []cell {
	row := []cell{{table.Columns[0], fact.Subject}, {table.Columns[1], fact.Object}, {"confidence", fact.Confidence}}
	if table.ObjectType == string(tagger.Location) {
		row = append(row, cell{"region", fact.Region}, cell{"country", fact.Country})
	}
	var best snowball.Evidence
	if len(fact.Evidence) > 0 {
		best = fact.Evidence[0]
	}
	asOf, lastSeen := fact.Dates()
	return append(row, []cell{
		{"aliases", append([]string{}, fact.Aliases...)},
		{"origin", string(fact.Origin)},
		{"sources", fact.Sources()},
		{"as_of", day(asOf)},
		{"first_seen", day(fact.FirstSeen)},
		{"last_seen", day(lastSeen)},
		{"url", best.URL},
		{"sentence", best.Sentence},
		{"id", fact.ID},
	}...)
}

func evidenceRow(fact *snowball.Fact, e snowball.Evidence) []cell {
	return []cell{
		{"subject", fact.Subject},
		{"object", fact.Object},
		{"confidence", fact.Confidence},
		{"subject_text", e.SubjectText},
		{"object_text", e.ObjectText},
		{"url", e.URL},
		{"sentence", e.Sentence},
		{"pattern", e.Pattern},
	}
}

func day(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.DateOnly)
}

func csvFields(row []cell) []string {
	fields := make([]string, len(row))
	for i, c := range row {
		switch value := c.value.(type) {
		case string:
			fields[i] = inert(value)
		case Given:
			fields[i] = value.inert()
		case nil:
		case []string:
			fields[i] = inert(strings.Join(value, "; "))
		case float64:
			fields[i] = strconv.FormatFloat(value, 'f', 3, 64)
		default:
			fields[i] = fmt.Sprint(value)
		}
	}
	return fields
}

// inert keeps a spreadsheet from running text as a formula, by the apostrophe that marks text there.
func inert(text string) string {
	// Some spreadsheets skip leading spaces, and some take the full-width signs too.
	if first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, " \u00a0")); strings.ContainsRune("=+-@＝＋－＠\t\r\n", first) {
		return "'" + text
	}
	return text
}

// writeJSON writes an object whose keys keep the order of the columns. Write errors stay in w until it is flushed.
func writeJSON(w *bufio.Writer, row []cell) error {
	separator := "{"
	for _, c := range row {
		pair, err := json.Marshal(map[string]any{c.column: c.value})
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "%s%s", separator, pair[1:len(pair)-1])
		separator = ","
	}
	_, err := w.WriteString("}\n")
	return err
}
