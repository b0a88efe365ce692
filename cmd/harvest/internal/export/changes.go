package export

import (
	"io"
	"time"

	"example.com/harvest/snowball"
)

// WriteChanges writes a row for each change, in one of Formats.
func WriteChanges(w io.Writer, format string, changes []snowball.Change) error {
	return writeRows(w, format, changeRow(snowball.Change{}), func(yield func([]cell) bool) {
		for _, change := range changes {
			if !yield(changeRow(change)) {
				return
			}
		}
	})
}

func changeRow(c snowball.Change) []cell {
	return []cell{
		{"at", c.At.Format(time.RFC3339)},
		{"change", string(c.Kind)},
		{"subject", c.Subject},
		{"object", c.Object},
		{"was", c.Was},
		{"confidence", c.Confidence},
		{"url", c.URL},
		{"sentence", c.Sentence},
		{"id", c.ID},
	}
}
