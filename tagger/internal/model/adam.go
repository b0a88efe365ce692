package model

import "math"

// learner updates a matrix by Adam, touching only the rows that received a gradient.
type learner struct {
	weights                  *Matrix
	gradient, mean, variance Matrix
	steps                    []int32
	pending                  []bool
	touched                  []int
}

func newLearner(weights *Matrix) *learner {
	rows, width := weights.rows(), weights.width
	return &learner{
		weights: weights, gradient: newMatrix(rows, width), mean: newMatrix(rows, width), variance: newMatrix(rows, width),
		steps: make([]int32, rows), pending: make([]bool, rows),
	}
}

// add adds scale × gradient to a row's pending gradient.
func (l *learner) add(row int, scale float32, gradient []float32) {
	if !l.pending[row] {
		l.pending[row], l.touched = true, append(l.touched, row)
	}
	addScaled(l.gradient.row(row), scale, gradient)
}

// step applies the pending gradients.
func (l *learner) step(rate float64) {
	const (
		meanKept, varianceKept = 0.9, 0.995
		// A large floor keeps a rare feature with a tiny gradient from taking a full step.
		floor = 1e-2
		decay = 0.02
	)
	shrink := float32(1 - rate*decay)
	for _, row := range l.touched {
		l.steps[row]++
		steps := float64(l.steps[row])
		size := float32(rate * math.Sqrt(1-math.Pow(varianceKept, steps)) / (1 - math.Pow(meanKept, steps)))
		weights, gradient, mean, variance := l.weights.row(row), l.gradient.row(row), l.mean.row(row), l.variance.row(row)
		for i, g := range gradient {
			mean[i] = meanKept*mean[i] + (1-meanKept)*g + 1e-20 // stays clear of slow denormal numbers
			variance[i] = varianceKept*variance[i] + (1-varianceKept)*g*g + 1e-20
			weights[i] = shrink*weights[i] - size*mean[i]/(float32(math.Sqrt(float64(variance[i])))+floor)
		}
		clear(gradient)
		l.pending[row] = false
	}
	l.touched = l.touched[:0]
}
