// Package export writes tables as CSV, JSON Lines or xlsx.
package export

import (
	"io"
	"iter"
	"time"

	"example.com/harvest/snowball"
	"example.com/harvest/tagger"
)

// Formats are the values of Options.Format.
var Formats = []string{"csv", "jsonl", "xlsx"}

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
	return WriteFacts(w, table, func(yield func(*snowball.Fact) bool) {
		for i := range table.Facts {
			if !yield(&table.Facts[i]) {
				return
			}
		}
	}, options)
}

// WriteFacts writes some facts of a table, in their own order.
func WriteFacts(w io.Writer, table *snowball.Table, facts iter.Seq[*snowball.Fact], options Options) error {
	return writeRows(w, options.Format, blankRow(table, options), func(yield func([]cell) bool) {
		each := rows(table, options)
		for fact := range facts {
			for row := range each(fact) {
				if !yield(row) {
					return
				}
			}
		}
	})
}

func blankRow(table *snowball.Table, options Options) []cell {
	if options.Evidence {
		return evidenceRow(&snowball.Fact{}, snowball.Evidence{})
	}
	return withRivals(factRow(nil, table, &snowball.Fact{}), &snowball.Fact{}, options)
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

// rows returns a function that yields the rows of a fact. Each lasts until the next.
func rows(table *snowball.Table, options Options) func(*snowball.Fact) iter.Seq[[]cell] {
	var row []cell
	return func(fact *snowball.Fact) iter.Seq[[]cell] {
		return func(yield func([]cell) bool) {
			switch {
			case fact.Confidence < options.MinConfidence:
			case !options.Evidence:
				row = withRivals(factRow(row, table, fact), fact, options)
				yield(row)
			default:
				for _, e := range fact.Evidence {
					if !yield(evidenceRow(fact, e)) {
						return
					}
				}
			}
		}
	}
}

func factRow(row []cell, table *snowball.Table, fact *snowball.Fact) []cell {
	row = append(row[:0], cell{table.Columns[0], fact.Subject}, cell{table.Columns[1], fact.Object}, cell{"confidence", fact.Confidence})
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
