package cycle

import (
	"context"
	"sync"

	"example.com/harvest/coref"
	"example.com/harvest/patterns"
	"example.com/harvest/snowball"
	"example.com/harvest/storage"
	"example.com/harvest/tagger"
)

// survey finds what each stored page holds for each relation, in the store's order, and counts the names.
// It tags again whatever another model tagged.
func (h *harvest) survey(ctx context.Context) (pages [][]snowball.Page, census *coref.Census, err error) {
	type job struct {
		storage.Stored
		results []snowball.Page
	}
	var mu sync.Mutex
	census = coref.NewCensus(h.Rulings)
	list := func(_ context.Context, send func(job) error) error {
		return h.pages.Each(func(stored storage.Stored) error {
			pages = append(pages, make([]snowball.Page, len(h.relations)))
			return send(job{stored, pages[len(pages)-1]})
		})
	}
	err = spread(ctx, list, func() func(job) error {
		var linker coref.Linker
		t := tagger.New(h.model)
		return func(j job) error {
			doc, err := j.Document()
			stale := j.Model != h.model.ID()
			if err == nil && stale {
				doc, j.Model = t.Tag(doc.Text), h.model.ID()
				err = h.pages.Put(storage.Entry{Record: j.Record, Document: doc})
			}
			if err != nil {
				return err
			}
			references := linker.Link(doc, h.overlay.Names(doc), j.URL)
			for i, r := range h.relations {
				j.results[i] = snowball.Page{
					Source:      snowball.Source{URL: j.URL, Published: j.Published, LastSeen: j.LastSeen, Retained: j.Retained()},
					Occurrences: patterns.Find(doc, references, tagger.Type(r.Subject), tagger.Type(r.Object)),
					Sightings:   r.lookout.Sightings(&linker, references),
				}
			}
			usages := coref.Usages(references)
			mu.Lock()
			defer mu.Unlock()
			if census.Add(usages); !j.Retained() {
				h.Stored++
				if stale {
					h.Tagged++
				}
			}
			h.progress("matching", h.Stored)
			return nil
		}
	})
	return pages, census, err
}
