package main

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"

	"example.com/harvest/coref/names"
	"example.com/harvest/coref/resolve"
)

// entities holds the names of each entity in a set.
type entities map[string][]string

func add(list *resolve.Labelled, label string, names ...string) {
	list.Records = append(list.Records, resolve.Names(names...)...)
	list.Entities = append(list.Entities, slices.Repeat([]string{label}, len(names))...)
}

const families = 0

// style is a way to deal entities into lists.
type style struct {
	sizes []int // of the lists, in turn
	// clump is the number of entities with a word in common that stay together, or families for all with one first word.
	clump int
	// kept is the share of the names that are used.
	kept float64
}

// deal makes lists of the kinds that users have. In a set of aliases nearly every name has a match and hardly any has
// a lookalike, so a model that saw only those would merge General Motors with General Mills.
func (e entities) deal() []resolve.Labelled {
	const small = 5000
	styles := []style{
		{[]int{20_000, 5000, 15_000, 1000}, families, 1},
		{[]int{1000, 300, 3000}, 2, 0.35},
		{[]int{10, 30, 100}, 3, 0.5},
		{[]int{4, 10, 30}, 4, 0.4},
	}
	if len(e) < small { // dealt more often, so that it has a say
		styles = append(styles[1:], slices.Repeat([]style{{[]int{1200}, families, 1}}, 6)...)
	}
	random := rand.New(rand.NewPCG(1, 1))
	var lists []resolve.Labelled
	for _, s := range styles {
		var list resolve.Labelled
		for _, label := range e.shuffled(random, s.clump) {
			for _, name := range e[label] {
				if random.Float64() < s.kept {
					add(&list, label, name)
					if s.kept < 1 && random.IntN(40) == 0 {
						add(&list, label, mistyped(random, name))
					}
				}
			}
			if len(list.Records) >= s.sizes[len(lists)%len(s.sizes)] {
				lists, list = append(lists, list), resolve.Labelled{}
			}
		}
		lists = append(lists, list)
	}
	return lists
}

// family is the first word of an entity's first name, which "Virgin Money" shares with "Virgin Media".
func (e entities) family(label string) string {
	return append(names.Parse(e[label][0]).Words, "")[0]
}

// shuffled puts the labels in a random order, but for clumps of those whose names tend to share a word.
func (e entities) shuffled(random *rand.Rand, clump int) []string {
	labels, shared := slices.Sorted(maps.Keys(e)), map[string]string{}
	for _, label := range labels {
		if clump == families {
			shared[label] = e.family(label)
		} else if words := names.Parse(e[label][random.IntN(len(e[label]))]).Words; len(words) > 0 {
			shared[label] = words[random.IntN(len(words))*random.IntN(2)] // mostly the first
		}
	}
	slices.SortStableFunc(labels, func(a, b string) int { return cmp.Compare(shared[a], shared[b]) })
	var clumps [][]string
	for i, label := range labels {
		if clump == families && (i == 0 || shared[label] != shared[labels[i-1]]) || clump != families && i%clump == 0 {
			clumps = append(clumps, nil)
		}
		clumps[len(clumps)-1] = append(clumps[len(clumps)-1], label)
	}
	random.Shuffle(len(clumps), func(i, j int) { clumps[i], clumps[j] = clumps[j], clumps[i] })
	return slices.Concat(clumps...)
}

// mistyped swaps two letters or drops one, as the sets have few slips of the hand.
func mistyped(random *rand.Rand, name string) string {
	letters := []rune(name)
	if len(letters) < 8 {
		return name
	}
	at := 1 + random.IntN(len(letters)-2)
	if random.IntN(2) == 0 {
		return string(slices.Delete(letters, at, at+1))
	}
	letters[at], letters[at+1] = letters[at+1], letters[at]
	return string(letters)
}
