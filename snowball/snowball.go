// Package snowball grows a table from a few seed tuples (Agichtein and Gravano, 2000). It does no I/O.
//
// This file is the loop. index.go, spot.go and statements.go arrange its input. learn.go scores the patterns of pattern.go, by the counts of
// tally.go and with the help of kin.go and leads.go. promote.go scores the tuples, drift.go keeps the loop near its seeds,
// choose.go and collective.go settle each subject, recency.go and moves.go let newer pages overrule older ones, and
// facts.go writes the table. history.go, changes.go and forget.go carry it from one harvest to the next.
// verdict.go is the user's word, which hear.go gives to the loop and review.go and docket.go lay over a table.
// trace.go and aliases.go say how a row came about or did not, and queue.go what to ask next.
// confidence.go holds the formulas, and docs/method.md gives the reasons.
package snowball

import (
	"context"
	"slices"

	"example.com/harvest/coref"
	"example.com/harvest/patterns"
	"example.com/harvest/seeds"
)

const (
	// MinConfidence is where a fact becomes likely enough to export by default.
	MinConfidence = 0.4

	promoteAt = 0.8 // τt, as a share of the best pattern's confidence
	// likely is the confidence from which a pattern or a tuple is sooner right than wrong.
	likely    = 0.5
	maxRounds = 8
)

// Page is what one page contributes to a harvest.
type Page struct {
	Source
	Occurrences []patterns.Occurrence
	Sightings   []Sighting
}

// Input is all that a table is derived from. The same input, in the same order, gives the same table.
type Input struct {
	Relation *seeds.Relation
	// Phrases are the relation's phrases, as 5-tuples.
	Phrases []patterns.FiveTuple
	// Verdicts are those on the relation. The census has heard the merges and splits.
	Verdicts Verdicts
	// Pages lose their occurrences to the run, so that a large corpus is not held twice.
	Pages []Page
	// Census has counted the names of all the pages.
	Census *coref.Census
	// Similarity is the cosine of two words' vectors. It may be nil.
	Similarity func(a, b string) float64
}

// Run derives a table. Its only error is the context's.
func Run(ctx context.Context, input Input) (*Table, error) {
	tables, err := RunTogether(ctx, input)
	if err != nil {
		return nil, err
	}
	return tables[0], nil
}

// RunTogether derives a table for each input, round by round, so that the relations compete for their patterns.
func RunTogether(ctx context.Context, inputs ...Input) (tables []*Table, err error) {
	var loops []*loop
	for _, input := range inputs {
		loops = append(loops, newLoop(input))
	}
	for slices.ContainsFunc(loops, func(l *loop) bool { return !l.done }) {
		for _, l := range loops {
			if err := ctx.Err(); err != nil {
				return nil, err
			} else if !l.done {
				l.round()
			}
		}
		compete(loops)
	}
	for _, l := range loops {
		if err := l.regroup(ctx); err != nil {
			return nil, err
		}
		tables = append(tables, l.table())
	}
	return tables, nil
}

// round is one turn of Snowball's loop.
func (l *loop) round() {
	earlier := l.patterns
	centroids := patterns.Cluster(l.occurrencesOfKnownTuples())
	l.scorePatterns(centroids)
	l.scoreTuples()
	if l.strayed = l.strays(); l.strayed {
		l.patterns, l.done = earlier, true
		l.scoreTuples()
		return
	}
	changed := l.promote()
	l.rounds++
	l.done = !changed || l.rounds == maxRounds
}
