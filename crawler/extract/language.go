package extract

import (
	"strings"
	"unicode"

	"github.com/abadojack/whatlanggo"

	"example.com/harvest/crawler/internal/visible"
)

// englishWords are frequent in English and in no other language.
var englishWords = visible.Set("the and of that with from this which are have has its it you your our we they by be or at")

// isForeign reports whether text is clearly in another language. Only prose is asked, since a list of names,
// which may well hold facts, looks like any language. So is a page with a fair part in English kept.
func isForeign(blocks []string) bool {
	const (
		leastProse, sampleSize = 100, 1000 // bytes
		proseBlock             = 50
		englishShare           = 0.04
	)
	var sample strings.Builder
	words, english := 0, 0
	for _, block := range blocks {
		if len(block) < proseBlock {
			continue
		}
		ordinary := 0
		for word := range strings.FieldsSeq(block) {
			if words++; englishWords[word] {
				english++
			}
			if !strings.ContainsFunc(word, unicode.IsUpper) && strings.ContainsFunc(word, unicode.IsLetter) {
				ordinary += len(word)
			}
		}
		if ordinary*3 >= len(block) && sample.Len() < sampleSize {
			sample.WriteString(block[:min(len(block), sampleSize)] + " ")
		}
	}
	if sample.Len() < leastProse || float64(english) >= englishShare*float64(words) {
		return false
	}
	return whatlanggo.DetectLang(sample.String()) != whatlanggo.Eng
}
