package patterns

import (
	"strings"

	"example.com/harvest/patterns/internal/grammar"
	"example.com/harvest/tagger/english"
)

// Family is what the wordings of one pattern share: "Y owns X" and "X was owned by Y" are one family.
type Family struct {
	Tags
	// Cue is a stem, or the whole middle where there is no cue.
	Cue  string
	prep string
	form grammar.Form
	// exact says that it has no cue, and so no kin. agent says that the cue is a noun such as "owner".
	exact, agent bool
}

// Family returns the 5-tuple's family.
func (t FiveTuple) Family() Family {
	if t.Bare || t.Attachment == Layout {
		return Family{Tags: t.Tags, Cue: t.Middle, exact: true}
	}
	cue, prep := t.parts()
	f := Family{Tags: t.Tags, Cue: english.Stem(cue), prep: prep, form: t.Form}
	if t.Form == grammar.Verb && prep == "by" {
		f.prep, f.Reversed = "", !f.Reversed
	}
	singular := strings.TrimSuffix(cue, "s")
	f.agent = t.Form == grammar.Noun && (strings.HasSuffix(singular, "er") || strings.HasSuffix(singular, "or"))
	return f
}

// LeadFamily is the family that the 5-tuple would have if its lead were its cue:
// that of "owner of" for "owning partner of". It fails if the lead could not be one.
func (t FiveTuple) LeadFamily() (Family, bool) {
	f := t.Family()
	f.Cue, f.agent = english.Stem(t.Lead), strings.HasSuffix(t.Lead, "ing") || strings.HasSuffix(t.Lead, "er")
	return f, t.Lead != "" && t.Lead[0] != '(' && (t.Form == grammar.Noun || t.Form == grammar.Owned)
}

// frame is how a family ties its names, in a form that is equal for the verb and its nouns.
type frame struct {
	// describes says that the first name is what the cue names, as in "X, a unit of Y".
	describes, split, reversed bool
	prep                       string
}

func (f Family) frame() frame {
	made := frame{describes: f.form == grammar.Noun, split: f.form == grammar.Split, reversed: f.Reversed, prep: f.prep}
	if f.agent && nearPreps[f.prep] == "of" {
		made.describes, made.prep = false, ""
	}
	return made
}

// nearPreps groups the prepositions that often mean the same.
var nearPreps = map[string]string{
	"in": "in", grammar.Before: "in", "near": "in", "outside": "in", "within": "in",
	"of": "of", "at": "of", "for": "of", "behind": "of",
}

// Kinship is how surely a wording of family g means what one of f does, from 0 to 1. ordered says that the
// names have one type, so that only their order tells which is which.
func (f Family) Kinship(g Family, ordered bool) float64 {
	if f.Cue != g.Cue || f.exact || g.exact || f.Attachment != Direct && f.Attachment != g.Attachment {
		return 0
	}
	kinship := 1.0
	if f.Attachment != g.Attachment {
		kinship = [...]float64{Loose: 0.5, Past: 0.1}[g.Attachment]
	}
	a, b := f.frame(), g.frame()
	// Whoever does a thing "with" the doer does it too.
	if with := (frame{prep: "with", reversed: !a.reversed}); a.prep == "" && b == with {
		b, kinship = a, kinship*0.8
	}
	switch sameOrder := a.reversed == b.reversed; {
	case a == b:
	case ordered && !sameOrder:
		return 0
	case sameOrder && a.describes == b.describes && a.split == b.split && nearPreps[a.prep] == nearPreps[b.prep] && nearPreps[a.prep] != "":
		kinship *= 0.75
	case g.form == grammar.Noun || g.form == grammar.Owned || g.form == grammar.Verb && f.form != grammar.Verb && sameOrder:
		kinship *= 0.4
	default:
		return 0
	}
	return kinship
}
