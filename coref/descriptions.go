package coref

import (
	"strings"

	"example.com/harvest/tagger"
	"example.com/harvest/tagger/english"
)

var (
	// divisible nouns name a part of a company as readily as a whole one.
	divisible = english.Words("business organization organisation subsidiary unit division team network fund venture")
	// otherness marks a description of some other organization than the one being spoken of.
	otherness = english.Words("parent holding other first second largest only same former latter")
)

var definedTerms = english.Words(`Company Corporation Group Bank Firm Society Institute Association Foundation Club University College School
	Council Union Agency Trust Fund Party Federation Organization Organisation Church Museum`)

// isDefinedTerm reports whether a token, which is not the first, is the noun of "the Company".
func isDefinedTerm(doc *tagger.Document, token int32) bool {
	before := doc.Word(token - 1)
	return len(before) == len("the") && strings.EqualFold(before, "the") && definedTerms[doc.Word(token)]
}

// endsDescription reports whether a noun ends a phrase such as "the Prague-based insurer" that points back to a name.
func endsDescription(doc *tagger.Document, noun int32, sentence tagger.Span, earlier, following []Reference) bool {
	if next := noun + 1; next < sentence.End {
		word := doc.Word(next)
		introduces := len(following) > 0 && (following[0].Start == next || word == "," && following[0].Start == next+1 && following[0].Type != tagger.Location)
		if introduces || word == "of" || word == "that" || doc.POS[next] == tagger.Noun && word[len(word)-1] != 's' {
			return false
		}
	}
	if noun > sentence.Start && doc.POS[noun-1] == tagger.Noun && divisible[doc.Word(noun)] { // "the sales organization"
		return false
	}
	// "The Bolt subsidiary" has a name of its own, but "the Chicago firm" has not.
	if n := len(earlier); n > 0 && earlier[n-1].End == noun && earlier[n-1].Type == tagger.Organization {
		return false
	}
	for token := noun - 1; token >= max(sentence.Start, noun-maxModifiers); token-- {
		switch word := doc.Word(token); {
		case word == "the" || word == "The" || word == "This" || word == "this":
			return true
		case otherness[word] || !isModifier(doc, token, sentence.End) && (word != "," || doc.POS[token+1] != tagger.ProperNoun):
			return false
		}
	}
	return false
}
