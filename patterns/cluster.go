package patterns

import "math"

// term is a dimension of one of the three context vectors.
type term struct {
	side uint8
	text string
}

// The weights of the terms, before scaling. They fall with distance from the cue.
const (
	cueWeight       = 1
	leadWeight      = 0.15
	neighbourWeight = 0.08
)

var weights = [...]float64{cueWeight, leadWeight, neighbourWeight, neighbourWeight}

// terms are those of the middle, and then of the left and the right. The cue's is equal throughout a family.
func (t FiveTuple) terms() [len(weights)]term {
	return [...]term{{0, ""}, {1, t.Lead}, {2, t.Left}, {3, t.Right}}
}

// length is that of every 5-tuple's vector.
var length = math.Sqrt(cueWeight*cueWeight + leadWeight*leadWeight + 2*neighbourWeight*neighbourWeight)

// Centroid is a pattern: the mean of a cluster of 5-tuples.
type Centroid struct {
	// Wording is that of the 5-tuple which started the cluster, without its lead.
	Wording FiveTuple
	family  Family
	sum     map[term]float64
	squares float64 // the squared length of sum
}

// Match is Snowball's degree of match, from 0 to 1: the sum of the three dot products within a family, and else 0.
func (c *Centroid) Match(t FiveTuple) float64 {
	if t.Family() != c.family {
		return 0
	}
	return min(1, c.dot(t)/math.Sqrt(c.squares))
}

func (c *Centroid) dot(t FiveTuple) float64 {
	sum := 0.0
	for i, term := range t.terms() {
		sum += weights[i] / length * c.sum[term]
	}
	return sum
}

func (c *Centroid) add(t FiveTuple) {
	c.squares += 2*c.dot(t) + 1
	for i, term := range t.terms() {
		c.sum[term] += weights[i] / length
	}
}

// Cluster makes one pass over the 5-tuples. Each joins the centroid of its family, or starts it.
func Cluster(tuples []FiveTuple) []*Centroid {
	var centroids []*Centroid
	byFamily := map[Family]*Centroid{}
	for _, t := range tuples {
		family := t.Family()
		c := byFamily[family]
		if c == nil {
			c = &Centroid{Wording: t.Broad(), family: family, sum: map[term]float64{}}
			centroids, byFamily[family] = append(centroids, c), c
		}
		c.add(t)
	}
	return centroids
}
