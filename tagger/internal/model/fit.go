package model

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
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

// load readies the tokens and candidates of an example.
func (t *trainer) load(example *Example) []*Word {
	t.tokens = slices.Grow(t.tokens[:0], len(example.Tokens)+2*reach)[:len(example.Tokens)+2*reach]
	words := make([]*Word, len(example.Tokens))
	for i := range t.tokens {
		token := &t.tokens[i]
		token.word, token.encoded, token.projected, token.blamed = t.word(""), false, [topic]bool{}, [topic]bool{}
		if at := i - reach; at >= 0 && at < len(words) {
			token.word = t.word(example.Tokens[at])
			words[at] = &token.word.Word
		}
	}
	t.candidates = t.model.Lexicon.candidates(t.candidates[:0], words)
	t.stranger = t.random.Float32() < strangerChance
	if t.stranger || t.random.Float32() < listDropout {
		for i := range t.candidates {
			c := &t.candidates[i]
			for _, feature := range []int{listsFeature, usageFeature} {
				c.features[feature] = feature*rowsPerSpanFeature + sizeClass(c.end-c.start)
			}
		}
	}
	return words
}

// learn adds the gradient of one example.
func (t *trainer) learn(example *Example) {
	words, network := t.load(example), &t.model.Network
	if len(t.candidates) == 0 {
		return
	}
	base, mean := slices.Clone(network.Conventions.row(example.Convention)), make([]float32, VectorSize)
	t.model.Lexicon.meanVector(mean, words)
	network.project(base, topic, mean)

	mask := make([]float32, hiddenSize)
	t.drop(mask, hiddenDropout)
	t.hidden = t.hidden[:0]
	network.activate(t.candidates, base, t.projection, func(i int, hidden []float32) {
		multiply(hidden, mask)
		network.score(&t.candidates[i], hidden)
		t.hidden = append(t.hidden, hidden...)
	})
	got := marginals(nil, len(words), t.candidates, nil)
	want := marginals(nil, len(words), t.candidates, example.constrain(t.candidates))

	shared := make([]float32, hiddenSize)
	for i := range t.candidates {
		if blame := t.blameHidden(t.hidden[i*hiddenSize:][:hiddenSize], mask, got[i], want[i]); blame != nil {
			t.blameCandidate(&t.candidates[i], blame)
			addScaled(shared, 1, blame)
		}
	}
	t.conventions.add(example.Convention, 1, shared)
	for i, value := range mean {
		t.projections.add(int(topic)*inputSize+i, value, shared)
	}
	for i := range t.tokens {
		t.blameToken(&t.tokens[i])
	}
}

// drop fills mask for inverted dropout.
func (t *trainer) drop(mask []float32, chance float32) {
	for i := range mask {
		if mask[i] = 1 / (1 - chance); t.random.Float32() < chance {
			mask[i] = 0
		}
	}
}

func multiply(values, mask []float32) {
	for i := range values {
		values[i] *= mask[i]
	}
}

func (t *trainer) projection(position int, r role) []float32 {
	token := &t.tokens[position+reach]
	if !token.encoded {
		t.encode(token)
	}
	if !token.projected[r] {
		token.projected[r] = true
		clear(token.layers[r][:])
		t.model.Network.project(token.layers[r][:], r, token.input[:])
	}
	return token.layers[r][:]
}

func (t *trainer) encode(token *trainingToken) {
	rows, vector := token.word.rows, token.word.vector
	if t.stranger && token.word.is(capital) && !token.word.is(legalForm|functionWord) && t.random.Float32() < 0.7 {
		rows, vector = rows[len(rows)-spellingFeatures:], 0
	} else if token.word.is(capital) && t.random.Float32() < wordDropout {
		rows = rows[1:]
	}
	token.encoded, token.rows = true, token.rows[:0]
	for _, row := range rows {
		if row != 0 && t.random.Float32() >= featureDropout {
			token.rows = append(token.rows, row)
		}
	}
	t.model.encode(token.input[:], vector, token.rows)
	t.drop(token.mask[:], inputDropout)
	multiply(token.input[:], token.mask[:])
}

// blameHidden learns the output layer for one candidate and returns the gradient of its hidden layer,
// or nil if the candidate is already all but right.
func (t *trainer) blameHidden(hidden, mask []float32, got, want [Kinds]float64) []float32 {
	const negligible = 2e-3
	var blame []float32
	for kind := range Kinds {
		miss := got[kind] - want[kind]
		if math.Abs(miss) < negligible {
			continue
		}
		if blame == nil {
			blame = make([]float32, hiddenSize)
		}
		t.output.add(kind, float32(miss), hidden)
		addScaled(blame, float32(miss), t.model.Network.Output.row(kind))
	}
	for i := range blame {
		if blame[i] *= mask[i]; hidden[i] == 0 {
			blame[i] = 0
		}
	}
	return blame
}

func (t *trainer) blameCandidate(c *candidate, blame []float32) {
	pass := func(position int, r role, share float32) {
		token := &t.tokens[position+reach]
		if !token.blamed[r] {
			token.blamed[r] = true
			clear(token.layerBlame[r][:])
		}
		addScaled(token.layerBlame[r][:], share, blame)
	}
	for r := range topic {
		if r != anyWord {
			pass(c.position(r), r, 1)
		}
	}
	for position := c.start; position < c.end; position++ {
		pass(position, anyWord, 1/float32(c.end-c.start))
	}
	for _, row := range c.features {
		t.spans.add(row, 1, blame)
	}
}

func (t *trainer) blameToken(token *trainingToken) {
	if !slices.Contains(token.blamed[:], true) {
		return
	}
	learned := make([]float32, learnedSize)
	for r, blamed := range token.blamed {
		for i := 0; blamed && i < inputSize; i++ {
			if token.mask[i] == 0 {
				continue
			}
			row, blame := r*inputSize+i, token.layerBlame[r][:]
			t.projections.add(row, token.input[i], blame)
			if i >= VectorSize {
				learned[i-VectorSize] += token.mask[i] * dot(blame, t.model.Network.Projections.row(row))
			}
		}
	}
	for _, row := range token.rows {
		t.embeddings.add(row, 1, learned)
	}
}
