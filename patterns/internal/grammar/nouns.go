package grammar

import (
	"strings"

	"example.com/harvest/tagger"
	"example.com/harvest/tagger/english"
)

// nounPhrase makes a chunk of the noun phrase that starts at i, if one does, and returns its end.
func (c *chunker) nounPhrase(i int) int {
	var p, owner *phrase
	start, first := i, c.at(i)
	switch {
	case possessives[first.word] && c.runEnd(i+1, true) > i+1:
		owner, i = newPhrase(first.ref), i+1
		if owner.reflexive = first.word == "its" || first.word == "their"; first.word == "whose" {
			c.out = append(c.out, chunk{kind: relative, word: first.word, phrase: owner})
		}
	case first.pos == tagger.Pronoun:
		if strings.HasSuffix(first.word, "self") {
			return i
		}
		p = newPhrase(first.ref)
		p.pronoun, p.plural = true, first.word == "they"
		c.out = append(c.out, chunk{kind: noun, phrase: p})
		return i + 1
	}
	for {
		end := c.runEnd(i, owner != nil)
		if end == i {
			break
		}
		if p, i = c.build(c.items[i:end], owner), end; c.at(i).word != "'s" || c.at(i).pos != tagger.Particle {
			break
		}
		owner, i = p, i+1
	}
	if p == nil {
		return start
	}
	c.out = append(c.out, chunk{kind: noun, phrase: p})
	return i
}

// runEnd finds the end of the determiners, modifiers and head that start at i.
func (c *chunker) runEnd(start int, opened bool) int {
	end, compound := start, false
	for i := start; i < len(c.items); i++ {
		it, before := c.at(i), c.at(i-1)
		inside := opened || i > start
		switch {
		case it.pos == tagger.Determiner && (i == start || before.pos == tagger.Determiner):
		case it.hyphenated && i > start, c.at(i + 1).hyphenated:
			if it.isNominal() || it.hyphenated && before.isName() {
				end, compound = i+1, compound || it.isParticiple()
			}
		case end == i && i > start && c.timeEnd(i) > i:
			return end
		case it.isNominal():
			// In "In Leeds Acme opened", a second phrase starts.
			if end == i && i > start && it.isName() && it.ref.Subject && before.isPlace() && c.last().kind == preposition {
				return end
			}
			end = i + 1
		case it.pos == tagger.Verb && i > start && c.isUnhyphenated(i, start):
			it.hyphenated, compound = true, true
		case it.pos == tagger.Adjective, it.pos == tagger.Adverb && (end == start || compound || c.awaitsHead(i, start)):
			if !inside && it.pos == tagger.Adverb && c.at(i+1).pos != tagger.Adjective && c.last().kind != preposition && !c.isAttributive(i+1) {
				return end
			}
		case it.pos == tagger.Verb && c.modifies(i, start, end, inside):
		case i > start && (it.word == "," || it.word == "and") && c.joinsModifiers(i, start):
		default:
			return end
		}
	}
	return end
}

// awaitsHead reports whether what comes before i cannot end the noun phrase: "an American", "a small,".
func (c *chunker) awaitsHead(i, start int) bool {
	before := c.at(i - 1)
	return before.word == "," || before.word == "and" || before.isName() && before.ref.Type == tagger.Other && isIndefinite(c.at(start))
}

// modifies reports whether the participle at i is inside the noun phrase that has been read from start.
func (c *chunker) modifies(i, start, end int, inside bool) bool {
	it, next := c.at(i), c.at(i+1)
	if !it.isGerund() && !it.isParticiple() && !english.IsIrregularParticiple(it.word) || namingVerbs[it.word] {
		return false
	}
	if next.pos == tagger.Conjunction {
		if j := c.skipAdverbs(i + 2); c.at(j).isParticiple() || english.IsIrregularParticiple(c.at(j).word) {
			next = c.at(j + 1)
		}
	}
	if !next.isNominal() && next.pos != tagger.Adjective && (next.word != "," || end > start && c.at(i-1).pos != tagger.Adverb) || c.timeEnd(i+1) > i+1 {
		return false
	}
	switch before := c.at(i - 1); {
	case !inside:
		return c.isAttributive(i) || it.isParticiple() && c.last().kind == preposition
	case !before.isNominal() || before.pos == tagger.Number || before.isName() && before.ref.Type == tagger.Other:
		return true
	case it.isGerund(): // "a bank holding company", but not "a firm making valves"
		return c.at(start).pos == tagger.Determiner && next.isNoun() && english.IsOrganizationNoun(next.word)
	}
	// "is a family owned store"
	return isIndefinite(c.at(start)) && (c.last().kind == verb || c.last().kind == comma) && !next.isName()
}

// isAttributive reports whether a participle with no article before it describes a noun: "is founding director of".
func (c *chunker) isAttributive(i int) bool {
	it, next := c.at(i), c.at(i+1)
	if !next.isNoun() || timeWords[next.word] || namingVerbs[it.word] || !it.isGerund() && (!it.isParticiple() || c.at(i-1).pos != tagger.Adverb) {
		return false
	}
	for c.at(i + 2).isNoun() {
		i++
	}
	return !isPlural(c.at(i+1).word) && (c.at(i+2).word == "of" || c.at(i+2).word == "at" || c.at(i+2).word == "and")
}

// isUnhyphenated reports whether a participle ends a compound that lacks its hyphen: "a Leeds registered firm".
func (c *chunker) isUnhyphenated(i, start int) bool {
	place := i - 1
	if c.at(place).word == "," {
		place--
	}
	if !c.at(place).isPlace() || !c.at(i).isParticiple() || namingVerbs[c.at(i).word] || !c.hasObject(i+1) || c.at(i+1).pos == tagger.Determiner || c.at(i+1).pos == tagger.Pronoun {
		return false
	}
	after := i + 1
	for c.at(after).isNominal() || c.at(after).pos == tagger.Adjective {
		after++
	}
	governed := c.last().kind == preposition && len(c.out) > 1 || c.last().kind == verb
	return place < i-1 && place == start || isIndefinite(c.at(start)) || place == start && governed && c.last().word != "in" ||
		c.at(after).pos == tagger.Verb && !c.at(after).isGerund() || c.at(after).pos == tagger.Auxiliary
}

// joinsModifiers reports whether the comma or "and" at i stays inside one noun phrase: "a small, private oil and gas firm".
func (c *chunker) joinsModifiers(i, start int) bool {
	before, next := c.at(i-1), c.at(i+1)
	switch {
	case before.word == "," || c.at(i).word == "," && next.word == "and":
		return c.at(i).word == "and" || c.at(i-1).isNoun() && c.at(i+2).isNoun() && c.joinsModifiers(i+1, start)
	case isIndefinite(c.at(start)) && c.at(i).word == "," && isCapitalizedKind(next):
		return true
	case before.isPlace() && next.pos == tagger.Verb && c.at(i).word == ",":
		return c.isUnhyphenated(i+1, start)
	case before.pos == tagger.Adjective || before.pos == tagger.Verb || before.isName() && before.ref.Type == tagger.Other && i-1 > start:
		return c.startsModifier(i+1, start)
	case !before.isNoun() || before.ref != nil || !next.isNoun() && next.pos != tagger.Adjective && !c.isAttributive(i+1) || next.isTime():
		return false
	}
	end := i + 2
	for c.at(end).isNoun() || c.at(end).pos == tagger.Adjective || c.at(end).hyphenated {
		end++
	}
	if c.at(i).word == "," {
		return (c.at(end).word == "and" || c.at(end).word == ",") && c.joinsModifiers(end, start)
	}
	// In "owner of the mill and editor of Acme", "editor" is not inside "of the mill".
	return c.at(end-1).isNoun() && (c.last().kind != preposition || c.last().word == "as" || c.at(end).pos != tagger.Preposition || c.at(start).pos != tagger.Determiner)
}

func (c *chunker) skipAdverbs(i int) int {
	for c.at(i).pos == tagger.Adverb {
		i++
	}
	return i
}

// startsModifier reports whether a noun phrase that has had only modifiers goes on at i.
func (c *chunker) startsModifier(i, start int) bool {
	it, after := c.at(i), c.at(i+2)
	if it.pos == tagger.Adverb && c.at(i+1).pos == tagger.Verb { // "privately held"
		return after.isNominal() || after.word == "," && isIndefinite(c.at(start))
	}
	return it.pos == tagger.Adjective || it.isNoun() || it.isParticiple() && c.at(i+1).pos != tagger.Preposition || c.at(i+1).hyphenated
}

// isCapitalizedKind reports whether a name would, after "a", be a kind of organization: "a Fortune 500 Company".
func isCapitalizedKind(it *item) bool {
	return it.isName() && english.IsOrganizationNoun(Normal(it.word))
}

func isIndefinite(it *item) bool { return it.word == "a" || it.word == "an" }

func isPlural(noun string) bool {
	return strings.HasSuffix(noun, "s") && !strings.HasSuffix(noun, "ss") && !strings.HasSuffix(noun, "us")
}
