package resolve

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const hidden = 32

// Network has one hidden layer. Its first row holds the weights of the output, and each later row leads from one
// input to the hidden units. The first unit is linear, so that the network can do all that logistic regression does.
type Network [][hidden]float64

type example struct {
	inputs []float64
	match  bool
}

func logistic(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }

func newNetwork(inputs int) Network {
	random := rand.New(rand.NewPCG(1, 1))
	n := make(Network, 1+inputs)
	for i := range n {
		for j := range hidden {
			n[i][j] = 0.2 * random.NormFloat64()
		}
	}
	n[0][0] = 1
	return n
}

func (n Network) activate(units *[hidden]float64, inputs []float64) (logOdds float64) {
	for i, x := range inputs {
		if x != 0 {
			floats.AddScaled(units[:], x, n[1+i][:])
		}
	}
	for j := 1; j < hidden; j++ {
		units[j] = max(units[j], 0)
	}
	return floats.Dot(units[:], n[0][:])
}

func (n Network) logOdds(inputs []float64) float64 { return n.activate(new([hidden]float64), inputs) }

// addGradient adds the slope of one example's log loss.
func (n Network) addGradient(gradient Network, e example) {
	var units [hidden]float64
	miss := logistic(n.activate(&units, e.inputs)) - flag(e.match)
	floats.AddScaled(gradient[0][:], miss, units[:])
	for j := range units {
		units[j] = miss * n[0][j] * flag(j == 0 || units[j] > 0)
	}
	for i, x := range e.inputs {
		if x != 0 {
			floats.AddScaled(gradient[1+i][:], x, units[:])
		}
	}
}

// schedule says how a network is fitted.
type schedule struct {
	steps int
	rate  float64
	// pull draws the weights back to where they started, which matters when the examples are few.
	pull float64
}

// fitted returns a copy of the network after RMSProp on random batches, at a rate that falls to zero.
func (n Network) fitted(ctx context.Context, examples []example, s schedule) (Network, error) {
	const batch, memory = 64, 0.99
	random := rand.New(rand.NewPCG(2, 2))
	fit, gradient, power := slices.Clone(n), make(Network, len(n)), make(Network, len(n))
	for step := 0; step < s.steps && ctx.Err() == nil; step++ {
		clear(gradient)
		for range batch {
			fit.addGradient(gradient, examples[random.IntN(len(examples))])
		}
		rate := s.rate * (1 - float64(step)/float64(s.steps)) * math.Sqrt(1-math.Pow(memory, float64(step+1)))
		for i := range fit {
			for j := range hidden {
				slope := gradient[i][j]/batch + s.pull*(fit[i][j]-n[i][j])
				power[i][j] = memory*power[i][j] + (1-memory)*slope*slope + 1e-20
				fit[i][j] -= rate * slope / (math.Sqrt(power[i][j]) + 1e-6)
			}
		}
	}
	return fit, ctx.Err()
}
