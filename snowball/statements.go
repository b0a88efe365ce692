package snowball

import (
	"slices"
	"unicode"

	"example.com/harvest/coref"
	"example.com/harvest/patterns"
	"example.com/harvest/seeds"
	"example.com/harvest/tagger/places"
)

const (
	// listedObject is the trust left in one of three or more objects that a sentence gives a subject which has but one.
	listedObject = 0.5
	// unwantedBuilding is the trust left in a building or a street as the object, where no seed has one.
	unwantedBuilding = 0.4
	// teaser is the trust left in "the company" where copies of its sentence are linked to different names.
	teaser = 0.4
)

// statement is a sentence that holds a tuple, however many pages repeat it.
type statement struct {
	tuple  *tuple
	copies []sourced
	// only spares most statements a list of their own.
	only [1]sourced
	// print is equal for the copies of a sentence.
	print uint64
	// typed is the confidence that both names are of the kind wanted, whatever the wording.
	typed float64
	// company counts the tuples that the sentence ties in the same way, itself included.
	company int32
	// misdirected says that its subject is most likely another than the one it was linked to.
	misdirected bool

	// best is the pattern that speaks most strongly for it in this round.
	best     *pattern
	strength float64
	// claimed is a better wording than the one being scored that already explains it.
	claimed *wording
}

// sourced is as much of an occurrence as is needed once its tuple is known.
type sourced struct {
	source                            *Source
	Sentence, subjectText, objectText string
	Antecedents                       []string
	// Readings and others, which are those of the subject, are kept for a statement's first copy only.
	Readings []patterns.Reading
	others   []string
}

func copyOf(o *patterns.Occurrence, page *Page) sourced {
	return sourced{source: &page.Source, Sentence: o.Sentence, subjectText: o.Subject.Text, objectText: o.Object.Text, Antecedents: o.Antecedents}
}

// addPages makes a statement of each distinct sentence of each tuple.
func (l *loop) addPages() {
	type key struct {
		tuple *tuple
		print uint64
	}
	statements, teasers := map[key]*statement{}, teasers{}
	wantsBuildings := slices.ContainsFunc(l.Relation.Tuples, func(seed seeds.Tuple) bool { return places.Parse(seed.Object).IsBuilding() })
	var k key
	for p := range l.Pages {
		page := &l.Pages[p]
		for i := range page.Occurrences {
			o := &page.Occurrences[i]
			if k.tuple = l.tuple(o.Subject, o.Object); i == 0 || o.Sentence != page.Occurrences[i-1].Sentence {
				k.print = fingerprint(o.Sentence)
			}
			if k.tuple.object == k.tuple.subject.entity {
				continue
			}
			if s := statements[k]; s != nil {
				s.copies = append(s.copies, copyOf(o, page))
				continue
			}
			s := l.newStatement(k.tuple, page, i)
			if s.print = k.print; !wantsBuildings && o.Object.Place.IsBuilding() {
				s.typed *= unwantedBuilding
			}
			statements[k] = s
			teasers.doubt(s)
		}
		page.Occurrences = nil
	}
}

// newStatement gives a tuple the statement that a page's occurrence makes, and lists it under its wordings.
func (l *loop) newStatement(t *tuple, page *Page, i int) *statement {
	o := &page.Occurrences[i]
	subjects, objects := company(page.Occurrences, i)
	s := &statement{tuple: t, only: [1]sourced{copyOf(o, page)}, company: int32(subjects), typed: 1}
	s.copies, s.only[0].Readings, s.only[0].others = s.only[:], o.Readings, o.Subject.Others
	for _, a := range []patterns.Argument{o.Subject, o.Object} {
		s.typed *= nameConfidence(l.typeChance(a), float64(a.Doubt))
	}
	if objects > 2 && !l.Relation.Many {
		s.typed *= listedObject
	}
	t.statements = append(t.statements, s)
	for i := range o.Readings {
		w := l.wording(o.Readings[i].FiveTuple)
		w.readings = append(w.readings, reading{s, &o.Readings[i]})
	}
	return s
}

// teasers holds the first statement of each sentence that is unsure whom "the company" means.
type teasers map[teaserKey]*statement

type teaserKey struct {
	print  uint64
	object *coref.Entity
}

// doubt lowers the trust in such a sentence if another page has it too, since it cannot be about the subject of each.
func (t teasers) doubt(s *statement) {
	if o := &s.copies[0]; len(o.others) == 0 || o.Readings[0].Link >= minWitness {
		return
	}
	key := teaserKey{s.print, s.tuple.object}
	if first := t[key]; first == nil {
		t[key] = s
	} else if first.copies[0].source != s.copies[0].source {
		first.typed, s.typed = min(first.typed, teaser), min(s.typed, teaser)
	}
}

// fingerprint hashes the letters of a sentence (FNV-1a), so that a copy may differ in case, spacing and footnote marks.
func fingerprint(sentence string) uint64 {
	const prime = 1099511628211
	sum := uint64(14695981039346656037)
	for _, r := range sentence {
		if 'a' <= r|0x20 && r|0x20 <= 'z' {
			sum = (sum ^ uint64(r|0x20)) * prime
		} else if r > unicode.MaxASCII && unicode.IsLetter(r) {
			sum = (sum ^ uint64(unicode.ToLower(r))) * prime
		}
	}
	return sum
}

// typeChance weighs a doubt about a person or an organization against how other pages take the same name.
func (l *loop) typeChance(a patterns.Argument) float64 {
	chance := float64(a.Confidence)
	if chance > 0.9 || a.Place.Name != "" {
		return chance
	}
	alike, unlike := l.Census.Pages(a.Usage)
	if chance > likely { // this page is among them
		alike = max(alike-1, 0)
	} else {
		unlike = max(unlike-1, 0)
	}
	return updated(chance, float64(1+2*alike)/float64(1+2*unlike))
}

// company counts the subjects and the objects that the sentence of an occurrence ties in the same way as its own.
func company(occurrences []patterns.Occurrence, i int) (subjects, objects int) {
	own := &occurrences[i]
	subjects, objects = 1, 1
	for _, step := range []int{-1, 1} {
		for j := i + step; j >= 0 && j < len(occurrences) && occurrences[j].Sentence == own.Sentence; j += step {
			switch other := &occurrences[j]; {
			case other.Readings[0].Wording() != own.Readings[0].Wording():
			case other.Subject.Full != own.Subject.Full:
				subjects++
			case other.Object.Place.Level == own.Object.Place.Level:
				objects++
			}
		}
	}
	return subjects, objects
}
