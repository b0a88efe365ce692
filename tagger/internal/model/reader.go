package model

import "slices"

const (
	// hopeless is a score below which a candidate cannot sway the lattice.
	hopeless = -6
	// faint is the probability below which a candidate is not reported.
	faint = 0.02
)

// Guess is a run of tokens, with the probability that it is a name of each kind.
type Guess struct {
	Start, End int
	Key        Key // equal for equal names, whatever their case
	Chances    [Kinds]float64
}

// Reader applies a model to sentences. It is not safe for concurrent use.
type Reader struct {
	model  *Model
	memory *memory
	// added is what the memory's size does not count yet.
	added int64

	sentence   []*cachedWord
	words      []*Word
	edge       *cachedWord
	candidates []candidate
	chances    [][Kinds]float64
	rows       []int
	mean       [VectorSize]float32
	base       [hiddenSize]float32
}

// NewReader returns a reader for the model.
func NewReader(m *Model) *Reader { return &Reader{model: m} }

// Load makes tokens the current sentence.
func (r *Reader) Load(tokens []string) {
	if r.added > 0 {
		r.memory.size.Add(r.added)
		r.added = 0
	}
	if r.memory == nil || r.memory.isFull() {
		r.memory = r.model.shared.get()
		r.edge = r.lookUp("")
	}
	r.sentence, r.words = r.sentence[:0], r.words[:0]
	for _, token := range tokens {
		w := r.lookUp(token)
		r.sentence, r.words = append(r.sentence, w), append(r.words, &w.Word)
	}
}

func (r *Reader) at(position int) *cachedWord {
	if position < 0 || position >= len(r.sentence) {
		return r.edge
	}
	return r.sentence[position]
}

// Speech appends the part of speech of each token in the current sentence to dst.
func (r *Reader) Speech(dst []uint8) []uint8 {
	history := noHistory
	for i := range r.sentence {
		tag := r.model.Speech.choose(history, func(offset int) *speechScores { return &r.at(i + offset).speech })
		dst, history = append(dst, tag), history.then(tag)
	}
	return dst
}

// Guesses appends the possible names in the current sentence to dst, by start and then by end. They may overlap.
func (r *Reader) Guesses(dst []Guess) []Guess {
	network := &r.model.Network
	r.candidates = r.model.Lexicon.candidates(r.candidates[:0], r.words)
	if len(r.candidates) == 0 {
		return dst
	}
	copy(r.base[:], network.Conventions.row(0))
	r.model.Lexicon.meanVector(r.mean[:], r.words)
	network.project(r.base[:], topic, r.mean[:])
	network.activate(r.candidates, r.base[:], r.projection, func(i int, hidden []float32) {
		network.score(&r.candidates[i], hidden)
	})
	r.candidates = slices.DeleteFunc(r.candidates, func(c candidate) bool { return slices.Max(c.scores[:]) < hopeless })
	r.chances = marginals(r.chances[:0], len(r.words), r.candidates, nil)
	for i, chances := range r.chances {
		if slices.Max(chances[:]) >= faint {
			guess := Guess{Start: r.candidates[i].start, End: r.candidates[i].end, Key: emptyKey, Chances: chances}
			for _, w := range r.words[guess.Start:guess.End] {
				guess.Key = guess.Key.with(uint32(w.folded))
			}
			dst = append(dst, guess)
		}
	}
	return dst
}

// Listed reports whether the name is on one of the lists.
func (m *Model) Listed(words []string, lists List) bool {
	return List(listsField.of(m.Lexicon.Names.get(NameKey(words))))&lists != 0
}
