package cycle

import (
	"context"

	"example.com/harvest/snowball"
	"example.com/harvest/tagger"
)

// derive builds each relation's table from all stored text.
func (h *harvest) derive(ctx context.Context, verdicts snowball.Verdicts) error {
	h.Rulings = verdicts.Over(h.Config.Rulings)
	for _, r := range h.relations {
		h.addTypedNames(r, verdicts.Of(r.Name))
	}
	coded, census, err := h.survey(ctx)
	if err != nil || h.Stored == 0 {
		return err
	}
	// The store's files count as memory while they are open, so a large store is closed first, and a small one meanwhile.
	const large = 100_000
	finished := make(chan error, 1)
	if finish := func() { finished <- h.pages.Finish() }; h.Stored > large {
		finish()
	} else {
		go finish()
	}
	pages, err := h.unfold(ctx, coded)
	if err != nil {
		return err
	}
	var inputs []snowball.Input
	for i, r := range h.relations {
		inputs = append(inputs, snowball.Input{
			Relation: r.Relation, Phrases: r.phrases, Verdicts: verdicts.Of(r.Name), Pages: pages[i], Census: census, Similarity: h.model.Similarity,
		})
	}
	h.progress("learning", h.Stored)
	if h.Tables, err = snowball.RunTogether(ctx, inputs...); err != nil {
		return err
	}
	for _, table := range h.Tables {
		table.Follow(h.previous[table.Relation], h.Started, verdicts...)
	}
	return <-finished
}

// addTypedNames lays over the pages the names that verdicts gave and no table had, as the tagger may have missed them.
func (h *harvest) addTypedNames(r relation, verdicts snowball.Verdicts) {
	for _, v := range verdicts {
		if right, _ := v.Objects(); right.Name != "" && (v.ID == "" || v.Kind == snowball.Correct) {
			h.overlay.AddName(tagger.Type(r.Object), right.Name)
			if v.ID == "" {
				h.overlay.AddName(tagger.Type(r.Subject), snowball.SeedName(v.Subject, r.Subject))
			}
		}
	}
}
