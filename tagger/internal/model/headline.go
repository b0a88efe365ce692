package model

import (
	"slices"
	"strings"

	"example.com/harvest/tagger/english"
)

// Recase rewrites a headline in Title Case or ALL CAPS as prose would have it, since its capitals say nothing.
// Any other sentence stays as it is, and so does a line that may be just one long name.
func (m *Model) Recase(tokens []string) {
	const (
		minWords = 5
		// mostlyLowerCase is the highest capitals code of a word that edited text mostly writes in lower case.
		mostlyLowerCase = 3
	)
	words, shouts := 0, 0
	for _, token := range tokens {
		switch {
		case english.HasCapital(token):
			words, shouts = words+1, shouts+flags(token == strings.ToUpper(token))
		case token[0] >= 'a' && token[0] <= 'z' && !functionWords[token] && !connectors[token]:
			return
		}
	}
	capitals := func(token string) int { return capitalsField.of(m.Lexicon.Names.get(NameKey([]string{token}))) }
	isOrdinary := func(token string) bool {
		usual, lower := capitals(token), strings.ToLower(token)
		return usual != 0 && usual < mostlyLowerCase && !functionWords[lower] && !connectors[lower]
	}
	if words < minWords || english.IsLegalForm(tokens[len(tokens)-1]) || !slices.ContainsFunc(tokens, isOrdinary) {
		return
	}
	for i, token := range tokens {
		lower := strings.ToLower(token)
		switch usual := capitals(token); {
		case i > 0 && usual != 0 && usual <= mostlyLowerCase && !english.IsLegalForm(token):
			tokens[i] = lower
		case shouts == words && (len(lower) > len("NASA") || usual != 0 && usual < alwaysCapitalized): // a short word may be an acronym
			tokens[i] = english.Capitalize(lower)
		}
	}
}
