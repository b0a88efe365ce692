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
	var inputs []snowball.Input
	for i, r := range h.relations {
		input := snowball.Input{Relation: r.Relation, Phrases: r.phrases, Census: census, Similarity: h.model.Similarity}
		for _, page := range pages {
			input.Pages = append(input.Pages, page[i])
		}
		inputs = append(inputs, input)
	}
	h.progress("learning", h.Stored)
	if h.Tables, err = snowball.RunTogether(ctx, inputs...); err != nil {
		return err
	}
	for _, table := range h.Tables {
		table.Follow(h.previous[table.Relation], h.Started)
	}
	return h.pages.Flush()
}
