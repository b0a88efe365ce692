package snowball

import (
	"cmp"
	"strings"

	"example.com/harvest/coref"
	"example.com/harvest/patterns"
	"example.com/harvest/seeds"
	"example.com/harvest/tagger"
	"example.com/harvest/tagger/places"
)

// loop is the state of one run.
type loop struct {
	Input
	subjects []*subject
	// families hold the 5-tuples that a centroid could match.
	families map[patterns.FiveTuple][]*context5
	seeds    []*tuple // one for each of the relation's tuples

	patterns []*pattern // from the best to the worst
	rounds   int

	subjectOf map[*coref.Entity]*subject
	tuplesOf  map[tupleKey][]*tuple
	areas     map[places.Place]*coref.Entity
	nesting   map[[2]places.Place]bool
}

type subject struct {
	entity *coref.Entity
	tuples []*tuple
	// known are its seeds or else its promoted tuples.
	known  []*tuple
	seeded bool
}

// tuple is a candidate fact.
type tuple struct {
	subject *subject
	object  *coref.Entity
	place   places.Place // if the object is one

	statements []*statement
	seed       *seeds.Tuple
	denied     bool // by a negative seed
	confidence float64
}

type tupleKey struct {
	subject *subject
	object  string
	person  bool
}

// statement is a sentence that holds a tuple, however many pages repeat it.
type statement struct {
	tuple  *tuple
	copies []sourced
	// typed is the confidence that both names are of the types wanted.
	typed float64

	// best is the pattern that speaks most strongly for it in this round.
	best     *pattern
	strength float64
	// claimed says that a better pattern than the one being scored already explains it.
	claimed bool
}

type sourced struct {
	*patterns.Occurrence
	source *Source
}

// context5 is a distinct 5-tuple, and the statements that can be read as it.
type context5 struct {
	patterns.FiveTuple
	readings []reading
	// closest is how well it matches the closest pattern of this round.
	closest float64
}

type reading struct {
	*statement
	link float32
}

func newLoop(input Input) *loop {
	l := &loop{
		Input: input, families: map[patterns.FiveTuple][]*context5{}, subjectOf: map[*coref.Entity]*subject{}, tuplesOf: map[tupleKey][]*tuple{},
		areas: map[places.Place]*coref.Entity{}, nesting: map[[2]places.Place]bool{},
	}
	l.addPages()
	for i, seed := range l.Relation.Tuples {
		t := l.typedTuple(seed)
		if l.seeds = append(l.seeds, t); t.seed == nil {
			t.seed, t.subject.seeded, t.subject.known = &l.Relation.Tuples[i], true, append(t.subject.known, t)
		}
	}
	for _, negative := range l.Relation.Negatives {
		t := l.typedTuple(negative)
		t.denied = t.seed == nil
	}
	return l
}

func (l *loop) addPages() {
	type statementKey struct {
		tuple    *tuple
		sentence string
	}
	statements, contexts := map[statementKey]*statement{}, map[patterns.FiveTuple]*context5{}
	for p := range l.Pages {
		page := &l.Pages[p]
		for i := range page.Occurrences {
			o := &page.Occurrences[i]
			t := l.tuple(o.Subject, o.Object)
			if t.object == t.subject.entity {
				continue
			}
			s := statements[statementKey{t, o.Sentence}]
			if s != nil {
				s.copies = append(s.copies, sourced{o, &page.Source})
				continue
			}
			s = &statement{tuple: t, copies: []sourced{{o, &page.Source}}, typed: typeConfidence(o.Subject.Confidence, o.Object.Confidence)}
			statements[statementKey{t, o.Sentence}], t.statements = s, append(t.statements, s)
			for _, r := range o.Readings {
				c := contexts[r.FiveTuple]
				if c == nil {
					c = &context5{FiveTuple: r.FiveTuple}
					family := c.Family()
					contexts[r.FiveTuple], l.families[family] = c, append(l.families[family], c)
				}
				c.readings = append(c.readings, reading{s, r.Link})
			}
		}
	}
}

// typedTuple finds the tuple that a line of the seed file means.
func (l *loop) typedTuple(typed seeds.Tuple) *tuple {
	argument := func(text, typ string) patterns.Argument {
		a := patterns.Argument{Usage: coref.Usage{Person: typ == string(tagger.Person), Text: text, Full: text}}
		if typ == string(tagger.Location) {
			a.Place = places.Parse(text)
		}
		return a
	}
	return l.tuple(argument(typed.Subject, l.Relation.Subject), argument(typed.Object, l.Relation.Object))
}

// tuple returns the one tuple for all spellings of a subject and an object.
func (l *loop) tuple(subjectName, objectName patterns.Argument) *tuple {
	entity := l.entity(subjectName)
	s := l.subjectOf[entity]
	if s == nil {
		s = &subject{entity: entity}
		l.subjectOf[entity], l.subjects = s, append(l.subjects, s)
	}
	object := l.entity(objectName)
	name, _, _ := strings.Cut(object.Key, areaMark)
	key := tupleKey{s, name, objectName.Person}
	for _, t := range l.tuplesOf[key] {
		if t.object == object || places.Same(t.place, objectName.Place) {
			if detail(objectName.Place) > detail(t.place) {
				t.place = objectName.Place
			}
			return t
		}
	}
	t := &tuple{subject: s, object: object, place: objectName.Place}
	l.tuplesOf[key], s.tuples = append(l.tuplesOf[key], t), append(s.tuples, t)
	return t
}

// areaMark parts a place's name from its region and country in a key.
const areaMark = "@"

func (l *loop) entity(name patterns.Argument) *coref.Entity {
	if name.Place.Name == "" {
		return l.Census.Resolve(name.Usage)
	}
	place := places.Place{Name: name.Place.Name, Region: name.Place.Region, Country: name.Place.Country}
	if l.areas[place] == nil {
		key := cmp.Or(places.Key(place.Name), place.Name) + areaMark + places.Key(place.Region+place.Country)
		l.areas[place] = &coref.Entity{Key: key, Name: place.Name}
	}
	return l.areas[place]
}

// detail ranks the mentions of one place by how much they tell.
func detail(p places.Place) int {
	rank := min(len(p.Region), 1) + min(len(p.Country), 1)
	if p.Qualified {
		rank += 3
	}
	return rank
}

// within reports whether the object of inner is a place inside that of outer.
func (l *loop) within(inner, outer *tuple) bool {
	if inner.place.Name == "" {
		return false
	}
	pair := [2]places.Place{inner.place, outer.place}
	nested, ok := l.nesting[pair]
	if !ok {
		nested = places.Within(inner.place, outer.place)
		l.nesting[pair] = nested
	}
	return nested
}

// compatible reports whether a subject with one object may have those of both tuples.
func (l *loop) compatible(a, b *tuple) bool { return a == b || l.within(a, b) || l.within(b, a) }
