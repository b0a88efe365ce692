package similar

import (
	"cmp"
	"math"
	"slices"
)

// Grams lists the runs of n characters in text, with a space added at each end to mark it.
func Grams(text string, n int) []string {
	text = " " + text + " "
	starts := make([]int, 0, len(text)+1)
	for at := range text {
		starts = append(starts, at)
	}
	starts = append(starts, len(text))
	grams := make([]string, max(len(starts)-n, 0))
	for i := range grams {
		grams[i] = text[starts[i]:starts[i+n]]
	}
	return grams
}

// Jaccard is the share of the distinct terms that both lists have.
func Jaccard(a, b []string) float64 {
	a, b = distinct(a), distinct(b)
	shared := 0
	for _, term := range a {
		if _, found := slices.BinarySearch(b, term); found {
			shared++
		}
	}
	return float64(shared) / float64(max(len(a)+len(b)-shared, 1))
}

func distinct(terms []string) []string {
	terms = slices.Clone(terms)
	slices.Sort(terms)
	return slices.Compact(terms)
}

// Corpus counts the documents that each term occurs in, to weight terms by TF-IDF.
// Once the documents are added, it is safe for concurrent use.
type Corpus struct {
	// Background is the share of documents at large that have a term, and BackgroundSize the number of documents
	// that it counts as. They keep a common word light in a corpus too small to show that it is common.
	Background     map[string]float64
	BackgroundSize float64

	terms     map[string]termCount
	documents int
}

type termCount struct{ id, documents int32 }

// Add counts one document.
func (c *Corpus) Add(terms []string) {
	if c.terms == nil {
		c.terms = map[string]termCount{}
	}
	c.documents++
	for _, term := range distinct(terms) {
		count, known := c.terms[term]
		if !known {
			count.id = int32(len(c.terms))
		}
		count.documents++
		c.terms[term] = count
	}
}

// Count is the number of added documents that have a term.
func (c *Corpus) Count(term string) int { return int(c.terms[term].documents) }

// IDF is the inverse document frequency of a term.
func (c *Corpus) IDF(term string) float64 {
	having := float64(max(c.Count(term), 1)) + c.Background[term]*c.BackgroundSize
	return math.Log(1 + (float64(c.documents)+c.BackgroundSize)/having)
}

// Vector is a document's TF-IDF weights, at unit length.
type Vector []component

type component struct {
	id     int32
	weight float32
}

// Vector weights a document's terms. It leaves out those that no added document has.
func (c *Corpus) Vector(terms []string) Vector {
	all := make(Vector, 0, len(terms))
	for _, term := range terms {
		if count, known := c.terms[term]; known {
			all = append(all, component{count.id, float32(c.IDF(term))})
		}
	}
	slices.SortFunc(all, func(a, b component) int { return cmp.Compare(a.id, b.id) })
	vector := all[:0]
	for _, next := range all {
		if last := len(vector) - 1; last >= 0 && vector[last].id == next.id {
			vector[last].weight += next.weight
		} else {
			vector = append(vector, next)
		}
	}
	length := float32(math.Sqrt(Cosine(vector, vector)))
	for i := range vector {
		vector[i].weight /= length
	}
	return vector
}

// Cosine is the similarity of two vectors from one corpus.
func Cosine(a, b Vector) float64 {
	cosine, _, _ := Overlap(a, b)
	return cosine
}

// Overlap returns the cosine of two vectors, and the share of each one's squared weight that is on terms of both.
func Overlap(a, b Vector) (cosine, ofA, ofB float64) {
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i].id < b[j].id:
			i++
		case a[i].id > b[j].id:
			j++
		default:
			x, y := float64(a[i].weight), float64(b[j].weight)
			cosine, ofA, ofB = cosine+x*y, ofA+x*x, ofB+y*y
			i, j = i+1, j+1
		}
	}
	return cosine, ofA, ofB
}
