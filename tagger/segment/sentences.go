package segment

import (
	"strings"
	"unicode"

	"example.com/harvest/tagger/english"
)

// MaxSentence is the most tokens in a sentence. Longer runs are not prose, and are cut there.
const MaxSentence = 250

var (
	// openers are capitalized only at the start of a sentence.
	openers = english.Words(`The A An This That These Those It Its He She His Her They Their We Our I You Your There
		In On At As For From By With After Before During Since Until While When Where Although Though Because If Under
		But And Or So Yet However Meanwhile Also Both Some Many Most Other Each All Today Now Then What Who Why How
		Founded Established Formerly Originally According Despite Following Through`)
	// roles follow a company's name inside a sentence: "Acme Inc. Chief Executive Ann Lee".
	roles = english.Words(`CEO CFO COO CTO Chief Chairman Chairwoman Chair President Vice Executive Senior Director Managing
		Founder Co-founder Co-Founder General Class Series Board Monday Tuesday Wednesday Thursday Friday Saturday Sunday`)
	closers = english.Words(`" ” ’ ' '' ) ] » . ! ?`)
)

// Sentences appends the sentences that tokens form to dst. A line break always ends one.
func Sentences(dst []Span, text string, tokens []Span) []Span {
	start := 0
	stop := -1     // the token that may end the sentence once closing quotes and brackets have passed
	prose := false // whether the sentence has a lower-case word yet
	for i, token := range tokens {
		word := token.In(text)
		switch last := word[len(word)-1]; {
		case stop >= 0 && token.Start == tokens[i-1].End && closers[word]:
		case last == '.' || last == '!' || last == '?' || word == "…":
			stop = i
		default:
			stop = -1
			prose = prose || len(word) > 1 && 'a' <= word[0] && word[0] <= 'z' && word != "of" && word != "and" && word != "de"
		}
		ends := i+1 == len(tokens) || i+1-start == MaxSentence ||
			strings.IndexByte(text[token.End:tokens[i+1].Start], '\n') >= 0
		if !ends && stop >= 0 {
			ends = stopsAt(text, tokens, stop, i+1, prose)
		}
		if ends {
			dst = append(dst, Span{int32(start), int32(i + 1)})
			start, stop, prose = i+1, -1, false
		}
	}
	return dst
}

// stopsAt decides whether tokens[next] starts a new sentence after the punctuation in tokens[stop].
func stopsAt(text string, tokens []Span, stop, next int, prose bool) bool {
	mark, word := tokens[stop].In(text), tokens[next].In(text)
	if tokens[next].Start == tokens[next-1].End && !english.Capitalized(word) {
		return false
	}
	bare := strings.TrimSuffix(mark, ".")
	switch {
	case mark == "!" && stop > 0 && english.Capitalized(tokens[stop-1].In(text)): // "Yahoo! Finance"
		return openers[word]
	case !strings.ContainsFunc(mark, unicode.IsLetter):
		return english.HasCapital(word) || !unicode.IsLower([]rune(word)[0]) && word != "," && word != ";"
	case english.IsLegalForm(mark) || states[bare]:
		return openers[word] || prose && english.HasCapital(word) && !roles[word] && !english.IsLegalForm(word)
	}
	return openers[word] && word != "A" && word != "I"
}
