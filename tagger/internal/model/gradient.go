package model

import (
	"math"
	"slices"
)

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
