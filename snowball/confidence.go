package snowball

import "math"

const (
	// The support at which RlogF reaches 1 is that of the best pattern, within these bounds.
	leastFullSupport, mostFullSupport = 4, 12
	// blendShare is the weight of a round's new confidence against the last round's.
	blendShare = 0.5
)

// precision is Snowball's positive / (positive + negative), with two imagined matches that are right as often
// as expected says, so that a few lucky matches do not give certainty.
func precision(positive, negative, expected float64) float64 {
	const imagined = 2
	return (positive + imagined*expected) / (positive + negative + imagined)
}

// rlogF weighs a precision by the logarithm of the pattern's support, scaled to 1 at the best pattern's.
func rlogF(precision, support, bestSupport float64) float64 {
	full := min(max(bestSupport, leastFullSupport), mostFullSupport)
	return precision * min(1, math.Log2(1+support)/math.Log2(1+full))
}

// shortfall is how many more seeds a pattern would have matched, were they as common among its matches
// as among those of the best pattern. It is the only evidence against "X in Y" when no seed happens to contradict it.
func shortfall(seeds, matches, bestDensity float64) float64 {
	// Wordings differ in how often they are used of well-known subjects, so only a large gap counts.
	const tolerance = 4
	return max(0, matches*bestDensity/tolerance-seeds)
}

func blend(fresh, old float64) float64 { return blendShare*fresh + (1-blendShare)*old }

// either is the chance that at least one of two independent witnesses is right. Folding it over
// conf(pᵢ) · match(cᵢ, pᵢ) gives Snowball's 1 − ∏(1 − conf(pᵢ) · match(cᵢ, pᵢ)).
func either(a, b float64) float64 { return 1 - (1-a)*(1-b) }

// repeated is what a statement adds when the same pattern has already spoken n times for its tuple.
// A pattern tends to repeat its mistakes, so its later statements are not independent.
func repeated(strength float64, n int) float64 { return strength * math.Pow(strength/2, float64(n)) }

// contested lowers the confidence of the winning object by that of the strongest rival.
func contested(winner, rival float64) float64 {
	weight := func(confidence float64) float64 { return -math.Log(1 - min(confidence, 0.999)) }
	return winner * weight(winner) / (weight(winner) + 0.5*weight(rival))
}

// typeConfidence softens the tagger's doubts: a name that fits a good pattern is probably of the type after all.
func typeConfidence(subject, object float32) float64 {
	return math.Pow(float64(subject)*float64(object), 0.15)
}
