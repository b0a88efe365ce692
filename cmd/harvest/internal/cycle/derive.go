package cycle

import (
	"context"

	"example.com/harvest/snowball"
)

// derive builds each relation's table from all stored text.
func (h *harvest) derive(ctx context.Context) error {
	pages, census, err := h.survey(ctx)
	if err != nil || h.Stored == 0 {
		return err
	}
	for i, r := range h.relations {
		h.progress("learning "+r.Name, h.Stored)
		input := snowball.Input{Relation: r.Relation, Phrases: r.phrases, Census: census}
		for _, page := range pages {
			input.Pages = append(input.Pages, page[i])
		}
		table, err := snowball.Run(ctx, input)
		if err != nil {
			return err
		}
		table.Follow(h.previous[r.Name], h.Started)
		h.Tables = append(h.Tables, table)
	}
	return h.pages.Flush()
}
