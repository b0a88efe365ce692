package review

import (
	"cmp"
	"math"
	"net/http"
	"slices"

	"example.com/harvest/cmd/harvest/internal/explain"
	"example.com/harvest/cmd/harvest/internal/verdict"
	"example.com/harvest/snowball"
)

// pattern is one as the page lists it.
type pattern struct {
	explain.Pattern
	// Rows and Doubtful count the facts that it is evidence for now.
	Rows     int `json:"rows"`
	Doubtful int `json:"doubtful"`
	// Best is a short sentence of a sure fact, and merit how well it is both.
	Best    *snowball.Evidence `json:"best,omitempty"`
	merit   float64
	counted *snowball.Fact
}

func (p *pattern) count(f *snowball.Fact, e *snowball.Evidence) {
	if p.counted == f {
		return
	}
	if p.counted = f; f.Confidence >= snowball.MinConfidence {
		p.Rows++
	} else {
		p.Doubtful++
	}
	const shortEnough = 100
	if merit := math.Pow(f.Confidence, 4) / float64(max(len(e.Sentence), shortEnough)*(1+len(e.Antecedents))); merit > p.merit {
		p.Best, p.merit = e, merit
	}
}

func (*api) patterns(m moment, _ *http.Request) (any, error) {
	patterns, byWording := []*pattern{}, map[string]*pattern{}
	for _, p := range m.Patterns {
		if byWording[p.Wording] == nil {
			byWording[p.Wording] = &pattern{Pattern: explain.Describe(&m.Summary, p)}
			patterns = append(patterns, byWording[p.Wording])
		}
	}
	for i := range m.Facts {
		f := &m.Facts[i]
		for j := range f.Evidence {
			if p := byWording[f.Evidence[j].Pattern]; p != nil {
				p.count(f, &f.Evidence[j])
			}
		}
	}
	slices.SortStableFunc(patterns, func(a, b *pattern) int { return cmp.Or(b.Rows-a.Rows, b.Doubtful-a.Doubtful) })
	banned := slices.DeleteFunc(m.verdicts.Of(m.Relation), func(v snowball.Verdict) bool {
		return v.Kind != snowball.Ban || byWording[m.Wording(v.Pattern)] != nil
	})
	return object{"patterns": patterns, "banned": verdict.DescribeAll(banned, m.Summary)}, nil
}
