package resolve

import (
	"cmp"
	"container/heap"
	"context"
	"slices"
)

// edge proposes to merge the groups of two items.
type edge struct {
	pair
	score float64
	// size is the number of items that the two groups had when they were scored. If they have more, the score is stale.
	size int32
	// weight breaks ties, so that a name which fits two groups equally joins the better attested.
	weight int32
}

// edges scores pairs, and keeps those that reach the threshold.
func (c *collection) edges(ctx context.Context, pairs []pair, threshold float64) ([]edge, error) {
	scores := make([]float64, len(pairs))
	err := inParallel(ctx, len(pairs), func() func(int) {
		s := scorer{collection: c}
		return func(i int) { scores[i] = s.score(pairs[i]) }
	})
	var edges []edge
	for i, p := range pairs {
		if scores[i] >= threshold {
			edges = append(edges, edge{p, scores[i], 2, int32(c.weight(c.items[p.a].records) + c.weight(c.items[p.b].records))})
		}
	}
	return edges, err
}

func (c *collection) weight(records []int) int {
	sum := 0
	for _, r := range records {
		sum += max(c.records[r].Weight, 1)
	}
	return sum
}

// queue is a heap of edges, the best on top.
type queue []edge

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q queue) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(q[j].score, q[i].score), cmp.Compare(q[j].weight, q[i].weight), comparePairs(q[i].pair, q[j].pair)) < 0
}
func (q *queue) Push(e any) { *q = append(*q, e.(edge)) }
func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// group is a cluster in the making.
type group struct {
	items []int32
	place string
	// barred are the items that a cannot-link keeps out.
	barred []int32
}

// merger does average-link clustering.
type merger struct {
	scorer
	groups []*group // by item
	scores map[pair]float64
}

// cluster merges the best two groups until none reach the threshold. A merge never raises the best average to another
// group, so an edge need only be scored again when it comes to the top.
func (c *collection) cluster(ctx context.Context, pairs []pair, options Options) ([]Cluster, error) {
	edges, err := c.edges(ctx, pairs, options.Threshold)
	if err != nil {
		return nil, err
	}
	m := merger{scorer{collection: c}, make([]*group, len(c.items)), map[pair]float64{}}
	for i := range c.items {
		m.groups[i] = &group{items: []int32{int32(i)}, place: c.items[i].place}
	}
	m.constrain(options)
	q := queue(edges)
	for heap.Init(&q); len(q) > 0 && ctx.Err() == nil; {
		e := heap.Pop(&q).(edge)
		a, b := m.groups[e.a], m.groups[e.b]
		if !m.mayMerge(a, b) || conflict(a.place, b.place) {
			continue
		}
		if size := int32(len(a.items) + len(b.items)); size == e.size {
			m.merge(a, b)
		} else if e.score, e.size = m.average(a, b), size; e.score >= options.Threshold {
			heap.Push(&q, e)
		}
	}
	return m.clusters(), ctx.Err()
}

func (m *merger) constrain(options Options) {
	itemOf := make([]int32, len(m.records))
	for i := range m.items {
		for _, r := range m.items[i].records {
			itemOf[r] = int32(i)
		}
	}
	for _, link := range options.CannotLink {
		a, b := itemOf[link[0]], itemOf[link[1]]
		m.groups[a].barred = append(m.groups[a].barred, b)
		m.groups[b].barred = append(m.groups[b].barred, a)
	}
	var forced []pair
	for _, link := range options.MustLink {
		forced = append(forced, pairOf(itemOf[link[0]], itemOf[link[1]]))
	}
	for _, p := range distinctPairs(forced) {
		if a, b := m.groups[p.a], m.groups[p.b]; m.mayMerge(a, b) {
			m.merge(a, b)
		}
	}
}

func (m *merger) mayMerge(a, b *group) bool {
	return a != b && !slices.ContainsFunc(a.barred, func(i int32) bool { return m.groups[i] == b })
}

func (m *merger) merge(a, b *group) {
	if len(a.items) < len(b.items) {
		a, b = b, a
	}
	a.items, a.barred, a.place = append(a.items, b.items...), append(a.barred, b.barred...), cmp.Or(a.place, b.place)
	for _, i := range b.items {
		m.groups[i] = a
	}
}

// average is the mean score between two groups, over an even sample of a large one.
// It is 0 if a rule forbids one of those pairs, so that no third name can bridge them.
func (m *merger) average(a, b *group) float64 {
	const sampled, remembered = 12, 1 << 20
	if len(m.scores) > remembered {
		clear(m.scores)
	}
	sum, count := 0.0, 0.0
	for i := 0; i < len(a.items); i += 1 + len(a.items)/sampled {
		for j := 0; j < len(b.items); j += 1 + len(b.items)/sampled {
			p := pairOf(a.items[i], b.items[j])
			score, known := m.scores[p]
			if !known {
				score = m.score(p)
				m.scores[p] = score
			}
			if score == 0 {
				return 0
			}
			sum, count = sum+score, count+1
		}
	}
	return sum / count
}

func (m *merger) clusters() []Cluster {
	var clusters []Cluster
	for _, g := range m.groups {
		var records []int
		for _, i := range g.items {
			records = append(records, m.items[i].records...)
		}
		if g.items = nil; records != nil {
			slices.Sort(records)
			clusters = append(clusters, Cluster{m.canonical(records), records})
		}
	}
	return clusters
}
