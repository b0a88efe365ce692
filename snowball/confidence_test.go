package snowball

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestFormulas(t *testing.T) {
	for name, c := range map[string][2]float64{
		"precision":                {precision(7, 1, 0.5), 0.8}, // (7 + 1) / (8 + 2)
		"precision of nothing":     {precision(0, 0, 0.2), 0.2},
		"rlogF":                    {rlogF(0.9, 3, 7), 0.6}, // 0.9 × log 4 / log 8
		"rlogF of the best":        {rlogF(0.9, 7, 7), 0.9},
		"rlogF beside a huge best": {rlogF(0.9, mostFullSupport, 999), 0.9},
		"shortfall":                {shortfall(1, 2000, 0.01), 4}, // 20 seeds expected, / 4, less the 1 found
		"no shortfall":             {shortfall(1, 100, 0.01), 0},
		"blend":                    {blend(0.8, 0.4), 0.6},
		"either":                   {either(0.5, 0.8), 0.9},   // 1 − 0.5 × 0.2
		"repeated":                 {repeated(0.8, 2), 0.128}, // 0.8 × 0.4²
		"uncontested":              {contested(0.9, 0), 0.9},
		"contested by an equal":    {contested(0.9, 0.9), 0.6}, // 0.9 × 1 / 1.5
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
		if either(a, b) < max(a, b) || either(a, b) > 1 || contested(a, b) > a || rlogF(a, n, 50*b) > a || precision(n, 1, a) < precision(n, 2, a) {
			t.Fatalf("%v %v %v", a, b, n)
		}
	}
}
