package patterns

import (
	"strings"

	"example.com/harvest/coref"
	"example.com/harvest/tagger"
	"example.com/harvest/tagger/english"
)

// Attachment says how a cue stands to the first name. Each kind has its own patterns, which earn their own confidence.
type Attachment uint8

// The kinds of attachment.
const (
	// Direct: the cue is said of the name. "X is a firm made in".
	Direct Attachment = iota
	// Loose: it may well be said of something else. "X hired a clerk born in".
	Loose
	// Past: it was once so. "X was first made in". That is as good as Direct only for what cannot change.
	Past
	// Layout: the page's structure ties the names, and no sentence. Middle names the structure, and only its equal matches it.
	Layout
	// unasserted: it is denied, asked or planned, and so gives no 5-tuple. "X is not made in".
	unasserted
)

var (
	pastWords = english.Words("formerly previously originally once initially former then")
	doubts    = english.Words("not n't n’t never no nor will would may might could should if whether plans plan planning planned considering proposed")
	relatives = english.Words("which who that whose")
)

// hedge says whether the sentence is a question, or a word shortly before the cue takes its assertion back.
func (p *pair) hedge(cue int32) Attachment {
	const reach = 4
	if p.doc.Word(p.End-1) == "?" {
		return unasserted
	}
	hedge := Direct
	for token := cue - 1; token >= max(p.Start, cue-reach); token-- {
		word := p.doc.Word(token)
		if token == p.Start {
			word = strings.ToLower(word)
		}
		switch pos := p.doc.POS[token]; {
		case token == p.first.End-1 && p.first.Start > p.Start && p.doc.POS[cue] == tagger.Noun && strings.EqualFold(p.doc.Word(p.first.Start-1), "former"):
			return Past
		case word == "," || word == ")" || pos == tagger.Conjunction || pos == tagger.ProperNoun:
			return hedge
		case doubts[word]:
			return unasserted
		case pastWords[word]:
			hedge = Past
		}
	}
	return hedge
}

// group is the words that lead up to a cue: the ", which is" of ", which is made in".
type group struct {
	start                               int32
	finite, relative, joined, separated bool
}

func (p *pair) groupOf(cue int32) group {
	g := group{start: cue}
	for ; g.start > p.before; g.start-- {
		token := g.start - 1
		switch word, pos := p.doc.Word(token), p.doc.POS[token]; {
		case relatives[word]:
			g.relative = true
		case pos == tagger.Auxiliary || having[word]:
			g.finite = true
		case pos == tagger.Conjunction:
			g.joined = true
		case word == "," || word == "(":
			g.separated = true
		case word == ")":
			open := token
			for open >= p.before && p.doc.Word(open) != "(" {
				open--
			}
			if open < p.before { // the first name is inside the brackets
				return g
			}
			g.start = open + 1
		case p.doc.POS[cue] == tagger.Noun && p.isAttributive(token):
		case pos == tagger.Noun && p.doc.POS[cue] == tagger.Noun && g.start == token+1 && !g.separated && !g.joined && !g.finite:
		case pos == tagger.Adverb || pos == tagger.Determiner || pos == tagger.Particle && word != "to" || word == "-" || quotes[word] || word == "its":
		case pos != tagger.Adjective || p.doc.POS[cue] != tagger.Noun:
			return g
		}
	}
	return g
}

// attachment judges whether the cue at a token is said of the pair's first reference.
func (p *pair) attachment(cue int32) Attachment {
	if hedge := p.hedge(cue); hedge != Direct {
		return hedge
	}
	g := p.groupOf(cue)
	direct := false
	if g.start <= p.before {
		direct = p.takesAdjacent(g, cue)
	} else if p.first.Subject || p.first.Form == coref.Predicate {
		direct = p.takesDistant(g, cue)
	}
	if direct {
		return Direct
	}
	return Loose
}

// takesAdjacent judges a cue that follows the first reference at once.
func (p *pair) takesAdjacent(g group, cue int32) bool {
	switch {
	case p.first.Subject || p.first.Form != coref.Named || g.relative || p.doc.Word(p.before) == "-":
		return true
	case g.finite || g.joined: // "the owner of X is made in"
		return !p.isGoverned()
	case p.doc.POS[cue] == tagger.Noun:
		return true
	}
	// In "Y is a part of X made in", the participle goes on describing Y.
	for i := range p.references {
		if r := &p.references[i]; r.Form == coref.Predicate && r.Start < p.first.Start && r.Type == p.first.Type {
			return !p.isGoverned()
		}
	}
	return true
}

// isGoverned reports whether the first reference is the object of a preposition or a verb.
func (p *pair) isGoverned() bool {
	for token := p.first.Start - 1; token >= p.Start; token-- {
		switch p.doc.POS[token] {
		case tagger.Preposition, tagger.Verb:
			return true
		case tagger.Determiner, tagger.Adjective, tagger.Noun, tagger.ProperNoun:
		default:
			return false
		}
	}
	return false
}

// takesDistant judges a cue that other words part from the first reference, which is a subject or a predicate.
func (p *pair) takesDistant(g group, cue int32) bool {
	described := p.first.Form == coref.Predicate
	for i := range p.references {
		r := &p.references[i]
		if r.Start < p.before || r.Start >= cue {
			continue
		}
		switch own := r.Full == p.first.Full; {
		case own:
			described = described || r.Form == coref.Predicate
		case r.Form == coref.Predicate && !g.joined && !g.finite, r.Subject && r.Type == p.first.Type && r.End == g.start && !g.joined:
			return false
		case r.End == g.start && r.Type == p.first.Type && (g.relative || !described && !g.joined && !g.finite):
			return false
		}
	}
	for token := p.before; token < g.start; token++ {
		if word := p.doc.Word(token); word == ";" || word == "while" || word == "whereas" || word == "when" || word == "after" {
			return false
		}
	}
	switch {
	case g.joined, g.separated && g.finite && !g.relative: // "X makes valves and is made in", "X, a firm, is made in"
		return true
	case g.finite && !g.relative: // "X said its plant is made in"
		return false
	}
	// "X, opened in 1990, made in" goes on describing X, but "X hired a clerk born in" does not.
	return described || g.separated && !g.relative && p.doc.POS[cue] == tagger.Verb
}
