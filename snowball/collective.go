package snowball

import (
	"context"
	"slices"

	"example.com/harvest/coref"
	"example.com/harvest/coref/resolve"
	"example.com/harvest/tagger"
	"example.com/harvest/tagger/places"
)

// Names alone cannot settle which organizations are one. Where each has a single place, the facts help:
// similar names with the same place are joined, and a generic name with two places is split.

// minJoin is the score from which two names with the same place are one organization. A wrong merge is a wrong fact.
const minJoin = 0.9

// regroup joins and splits subjects by their places.
func (l *loop) regroup(ctx context.Context) error {
	if r := l.Relation; r.Many || r.Subject != string(tagger.Organization) || r.Object != string(tagger.Location) {
		return nil
	}
	for _, s := range l.subjects {
		l.split(s)
	}
	var placed []*subject
	var records []resolve.Record
	for _, s := range l.subjects {
		if chosen := l.choose(s); len(chosen) == 1 && chosen[0].confidence >= likely && chosen[0].place.Level == places.Town {
			placed = append(placed, s)
			records = append(records, resolve.Record{Fields: []string{s.entity.Name}, Place: chosen[0].object.Key, Weight: len(chosen[0].statements)})
		}
	}
	clusters, err := resolve.Resolve(ctx, records, resolve.Options{Threshold: minJoin, Strict: true})
	for _, cluster := range clusters {
		rank := func(i int) int { return 2*flag(placed[i].seeded) + flag(placed[i].entity.Name == cluster.Name) }
		kept := placed[slices.MaxFunc(cluster.Records, func(a, b int) int { return rank(a) - rank(b) })]
		members := []*coref.Entity{kept.entity}
		for _, i := range cluster.Records {
			other := placed[i]
			if other != kept && !other.seeded && !slices.ContainsFunc(members, func(e *coref.Entity) bool { return l.Census.Apart(e, other.entity) }) {
				members = append(members, other.entity)
				kept.absorb(other)
			}
		}
	}
	l.scoreTuples()
	return err
}

func flag(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// absorb moves the names and statements of other to s.
func (s *subject) absorb(other *subject) {
	s.entity = &coref.Entity{Key: s.entity.Key, Name: s.entity.Name, Aliases: slices.Concat(s.entity.Aliases, []string{other.entity.Name}, other.entity.Aliases)}
	s.joined = slices.Concat(s.joined, []string{other.entity.Name}, other.entity.Aliases)
	for _, t := range other.tuples {
		at := slices.IndexFunc(s.tuples, func(own *tuple) bool { return own.object == t.object })
		if at < 0 {
			t.subject, s.tuples = s, append(s.tuples, t)
			continue
		}
		for _, statement := range t.statements {
			statement.tuple = s.tuples[at]
		}
		s.tuples[at].statements = append(s.tuples[at].statements, t.statements...)
	}
	other.tuples, other.known = nil, nil
}

// split gives a generic name a subject of its own for each further town that a current page firmly states.
func (l *loop) split(s *subject) {
	var towns []*tuple
	for _, t := range s.tuples {
		if t.seed != nil || t.confidence >= likely && t.place.Level == places.Town && !t.isWithdrawn() {
			towns = append(towns, t)
		}
	}
	if len(towns) < 2 || !coref.IsGeneric(s.entity.Name) {
		return
	}
	slices.SortStableFunc(towns, func(a, b *tuple) int { return flag(b.seed != nil) - flag(a.seed != nil) })
	for i, t := range towns {
		if t.seed != nil || i == 0 || slices.ContainsFunc(towns[:i], func(earlier *tuple) bool { return l.compatible(t, earlier) }) {
			continue
		}
		t.subject = &subject{entity: &coref.Entity{Key: s.entity.Key + " " + t.object.Key, Name: s.entity.Name}, tuples: []*tuple{t}}
		s.tuples, l.subjects = slices.DeleteFunc(s.tuples, func(other *tuple) bool { return other == t }), append(l.subjects, t.subject)
	}
}
