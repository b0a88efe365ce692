// Package pairs is the mention-pair scorer: a log-linear model that says how likely a pronoun or
// a description is to mean the same entity as an earlier reference.
package pairs

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// Class is the kind of word that refers back. Each has its own weights, which training pulls toward shared ones.
type Class uint8

// The classes.
const (
	He Class = iota // also "she"
	His
	Him
	It
	Its
	TheCompany
	classes
)

// Feature is one thing known about a pair. Its value is a number below values.
type Feature int

// The features. The last few are about the earlier reference's whole entity.
const (
	Sentences   Feature = iota // how far back it is
	Between                    // how many references of the right type lie between
	Role                       // its form and grammatical role
	RoleBack                   // its role, by distance
	Parallel                   // its role, by whether the referring word is a subject
	Position                   // whether it is first in its sentence, or in brackets, or the latest subject
	Clause                     // whether the referring word is in its clause, or after its verb
	Neighbours                 // the parts of speech on both sides of it
	TypeChance                 // how sure the tagger is of its type
	Subjecthood                // how often the entity has been a subject, and how long ago
	Gender                     // whether genders agree
	Noun                       // whether the description's noun has been used of the entity
	Prominence                 // how often the entity has been mentioned, and whether it is the page's topic

	// FeatureCount is the number of features.
	FeatureCount
)

const values = 64

var (
	classNames   = strings.Fields("he his him it its the-company")
	featureNames = strings.Fields("sentences between role role-back parallel position clause neighbours type-chance subjecthood gender noun prominence")
)

// Pair describes a referring word and one earlier reference.
type Pair struct {
	Class  Class
	Values [FeatureCount]uint8
}

// Weights are a trained scorer. The zero value scores all pairs alike.
type Weights struct {
	table [classes][FeatureCount][values]float32
	// Genders tells a given name's usual gender: 1 for "he", 2 for "she".
	Genders map[string]uint8
}

// Score is the log odds that the pair corefers, up to a term that all pairs of one referring word share.
func (w *Weights) Score(p Pair) (score float32) {
	for feature, value := range p.Values {
		score += w.table[p.Class][feature][value]
	}
	return score
}

// Example is the pairs of one referring word: first its nearest true antecedent, then references to other entities.
type Example []Pair

// Fit trains the weights by stochastic gradient descent, to put each example's first pair above its others.
// A class's weight is the sum of a part of its own, a part for its group (people or things) and a part for all,
// so that rare classes learn from common ones.
func (w *Weights) Fit(examples []Example) {
	const (
		epochs, rate        = 20, 0.02
		people, things, all = classes, classes + 1, classes + 2
	)
	var parts [all + 1][FeatureCount][values]float64
	owners := func(c Class) [3]Class {
		if c < It {
			return [3]Class{c, people, all}
		}
		return [3]Class{c, things, all}
	}
	// The share of its size that a part loses in an epoch.
	decays := [all + 1]float64{0.3, 0.3, 0.3, 0.3, 0.3, 0.3, people: 0.2, things: 0.2, all: 0.05}
	random := rand.New(rand.NewPCG(1, 1))
	for epoch := range epochs {
		left := float64(epochs-epoch) / epochs
		for _, pick := range random.Perm(len(examples)) {
			example := examples[pick]
			odds, sum := make([]float64, len(example)), 0.0
			for i, pair := range example {
				for _, owner := range owners(pair.Class) {
					for feature, value := range pair.Values {
						odds[i] += parts[owner][feature][value]
					}
				}
				odds[i] = math.Exp(odds[i])
				sum += odds[i]
			}
			odds[0] -= sum
			for i, pair := range example {
				for _, owner := range owners(pair.Class) {
					for feature, value := range pair.Values {
						parts[owner][feature][value] -= rate * left * odds[i] / sum
					}
				}
			}
		}
		for owner := range parts {
			kept := 1 - left*decays[owner]
			for feature := range FeatureCount {
				for value := range values {
					parts[owner][feature][value] *= kept
				}
			}
		}
	}
	for c := range classes {
		for feature := range FeatureCount {
			for value := range values {
				sum := 0.0
				for _, owner := range owners(c) {
					sum += parts[owner][feature][value]
				}
				w.table[c][feature][value] = float32(math.Round(sum*100) / 100)
			}
		}
	}
}

// Write saves the weights as lines of "class feature weight...", then "male name..." and "female name...".
func (w *Weights) Write(out io.Writer) error {
	buffered := bufio.NewWriter(out)
	for c := range classes {
		for feature := range FeatureCount {
			row := w.table[c][feature][:]
			for len(row) > 0 && row[len(row)-1] == 0 {
				row = row[:len(row)-1]
			}
			fmt.Fprintln(buffered, classNames[c], featureNames[feature], strings.Trim(fmt.Sprint(row), "[]"))
		}
	}
	for i, label := range genderLabels {
		var names []string
		for name, gender := range w.Genders {
			if int(gender) == i+1 {
				names = append(names, name)
			}
		}
		slices.Sort(names)
		fmt.Fprintln(buffered, label, strings.Join(names, " "))
	}
	return buffered.Flush()
}

var genderLabels = []string{"male", "female"}

// Read loads what Write saved.
func Read(saved string) (*Weights, error) {
	w := &Weights{Genders: map[string]uint8{}}
	for line := range strings.Lines(saved) {
		fields := append(strings.Fields(line), "", "")
		if gender := slices.Index(genderLabels, fields[0]); gender >= 0 {
			for _, name := range fields[1 : len(fields)-2] {
				w.Genders[name] = uint8(gender + 1)
			}
			continue
		}
		c, feature := slices.Index(classNames, fields[0]), slices.Index(featureNames, fields[1])
		if c < 0 || feature < 0 || len(fields)-4 > values {
			return nil, fmt.Errorf("not a line of weights: %.40q", line)
		}
		for value, text := range fields[2 : len(fields)-2] {
			if _, err := fmt.Sscan(text, &w.table[c][feature][value]); err != nil {
				return nil, err
			}
		}
	}
	return w, nil
}
