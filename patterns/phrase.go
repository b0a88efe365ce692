package patterns

import (
	"slices"

	"example.com/harvest/coref"
	"example.com/harvest/tagger"
)

// Stand-ins for the two names in a phrase. They look like names, so that the words around them are tagged as usual.
const (
	SubjectStandIn = "Arvenda"
	ObjectStandIn  = "Belmora"
)

// FromPhrase returns the 5-tuple of a wording such as "Arvenda, made in Belmora", which holds both stand-ins.
// It fails if no cue ties the two together.
func FromPhrase(t *tagger.Tagger, phrase string, subject, object tagger.Type) (FiveTuple, bool) {
	doc := t.Tag(phrase)
	doc.Names = nil
	var overlay tagger.Overlay
	overlay.AddName(subject, SubjectStandIn)
	overlay.AddName(object, ObjectStandIn)
	var readings []Reading
	for _, o := range Find(doc, new(coref.Linker).Link(doc, overlay.Names(doc), ""), subject, object) {
		if o.Subject.Text == SubjectStandIn {
			readings = append(readings, o.Readings...)
		}
	}
	if len(readings) == 0 {
		return FiveTuple{}, false
	}
	// The user wrote every word for a reason, so take the reading that keeps the most.
	size := func(r Reading) int {
		if r.IsPlain() && !r.IsVague() {
			return 100 + len(r.Lead) + len(r.Middle)
		}
		return len(r.Lead) + len(r.Middle)
	}
	return slices.MaxFunc(readings, func(a, b Reading) int { return size(a) - size(b) }).Wording(), true
}
