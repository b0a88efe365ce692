package model

import "math"

// impossible is the score of a choice that the labels rule out.
var impossible = math.Inf(-1)

// marginals gives the probability that each candidate is a name of each kind, over all the ways to cut
// a sentence into names and plain words: the forward-backward algorithm of a semi-Markov CRF.
// A plain word scores 0, unless named, which may be nil, says that it must lie in a name.
func marginals(dst [][Kinds]float64, length int, candidates []candidate, named []bool) [][Kinds]float64 {
	const usual = 256 // fits on the stack
	sums := append(make([]float64, 0, usual), make([]float64, 2*(length+1)+len(candidates))...)
	forward, backward, totals := sums[:length+1], sums[length+1:2*(length+1)], sums[2*(length+1):]
	for i := range length {
		forward[i+1], backward[i] = impossible, impossible
	}
	for i := range candidates {
		shares, total := softmax(candidates[i].scores)
		dst, totals[i] = append(dst, shares), total
	}

	next := 0
	for at := range length {
		if named == nil || !named[at] {
			forward[at+1] = logSum(forward[at+1], forward[at])
		}
		for ; next < len(candidates) && candidates[next].start == at; next++ {
			end := candidates[next].end
			forward[end] = logSum(forward[end], forward[at]+totals[next])
		}
	}
	for at := length - 1; at >= 0; at-- {
		if named == nil || !named[at] {
			backward[at] = backward[at+1]
		}
		for ; next > 0 && candidates[next-1].start == at; next-- {
			through := totals[next-1] + backward[candidates[next-1].end]
			backward[at] = logSum(backward[at], through)
			chance := math.Exp(forward[at] + through - forward[length])
			for kind := range Kinds {
				dst[next-1][kind] *= chance
			}
		}
	}
	return dst
}

// softmax turns scores into shares of 1, and also returns the logarithm of their summed exponentials.
func softmax(scores [Kinds]float64) (shares [Kinds]float64, total float64) {
	top := max(scores[0], scores[1], scores[2], scores[3])
	if top == impossible {
		return shares, impossible
	}
	for kind, score := range scores {
		shares[kind] = math.Exp(score - top)
		total += shares[kind]
	}
	for kind := range shares {
		shares[kind] /= total
	}
	return shares, top + math.Log(total)
}

// logSum is log(eᵃ + eᵇ).
func logSum(a, b float64) float64 {
	if a < b {
		a, b = b, a
	}
	if b == impossible {
		return a
	}
	return a + math.Log1p(math.Exp(b-a))
}
