package grammar

import (
	"slices"
	"strings"

	"example.com/harvest/tagger"
	"example.com/harvest/tagger/english"
)

type verbForm uint8

const (
	finite verbForm = iota
	// participle is also a past tense with no object, which looks the same: "Acme opened in Leeds".
	participle
	gerund
	infinitive
)

var particles = english.Words("up off")

func (c *chunker) startsInfinitive(i int) bool {
	it := c.at(c.skipAdverbs(i))
	return it.pos == tagger.Auxiliary || it.pos == tagger.Verb && !it.isGerund() && !it.isParticiple()
}

// verbGroup makes a chunk of the verb at or after i, with its auxiliaries and adverbs, and returns its end.
func (c *chunker) verbGroup(i int) int {
	f, form := &frame{}, finite
	main, auxiliary := -1, ""
	end := i
scan:
	for ; end < len(c.items); end++ {
		switch it := c.at(end); {
		case it.isName():
			break scan
		case it.word == "to" && end == i:
			form = infinitive
		case negations[it.word] && c.at(end+1).word != "only" && c.at(end+1).word != "just":
			f.mood = unasserted
		case it.word == "no" && c.at(end+1).word == "longer", pastAdverbs[it.word] && (it.word != "then" || main < 0 && c.last().kind == comma):
			f.mood, f.lead = max(f.mood, Past), it.word
		case it.pos == tagger.Adverb || it.word == "longer" || (it.word == "both" || it.word == "all" || it.word == "itself") && !c.at(end+1).isNominal():
		case modals[it.word] && it.pos == tagger.Auxiliary:
			// "He would later open" tells what happened.
			if main = end; it.word != "would" || c.at(end+1).pos != tagger.Adverb && c.at(end+1).word != "go" {
				f.mood = unasserted
			}
		case it.pos == tagger.Auxiliary || haveForms[it.word]:
			if f.passive = beForms[it.word]; main < 0 {
				auxiliary = it.word
			}
			main = end
		case it.pos == tagger.Verb && (main < 0 || !c.isAttributive(end)):
			main, end = end, end+1
			break scan
		default:
			break scan
		}
	}
	if main < 0 {
		return end
	}
	head := c.at(main)
	f.cue, f.passive = head.word, f.passive && !head.isGerund()
	if particles[c.at(end).word] {
		f.cue, end = f.cue+"_"+c.at(end).word, end+1
	}
	switch {
	case beForms[f.cue] || copulas[f.cue]:
		f.cue, f.copula, f.passive = "is", true, false
	case f.cue == "continue":
		f.mood = Asserted
	case f.cue == "used" && c.at(end).word == "to":
		f.mood = max(f.mood, Past)
	}
	if f.lead == "" && (auxiliary == "was" || auxiliary == "were" || auxiliary == "had" && f.passive) {
		f.lead = "was"
	}
	switch {
	case form == infinitive:
	case strings.HasSuffix(auxiliary, "ing") || auxiliary == "" && head.isGerund():
		form = gerund
	case auxiliary == "" && !f.copula && (head.isParticiple() || english.IsIrregularParticiple(head.word)) && !c.hasObject(end):
		form = participle
	}
	both := slices.ContainsFunc(c.items[i:end], func(it item) bool { return it.word == "both" || it.word == "all" })
	c.out = append(c.out, chunk{kind: verb, verb: c.add(f), form: form, bare: auxiliary == "", both: both})
	return end
}

// hasObject reports whether a noun phrase or a clause starts at i, straight after a verb.
func (c *chunker) hasObject(i int) bool {
	if c.timeEnd(i) > i && !strings.ContainsAny(c.at(i).word, "$£€¥") || namingVerbs[c.at(i-1).word] {
		return false
	}
	it := c.at(i)
	if it.pos == tagger.Conjunction && c.at(i+1).pos == tagger.Verb { // "opened and ran Acme"
		return c.hasObject(i + 2)
	}
	return it.isNominal() || it.pos == tagger.Determiner || it.pos == tagger.Pronoun || it.pos == tagger.Adjective && c.at(i+1).isNominal() || it.word == "that"
}
