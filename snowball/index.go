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
	// doubted are the wordings that were weighed and found wanting.
	doubted []*pattern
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
	nesting   map[[2]*spot]bool
	index
}

// index finds the tuples while they are being made.
type index struct {
	tupleOf map[tupleKey]*tuple
	spots   map[places.Place]*spot
	areas   map[places.Place]*coref.Entity
	latest  struct {
		coref.Usage
		subject *subject
	}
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
	place   *spot
	// namesake is the next tuple of its subject whose object has the same name.
	namesake *tuple

	statements []*statement
	seed       *seeds.Tuple
	reviewed   bool // a verdict made it a seed
	picked     bool // that verdict was on a fact of the table, which the patterns had chosen
	denied     bool // by a negative seed or a verdict
	// cues remembers what wordings found.
	cues       [2]uint16
	confidence float64
	// explained are better wordings than the one being scored that already account for the seed.
	explained [2]*wording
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
		Input: input, families: map[patterns.Family]*wording{}, subjectOf: map[*coref.Entity]*subject{}, nesting: map[[2]*spot]bool{},
		index: index{tupleOf: map[tupleKey]*tuple{}, spots: map[places.Place]*spot{}, areas: map[places.Place]*coref.Entity{}},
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
	l.index = index{}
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
		if len(w.readings) == 1 {
			w.usual = w.readings[0].Broad()
			continue
		}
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
	s := l.subject(subjectName)
	object, place := l.entity(objectName)
	name, _, _ := strings.Cut(object.Key, areaMark)
	key := tupleKey{s, name, objectName.Person}
	var last *tuple
	for t := l.tupleOf[key]; t != nil; last, t = t, t.namesake {
		if t.object == object || places.Same(t.place.Place, place.Place) {
			if place.detail() > t.place.detail() {
				t.place = place
			}
			return t
		}
	}
	t := &tuple{subject: s, object: object, place: place}
	if s.tuples = append(s.tuples, t); last != nil {
		last.namesake = t
	} else {
		l.tupleOf[key] = t
	}
	return t
}

func (l *loop) subject(name patterns.Argument) *subject {
	// Most occurrences have the subject of the one before.
	if l.latest.subject != nil && l.latest.Usage == name.Usage && name.Place.Name == "" {
		return l.latest.subject
	}
	entity, place := l.entity(name)
	s := l.subjectOf[entity]
	if s == nil {
		s = &subject{entity: entity}
		l.subjectOf[entity], l.subjects = s, append(l.subjects, s)
	}
	if place == nowhere {
		l.latest.Usage, l.latest.subject = name.Usage, s
	}
	return s
}

func (l *loop) entity(name patterns.Argument) (*coref.Entity, *spot) {
	if place := l.spot(name.Place); place != nowhere {
		return place.entity, place
	}
	return l.Census.Resolve(name.Usage), nowhere
}
