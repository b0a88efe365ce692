package resolve

import (
	_ "embed"
	"encoding/json"
	"math"
	"sync"

	"example.com/harvest/coref/similar"
)

// Model scores pairs of records. It can be saved as JSON, and is safe for concurrent use.
type Model struct {
	// Adapted says that the model has learned from a user's labels, which overrule the rules for organizations.
	Adapted bool `json:",omitempty"`
	// Fields is the number of fields that are also compared one by one.
	Fields int `json:",omitempty"`
	Gap    similar.AffineGap
	// Frequency is the share of names that have each common word. Omissible is how much a common word, when only
	// one of two names has it, adds to the log odds that they match.
	Frequency, Omissible map[string]float64
	Network              Network
}

//go:embed model.json
var defaultModel []byte

// Default returns the built-in model, for names of organizations. It must not be changed.
func Default() *Model { return loadDefault() }

var loadDefault = sync.OnceValue(func() *Model {
	var m Model
	if err := json.Unmarshal(defaultModel, &m); err != nil {
		panic("resolve: the built-in model is damaged: " + err.Error())
	}
	return &m
})

// rarity runs from 0, for the commonest words in names at large, to 1 for a word that is not common at all.
func (m *Model) rarity(word string) float64 {
	if share := m.Frequency[word]; share > 0 {
		return max(-math.Log(share)-3, 0) / 8
	}
	return 1
}

// scorer scores pairs, on one core.
type scorer struct {
	*collection
	inputs []float64
}

// score is the chance that two items are one entity. It is 0 only where a rule forbids the match.
func (s *scorer) score(p pair) float64 {
	const sharedPlace = 1.5 // log odds
	a, b := &s.items[p.a], &s.items[p.b]
	if a.Core == "" || b.Core == "" || conflict(a.place, b.place) {
		return 0
	}
	if a.Core == b.Core && a.Family == b.Family {
		return 1
	}
	c := s.compare(p)
	if !s.model.Adapted && c.siblings() || s.strict && c.doubtful() {
		return 0
	}
	s.inputs = c.features(s.inputs[:0])
	return logistic(s.model.Network.logOdds(s.inputs) + sharedPlace*flag(a.place != "" && a.place == b.place))
}
