package snowball

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/harvest/patterns"
)

func TestFormulas(t *testing.T) {
	for name, c := range map[string][2]float64{
		"precision":             {imagined{1, 1}.precision(7, 1), 0.8},                // (7 + 1) / (8 + 2)
		"chance of a tally":     {math.Exp(imagined{1, 1}.logChance(2, 1)), 1.0 / 12}, // ½ × ⅔ × ¼
		"odds of one positive":  {tallyOdds(1, 0), 7 / 9.1 * 5.5},
		"odds of nothing":       {tallyOdds(0, 0), 1},
		"a meant pattern":       {patternConfidence(1, 1, 0), 20 / 20.6},
		"one that is not":       {patternConfidence(0, 4, 0.5), 0.275},        // 0.55 × 5 / 10
		"updated":               {updated(0.2, 4), 0.5},                       // odds ¼ × 4
		"rlogF":                 {rlogF(0.9, 6), 2.7},                         // 0.9 × log₂ 8
		"prior":                 {prior(patterns.FiveTuple{}, 32, 0), 0.0375}, // 0.15 / 32^0.4
		"prior of kin":          {prior(patterns.FiveTuple{}, 32, 0.5), 0.46},
		"a seed's only wording": {seedOdds(patterns.FiveTuple{}, 1), 17},
		"tempered":              {tempered(100, 2, 7), 10}, // right 3 times in 10, which is half of fair
		"nearness":              {nearness(0.65), 0.25},
		"beyond chance":         {beyondChance(3, 2000), 2},
		"credit":                {credit(12), 0.125},
		"a usual vote":          {voteWeight(1, 3), 1},
		"a large subject's":     {voteWeight(math.E*math.E, 96), 0.5}, // 2 × (1/32)^0.4
		"shortfall":             {shortfall(1, 1000, 0.01), 1.5},      // 10 seeds expected, / 4, less the 1 found
		"the largest shortfall": {shortfall(1, 9000, 0.01), 2},
		"no shortfall":          {shortfall(1, 100, 0.01), 0},
		"either":                {either(0.5, 0.8), 0.9},   // 1 − 0.5 × 0.2
		"repeated":              {repeated(0.8, 2), 0.128}, // 0.8 × 0.4²
		"uncontested":           {contested(0.9, 0), 0.9},
		"contested by an equal": {contested(0.9, 0.9), 0.6}, // 0.9 × 1 / 1.5
	} {
		if math.Abs(c[0]-c[1]) > 1e-9 {
			t.Errorf("%s is %v, want %v", name, c[0], c[1])
		}
	}
}

func TestFormulasKeepToTheirRange(t *testing.T) {
	random := rand.New(rand.NewPCG(21, 22))
	for range 1000 {
		a, b, n := random.Float64(), random.Float64(), 50*random.Float64()
		if either(a, b) < max(a, b) || either(a, b) > 1 || contested(a, b) > a ||
			tallyOdds(n, 1) < tallyOdds(n, 2) || tallyOdds(n+1, 1) < tallyOdds(n, 1) ||
			patternConfidence(a, n, 50*b) >= 1 || patternConfidence(a, n, 1) < patternConfidence(a, n, 2) || math.IsNaN(updated(a, certainOdds*phraseOdds*tallyOdds(1e5*b, 1e5*a))) {
			t.Fatalf("%v %v %v", a, b, n)
		}
	}
}
