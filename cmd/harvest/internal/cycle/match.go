package cycle

import (
	"slices"

	"example.com/harvest/coref"
	"example.com/harvest/patterns"
	"example.com/harvest/storage"
	"example.com/harvest/tagger"
)

// matcher works out the findings of one page at a time.
type matcher struct {
	*harvest
	stamps *stamps
	tagger *tagger.Tagger
	linker coref.Linker
	// references and uses keep their room from one page to the next.
	references []coref.Reference
	uses       []coref.Use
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

// match makes and stores the findings of a page. It takes from the old ones all that the user's names leave as it was.
func (m *matcher) match(stored storage.Stored, content storage.Content) (f storage.Findings, err error) {
	doc, names := content.Document, m.overlay.Names(content.Document)
	var listedNames []tagger.Name
	if content.Structure != nil {
		listedNames = m.overlay.Names(content.Structure.Values)
	}
	f.Basis = m.stamps.basis(stored.Record, names, listedNames)

	var references []coref.Reference
	var linked *storage.Linked
	var old []storage.Matched
	if stored.Findings.Basis == f.Basis && stored.Linked.Basis == f.Basis {
		if m.references, err = stored.Linked.References.Decode(m.references); err != nil {
			return f, err
		}
		references, f.Uses, f.Marks, old = m.references, stored.Findings.Uses, stored.Findings.Marks, stored.Findings.Relations
	} else {
		references = m.linker.Link(doc, names, stored.URL)
		linked = &storage.Linked{Basis: f.Basis, References: storage.Code(references)}
		f.Uses, f.Marks = storage.Code(m.linker.Uses(references)), m.markKeys(m.overlay.Marks(nil, doc), references)
		if content.Structure != nil {
			f.Marks = m.overlay.Marks(f.Marks, content.Structure.Values)
		}
	}

	var layouts *patterns.Layouts
	if content.Structure != nil {
		layouts = patterns.NewLayouts(content.Structure, listedNames, references, stored.URL, stored.Retained())
	}
	for _, r := range m.relations {
		subject, object := tagger.Type(r.Subject), tagger.Type(r.Object)
		var listed []patterns.Occurrence
		if layouts != nil {
			listed = layouts.Find(subject, object, r.Many)
		}
		matched, cells := storage.Matched{Kind: kindOf(r)}, asReferences(listed, subject, object)
		if f.Marks = m.markKeys(f.Marks, cells); m.stamps.watches(f.Marks) {
			matched.Sightings = storage.Code(append(r.lookout.Sightings(&m.linker, references), r.lookout.Sightings(&m.linker, cells)...))
		}
		if at := slices.IndexFunc(old, func(o storage.Matched) bool { return o.Kind == matched.Kind }); at >= 0 {
			matched.Occurrences = old[at].Occurrences
		} else {
			matched.Occurrences = storage.Code(append(patterns.Find(doc, references, subject, object), listed...))
		}
		f.Relations = append(f.Relations, matched)
	}
	slices.Sort(f.Marks)
	f.Marks = slices.Compact(f.Marks)
	f.Stamp = m.stamps.of(stored.Record, f.Marks)
	return f, m.pages.PutFindings(stored.Record, &f, linked)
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
