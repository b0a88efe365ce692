package cycle

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"sync"

	"example.com/harvest/coref"
	"example.com/harvest/patterns"
	"example.com/harvest/snowball"
	"example.com/harvest/storage"
	"example.com/harvest/tagger"
)

// surveyed is what a page holds for each relation. It stays coded while the store's files take up memory.
type surveyed struct {
	source    snowball.Source
	relations []storage.Matched
}

// survey finds what each stored page holds, in the store's order, and counts the names.
// It tags again whatever another model tagged.
func (h *harvest) survey(ctx context.Context) (pages []*surveyed, census *coref.Census, err error) {
	type job struct {
		storage.Stored
		result *surveyed
	}
	var mu sync.Mutex
	census = coref.NewCensus(h.Rulings)
	stamps := h.stamps()
	list := func(_ context.Context, send func(job) error) error {
		return h.pages.Survey(stamps.suffice, func(stored storage.Stored) error {
			pages = append(pages, &surveyed{})
			return send(job{stored, pages[len(pages)-1]})
		})
	}
	err = spread(ctx, list, func() func(job) error {
		m := &matcher{harvest: h, stamps: stamps, tagger: tagger.New(h.model)}
		return func(j job) error {
			uses, err := m.read(j.Stored, j.result)
			if err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			if census.Add(uses); !j.Retained() {
				h.Stored++
				if j.Model != h.model.ID() {
					h.Tagged++
				}
			}
			h.progress("matching", h.Stored)
			return nil
		}
	})
	return pages, census, err
}

// unfold gives the pages as the loop of each relation takes them, and lets go of their coded form.
func (h *harvest) unfold(ctx context.Context, coded []*surveyed) ([][]snowball.Page, error) {
	pages := make([][]snowball.Page, len(h.relations))
	for i := range pages {
		pages[i] = make([]snowball.Page, len(coded))
	}
	const batch = 256
	list := func(_ context.Context, send func(first int) error) (err error) {
		for first := 0; first < len(coded) && err == nil; first += batch {
			err = send(first)
		}
		return err
	}
	err := spread(ctx, list, func() func(int) error {
		return func(first int) (err error) {
			for n := first; n < min(first+batch, len(coded)); n++ {
				for i, matched := range coded[n].relations {
					page := &pages[i][n]
					if page.Occurrences, err = matched.Occurrences.Decode(nil); err != nil {
						return err
					}
					if page.Sightings, err = matched.Sightings.Decode(nil); err != nil {
						return err
					}
					page.Source = coded[n].source
				}
				coded[n] = nil
			}
			return nil
		}
	})
	for i, r := range h.relations {
		if !r.Many {
			patterns.DoubtChains(current(pages[i]))
		}
	}
	return pages, err
}

// current yields the occurrences on each page, without those that are retained.
func current(pages []snowball.Page) iter.Seq2[string, []patterns.Occurrence] {
	return func(yield func(string, []patterns.Occurrence) bool) {
		for i := range pages {
			if page := &pages[i]; !page.Retained && !yield(page.URL, page.Occurrences) {
				return
			}
		}
	}
}

// isCopy reports whether a page only repeats the one at its canonical URL. Its word is not enough,
// as many sites name one canonical URL on pages that differ.
func (h *harvest) isCopy(r storage.Record) (bool, error) {
	if r.Canonical == "" {
		return false, nil
	}
	original, found, err := h.pages.Record(storage.Record{URL: r.Canonical})
	return found && original.Canonical == "" && original.Digest == r.Digest, err
}

// read fills in what a page holds for each relation, and returns the names that it uses.
// New findings take the same way as stored ones, so that the two cannot give different tables.
func (m *matcher) read(stored storage.Stored, result *surveyed) ([]coref.Use, error) {
	content, err := m.content(stored)
	if err != nil {
		return nil, err
	}
	if copied, err := m.isCopy(stored.Record); copied || err != nil {
		return nil, err
	}
	findings, record := stored.Findings, stored.Record
	if !stored.Sufficient {
		if findings, err = m.match(stored, content); err != nil {
			return nil, err
		}
	}
	if m.uses, err = findings.Uses.Decode(m.uses); err != nil {
		return nil, err
	}
	result.source = snowball.Source{
		URL: record.URL, Published: record.Published, FirstSeen: cmp.Or(record.FirstSeen, record.LastSeen), LastSeen: record.LastSeen, Retained: record.Retained(),
	}
	for _, matched := range findings.Relations {
		// Copies, so as not to hold on to the rest of the findings.
		result.relations = append(result.relations, storage.Matched{Occurrences: slices.Clone(matched.Occurrences), Sightings: slices.Clone(matched.Sightings)})
		if record.Structured {
			occurrences, err := matched.Occurrences.Decode(nil)
			if err != nil {
				return nil, err
			}
			m.uses = m.withListedNames(m.uses, occurrences)
		}
	}
	return m.uses, nil
}

// withListedNames adds the names in the page's layout that are not among the uses yet, apart from places.
func (m *matcher) withListedNames(uses []coref.Use, occurrences []patterns.Occurrence) []coref.Use {
	seen := map[coref.Use]bool{}
	for _, use := range uses {
		seen[use] = true
	}
	for _, o := range occurrences {
		for _, name := range []patterns.Argument{o.Subject, o.Object} {
			if o.Readings[0].Attachment != patterns.Layout || name.Place.Name != "" {
				continue
			}
			if use := m.linker.Use(name.Usage); !seen[use] {
				seen[use], uses = true, append(uses, use)
			}
		}
	}
	return uses
}
