package cycle

import (
	"cmp"
	"context"
	"iter"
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
			stale := j.Model != h.model.ID()
			content, err := h.content(t, j.Stored)
			if err != nil {
				return err
			}
			var usages []coref.Usage
			if copied, err := h.isCopy(j.Record); err != nil {
				return err
			} else if !copied {
				usages = h.match(&linker, j.Record, content, j.results)
			}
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
	for i, r := range h.relations {
		if !r.Many {
			patterns.DoubtChains(current(pages, i))
		}
	}
	return pages, census, err
}

// current yields the occurrences of a relation on each page, without those that are retained.
func current(pages [][]snowball.Page, relation int) iter.Seq2[string, []patterns.Occurrence] {
	return func(yield func(string, []patterns.Occurrence) bool) {
		for _, results := range pages {
			if page := &results[relation]; !page.Retained && !yield(page.URL, page.Occurrences) {
				return
			}
		}
	}
}

// content decodes a page, and tags it again if another model did.
func (h *harvest) content(t *tagger.Tagger, stored storage.Stored) (storage.Content, error) {
	content, err := stored.Content()
	if err != nil || stored.Model == h.model.ID() {
		return content, err
	}
	if content.Document, stored.Model = t.Tag(content.Document.Text), h.model.ID(); content.Structure != nil {
		content.Structure = patterns.NewStructure(t, content.Structure.Records)
	}
	return content, h.pages.Put(storage.Entry{Record: stored.Record, Content: content})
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

// match fills in what a page holds for each relation, and returns the names that it uses.
func (h *harvest) match(linker *coref.Linker, record storage.Record, content storage.Content, results []snowball.Page) []coref.Usage {
	doc := content.Document
	references := linker.Link(doc, h.overlay.Names(doc), record.URL)
	usages := coref.Usages(references)
	var layouts *patterns.Layouts
	if s := content.Structure; s != nil {
		layouts = patterns.NewLayouts(s, h.overlay.Names(s.Values), references, record.URL, record.Retained())
	}
	source := snowball.Source{
		URL: record.URL, Published: record.Published, FirstSeen: cmp.Or(record.FirstSeen, record.LastSeen), LastSeen: record.LastSeen, Retained: record.Retained(),
	}
	for i, r := range h.relations {
		subject, object := tagger.Type(r.Subject), tagger.Type(r.Object)
		results[i] = snowball.Page{
			Source:      source,
			Occurrences: patterns.Find(doc, references, subject, object),
			Sightings:   r.lookout.Sightings(linker, references),
		}
		if layouts != nil {
			found := layouts.Find(subject, object, r.Many)
			results[i].Occurrences, usages = append(results[i].Occurrences, found...), withNamesOf(found, usages)
			results[i].Sightings = append(results[i].Sightings, r.lookout.Sightings(linker, asReferences(found, subject, object))...)
		}
	}
	return usages
}

// withNamesOf adds the names in the occurrences that are not among the usages yet, apart from places.
func withNamesOf(occurrences []patterns.Occurrence, usages []coref.Usage) []coref.Usage {
	seen := map[coref.Usage]bool{}
	for _, usage := range usages {
		seen[usage] = true
	}
	for _, o := range occurrences {
		for _, name := range []patterns.Argument{o.Subject, o.Object} {
			if name.Place.Name == "" && !seen[name.Usage] {
				seen[name.Usage], usages = true, append(usages, name.Usage)
			}
		}
	}
	return usages
}

func asReferences(occurrences []patterns.Occurrence, subject, object tagger.Type) (references []coref.Reference) {
	add := func(text string, typ tagger.Type) {
		references = append(references, coref.Reference{Mention: tagger.Mention{Name: tagger.Name{Type: typ}, Text: text}})
	}
	for _, o := range occurrences {
		add(o.Subject.Text, subject)
		add(o.Object.Text, object)
	}
	return references
}
