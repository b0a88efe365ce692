package tagger

import (
	_ "embed" // for the built-in model
	"fmt"
	"hash/crc32"
	"sync"

	"example.com/harvest/tagger/internal/model"
)

// rulesVersion changes with any code that changes the tags of the same text under the same weights,
// so that stored pages are tagged again.
const rulesVersion = 1

//go:embed model.bin
var builtIn []byte

// Model is a trained tagger. It is safe for concurrent use.
type Model struct {
	weights *model.Model
	id      string
}

// BuiltIn returns the model that the binary embeds.
var BuiltIn = sync.OnceValues(func() (*Model, error) { return Load(builtIn) })

// Load reads a model from the contents of a file that the train package wrote.
func Load(saved []byte) (*Model, error) {
	weights, err := model.Read(saved)
	if err != nil {
		return nil, err
	}
	return &Model{weights: weights, id: fmt.Sprintf("%d-%08x", rulesVersion, crc32.ChecksumIEEE(saved))}, nil
}

// ID differs between models that may tag the same text differently.
func (m *Model) ID() string { return m.id }

// Similarity is the cosine of two words' vectors, or 0 if either has none.
func (m *Model) Similarity(a, b string) float64 { return m.weights.Lexicon.Similarity(a, b) }
