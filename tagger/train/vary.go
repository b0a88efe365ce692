package train

import (
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/harvest/tagger/english"
	"example.com/harvest/tagger/internal/model"
)

// How often a sentence is rewritten, each time that it is drawn.
const (
	swapChance      = 0.12
	titleCaseChance = 0.02
	allCapsChance   = 0.015
	lowerCaseChance = 0.015
)

// legalEndings are put after swapped-in names, since English text seldom shows the forms of other countries.
var legalEndings = strings.Split("Inc.|, Inc.|Corp.|Corporation|Limited|Ltd.|Ltd|Co., Ltd.|Co.,Ltd.|Company Limited|Company|& Co.|plc|PLC|Plc|"+
	"LLC|, L.P.|AG|SE|GmbH|GmbH & Co. KG|S.A.|SA|N.V.|NV|S.p.A.|AB|AB (publ)|ASA|A/S|Oyj|Berhad|Tbk|Pty Ltd|Public Company Limited|"+
	"Holdings Limited|Group Limited|, S.A.B. de C.V.|A.S.|PJSC", "|")

// vary returns the example, or now and then a copy with other names or in the case of a headline.
func vary(example model.Example, names *nameLists, random *rand.Rand) model.Example {
	if random.Float64() < swapChance {
		example = swapNames(example, names, random)
	}
	var recase func(string) string
	switch draw := random.Float64(); {
	case draw < titleCaseChance:
		recase = titleCase
	case draw < titleCaseChance+allCapsChance:
		recase = strings.ToUpper
	case draw < titleCaseChance+allCapsChance+lowerCaseChance:
		recase = strings.ToLower
	}
	// Unknown tokens in a headline would teach nothing about its plain words.
	if recase != nil && len(example.Tokens) <= 25 && !slices.ContainsFunc(example.Labels, isUnknown) {
		example.Tokens = slices.Clone(example.Tokens)
		for i, token := range example.Tokens {
			example.Tokens[i] = recase(token)
		}
	}
	return example
}

func isUnknown(label model.Label) bool { return label.Kind == model.Unknown }

var minorWords = english.Words("a an the of in on at to for and or by as 's n't")

func titleCase(word string) string {
	if minorWords[word] || english.HasCapital(word) {
		return word
	}
	return english.Capitalize(word)
}

// gather adds the full names of companies and people that the pools label.
func (names *nameLists) gather(pools []pool) {
	for _, p := range pools {
		for _, example := range p.examples {
			for _, label := range example.Labels {
				name := slices.Clip(example.Tokens[label.Start:label.End])
				if label.Kind == model.Organization && len(withoutLegalForm(name)) < len(name) ||
					label.Kind == model.Person && len(name) > 1 && len(name) <= 4 && english.Capitalized(name[len(name)-1]) {
					names[label.Kind] = append(names[label.Kind], name)
				}
			}
		}
	}
}

// swapNames replaces names with others of their kind, so that the model learns from the context as well.
func swapNames(example model.Example, names *nameLists, random *rand.Rand) model.Example {
	old, labels, copied := example.Tokens, example.Labels, 0
	example.Tokens, example.Labels = nil, nil
	for _, label := range labels {
		name := old[label.Start:label.End]
		afterArticle := label.Start > 0 && strings.EqualFold(old[label.Start-1], "the")
		if !isUnknown(label) && len(names[label.Kind]) > 0 && !afterArticle && random.IntN(2) == 0 {
			name = names[label.Kind][random.IntN(len(names[label.Kind]))]
			if label.Kind == model.Organization {
				name = varyCompany(name, names[model.Location], random)
			} else if label.Kind == model.Person && label.End-label.Start == 1 {
				name = name[len(name)-1:]
			}
		}
		example.Tokens = append(example.Tokens, old[copied:label.Start]...)
		example.Labels = append(example.Labels, model.Label{Start: len(example.Tokens), End: len(example.Tokens) + len(name), Kind: label.Kind})
		example.Tokens, copied = append(example.Tokens, name...), label.End
	}
	example.Tokens = append(example.Tokens, old[copied:]...)
	return trimLabels(example)
}

// varyCompany leaves a name as it is, drops its legal form, or gives it another, perhaps with a town in front.
func varyCompany(name []string, towns [][]string, random *rand.Rand) []string {
	draw := random.IntN(10)
	if draw < 3 {
		return name
	}
	if name = withoutLegalForm(name); draw < 6 {
		return name
	}
	if draw == 6 && len(towns) > 0 {
		name = slices.Concat(towns[random.IntN(len(towns))], name)
	}
	return slices.Concat(name, words(legalEndings[random.IntN(len(legalEndings))]))
}
