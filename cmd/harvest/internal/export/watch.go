package export

import (
	"context"
	"io"

	"example.com/harvest/cmd/harvest/internal/sheet"
	"example.com/harvest/snowball"
)

// WriteWatched writes each row of a watch-list with the facts about the subject that it names, by name or by alias.
// The subject's column is called "match", and a score comes before it.
func WriteWatched(ctx context.Context, w io.Writer, table *snowball.Table, list *sheet.Sheet, column string, options Options) error {
	matches, err := Match(ctx, table, list.Records(column), options.MinConfidence)
	if err != nil {
		return err
	}
	columns := []string{"score", "match"}
	for _, c := range blankRow(table, options)[1:] {
		columns = append(columns, c.column)
	}
	each := rows(table, options)
	return WriteExtended(w, options.Format, list, columns, func(r int) (added [][]any) {
		for _, fact := range matches[r].Facts {
			for row := range each(fact) {
				values := []any{matches[r].Score}
				for _, c := range row {
					values = append(values, c.value)
				}
				added = append(added, values)
			}
		}
		if added == nil {
			return [][]any{{nil, nil, NotFound}}
		}
		return added
	})
}
