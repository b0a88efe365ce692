package similar

import "math"

// AffineGap holds the costs of an edit distance in which a gap costs more to open than to extend,
// so that a missing word is cheaper than as many scattered letters. Equal characters cost nothing.
type AffineGap struct{ Substitute, Open, Extend float64 }

// Distance is the cost of the cheapest alignment. A gap of n characters costs Open + (n-1)·Extend.
func (g AffineGap) Distance(a, b string) float64 {
	return cheapest(a, b, g.Substitute, g.Open, g.Extend)
}

// Similarity is one minus the distance as a share of the cost of deleting both strings.
func (g AffineGap) Similarity(a, b string) float64 {
	if a == b {
		return 1
	}
	return 1 - g.Distance(a, b)/(g.Distance(a, "")+g.Distance("", b))
}

// cheapest is Gotoh's algorithm, a row at a time.
func cheapest(a, b string, substitute, open, extend float64) float64 {
	type cell struct{ best, inGap float64 }
	across, never := []rune(b), math.Inf(1)
	row := make([]cell, len(across)+1)
	for j := range across {
		row[j+1] = cell{open + float64(j)*extend, never}
	}
	edge := open
	for _, r := range a {
		diagonal, inGap := row[0].best, never
		row[0].best, edge = edge, edge+extend
		for j, other := range across {
			if r != other {
				diagonal += substitute
			}
			above := row[j+1]
			down := lesser(above.best+open, above.inGap+extend)
			inGap = lesser(row[j].best+open, inGap+extend)
			row[j+1], diagonal = cell{lesser(diagonal, lesser(down, inGap)), down}, above.best
		}
	}
	return row[len(across)].best
}

// lesser is several times faster than min, which must care for NaN.
func lesser(a, b float64) float64 {
	if a < b {
		return a
	}
	return b
}

// LearnAffineGap fits the costs to pairs that are known to match, by Viterbi training: it aligns the pairs,
// sets each cost to the negative log of how often the edit was used when it could have been, and repeats.
func LearnAffineGap(pairs [][2]string) AffineGap {
	const rounds, nudge = 4, 1e-7
	// letter is the information in one letter. A match spells two characters with one letter, and an edit cannot;
	// without that charge, gaps would come to explain everything.
	const letter = 3.0
	g := AffineGap{Substitute: 2, Open: 2, Extend: 1}
	for range rounds {
		substituted, opened, extended, characters := 1.0, 1.0, 1.0, 8.0 // smoothed, so that every cost is finite
		for _, pair := range pairs {
			// The slope of the distance in a cost is the number of times that the alignment pays it.
			a, b := pair[0], pair[1]
			distance := g.Distance(a, b)
			uses := func(nudged float64) float64 { return math.Round((nudged - distance) / nudge) }
			substituted += uses(cheapest(a, b, g.Substitute+nudge, g.Open, g.Extend))
			opened += uses(cheapest(a, b, g.Substitute, g.Open+nudge, g.Extend))
			extended += uses(cheapest(a, b, g.Substitute, g.Open, g.Extend+nudge))
			characters += float64(len([]rune(a + b)))
		}
		steps := max(characters-opened-extended, 0)/2 + opened + 1
		g = AffineGap{math.Log(steps/substituted) + letter, math.Log(steps/opened) + letter/2, math.Log(1+opened/extended) + letter/2}
		// A substitution that cost as much as two gaps would never be used, and so never be counted again.
		g.Substitute, g.Extend = min(g.Substitute, 1.9*g.Open), min(g.Extend, g.Open)
	}
	return g
}
