package snowball

import (
	"cmp"
	"slices"
	"strings"

	"example.com/harvest/coref"
	"example.com/harvest/patterns"
	"example.com/harvest/seeds"
	"example.com/harvest/tagger"
	"example.com/harvest/tagger/places"
)

// unseenWordings are taken to outrank one that occurs once, since a small corpus lacks most.
const unseenWordings = 30

// loop is the state of one run.
type loop struct {
	Input
	subjects []*subject
	// wordings are in a fixed order, and families finds them.
	wordings []*wording
	families map[patterns.Family]*wording
	seeds    []*tuple // one for each of the relation's tuples

	patterns []*pattern // the useful ones, from the best to the worst
	// supported are the tuples that they match.
	supported []*tuple
	// trusted are the patterns that their own evidence has proved, and that speak for their kin.
	trusted     []*pattern
	paraphrases map[patterns.Family]paraphrase
	// taken are the patterns of competing relations.
	taken []*pattern
	// ruled are the patterns that a verdict trusts or bans.
	ruled map[ruledPattern]VerdictKind
	// lenient is the weight of a negative, and density the share of seeds among the matches of a good pattern.
	lenient, density float64

	rounds, mostUpheld int
	done, strayed      bool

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
	// joined are the names that it has absorbed.
	joined []string
}

// tuple is a candidate fact.
type tuple struct {
	subject *subject
	object  *coref.Entity
	place   places.Place // if the object is one

	statements []*statement
	seed       *seeds.Tuple
	reviewed   bool // a verdict made it a seed
	denied     bool // by a negative seed or a verdict
	confidence float64
	// explained are better wordings than the one being scored that already account for the seed.
	explained [2]*wording
	// located and cues remember what unplaced and wordings found.
	located *bool
	cues    [2]int
}

type tupleKey struct {
	subject *subject
	object  string
	person  bool
}

// wording is a family of 5-tuples, and the statements that can be read as one of them.
type wording struct {
	patterns.Family
	// usual is its commonest 5-tuple, without a lead.
	usual    patterns.FiveTuple
	readings []reading
	// rank is 1 for the commonest wording of a large corpus.
	rank int
}

type reading struct {
	*statement
	*patterns.Reading
}

func newLoop(input Input) *loop {
	l := &loop{
		Input: input, families: map[patterns.Family]*wording{}, subjectOf: map[*coref.Entity]*subject{}, tuplesOf: map[tupleKey][]*tuple{},
		areas: map[places.Place]*coref.Entity{}, nesting: map[[2]places.Place]bool{},
	}
	l.addPages()
	for _, phrase := range l.Phrases {
		l.wording(phrase)
	}
	l.orderWordings()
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
	l.hearVerdicts()
	return l
}

func (l *loop) wording(t patterns.FiveTuple) *wording {
	family := t.Family()
	w := l.families[family]
	if w == nil {
		w = &wording{Family: family, usual: t.Broad()}
		l.families[family], l.wordings = w, append(l.wordings, w)
	}
	return w
}

// orderWordings names each family by its commonest 5-tuple, and sorts them from the commonest down.
func (l *loop) orderWordings() {
	counts := map[patterns.FiveTuple]int{}
	for _, w := range l.wordings {
		clear(counts)
		for _, r := range w.readings {
			broad := r.Broad()
			counts[broad]++
			if cmp.Or(cmp.Compare(counts[w.usual], counts[broad]), broad.Compare(w.usual)) < 0 {
				w.usual = broad
			}
		}
	}
	slices.SortFunc(l.wordings, func(a, b *wording) int {
		return cmp.Or(cmp.Compare(len(b.readings), len(a.readings)), a.usual.Compare(b.usual))
	})
	rank := 0
	for i, w := range l.wordings {
		if i == 0 || len(w.readings) < len(l.wordings[i-1].readings) {
			rank = i + 1
		}
		w.rank = rank + unseenWordings/max(len(w.readings), 1)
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

// unplaced reports whether the object is a place that neither the gazetteer nor the text locates, such as a building.
func (t *tuple) unplaced() bool {
	if t.located == nil {
		t.located = new(t.place.Name == "" || t.place.IsLocated())
	}
	return !*t.located
}

// compatible reports whether a subject with one object may have those of both tuples.
func (l *loop) compatible(a, b *tuple) bool { return a == b || l.within(a, b) || l.within(b, a) }
