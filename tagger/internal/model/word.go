package model

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"example.com/harvest/tagger/english"
)

// trait is a set of facts about a word that decide where names may start and end.
type trait uint16

const (
	capital   trait = 1 << iota // has a capital letter
	shouted                     // two or more letters, all capitals
	lowerCase                   // starts with a lower-case letter and has no capital
	number
	namelike // in lower case here, but capitalized in edited text
	legalForm
	connector    // may stand inside a name: "of", "&", "de"
	conjunction  // "and" or "&"
	comma        // ","
	hyphen       // "-"
	opening      // "("
	closing      // ")"
	exclamation  // "!"
	functionWord // "It", "When": no name by itself
	participle   // "based", "owned": no part of the name that it is hyphenated to
	article      // "the", which is never part of the name that it introduces
)

var (
	connectors = english.Words(`of the and for in on at to upon by a an de del della di da do dos das du des la le les el al y e et
		i van von der den und am im zu für fur en bin ibn ben & + / ' 's . : d l`)
	functionWords = english.Words(`the a an this that these those it its he she his her him they their them we our i you your my me
		there here in on at as for from by with after before during since until while when where although though because if
		but and or so yet however also both some many most other each all what which why how to of is are was were be not no yes`)
	punctuationTraits = map[string]trait{
		",": comma, "-": hyphen, "(": opening, ")": closing, "!": exclamation, "&": conjunction, "and": conjunction, "the": article,
	}
	spellings = map[string]string{
		"``": `"`, "''": `"`, "“": `"`, "”": `"`, "„": `"`, "‘": "'", "`": "'", "–": "-", "‐": "-", "‑": "-", "—": "--",
		"-LRB-": "(", "-RRB-": ")", "[": "(", "]": ")", "…": "...",
	}
)

// Word is everything that the model reads from one spelling.
type Word struct {
	folded Key
	traits trait
	vector int
	// features begin with the contextFeatures that part-of-speech tagging reads from neighbours too,
	// and end with the spellingFeatures that even an unseen word has.
	features []Key
}

const (
	contextFeatures  = 6
	spellingFeatures = 6
)

func (w *Word) is(t trait) bool { return w.traits&t != 0 }

// normalize maps the ways to write one token to a single one.
func normalize(text string) string {
	if plain, ok := spellings[text]; ok {
		return plain
	}
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return norm.NFC.String(strings.ReplaceAll(strings.ReplaceAll(text, "’", "'"), "\u00ad", ""))
		}
	}
	return text
}

// describe looks a token up. The empty token stands for the space beyond a sentence.
func (l *Lexicon) describe(text string) Word {
	text = normalize(text)
	lower := strings.ToLower(text)
	w := Word{folded: foldedKey(text), traits: traitsOf(text, lower)}
	name := l.Names.get(emptyKey.with(uint32(w.folded)))
	if w.is(lowerCase) && !w.is(connector) && capitalsField.of(name) == alwaysCapitalized {
		w.traits |= namelike
	}
	entry, exact := l.entry(text, lower, w.traits)
	w.vector = vectorField.of(entry)
	brown, casing := uint32(brownField.of(entry)), uint32(w.traits&(capital|shouted|number))
	inLowerCase := l.Words.get(emptyKey.then(lower))
	shape := shapeOf(text)

	w.features = []Key{
		emptyKey.then(lower),
		emptyKey.then(shape),
		emptyKey.then(suffix(lower, 3)),
		emptyKey.with(brown & 0xff),
		emptyKey.with(uint32(midClusterField.of(entry))).with(uint32(min(w.vector, 1))),
		emptyKey.with(brown & 0xf).with(casing),
		emptyKey.with(brown),
		emptyKey.with(uint32(coarseClusterField.of(entry))).with(exact),
		emptyKey.with(uint32(fineClusterField.of(entry))),
		emptyKey.with(uint32(brownField.of(inLowerCase) & 0x3ff)),
		emptyKey.with(uint32(listsField.of(name))).with(casing),
		emptyKey.with(uint32(capitalsField.of(name))).with(casing),
		emptyKey.with(uint32(wordUsageField.of(name))).with(casing & uint32(capital)),
		emptyKey.with(uint32(nameUsageField.of(name))).with(casing & uint32(capital)),
		emptyKey.then(shape).with(uint32(min(utf8.RuneCountInString(text), 6))),
		emptyKey.with(uint32(w.traits)),
		emptyKey.then(suffix(lower, 2)).with(casing),
		emptyKey.then(suffix(lower, 4)),
		emptyKey.then(suffix(lower, 1)).with(casing),
		emptyKey.then(lower[:min(len(lower), 3)]),
	}
	for slot := range w.features {
		w.features[slot] = w.features[slot].with(uint32(slot))
	}
	return w
}

// entry finds the word's vector and clusters, under another spelling if need be. exact is 1 if none was needed.
func (l *Lexicon) entry(text, lower string, traits trait) (entry uint64, exact uint32) {
	entry = l.Words.get(emptyKey.then(text))
	if vectorField.of(entry) != 0 {
		return entry, 1
	}
	others := []string{english.Capitalize(lower), lower, strings.TrimSuffix(text, ".")}
	if traits&number != 0 {
		others = []string{"100"}
	}
	for _, other := range others {
		if found := l.Words.get(emptyKey.then(other)); vectorField.of(found) != 0 {
			return found, 0
		}
	}
	return entry, 0
}

func traitsOf(text, lower string) trait {
	traits := punctuationTraits[lower]
	first, _ := utf8.DecodeRuneInString(text)
	switch {
	case text != lower:
		traits |= capital
		if len(text) > 1 && text == strings.ToUpper(text) {
			traits |= shouted
		}
	case unicode.IsLetter(first):
		traits |= lowerCase
	case unicode.IsDigit(first):
		traits |= number
	}
	if english.IsLegalForm(text) {
		traits |= legalForm
	}
	if english.LooksLikeParticiple(lower) {
		traits |= participle
	}
	if connectors[lower] {
		traits |= connector
	}
	if functionWords[lower] && traits&shouted == 0 {
		traits |= functionWord
	}
	return traits
}

// shapeOf turns "McDonald-2" into "XxXxx-d": classes of characters, at most two in a row.
func shapeOf(text string) string {
	var shape []rune
	for _, r := range text {
		switch {
		case unicode.IsUpper(r):
			r = 'X'
		case unicode.IsLetter(r):
			r = 'x'
		case unicode.IsDigit(r):
			r = 'd'
		}
		if n := len(shape); n < 8 && (n < 2 || shape[n-1] != r || shape[n-2] != r) {
			shape = append(shape, r)
		}
	}
	return string(shape)
}

func suffix(word string, bytes int) string { return word[max(0, len(word)-bytes):] }
