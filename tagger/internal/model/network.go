package model

import "sync"

const (
	learnedSize = 32 // components that training adds to a word's pretrained vector
	inputSize   = VectorSize + learnedSize
	hiddenSize  = 128
)

// role is the part that a token plays for a candidate. Each has its own projection.
type role int

const (
	thirdBefore role = iota
	secondBefore
	justBefore
	firstWord
	anyWord
	lastWord
	justAfter
	secondAfter
	thirdAfter
	topic // the mean vector of the sentence
	roles
)

// MaxConventions is the most labelling conventions that a network can tell apart.
const MaxConventions = 16

// Network scores candidates. It has one hidden layer: the sum of a projection of each token in or near
// the candidate, and of a row for each feature of the whole. Projections depend on the word and its role
// alone, so tagging computes each once.
type Network struct {
	Features    Table  // a word's feature → its row in Embeddings
	Embeddings  Matrix // row 0 is for unseen features, and stays zero
	Projections Matrix // inputSize rows for each role
	Spans       Matrix
	// Conventions has a row for each training corpus, which absorbs its labelling habits.
	// Tagging uses row 0, which training sets to a blend of them.
	Conventions Matrix
	Output      Matrix // a row for each kind
}

// encode writes a word's input vector to x.
func (m *Model) encode(x []float32, vector int, rows []int) {
	clear(x)
	m.Lexicon.addVector(x, 1, vector)
	for _, row := range rows {
		addScaled(x[VectorSize:], 1, m.Network.Embeddings.row(row))
	}
}

// featureRows appends the embedding rows of the features that training saw.
func (n *Network) featureRows(dst []int, features []Key) []int {
	for _, feature := range features {
		if row := n.Features.get(feature); row != 0 {
			dst = append(dst, int(row))
		}
	}
	return dst
}

// project adds the projection of x for a role to h.
func (n *Network) project(h []float32, r role, x []float32) {
	for i, value := range x {
		addScaled(h, value, n.Projections.row(int(r)*inputSize+i))
	}
}

// meanVector writes the mean pretrained vector of the sentence's content words to x.
func (l *Lexicon) meanVector(x []float32, words []*Word) {
	clear(x)
	count := 0
	for _, w := range words {
		if w.is(capital|lowerCase) && !w.is(functionWord) {
			l.addVector(x, 1, w.vector)
			count++
		}
	}
	for i := range x {
		x[i] /= float32(count + 1)
	}
}

// projector gives the projection of the token at a position, which may lie beyond the sentence.
type projector func(position int, r role) []float32

var scratchLayers = sync.Pool{New: func() any { return new([3 * hiddenSize]float32) }}

// activate calls visit with each candidate's hidden layer, which is valid during the call only.
// base is what all candidates of the sentence share.
func (n *Network) activate(candidates []candidate, base []float32, at projector, visit func(i int, hidden []float32)) {
	layers := scratchLayers.Get().(*[3 * hiddenSize]float32)
	defer scratchLayers.Put(layers)
	left, inside, hidden := layers[:hiddenSize], layers[hiddenSize:2*hiddenSize], layers[2*hiddenSize:]
	start, summed := -1, 0
	for i := range candidates {
		c := &candidates[i]
		if c.start != start {
			start, summed = c.start, c.start
			copy(left, base)
			clear(inside)
			for r := thirdBefore; r <= firstWord; r++ {
				addScaled(left, 1, at(c.position(r), r))
			}
		}
		for ; summed < c.end; summed++ {
			addScaled(inside, 1, at(summed, anyWord))
		}
		copy(hidden, left)
		addScaled(hidden, 1/float32(c.end-c.start), inside)
		for r := lastWord; r <= thirdAfter; r++ {
			addScaled(hidden, 1, at(c.position(r), r))
		}
		for _, row := range c.features {
			addScaled(hidden, 1, n.Spans.row(row))
		}
		rectify(hidden)
		visit(i, hidden)
	}
}

// position is the token that plays a role other than anyWord.
func (c *candidate) position(r role) int {
	if r <= firstWord {
		return c.start + int(r-firstWord)
	}
	return c.end - 1 + int(r-lastWord)
}

func (n *Network) score(c *candidate, hidden []float32) {
	for kind := range c.scores {
		c.scores[kind] = float64(dot(hidden, n.Output.row(kind)))
	}
}
