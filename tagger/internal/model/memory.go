package model

import (
	"strings"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/puzpuzpuz/xsync/v4"
)

// maxRemembered counts words and projections, which take about 600 bytes each.
const maxRemembered = 300_000

// memory is what the readers of a model have computed for each word. It never changes a result.
type memory struct {
	words *xsync.Map[string, *cachedWord]
	size  atomic.Int64
}

type cachedWord struct {
	speech speechScores
	Word
	input  atomic.Pointer[[inputSize]float32]
	layers [topic]atomic.Pointer[[hiddenSize]float32]
}

// sharedMemory finds the memory for as long as a reader uses it.
type sharedMemory struct {
	mu      sync.Mutex
	current weak.Pointer[memory]
}

func (m *memory) isFull() bool { return m.size.Load() > maxRemembered }

// get returns a memory that has room.
func (s *sharedMemory) get() *memory {
	s.mu.Lock()
	defer s.mu.Unlock()
	m := s.current.Value()
	if m == nil || m.isFull() {
		m = &memory{words: xsync.NewMap[string, *cachedWord]()}
		s.current = weak.Make(m)
	}
	return m
}

func (r *Reader) lookUp(token string) *cachedWord {
	w, ok := r.memory.words.Load(token)
	if !ok {
		w = &cachedWord{Word: r.model.Lexicon.describe(token)}
		r.model.Speech.score(&w.speech, &w.Word)
		r.memory.words.Store(strings.Clone(token), w)
		r.added++
	}
	return w
}

func (r *Reader) projection(position int, as role) []float32 {
	w := r.at(position)
	layer := w.layers[as].Load()
	if layer == nil {
		input := w.input.Load()
		if input == nil {
			input, r.rows = new([inputSize]float32), r.model.Network.featureRows(r.rows[:0], w.features)
			r.model.encode(input[:], w.vector, r.rows)
			w.input.Store(input)
		}
		layer = new([hiddenSize]float32)
		r.model.Network.project(layer[:], as, input[:])
		w.layers[as].Store(layer)
		r.added++
	}
	return layer[:]
}
