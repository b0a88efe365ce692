package model

import (
	"context"
	"math/rand/v2"
)

const (
	batchSize    = 32
	learningRate = 0.003
	// minFeatureCount is how often a feature must occur to get an embedding.
	minFeatureCount = 4

	// Training hides information at random, so that the network copes with names that it has never met.
	inputDropout   = 0.2
	hiddenDropout  = 0.2
	featureDropout = 0.25
	wordDropout    = 0.5  // a word's own identity
	strangerChance = 0.08 // all but the spelling of a sentence's capitalized words
	listDropout    = 0.15 // a sentence's gazetteer and usage features
)

// Course is what a network is trained on.
type Course struct {
	Epochs int
	// Examples returns the examples of one epoch. They may differ each time.
	Examples func() []Example
	// Blend weighs the conventions that tagging is to follow, by number.
	Blend [MaxConventions]float32
	// Report is called after each epoch.
	Report func(epoch int)
}

// Fit trains m.Network on m.Lexicon, by maximizing the likelihood of all paths that agree with the labels.
func (m *Model) Fit(ctx context.Context, course Course, random *rand.Rand) error {
	t := &trainer{model: m, random: random, words: map[string]*trainingWord{}}
	t.initialize(course.Examples())
	for epoch := range course.Epochs {
		examples := course.Examples()
		for n, pick := range random.Perm(len(examples)) {
			t.learn(&examples[pick])
			if n%batchSize != batchSize-1 && n != len(examples)-1 {
				continue
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			done := (float64(epoch) + float64(n)/float64(len(examples))) / float64(course.Epochs)
			for _, l := range []*learner{t.embeddings, t.projections, t.spans, t.conventions, t.output} {
				l.step(learningRate * (1 - done))
			}
		}
		course.Report(epoch + 1)
	}
	for convention, share := range course.Blend {
		addScaled(m.Network.Conventions.row(0), share, m.Network.Conventions.row(convention))
	}
	return nil
}

type trainer struct {
	model  *Model
	random *rand.Rand
	words  map[string]*trainingWord

	embeddings, projections, spans, conventions, output *learner

	// What follows describes the current sentence, and is reused.
	tokens     []trainingToken
	stranger   bool
	candidates []candidate
	hidden     []float32
}

type trainingWord struct {
	Word
	rows []int // in Embeddings, one for each feature
}

// trainingToken holds one token's forward pass, with dropout, and the gradients that flow back to it.
type trainingToken struct {
	word               *trainingWord
	encoded            bool
	rows               []int
	input, mask        [inputSize]float32
	projected, blamed  [topic]bool
	layers, layerBlame [topic][hiddenSize]float32
}

// reach is how far beyond a sentence the roles look.
const reach = int(firstWord - thirdBefore)

func (t *trainer) initialize(examples []Example) {
	occurrences := map[string]int{"": minFeatureCount}
	for _, example := range examples {
		for _, token := range example.Tokens {
			occurrences[token]++
		}
	}
	counts := map[Key]uint64{}
	for token, count := range occurrences {
		for _, feature := range t.model.Lexicon.describe(token).features {
			counts[feature] += uint64(count)
		}
	}
	rows, counted := map[Key]uint64{}, newTable(counts)
	for i, feature := range counted.Keys {
		if counted.Values[i] >= minFeatureCount {
			rows[feature] = uint64(len(rows) + 1)
		}
	}
	n := &t.model.Network
	*n = Network{
		Features:    newTable(rows),
		Embeddings:  newMatrix(len(rows)+1, learnedSize),
		Projections: t.randomMatrix(int(roles)*inputSize, 0.04),
		Spans:       newMatrix(spanFeatures*rowsPerSpanFeature, hiddenSize),
		Conventions: newMatrix(MaxConventions, hiddenSize),
		Output:      t.randomMatrix(Kinds, 0.1),
	}
	t.embeddings, t.projections, t.spans = newLearner(&n.Embeddings), newLearner(&n.Projections), newLearner(&n.Spans)
	t.conventions, t.output = newLearner(&n.Conventions), newLearner(&n.Output)
}

func (t *trainer) randomMatrix(rows int, spread float64) Matrix {
	m := newMatrix(rows, hiddenSize)
	for i := range m.data {
		m.data[i] = float32(t.random.NormFloat64() * spread)
	}
	return m
}

func (t *trainer) word(token string) *trainingWord {
	w := t.words[token]
	if w == nil {
		w = &trainingWord{Word: t.model.Lexicon.describe(token)}
		for _, feature := range w.features {
			w.rows = append(w.rows, int(t.model.Network.Features.get(feature)))
		}
		t.words[token] = w
	}
	return w
}
