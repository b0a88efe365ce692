package grammar

import (
	"slices"

	"example.com/harvest/coref"
	"example.com/harvest/tagger"
	"example.com/harvest/tagger/english"
	"example.com/harvest/tagger/places"
)

// build makes the phrase of a run of items, and the frames within it.
func (c *chunker) build(run []item, owner *phrase) *phrase {
	last := len(run) - 1
	if head := &run[last]; isIndefinite(&run[0]) && isCapitalizedKind(head) {
		*head = item{word: Normal(head.word), pos: tagger.Noun, aside: head.aside}
	}
	p := newPhrase(run[last].ref)
	p.indefinite, p.determined = isIndefinite(&run[0]), owner != nil || run[0].pos == tagger.Determiner
	run[last].phrase = p
	switch {
	case run[last].isName():
		// In "Acme chairman Ann Lee", the nouns describe the name.
		if end := lastIndex(run[:last], func(it *item) bool { return !it.isName() || it.ref.Type != tagger.Other }); end >= 0 && run[end].isNoun() {
			title := newPhrase(nil)
			c.addNouns(title, run[:end+1], owner)
			title.same = []slot{{{p, title.plural, 1}}}
		}
	case run[last].isNoun():
		c.addNouns(p, run, owner)
		if before := at(run, last-1); before.isName() && before.ref.Type == tagger.Organization && run[0].word == "the" {
			p.premodifier = before.ref
		}
		if name := classified(run); name != nil && !p.indefinite && p.nouns[0].mood == Asserted {
			p.ref, p.nouns[0].subject = name, nil
		}
	}
	c.addCompounds(p, run)
	return p
}

// classified is the name that the last noun of a run only classifies: "the Acme retail chain", "the Dayton area".
func classified(run []item) *coref.Reference {
	head, before := run[len(run)-1].word, at(run, len(run)-2)
	if before.isPlace() && areas[head] {
		return before.ref
	}
	if before.pos == tagger.Adjective && !before.hyphenated {
		before = at(run, len(run)-3)
	}
	if before.isName() && kinds[head] && run[0].word == "the" && before.ref.Chance(tagger.Organization) >= Fair {
		return before.ref
	}
	return nil
}

// addNouns gives p a frame for each of its head nouns. A name before them owns them, if nothing else does.
func (c *chunker) addNouns(p *phrase, run []item, owner *phrase) {
	p.plural = isPlural(run[len(run)-1].word)
	var place *phrase
	mood := Asserted
	for i := range run {
		it, next := &run[i], at(run, i+1)
		switch {
		case it.ref != nil && i < len(run)-1 && (!next.hyphenated || !next.isParticiple()) && next.word != "," && next.word != "and":
			if it.phrase = newPhrase(it.ref); it.isPlace() {
				place = it.phrase
			} else if it.ref.Type != tagger.Other || it.ref.Chance(tagger.Organization) > 0.1 {
				owner = it.phrase
			}
		case pastAdjectives[it.word] && i < len(run)-1 && !it.hyphenated:
			mood = max(mood, Past)
		case doubtModifiers[it.word] && i < len(run)-1:
			mood = unasserted
		case it.isNoun() && (i == len(run)-1 || next.word == "and" || next.word == ","):
			f := &frame{cue: it.word, lead: leadOf(at(run, i-1)), mood: mood, self: p}
			if owner != nil && p.indefinite && f.lead == "" {
				f.lead = OneOfSeveral
			}
			if owner != nil {
				f.subject = new(only(owner))
			}
			if place != nil {
				f.roles = []role{{prep: Before, filler: only(place)}}
			}
			p.nouns, mood = append(p.nouns, c.add(f)), Asserted
		}
	}
}

// leadOf is how the item before a noun narrows it.
func leadOf(it *item) string {
	switch {
	case it.isName() && (it.ref.Type == tagger.Other || it.ref.Place.Level >= places.Region):
		return Named
	case it.ref == nil && (it.isNoun() || it.pos == tagger.Adjective && !it.isParticiple() || it.isGerund()) && (!it.hyphenated || it.isNoun()):
		return it.word
	}
	return ""
}

// addCompounds reads "Leeds-made valve" as "valve made in Leeds", and "Acme-owned mill" as "mill owned by Acme".
func (c *chunker) addCompounds(p *phrase, run []item) {
	for i := 1; i < len(run); i++ {
		name := &run[i-1]
		if name.word == "," {
			name = at(run, i-2)
		}
		if !run[i].hyphenated || run[i].pos != tagger.Verb || !name.isName() {
			continue
		}
		subject := p
		// In "Leeds-made Acme valves", but not "a Leeds-made Acme valve", the compound is part of what Acme is called.
		if j := slices.IndexFunc(run[i:], func(it item) bool { return it.isName() && it.ref.Type == tagger.Organization }); j >= 0 && i+j < len(run)-1 &&
			!p.indefinite && !english.IsOrganizationNoun(run[len(run)-1].word) && !p.is(tagger.Organization) {
			subject = newPhrase(run[i+j].ref)
		}
		f := &frame{cue: run[i].word, subject: new(only(subject)), roles: []role{{prep: "by", filler: only(newPhrase(name.ref))}}}
		if name.isPlace() {
			f.roles[0].prep = "in"
		}
		if before := at(run, i-2); pastAdverbs[before.word] {
			f.mood = Past
		}
		c.add(f)
	}
}

func lastIndex(items []item, holds func(*item) bool) int {
	for i := len(items) - 1; i >= 0; i-- {
		if holds(&items[i]) {
			return i
		}
	}
	return -1
}

// Before stands for a preposition where a place comes before the noun: "Acme's Leeds plant".
const Before = "<"

// OneOfSeveral is the lead of "an Acme plant", which is not the only one.
const OneOfSeveral = "[one]"

// Named is the lead of a noun that a nationality or an area narrows: "European plant".
const Named = "[area]"
