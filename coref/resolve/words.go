package resolve

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hbollon/go-edlib"

	"example.com/harvest/coref/names"
	"example.com/harvest/tagger/places"
)

// surplus lists the words of a that b has in no form: whole, shortened, mistyped, run together, or as an acronym.
func surplus(a, b *item) []string {
	var words []string
	for i := 0; i < len(a.Words); i++ {
		word := a.Words[i]
		if names.IsMinor(word) || len(word) > 3 && strings.Contains(b.Core, word) ||
			slices.ContainsFunc(b.Words, func(other string) bool { return sameStem(word, other) }) || spelledOut(word, b.Words) {
			continue
		}
		covered := 0
		for _, other := range b.Words {
			covered = max(covered, expansion(other, a.Words[i:]))
		}
		if covered == 0 {
			words = append(words, word)
		}
		i += max(covered-1, 0)
	}
	return words
}

func sameStem(a, b string) bool {
	shared, shorter := commonPrefix(a, b), min(len(a), len(b))
	if a == b || isNumber(a) {
		return a == b
	}
	mistyped := shared > 0 && shorter >= 6 && max(len(a), len(b)) <= shorter+1 && edlib.OSADamerauLevenshteinDistance(a, b) == 1
	return mistyped || shared >= 3 && shared == shorter || shared >= 5 && shared >= shorter-2
}

func commonPrefix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// expansion counts the words at the start of words whose initials spell acronym, or is 0.
func expansion(acronym string, words []string) int {
	if len(acronym) < 2 {
		return 0
	}
	for i, word := range words {
		if strings.HasPrefix(word, acronym[:1]) {
			if acronym = acronym[1:]; acronym == "" {
				return i + 1
			}
		} else if i == 0 || !names.IsMinor(word) {
			break
		}
	}
	return 0
}

func spelledOut(acronym string, words []string) bool {
	for i := range words {
		if expansion(acronym, words[i:]) > 0 {
			return true
		}
	}
	return false
}

// isNumber reports whether a word counts something, as in "Fund II" and "Local 47".
func isNumber(word string) bool {
	return word != "" && (unicode.IsDigit(rune(word[0])) || len(word) <= 4 && strings.Trim(word, "ivx") == "")
}

func isYear(word string) bool { return len(word) == 4 && word >= "1800" && word <= "2099" }

// namesArea reports whether one of the words, or two in a row, are a continent, a country or a region.
func namesArea(words []string) bool {
	for i, word := range words {
		if places.IsArea(word) || i > 0 && places.IsArea(words[i-1]+" "+word) {
			return true
		}
	}
	return false
}
