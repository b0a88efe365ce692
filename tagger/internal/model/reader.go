package model

import (
	"slices"
	"strings"
)

const (
	// maxCachedWords and maxCachedLayers hold a Reader to about 200 MB.
	maxCachedWords  = 100_000
	maxCachedLayers = 160_000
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

// Reader applies a model to sentences. It remembers what it computed for each word,
// which never changes a result. It is not safe for concurrent use.
type Reader struct {
	model  *Model
	cache  map[string]*cachedWord
	layers int

	sentence   []*cachedWord
	words      []*Word
	edge       *cachedWord
	candidates []candidate
	chances    [][Kinds]float64
	rows       []int
	mean       [VectorSize]float32
	base       [hiddenSize]float32
}

type cachedWord struct {
	Word
	input  *[inputSize]float32
	layers [topic]*[hiddenSize]float32
	speech speechScores
}

// NewReader returns a reader for the model.
func NewReader(m *Model) *Reader {
	r := &Reader{model: m, cache: map[string]*cachedWord{}}
	r.edge = r.lookUp("")
	return r
}

// Load makes tokens the current sentence.
func (r *Reader) Load(tokens []string) {
	if len(r.cache) > maxCachedWords || r.layers > maxCachedLayers {
		clear(r.cache)
		r.layers = 0
	}
	r.sentence, r.words = r.sentence[:0], r.words[:0]
	for _, token := range tokens {
		w := r.lookUp(token)
		r.sentence, r.words = append(r.sentence, w), append(r.words, &w.Word)
	}
}

func (r *Reader) lookUp(token string) *cachedWord {
	w := r.cache[token]
	if w == nil {
		w = &cachedWord{Word: r.model.Lexicon.describe(token)}
		r.model.Speech.score(&w.speech, &w.Word)
		r.cache[strings.Clone(token)] = w
	}
	return w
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

func (r *Reader) projection(position int, as role) []float32 {
	w := r.at(position)
	if w.layers[as] == nil {
		w.layers[as] = new([hiddenSize]float32)
		r.layers++
		if w.input == nil {
			w.input, r.rows = new([inputSize]float32), r.model.Network.featureRows(r.rows[:0], w.features)
			r.model.encode(w.input[:], w.vector, r.rows)
		}
		r.model.Network.project(w.layers[as][:], as, w.input[:])
	}
	return w.layers[as][:]
}

// Listed reports whether the name is on one of the lists.
func (m *Model) Listed(words []string, lists List) bool {
	return List(listsField.of(m.Lexicon.Names.get(NameKey(words))))&lists != 0
}
