package resolve

import (
	"context"
	"errors"
	"math"
	"slices"

	"example.com/harvest/coref/similar"
)

// Labelled is records whose entities are known.
type Labelled struct {
	Records []Record
	// Entities has a label for each record. Records with the same label are one entity.
	Entities []string
}

// ErrNothingToLearn means that labelled records lack either matches or near misses.
var ErrNothingToLearn = errors.New("learning needs different spellings of one entity, and similar spellings of different entities")

// Learn adapts the default model to records of another kind, or to another idea of what one entity is.
func Learn(ctx context.Context, labelled Labelled) (*Model, error) {
	m := *Default()
	m.Adapted = true
	for _, r := range labelled.Records {
		if len(r.Fields) > 1 {
			m.Fields = max(m.Fields, len(r.Fields))
		}
	}
	l, err := newLesson(ctx, labelled, &m)
	if err != nil {
		return nil, err
	}
	examples, err := examplesOf(ctx, l)
	if err != nil {
		return nil, err
	}
	start := make(Network, 1+len(examples[0].inputs))
	copy(start, m.Network)
	m.Network, err = start.fitted(ctx, examples, schedule{steps: 2000, rate: 0.003, pull: 3 / float64(len(examples))})
	return &m, err
}

// Train makes a model of names from nothing. Each list is resolved by itself, so lists of several sizes give a model
// that suits them all.
func Train(ctx context.Context, lists []Labelled) (*Model, error) {
	m, examples, err := study(ctx, lists)
	if err != nil {
		return nil, err
	}
	m.Network, err = trainNetwork(ctx, examples, min(len(examples)/16, 60_000))
	for i := range m.Network {
		for j, weight := range m.Network[i] {
			m.Network[i][j] = rounded(weight, 4)
		}
	}
	return m, err
}

// study returns a model that lacks only its network, and the examples to fit one to.
func study(ctx context.Context, lists []Labelled) (*Model, []example, error) {
	m := &Model{Frequency: frequencies(lists)}
	lessons, err := newLessons(ctx, lists, m)
	if err != nil {
		return nil, nil, err
	}
	m.learnSpelling(lessons)
	examples, err := examplesOf(ctx, lessons...)
	return m, examples, err
}

func trainNetwork(ctx context.Context, examples []example, steps int) (Network, error) {
	return newNetwork(len(examples[0].inputs)).fitted(ctx, examples, schedule{steps: steps, rate: 0.004, pull: 1e-5})
}

func newLessons(ctx context.Context, lists []Labelled, m *Model) (lessons []*lesson, err error) {
	lessons = make([]*lesson, len(lists))
	for i := 0; i < len(lists) && err == nil; i++ {
		lessons[i], err = newLesson(ctx, lists[i], m)
	}
	return lessons, err
}

func rounded(x float64, places int) float64 {
	return math.Round(x*math.Pow10(places)) / math.Pow10(places)
}

// lesson is labelled records, with the pairs that resolving them would score.
type lesson struct {
	*collection
	entities []string
	pairs    []pair
}

func newLesson(ctx context.Context, labelled Labelled, m *Model) (*lesson, error) {
	c, err := collect(ctx, labelled.Records, Options{Model: m})
	if err != nil {
		return nil, err
	}
	canopies, err := c.neighbours(ctx, anyPair)
	var pairs []pair
	for i, canopy := range canopies {
		for at, other := range canopy {
			pairs = append(pairs, pairOf(int32(i), other))
			// Averaging over clusters also scores items that only have a neighbour in common.
			if at > 0 && (at < 3 || at == len(canopy)-1) && other != canopy[0] {
				pairs = append(pairs, pairOf(canopy[0], other))
			}
			// A user's clusters may be far wider than a canopy, and their labels are few enough to look further.
			for step := 0; m.Adapted && step < 2 && len(canopies[other]) > 0; step++ {
				if other = canopies[other][(i+at+step)%len(canopies[other])]; other != int32(i) {
					pairs = append(pairs, pairOf(int32(i), other))
				}
			}
		}
	}
	return &lesson{c, labelled.Entities, distinctPairs(pairs)}, err
}

func (l *lesson) matches(p pair) bool {
	return l.entities[l.items[p.a].spokesman] == l.entities[l.items[p.b].spokesman]
}

func examplesOf(ctx context.Context, lessons ...*lesson) ([]example, error) {
	var all []example
	for _, l := range lessons {
		examples := make([]example, len(l.pairs))
		err := inParallel(ctx, len(examples), func() func(int) {
			var inputs []float64
			return func(i int) {
				c := l.compare(l.pairs[i])
				inputs = c.features(inputs[:0])
				examples[i] = example{slices.Clone(inputs), l.matches(l.pairs[i])}
			}
		})
		if err != nil {
			return nil, err
		}
		all = append(all, examples...)
	}
	if !slices.ContainsFunc(all, func(e example) bool { return e.match != all[0].match }) {
		return nil, ErrNothingToLearn
	}
	return all, nil
}

// frequencies finds the words that many entities have, and the share of the entities that have each.
func frequencies(lists []Labelled) map[string]float64 {
	const common = 8 // entities; what is learned of rarer words would be about those entities alone
	seen, entities, counts := map[[2]string]bool{}, map[string]bool{}, map[string]int{}
	for _, list := range lists {
		for i, r := range list.Records {
			entities[list.Entities[i]] = true
			for _, word := range parse(r.text()).Words {
				if use := [2]string{list.Entities[i], word}; !seen[use] {
					seen[use] = true
					counts[word]++
				}
			}
		}
	}
	shares := map[string]float64{}
	for word, count := range counts {
		if count >= common {
			shares[word] = rounded(float64(count)/float64(len(entities)), 5)
		}
	}
	return shares
}

// learnSpelling fits the costs of gaps, and finds how omissible each common word is.
func (m *Model) learnSpelling(lessons []*lesson) {
	const fewSurplus, smoothing, aligned = 2, 8, 10_000
	var matched [][2]string
	var all, allMatches float64
	omitted, matches := map[string]float64{}, map[string]float64{}
	for _, l := range lessons {
		for _, p := range l.pairs {
			c, match := l.compare(p), l.matches(p)
			if match && len(matched) < aligned && similar.Levenshtein(c.shortText, c.longText) > 0.5 {
				matched = append(matched, [2]string{c.shortText, c.longText})
			}
			if words := append(c.shortSurplus, c.longSurplus...); len(words) <= fewSurplus && c.short.Words[0] == c.long.Words[0] {
				for _, word := range words {
					omitted[word], matches[word] = omitted[word]+1, matches[word]+flag(match)
					all, allMatches = all+1, allMatches+flag(match)
				}
			}
		}
	}
	gap := similar.LearnAffineGap(matched)
	m.Gap = similar.AffineGap{Substitute: rounded(gap.Substitute, 3), Open: rounded(gap.Open, 3), Extend: rounded(gap.Extend, 3)}
	m.Omissible = map[string]float64{}
	usual := (allMatches + 1) / (all + 2)
	for word := range m.Frequency {
		share := (matches[word] + smoothing*usual) / (omitted[word] + smoothing)
		m.Omissible[word] = rounded(math.Log(share/(1-share)*(1-usual)/usual), 2)
	}
}
