package grammar

import (
	"slices"

	"example.com/harvest/tagger"
)

type kind uint8

const (
	boundary kind = iota // either end of the sentence, or a semicolon
	noun
	verb
	preposition
	comma
	conjunction
	relative     // "which"
	subordinator // "because"
	inclusion    // "such as"
)

// chunk is a noun phrase, a verb with its auxiliaries, or a small word. Dates and stray adverbs make none.
type chunk struct {
	kind   kind
	word   string
	phrase *phrase
	verb   *frame
	form   verbForm
	// both says that a verb is said of a whole list: "both made in".
	both bool
	// bare says that a verb has no auxiliary, and dated that a date follows it.
	bare, dated bool
	// now says that "now" comes before a preposition.
	now bool
}

type chunker struct {
	*Sentence
	items []item
	out   []chunk
}

func (c *chunker) at(i int) *item { return at(c.items, i) }

// last is the kind of the chunk before.
func (c *chunker) last() chunk {
	if len(c.out) == 0 {
		return chunk{}
	}
	return c.out[len(c.out)-1]
}

func (c *chunker) chunks() []chunk {
	c.chunked = slices.Grow(c.chunked[:0], len(c.items))
	c.out = c.chunked
	for i := 0; i < len(c.items); {
		if quantifiers[c.at(i).word] && c.at(i+1).word == "of" { // "one of the owners" is an owner
			i += 2
		} else if end := c.timeEnd(i); end > i {
			c.dropTime()
			i = end
		} else if end := c.smallWords(i); end > i {
			i = end
		} else if end := c.nounPhrase(i); end > i {
			i = end
		} else {
			i = max(c.verbGroup(i), i+1)
		}
	}
	return c.out
}

// timeEnd finds the end of a date that starts at i: "May 1, 1990", "the following year".
func (c *chunker) timeEnd(i int) int {
	end := i
	for j := i; ; j++ {
		if it := c.at(j); it.isTime() {
			end = j + 1
		} else if !timeModifiers[it.word] && (it.word != "," || j == i || !timeWords[c.at(j-2).word] || c.at(j+1).pos != tagger.Number) || it.isName() {
			break
		}
	}
	// A number may count what follows: "100% unit".
	if next := c.at(end); next.isNoun() || next.pos == tagger.Adjective || next.hyphenated || next.word == "'s" || next.isParticiple() && c.at(end-1).word == "%" {
		if len(c.at(end-1).word) != len("1990") || c.at(i).word == "the" {
			return i
		}
	}
	return end
}

// dropTime removes the preposition of a date, unless it says that something ended.
func (c *chunker) dropTime() {
	if last := c.last(); last.kind == preposition && !endings[last.word] {
		c.out = c.out[:len(c.out)-1]
	} else if last.kind == preposition {
		c.out = append(c.out, chunk{kind: noun, phrase: newPhrase(nil)})
	}
	if c.last().kind == verb {
		c.out[len(c.out)-1].dated = true
	}
}

// compounds are the small words that come in pairs, with what they amount to.
var compounds = []struct {
	first, second string
	kind          kind
	word          string
}{
	{"such", "as", inclusion, ""},
	{"out", "of", preposition, "in"},
	{"outside", "of", preposition, "outside"},
	{"together", "with", preposition, "with"},
	{"along", "with", preposition, "with"},
	{"prior", "to", preposition, "prior"},
	{"rather", "than", subordinator, "unless"},
	{"instead", "of", subordinator, "unless"},
}

// smallWords makes a chunk of the function word at i, if it is one, and returns its end.
func (c *chunker) smallWords(i int) int {
	it, next := c.at(i), c.at(i+1)
	if it.isName() {
		return i
	}
	if it.word == "as" && next.word == "well" && c.at(i+2).word == "as" {
		c.out = append(c.out, chunk{kind: conjunction})
		return i + 3
	}
	for _, compound := range compounds {
		if it.word == compound.first && next.word == compound.second {
			c.out = append(c.out, chunk{kind: compound.kind, word: compound.word})
			return i + 2
		}
	}
	made := chunk{word: it.word, now: c.at(i-1).word == "now" || c.at(i-1).word == "currently"}
	switch {
	case it.word == ",":
		if made.kind = comma; c.last().kind == comma || len(c.out) == 0 {
			return i + 1
		}
	case it.word == ";":
	case inclusions[it.word] && c.last().kind != verb:
		made.kind = inclusion
	case it.word == ":":
		return i + 1
	case it.pos == tagger.Conjunction && it.word != "both" && it.word != "either":
		made.kind = conjunction
	case relatives[it.word] && it.pos != tagger.Determiner && (it.word != "that" || it.pos == tagger.Pronoun || next.pos == tagger.Verb || next.pos == tagger.Auxiliary):
		made.kind = relative
	case it.word == "to" && c.startsInfinitive(i+1):
		return i
	case it.pos == tagger.Preposition || it.word == "to" || it.pos == tagger.Subordinator && (next.isGerund() || it.word == "as"):
		if made.kind = preposition; it.word == "alongside" {
			made.word = "with"
		}
	case it.pos == tagger.Subordinator || it.word == "when":
		made.kind = subordinator
	default:
		return i
	}
	c.out = append(c.out, made)
	return i + 1
}
