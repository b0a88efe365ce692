package resolve

import (
	"context"
	"slices"
)

// Worth is the F1 on held-out pairs of a network that has only one measure, and of one that has all the others.
type Worth struct {
	Measure        string
	Alone, Without float64
}

// Ablate finds what each measure is worth. The first row, "all", is for all of them together.
func Ablate(ctx context.Context, lists, heldOut []Labelled) ([]Worth, error) {
	m, examples, err := study(ctx, lists)
	if err != nil {
		return nil, err
	}
	lessons, err := newLessons(ctx, heldOut, m)
	if err != nil {
		return nil, err
	}
	unseen, err := examplesOf(ctx, lessons...)
	if err != nil {
		return nil, err
	}
	// score tries the inputs that pick keeps. A cancelled fit is reported once, at the end.
	score := func(pick func(inputs []float64) []float64) float64 {
		const steps = 4000
		picked := make([]example, len(examples))
		for i, e := range examples {
			picked[i] = example{pick(e.inputs), e.match}
		}
		network, _ := trainNetwork(ctx, picked, steps)
		var both, either float64
		for _, e := range unseen {
			found := network.logOdds(pick(e.inputs)) >= 0
			both, either = both+flag(found && e.match), either+flag(found)+flag(e.match)
		}
		return 2 * both / either
	}
	worths := []Worth{{Measure: "all", Alone: score(slices.Clip)}}
	sample := lessons[slices.IndexFunc(lessons, func(l *lesson) bool { return len(l.pairs) > 0 })]
	compared, from := sample.compare(sample.pairs[0]), 1
	for _, measure := range measures {
		to := from + len(measure.append(nil, &compared))
		worths = append(worths, Worth{
			measure.name,
			score(func(x []float64) []float64 { return slices.Concat(x[:1], x[from:to]) }),
			score(func(x []float64) []float64 { return slices.Concat(x[:from], x[to:]) }),
		})
		from = to
	}
	return worths, ctx.Err()
}
