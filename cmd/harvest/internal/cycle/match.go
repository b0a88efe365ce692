package cycle

import (
	"slices"

	"example.com/harvest/coref"
	"example.com/harvest/patterns"
	"example.com/harvest/snowball"
	"example.com/harvest/storage"
	"example.com/harvest/tagger"
)

// matcher works out the findings of one page at a time.
type matcher struct {
	*harvest
	stamps *stamps
	tagger *tagger.Tagger
	linker coref.Linker
}

// content decodes a page, unless its findings suffice, and tags it again if another model did.
func (m *matcher) content(stored storage.Stored) (content storage.Content, err error) {
	if stored.Sufficient {
		return content, nil
	}
	if content, err = stored.Content(); err != nil || stored.Model == m.model.ID() {
		return content, err
	}
	if content.Document, stored.Model = m.tagger.Tag(content.Document.Text), m.model.ID(); content.Structure != nil {
		content.Structure = patterns.NewStructure(m.tagger, content.Structure.Records)
	}
	return content, m.pages.Put(storage.Entry{Record: stored.Record, Content: content})
}

func (m *matcher) match(stored storage.Stored, content storage.Content) *storage.Findings {
	doc := content.Document
	references := m.linker.Link(doc, m.overlay.Names(doc), stored.URL)
	f := &storage.Findings{Uses: storage.PackUses(m.linker.Uses(references)), Marks: m.overlay.Marks(nil, doc)}
	var layouts *patterns.Layouts
	if s := content.Structure; s != nil {
		layouts = patterns.NewLayouts(s, m.overlay.Names(s.Values), references, stored.URL, stored.Retained())
		f.Marks = m.overlay.Marks(f.Marks, s.Values)
	}
	f.Marks = m.markKeys(f.Marks, references)
	pages := make([]snowball.Page, len(m.relations))
	for i, r := range m.relations {
		pages[i].Sightings = r.lookout.Sightings(&m.linker, references)
		if layouts != nil {
			subject, object := tagger.Type(r.Subject), tagger.Type(r.Object)
			pages[i].Occurrences = layouts.Find(subject, object, r.Many)
			listed := asReferences(pages[i].Occurrences, subject, object)
			pages[i].Sightings, f.Marks = append(pages[i].Sightings, r.lookout.Sightings(&m.linker, listed)...), m.markKeys(f.Marks, listed)
		}
	}
	slices.Sort(f.Marks)
	f.Marks = slices.Compact(f.Marks)
	f.Stamp = m.stamps.ofPage(stored.Record, f.Marks)
	for i, r := range m.relations {
		stamp := m.stamps.relations[i].of(f.Marks)
		if kept := m.stamps.kept(stored.Record, stored.Findings, i); kept != nil && kept.Stamp == stamp {
			f.Relations = append(f.Relations, *kept)
			continue
		}
		pages[i].Occurrences = append(patterns.Find(doc, references, tagger.Type(r.Subject), tagger.Type(r.Object)), pages[i].Occurrences...)
		f.Relations = append(f.Relations, storage.PackMatched(stamp, &pages[i]))
	}
	return f
}

// markKeys appends the marks by which a lookout would know the names among the references.
func (m *matcher) markKeys(marks []tagger.Mark, references []coref.Reference) []tagger.Mark {
	for i := range references {
		if references[i].Form == coref.Named {
			marks = append(marks, tagger.MarkOf(m.linker.Key(references[i].Text)))
		}
	}
	return marks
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
