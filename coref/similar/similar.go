// Package similar measures how alike two strings are. A similarity runs from 0, for nothing in common, to 1.
//
// The measures compare characters exactly, so fold case and accents first. Those that align characters take time
// in proportion to the product of the lengths.
package similar

import (
	"unicode/utf8"

	"github.com/hbollon/go-edlib"
)

// Levenshtein is one minus the edit distance as a share of the longer string.
func Levenshtein(a, b string) float64 {
	longest := max(utf8.RuneCountInString(a), utf8.RuneCountInString(b), 1)
	return 1 - float64(edlib.LevenshteinDistance(a, b))/float64(longest)
}

// JaroWinkler counts the characters that the strings have in about the same place, and favours a common start.
func JaroWinkler(a, b string) float64 { return float64(edlib.JaroWinklerSimilarity(a, b)) }

// Soundex is the American Soundex code of a word in lower case: "r163" for "robert" and "rupert".
// A word that does not start with a letter from a to z is its own code.
func Soundex(word string) string {
	const classes = "0123012-02245501262301-202" // of a to z; 0 separates equal sounds, and - does not
	if word == "" || word[0] < 'a' || word[0] > 'z' {
		return word
	}
	code, last := []byte{word[0]}, classes[word[0]-'a']
	for _, r := range word[1:] {
		if r < 'a' || r > 'z' || classes[r-'a'] == '-' {
			continue
		}
		if class := classes[r-'a']; class != last {
			if last = class; class != '0' {
				code = append(code, class)
			}
		}
	}
	return string(append(code, "000"...)[:4])
}

// SmithWaterman is the score of the best local alignment, as a share of what the shorter string could reach.
func SmithWaterman(a, b string) float64 {
	const match, mismatch, gap = 2, -2, -1
	if a == "" || b == "" {
		return 0
	}
	across := []rune(b)
	row, best := make([]int, 0, 32), 0 // most words fit, and then the row stays on the stack
	row = append(row, make([]int, len(across)+1)...)
	for _, r := range a {
		diagonal := 0
		for j, other := range across {
			step := mismatch
			if r == other {
				step = match
			}
			diagonal, row[j+1] = row[j+1], max(0, diagonal+step, row[j]+gap, row[j+1]+gap)
			best = max(best, row[j+1])
		}
	}
	return float64(best) / float64(match*min(utf8.RuneCountInString(a), len(across)))
}

// MongeElkan is the mean, over the words of a, of the best [SmithWaterman] score with a word of b. It is not symmetric.
func MongeElkan(a, b []string) float64 {
	sum := 0.0
	for _, word := range a {
		best := 0.0
		for _, other := range b {
			if best = max(best, SmithWaterman(word, other)); best == 1 {
				break
			}
		}
		sum += best
	}
	return sum / float64(max(len(a), 1))
}
