package resolve

import (
	"cmp"
	"context"
	"hash/fnv"
	"math"
	"slices"

	"example.com/harvest/coref/similar"
)

// These bound the work for one item, which keeps the whole near linear.
const (
	postingsRead = 1000 // entries of the index, from the rarest keys up
	shortlisted  = 30   // items whose closeness is computed
	canopySize   = 10
	namesakes    = 6 // items that share an acronym; with more, it tells nothing
	// leastGrams is the q-gram filter: the least cosine of trigrams for a pair that is not an acronym and its expansion.
	leastGrams = 0.15
)

// pair is two items, the lower first.
type pair struct{ a, b int32 }

func pairOf(a, b int32) pair { return pair{min(a, b), max(a, b)} }

func comparePairs(x, y pair) int { return cmp.Or(cmp.Compare(x.a, y.a), cmp.Compare(x.b, y.b)) }

func distinctPairs(pairs []pair) []pair {
	slices.SortFunc(pairs, comparePairs)
	return slices.Compact(pairs)
}

func anyPair(_, _ int32) bool { return true }

// index lists the items under the hash of each key, which takes less room than the key.
type index map[uint64][]int32

func hash(key string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(key))
	return h.Sum64()
}

// The first character of a key tells its kind.
const wordKey, wholeKey, acronymKey, initialsKey = "+", "=", "<", ">"

func (it *item) keys() []string {
	if it.Core == "" {
		return nil
	}
	keys := append(similar.Grams(it.Core, 4), wholeKey+it.Core, wholeKey+it.Core+wholeKey+it.place)
	keys = append(keys, prefixed(wordKey, it.Words)...)
	slices.Sort(keys)
	return slices.Compact(keys)
}

func prefixed(kind string, terms []string) []string {
	keys := make([]string, len(terms))
	for i, term := range terms {
		keys[i] = kind + term
	}
	return keys
}

// canopies returns the pairs worth scoring, among those that wanted accepts.
func (c *collection) canopies(ctx context.Context, wanted func(a, b int32) bool) ([]pair, error) {
	canopies, err := c.neighbours(ctx, wanted)
	pairs := make([]pair, 0, len(canopies)*canopySize)
	for i, canopy := range canopies {
		for _, other := range canopy {
			pairs = append(pairs, pairOf(int32(i), other))
		}
	}
	return distinctPairs(pairs), err
}

// neighbours returns the canopy of each item, the closest first, and notes how close that one is.
func (c *collection) neighbours(ctx context.Context, wanted func(a, b int32) bool) ([][]int32, error) {
	postings, shortness := index{}, make([]float32, len(c.items))
	for i := range c.items {
		it := &c.items[i]
		for _, key := range slices.Concat(it.keys(), prefixed(acronymKey, it.acronyms), prefixed(initialsKey, it.initials)) {
			h := hash(key)
			postings[h] = append(postings[h], int32(i))
		}
		shortness[i] = float32(1 / math.Sqrt(float64(len(it.Core)+1)))
	}
	canopies := make([][]int32, len(c.items))
	err := inParallel(ctx, len(c.items), func() func(int) {
		p := probe{collection: c, postings: postings, wanted: wanted, shortness: shortness, votes: make([]float32, len(c.items))}
		return func(i int) { canopies[i] = p.canopy(int32(i)) }
	})
	const near, smoothing = 0.6, 50
	for i := range c.items {
		c.paired += flag(c.items[i].nearest >= near) / float64(len(c.items)+smoothing)
	}
	return canopies, err
}

// probe searches the index, on one core.
type probe struct {
	*collection
	postings index
	wanted   func(a, b int32) bool
	// shortness scales an item's votes, since a long item has more keys to be found by.
	shortness, votes []float32
	voted            []int32
}

func (p *probe) canopy(i int32) []int32 {
	it := &p.items[i]
	var closest ranking
	for _, candidate := range p.shortlist(i) {
		other := &p.items[candidate.item]
		if grams := similar.Cosine(it.grams, other.grams); grams >= leastGrams {
			closest.offer(candidate.item, closeness(similar.Cosine(it.words, other.words), grams), canopySize)
		}
	}
	canopy := make([]int32, len(closest))
	for at, candidate := range closest {
		canopy[at] = candidate.item
		if p.items[candidate.item].Core != it.Core {
			it.nearest = max(it.nearest, candidate.score)
		}
	}
	for _, key := range append(prefixed(initialsKey, it.acronyms), prefixed(acronymKey, it.initials)...) {
		if list := p.postings[hash(key)]; len(list) <= namesakes {
			canopy = append(canopy, slices.DeleteFunc(slices.Clone(list), func(other int32) bool { return !p.wanted(i, other) })...)
		}
	}
	return canopy
}

// closeness is the cheap measure that draws canopies, from the cosines of words and of trigrams.
func closeness(words, grams float64) float64 { return (words + 2*grams) / 3 }

// shortlist ranks the items that share rare keys with item i.
func (p *probe) shortlist(i int32) ranking {
	var lists [][]int32
	for _, key := range p.items[i].keys() {
		lists = append(lists, p.postings[hash(key)])
	}
	slices.SortStableFunc(lists, func(a, b []int32) int { return len(a) - len(b) })
	p.voted = p.voted[:0]
	budget := postingsRead
	for _, list := range lists {
		if budget -= len(list); budget < 0 {
			break
		}
		rarity := float32(math.Log(1 + float64(len(p.items))/float64(len(list))))
		for _, other := range list {
			if p.votes[other] == 0 {
				p.voted = append(p.voted, other)
			}
			p.votes[other] += rarity
		}
	}
	var best ranking
	for _, other := range p.voted {
		if other != i && p.wanted(i, other) {
			best.offer(other, float64(p.votes[other]*p.shortness[other]), shortlisted)
		}
		p.votes[other] = 0
	}
	return best
}

// ranking holds the best items so far, the best first.
type ranking []ranked

type ranked struct {
	item  int32
	score float64
}

func (r *ranking) offer(item int32, score float64, size int) {
	at := len(*r)
	for at > 0 && (*r)[at-1].score < score {
		at--
	}
	if at < size {
		*r = slices.Insert((*r)[:min(len(*r), size-1)], at, ranked{item, score})
	}
}
