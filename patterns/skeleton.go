package patterns

import (
	"slices"
	"strings"

	"example.com/harvest/coref"
	"example.com/harvest/tagger"
	"example.com/harvest/tagger/english"
)

// word is one item of a skeleton: the text between names, less what does not bear on how they are related.
type word struct {
	text  string
	token int32
	// content is true for a noun, a verb or a name, and false for a preposition or punctuation.
	content bool
	// name is the reference that the word stands in for, if any.
	name *coref.Reference
}

var (
	dateWords = english.Words(`January February March April May June July August September October November December
		Jan. Feb. Aug. Sept. Oct. Nov. Dec. Monday Tuesday Wednesday Thursday Friday Saturday Sunday`)
	having    = english.Words("has have had having")
	quotes    = english.Words("\" “ ” ‘ `` ''")
	spellings = map[string]string{"’s": "'s", "'": "'s", "’": "'s", "–": "-", "—": "-", "--": "-", "[": "(", "]": ")", "&": "and"}
)

// skeleton reduces the tokens from start to end. It drops asides in brackets, articles, auxiliaries and modifiers,
// and phrases that only give a time or a third name: "was first opened in May 1990 in Leeds by" leaves "opened by".
// A name of the type kept stays, since the words around it may be about that name.
func (s *sentence) skeleton(start, end int32, kept tagger.Type) []word {
	var words []word
	references := s.references
	for token := start; token < end; token++ {
		for len(references) > 0 && (references[0].Start < token || references[0].Form != coref.Named) {
			references = references[1:]
		}
		text, pos := s.doc.Word(token), s.doc.POS[token]
		var name *coref.Reference
		if len(references) > 0 && references[0].Start == token {
			name, token = &references[0], references[0].End-1
		}
		modifies := token+1 < s.End && (s.doc.POS[token+1] == tagger.Noun || s.doc.POS[token+1] == tagger.Adjective || s.doc.POS[token+1] == tagger.ProperNoun)
		switch {
		case name != nil && name.Type == kept:
			words = append(words, word{string(name.Type), token, true, name})
		case name != nil && name.Type == tagger.Other && modifies:
		case name != nil || pos == tagger.Number || dateWords[text]:
			words = s.dropLeadIn(words, token, end, modifies)
		case text == ")" || text == "]":
			if open := lastIndex(words, "("); open >= 0 {
				words = words[:open]
			} else {
				words = append(words, word{text: ")", token: token})
			}
		case pos == tagger.Determiner || pos == tagger.Auxiliary || pos == tagger.Adverb || pos == tagger.Adjective && modifies:
		case token > start+1 && s.isAttributive(token):
			if n := len(words); n > 0 && words[n-1].text == "-" {
				words = words[:n-1]
			}
		case pos == tagger.Pronoun || quotes[text] || having[text]:
		case text == "," && token+1 < end && s.doc.POS[token+1] == tagger.Preposition && len(words) > 0 && words[len(words)-1].token < token-1:
		default:
			if spelled, ok := spellings[text]; ok {
				text = spelled
			}
			if text != "," || len(words) == 0 || words[len(words)-1].text != "," {
				content := pos == tagger.Noun || pos == tagger.Verb || pos == tagger.Adjective || pos == tagger.ProperNoun
				words = append(words, word{text: strings.TrimPrefix(strings.ToLower(text), "co-"), token: token, content: content})
			}
		}
	}
	return words
}

// isAttributive reports whether a token is a participle that only describes a noun: "a [wholly] owned unit".
func (s *sentence) isAttributive(token int32) bool {
	if token <= s.Start || token+1 >= s.End || s.doc.POS[token] != tagger.Verb || s.doc.POS[token+1] != tagger.Noun && s.doc.POS[token+1] != tagger.Adjective {
		return false
	}
	before := token - 1
	for before > s.Start && (s.doc.POS[before] == tagger.Adverb || s.doc.Word(before) == "-") {
		before--
	}
	return s.doc.POS[before] == tagger.Determiner || s.doc.POS[before] == tagger.Adjective
}

// dropLeadIn removes the preposition or comma that brought in a dropped date or name.
func (s *sentence) dropLeadIn(words []word, token, end int32, modifies bool) []word {
	n := len(words)
	continues := token+1 < end && (s.doc.POS[token+1] == tagger.Number || dateWords[s.doc.Word(token+1)])
	if n == 0 || continues || modifies || token+1 == end {
		return words
	}
	if words[n-1].text == "," && n > 1 && s.doc.POS[words[n-1].token-1] == tagger.Number { // "May 1, 1990"
		return words[:n-1]
	}
	if s.doc.POS[words[n-1].token] == tagger.Preposition {
		return words[:n-1]
	}
	return words
}

func lastIndex(words []word, text string) int {
	for i, w := range slices.Backward(words) {
		if w.text == text {
			return i
		}
	}
	return -1
}

// lastContent is the position of the last content word, or -1.
func lastContent(words []word) int {
	for i, w := range slices.Backward(words) {
		if w.content {
			return i
		}
	}
	return -1
}

func join(words []word) string {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.text
	}
	return strings.Clone(strings.Join(texts, " "))
}
