package ideal

import (
	"example.com/harvest/coref"
	"example.com/harvest/snowball"
	"example.com/harvest/tagger"
)

// Lookout marks the reference rows that a text mentions.
type Lookout struct {
	overlay tagger.Overlay
	linker  coref.Linker
	rows    map[string][]*Row // by the key of the subject
	objects map[*Row]string
}

// NewLookout returns a lookout for rows of a relation. It knows their names, so that a name which the tagger misses
// counts against the harvest.
func NewLookout(rows []Row, subject, object tagger.Type) *Lookout {
	l := &Lookout{rows: map[string][]*Row{}, objects: map[*Row]string{}}
	for i := range rows {
		row := &rows[i]
		subjectName, objectName := snowball.SeedName(row.Subject, string(subject)), snowball.SeedName(row.Object, string(object))
		l.overlay.AddName(subject, subjectName)
		l.overlay.AddName(object, objectName)
		key := coref.Key(subjectName)
		l.rows[key], l.objects[row] = append(l.rows[key], row), coref.Key(objectName)
	}
	return l
}

// Read marks each row whose two names share a sentence of the page, outright or as "it" or "the company".
func (l *Lookout) Read(doc *tagger.Document, url string) {
	present, sentence := map[string]bool{}, 0
	mark := func() {
		for key := range present {
			for _, row := range l.rows[key] {
				row.Mentioned = row.Mentioned || present[l.objects[row]]
			}
		}
		clear(present)
	}
	for _, r := range l.linker.Link(doc, l.overlay.Names(doc), url) {
		if n := doc.SentenceOf(r.Start); n != sentence {
			mark()
			sentence = n
		}
		present[l.linker.Key(r.Text)], present[l.linker.Key(r.Full)] = true, true
	}
	mark()
}
