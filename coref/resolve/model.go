package resolve

import (
	_ "embed"
	"encoding/json"
	"slices"
	"sync"

	"example.com/harvest/coref/similar"
)

// Model scores pairs of records. It can be saved as JSON, and is safe for concurrent use.
type Model struct {
	// Threshold is the score that makes a match, unless the options give another.
	Threshold float64
	// Adapted says that the model has learned from a user's labels, which overrule the rules for organizations.
	Adapted bool `json:",omitempty"`
	// Fields is the number of fields that are also compared one by one.
	Fields int `json:",omitempty"`
	// Without names the measures that the model does not use.
	Without []string `json:",omitempty"`
	Gap     similar.AffineGap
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

// scorer scores pairs, on one core.
type scorer struct {
	*collection
	inputs []float64
}

// score is the chance that two items are one entity.
func (s *scorer) score(p pair) float64 {
	const sharedPlace = 1.5 // log odds
	a, b := &s.items[p.a], &s.items[p.b]
	if a.Core == "" || b.Core == "" || placesDiffer(a.place, b.place) {
		return 0
	}
	if a.Core == b.Core && a.Family == b.Family {
		return 1
	}
	c := s.compare(p)
	if !s.model.Adapted && c.siblings() {
		return 0
	}
	s.inputs = c.features(s.inputs[:0])
	return logistic(s.model.Network.logOdds(s.inputs) + sharedPlace*flag(a.place != "" && a.place == b.place))
}

// siblings reports whether an area or a number sets the names apart: "Boeing" and "Boeing Australia", "Fund II" and
// "Fund III". Lists of aliases often count a branch as its parent, so a model cannot learn this from them.
func (c *comparison) siblings() bool {
	if len(c.records[c.long.spokesman].Fields) > 1 {
		return false // an address is full of areas and numbers
	}
	if slices.ContainsFunc(c.shortSurplus, isNumber) && slices.ContainsFunc(c.longSurplus, isNumber) {
		return true
	}
	return namesArea(c.longSurplus) && (len(c.shortSurplus) == 0 || namesArea(c.shortSurplus))
}
