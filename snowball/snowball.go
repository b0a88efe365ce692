// Package snowball grows a table from a few seed tuples (Agichtein and Gravano, 2000). It does no I/O.
//
// Run is the loop. index.go arranges its input, learn.go finds and scores patterns, confidence.go holds the formulas,
// promote.go scores tuples, collective.go joins and splits subjects, and facts.go writes the table. docs/method.md gives the reasons.
package snowball

import (
	"context"

	"example.com/harvest/coref"
	"example.com/harvest/patterns"
	"example.com/harvest/seeds"
)

const (
	// MinConfidence is where a fact becomes likely enough to export by default.
	MinConfidence = 0.5

	minCluster = 0.7 // τsim, for joining a cluster
	minMatch   = 0.6 // τsim, for matching a pattern
	minSupport = 2   // τsup
	promoteAt  = 0.8 // τt, as a share of the best pattern's confidence
	maxRounds  = 8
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
	Pages   []Page
	// Census has counted the names of all the pages.
	Census *coref.Census
}

// Run derives a table. Its only error is the context's.
func Run(ctx context.Context, input Input) (*Table, error) {
	l := newLoop(input)
	for changed := true; changed && l.rounds < maxRounds; l.rounds++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		examples := l.occurrencesOfKnownTuples()
		centroids := patterns.Cluster(examples, minCluster)
		l.scorePatterns(centroids)
		l.scoreTuples()
		changed = l.promote()
	}
	if err := l.regroup(ctx); err != nil {
		return nil, err
	}
	return l.table(), nil
}
