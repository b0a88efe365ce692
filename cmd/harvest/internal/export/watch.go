package export

import (
	"context"
	"io"

	"example.com/harvest/cmd/harvest/internal/sheet"
	"example.com/harvest/coref/resolve"
	"example.com/harvest/snowball"
)

// WriteWatched writes each row of a watch-list with the facts about the subject that it names, by name or by alias.
// The subject's column is called "match", and a score comes before it.
func WriteWatched(ctx context.Context, w io.Writer, table *snowball.Table, list *sheet.Sheet, column string, options Options) error {
	var subjects, aliases, subjectsOfAliases []string
	found := map[string][][]cell{}
	for i := range table.Facts {
		fact := &table.Facts[i]
		if exported := rows(table, fact, options); len(exported) > 0 {
			found[fact.Subject] = append(found[fact.Subject], exported...)
			subjects = append(subjects, fact.Subject)
			for _, alias := range fact.Aliases {
				aliases, subjectsOfAliases = append(aliases, alias), append(subjectsOfAliases, fact.Subject)
			}
		}
	}
	// Aliases come last, so that one subject's name wins over another's alias.
	known := resolve.Names(append(subjects, aliases...)...)
	subjects = append(subjects, subjectsOfAliases...)
	matches, err := resolve.Link(ctx, list.Records(column), known, resolve.Options{Strict: true})
	if err != nil {
		return err
	}
	columns := []string{"score", "match"}
	for _, c := range blankRow(table, options)[1:] {
		columns = append(columns, c.column)
	}
	return WriteExtended(w, options.Format, list, columns, func(r int) (added [][]any) {
		if matches[r].Known < 0 {
			return [][]any{{nil, nil, NotFound}}
		}
		for _, row := range found[subjects[matches[r].Known]] {
			values := []any{matches[r].Score}
			for _, c := range row {
				values = append(values, c.value)
			}
			added = append(added, values)
		}
		return added
	})
}
