// Package resolve decides which records name the same entity.
//
// Records that are spelled alike become one item (item.go). An inverted index gives each item a canopy of likely
// matches (canopy.go). A small network (network.go) turns the measures of a pair (features.go) into the chance of a
// match, and average-link clustering merges the best pairs first (cluster.go). The result does not depend on the
// order of the records or on the number of cores.
package resolve

import (
	"cmp"
	"context"
	"slices"
)

// GCPercent is a setting for [runtime/debug.SetGCPercent] that keeps a million names under 2 GB.
// Nearly all that Resolve holds lives to the end, and Go's default would let the heap grow to twice that.
const GCPercent = 30

// Record is one mention of an entity.
type Record struct {
	// Fields describe the entity. The first is its name.
	Fields []string
	// Place is any key for where the entity is, or empty. Records with the same one merge more readily,
	// and records with different ones merge only by a must-link.
	Place string
	// Weight is how well attested the record is, such as its number of pages. Zero counts as one.
	Weight int
}

// Names makes a record of each name.
func Names(names ...string) []Record {
	records := make([]Record, len(names))
	for i := range names {
		records[i].Fields = names[i : i+1 : i+1]
	}
	return records
}

// Options adjust [Resolve] and [Link]. The zero value is the default.
type Options struct {
	// Model scores pairs. Nil means [Default].
	Model *Model
	// Threshold is the least score, up to 1, that makes a match. Zero means 0.5.
	Threshold float64
	// Strict is for uses where a wrong match costs more than a missed one. It keeps apart "Genovis AB" and
	// "Genovis Inc.", or "Samsung Electronics" and "Samsung Heavy Industries", and raises the default threshold to 0.6.
	Strict bool
	// MustLink and CannotLink are pairs of indexes of records, for Resolve. A cannot-link wins over a must-link.
	MustLink, CannotLink [][2]int
}

func (o Options) withDefaults() Options {
	if o.Model == nil {
		o.Model = Default()
	}
	o.Threshold = cmp.Or(o.Threshold, 0.5+0.1*flag(o.Strict))
	return o
}

// Cluster is the records of one entity.
type Cluster struct {
	// Name is the canonical name: a full and well-attested spelling among the records.
	Name string
	// Records are indexes, in rising order.
	Records []int
}

// Resolve puts each record in one cluster; a record with no text is alone in its own. The clusters are ordered by
// their text. It fails only if ctx ends.
func Resolve(ctx context.Context, records []Record, options Options) ([]Cluster, error) {
	options = options.withDefaults()
	c, err := collect(ctx, records, options)
	if err != nil {
		return nil, err
	}
	pairs, err := c.canopies(ctx, anyPair)
	if err != nil {
		return nil, err
	}
	return c.cluster(ctx, pairs, options)
}

// Match is the known record that a record was linked to.
type Match struct {
	// Known is its index, or -1 if none reaches the threshold.
	Known int
	// Score is the chance that the two are one entity, or 0 if there is no match.
	Score float64
}

// Link finds each record's best match in a known list. Of equal matches it takes one with the very same name,
// and then the first. It fails only if ctx ends.
func Link(ctx context.Context, records, known []Record, options Options) ([]Match, error) {
	options = options.withDefaults()
	options.CannotLink = nil
	all := slices.Concat(known, records)
	c, err := collect(ctx, all, options)
	if err != nil {
		return nil, err
	}
	isKnown := func(i int32) bool { return c.items[i].records[0] < len(known) }
	isSought := func(i int32) bool { return slices.Max(c.items[i].records) >= len(known) }
	pairs, err := c.canopies(ctx, func(a, b int32) bool { return isSought(a) && isKnown(b) || isKnown(a) && isSought(b) })
	if err != nil {
		return nil, err
	}
	for i := range int32(len(c.items)) {
		if isKnown(i) && isSought(i) {
			pairs = append(pairs, pair{i, i})
		}
	}
	edges, err := c.edges(ctx, pairs, options.Threshold)
	if err != nil {
		return nil, err
	}
	matches := slices.Repeat([]Match{{Known: -1}}, len(records))
	offer := func(from, to int32, score float64) {
		candidates := c.items[to].records
		end, _ := slices.BinarySearch(candidates, len(known))
		for _, r := range c.items[from].records {
			if r < len(known) || end == 0 {
				continue
			}
			k := candidates[max(0, slices.IndexFunc(candidates[:end], func(k int) bool { return all[k].name() == all[r].name() }))]
			best := &matches[r-len(known)]
			if score > best.Score || score == best.Score && k < best.Known {
				*best = Match{k, score}
			}
		}
	}
	for _, e := range edges {
		offer(e.a, e.b, e.score)
		offer(e.b, e.a, e.score)
	}
	return matches, nil
}
