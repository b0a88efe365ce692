package snowball

import (
	"math"

	"example.com/harvest/patterns"
)

// A wording either states the relation, or only goes with it now and then, as "opened in" goes with where a firm is.
// Its confidence is Snowball's positive / (positive + negative), smoothed as each of the two cases would have it,
// and weighted by how likely each case is.

// imagined are matches that a pattern is taken to have had already: a beta distribution over its precision.
type imagined struct{ positive, negative float64 }

func (m imagined) precision(positive, negative float64) float64 {
	return (m.positive + positive) / (m.positive + m.negative + positive + negative)
}

// logChance is the logarithm of the probability of a tally.
func (m imagined) logChance(positive, negative float64) float64 {
	return logBeta(m.positive+positive, m.negative+negative) - logBeta(m.positive, m.negative)
}

func logBeta(a, b float64) float64 {
	x, _ := math.Lgamma(a)
	y, _ := math.Lgamma(b)
	z, _ := math.Lgamma(a + b)
	return x + y - z
}

// stating and other are how the two kinds of wording fare against known tuples, whose own faults count against them too.
var stating, other = imagined{7, 2.1}, imagined{1, 4.5}

// tallyOdds is how much likelier a tally is for a wording that states the relation.
func tallyOdds(positive, negative float64) float64 {
	return math.Exp(stating.logChance(positive, negative) - other.logChance(positive, negative))
}

// patternConfidence is the chance that a match is right, where meant is the chance that the wording states the relation.
func patternConfidence(meant, positive, negative float64) float64 {
	// blame is the share of a stating wording's negatives that are its own mistakes.
	const blame = 0.3
	// unstated is the worth of a sentence that does not state a fact, where the fact is true.
	const unstated = 0.55
	readRightly := imagined{19, 0.6}
	return meant*readRightly.precision(positive, blame*negative) + (1-meant)*unstated*other.precision(positive, negative)
}

// rlogF ranks patterns, by their confidence and the logarithm of their support.
func rlogF(confidence, support float64) float64 { return confidence * math.Log2(2+support) }

// updated applies Bayes' rule to a probability.
func updated(prior, odds float64) float64 { return 1 - (1-prior)/(1-prior+prior*odds) }

// sameMeaning is the chance that two forms of one word, or one wording with two leads, state the same relation.
const sameMeaning = 0.92

// prior is the chance that a wording states the relation, given only its form, its rank among the corpus's wordings,
// and its kinship to one that does. Rare wordings are many, so luck alone favours some, and each is believed less.
func prior(t patterns.FiveTuple, rank int, kinship float64) float64 {
	const plain, oblique, rarity = 0.15, 0.04, 0.4
	base := oblique
	if t.IsPlain() && !t.IsVague() && (t.Attachment != patterns.Layout || t.HoldsAcrossSites()) {
		base = plain
	}
	return max(base/math.Pow(float64(rank), rarity), sameMeaning*kinship)
}

// leadPrior is the same for one lead of a wording that is meant with the given chance.
func leadPrior(t patterns.FiveTuple, meant float64) float64 {
	const restricted = 0.15
	if t.IsRestricted() {
		return restricted * meant
	}
	return sameMeaning * meant
}

// nearness turns the cosine of two words' vectors into a kinship. It stays low, since "born" is as near to "died" as to anything.
func nearness(cosine float64) float64 {
	const unrelated, near, most = 0.55, 0.75, 0.5
	return most * min(max((cosine-unrelated)/(near-unrelated), 0), 1)
}

// seedOdds is what a wording gains by being one of so many that could explain a seed, one of which should.
func seedOdds(t patterns.FiveTuple, wordings int) float64 {
	const plain, oblique, sharing = 16.0, 4.0, 0.7
	gain := plain
	if t.Bare || t.IsVague() || t.Attachment == patterns.Loose {
		gain = oblique
	}
	return 1 + gain/math.Pow(float64(wordings), sharing)
}

const (
	// phraseOdds is what it gains by the user's word.
	phraseOdds = 5000
	// certainOdds keeps the product of many seeds' odds finite.
	certainOdds = 1e12
)

// tempered takes back the odds that seeds gave a wording, as far as it is mostly wrong. Among hundreds of seeds,
// any common wording is the only one for some.
func tempered(odds, positive, negative float64) float64 {
	const fair = 0.6
	return math.Pow(odds, min(1, (positive+1)/(positive+negative+1)/fair))
}

// shortfall is how many more seeds a pattern would have matched, were they as common among its matches
// as among those of the best pattern. It is the only evidence against "X in Y" when no seed happens to contradict it.
func shortfall(seeds, matches, bestDensity float64) float64 {
	// Wordings differ in how often they are used of well-known subjects, so only a large gap counts.
	// Nor can a handful of seeds be worth more than a few negatives.
	const tolerance, most = 4, 2
	return min(max(0, matches*bestDensity/tolerance-seeds), most)
}

// beyondChance is what is left of a pattern's negatives, once those are set aside that come of two things having one name.
func beyondChance(negative, tuples float64) float64 {
	const namesakes, most = 0.0005, 1.5
	return max(0, negative-min(namesakes*tuples, most))
}

// credit is what a promoted tuple proves of one of its wordings. Of two names that a story speaks of in twenty ways,
// few of those state the relation.
func credit(wordings int) float64 {
	const usual, falloff = 3, 1.5
	return min(1, math.Pow(usual/float64(wordings), falloff))
}

// voteWeight is the say of a subject that a pattern matches in so many statements. One that has many tuples has less:
// it is larger and more written about than most rows' subjects, and its name stands for more things.
func voteWeight(statements float64, tuples int) float64 {
	const usualTuples, falloff = 3, 0.4
	return (1 + math.Log(statements)/2) * min(1, math.Pow(usualTuples/float64(tuples), falloff))
}

// either is the chance that at least one of two independent witnesses is right. Folding it over
// conf(pᵢ) · match(cᵢ, pᵢ) gives Snowball's 1 − ∏(1 − conf(pᵢ) · match(cᵢ, pᵢ)).
func either(a, b float64) float64 { return 1 - (1-a)*(1-b) }

// repeated is what a statement adds when n like it have already spoken for its tuple.
// A pattern tends to repeat its mistakes, and so does a site, so their later statements are not independent.
func repeated(strength, n float64) float64 { return strength * math.Pow(strength/2, n) }

// contested lowers the confidence of the winning object by that of the strongest rival.
func contested(winner, rival float64) float64 {
	weight := func(confidence float64) float64 { return -math.Log(1 - min(confidence, 0.999)) }
	return winner * weight(winner) / (weight(winner) + 0.5*weight(rival))
}

// linkConfidence is the chance that a reading's references and grammar are right, given the product of their own estimates.
// Each of those compares the readings that it knows of, and so overrates the best.
func linkConfidence(link float32) float64 {
	const overrated = 0.98
	if link == 1 {
		return 1
	}
	return overrated * float64(link)
}

// nameConfidence softens the tagger's doubts: a name that fits a good pattern is probably of the type after all.
// The pattern says less about where the name starts and ends.
func nameConfidence(typeChance, doubt float64) float64 {
	const typeWeight, boundsWeight = 0.2, 0.35
	return math.Pow(typeChance, typeWeight) * math.Pow(1-doubt, boundsWeight)
}
