package patterns

import "math"

// Centroid is a pattern: the mean of a cluster of 5-tuples.
type Centroid struct {
	// Wording is that of the 5-tuple which started the cluster.
	Wording FiveTuple
	sum     map[term]float64
	squares float64 // the squared length of sum
}

// Match is Snowball's degree of match, from 0 to 1: the sum of the three dot products if the tags agree, and else 0.
func (c *Centroid) Match(t FiveTuple) float64 {
	if t.Tags != c.Wording.Tags {
		return 0
	}
	return min(1, c.dot(t.vector())/math.Sqrt(c.squares))
}

func (c *Centroid) dot(v vector) float64 {
	sum := 0.0
	for _, w := range v {
		sum += w.weight * c.sum[w.term]
	}
	return sum
}

func (c *Centroid) add(t FiveTuple) {
	v := t.vector()
	c.squares += 2*c.dot(v) + 1
	for _, w := range v {
		c.sum[w.term] += w.weight
	}
}

// Cluster makes one pass over the 5-tuples. Each joins the centroid that it matches best,
// if that reaches minMatch (τsim), and otherwise starts a new one.
func Cluster(tuples []FiveTuple, minMatch float64) []*Centroid {
	var centroids []*Centroid
	byFamily := map[FiveTuple][]*Centroid{}
	for _, t := range tuples {
		var best *Centroid
		family := t.Family()
		bestMatch := minMatch
		for _, c := range byFamily[family] {
			if match := c.Match(t); match >= bestMatch {
				best, bestMatch = c, match
			}
		}
		if best == nil {
			best = &Centroid{Wording: t.Wording(), sum: map[term]float64{}}
			centroids, byFamily[family] = append(centroids, best), append(byFamily[family], best)
		}
		best.add(t)
	}
	return centroids
}
