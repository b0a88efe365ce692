package patterns

import (
	"cmp"
	"strings"

	"example.com/harvest/patterns/internal/grammar"
	"example.com/harvest/tagger/english"
)

// Attachment says how firmly the middle ties the two names. Each kind has its own patterns, which earn their own confidence.
type Attachment uint8

// The kinds of attachment. What is denied, asked or planned gives no 5-tuple at all.
const (
	// Direct: the cue is said of the names. "X is a firm made in Y".
	Direct Attachment = iota
	// Loose: the second name may well belong to another word. "X was made of steel in Y".
	Loose
	// Past: it was once so. "X was formerly made in Y". That is as good as Direct only for what cannot change.
	Past
	// Layout: the page's structure ties the names, and no sentence. Middle names the structure, and only its equal matches it.
	Layout
)

// Tags are the order of the names and how they are tied. Their types are those of the relation.
type Tags struct {
	// Reversed says that the object comes first.
	Reversed   bool
	Attachment Attachment
}

// FiveTuple is ⟨left, tag₁, middle, tag₂, right⟩, with the names in the order that the grammar gives them:
// "Leeds-made Acme" has the middle of "Acme made in Leeds".
type FiveTuple struct {
	// Left and Right are the words just outside the names.
	Left, Right string
	// Middle is the cue, which is the verb or noun that both names depend on, and its preposition.
	Middle string
	// Lead narrows the cue: the "head" of "head office in".
	Lead string
	Tags
	// Bare says that there is no cue, and that Middle is just what stands between the names.
	Bare bool
	// Form is the construction in which the cue ties the names.
	Form grammar.Form
}

// Wording is the part of a 5-tuple that carries its meaning.
func (t FiveTuple) Wording() FiveTuple {
	t.Left, t.Right = "", ""
	return t
}

// Broad is the wording without its lead.
func (t FiveTuple) Broad() FiveTuple {
	t.Left, t.Right, t.Lead = "", "", ""
	return t
}

var spacing = strings.NewReplacer(" ,", ",", " 's", "'s", "( ", "(", " )", ")", "_", " ")

// Format shows the wording with the given stand-ins for the names: "ORG based in LOC".
func (t FiveTuple) Format(subject, object string) string {
	if t.Attachment == Layout {
		return "[" + t.Middle + "]"
	}
	if t.Reversed {
		subject, object = object, subject
	}
	cue, prep := t.parts()
	words := []string{subject, t.Lead, cue, prep, object}
	switch {
	case t.Bare:
		words = []string{subject, t.Middle, object}
	case t.Form == grammar.Noun:
		words[0] += ","
	case t.Form == grammar.Split && prep == grammar.Before:
		words = []string{subject, "is a", object, cmp.Or(t.Lead, "…")}
	case t.Form == grammar.Split && cue == "is":
		words = []string{subject, "is a", cmp.Or(t.Lead, "…"), prep, object}
	case t.Form == grammar.Split:
		words[2] += " …"
	case t.Form == grammar.Owned && prep == grammar.Before:
		words = []string{subject + "'s", object, t.Lead, cue}
	case t.Form == grammar.Owned:
		words[0] += "'s"
	}
	text := strings.Join(strings.Fields(strings.Join(words, " ")), " ")
	text = spacing.Replace(text)
	return text + [...]string{Direct: "", Loose: " [loose]", Past: " [past]"}[t.Attachment]
}

// Cue is the word that the 5-tuple turns on.
func (t FiveTuple) Cue() string {
	cue, _ := t.parts()
	return cue
}

func (t FiveTuple) parts() (cue, prep string) {
	cue, prep, _ = strings.Cut(t.Middle, " ")
	return cue, prep
}

// IsPlain reports whether the names are tied as the statement of a fact would tie them.
func (t FiveTuple) IsPlain() bool {
	return t.Attachment == Layout || t.Attachment == Direct && !t.Bare
}

// restrictions are the leads that make something less than, or other than, what the noun alone says.
var restrictions = english.Words(`regional local divisional continental overseas second secondary additional other another temporary
	vice deputy assistant associate acting interim honorary sister half step`)

// IsRestricted reports whether the lead is one that takes from the cue: "vice president", "European plant".
func (t FiveTuple) IsRestricted() bool {
	return restrictions[t.Lead] || (t.Lead == grammar.Named || t.Lead == grammar.OneOfSeveral) && t.Form == grammar.Owned
}

// IsVerb reports whether the cue is a verb.
func (t FiveTuple) IsVerb() bool {
	return t.IsPlain() && t.Attachment != Layout && t.Form == grammar.Verb
}

// IsVague reports whether the 5-tuple leaves out the object of its verb, which may be what matters.
func (t FiveTuple) IsVague() bool { return t.Form == grammar.Split }

// Compare orders 5-tuples, so that nothing depends on the order in which pages arrived.
func (t FiveTuple) Compare(u FiveTuple) int {
	return cmp.Or(cmp.Compare(t.Middle, u.Middle), cmp.Compare(t.rank(), u.rank()), cmp.Compare(t.Lead, u.Lead),
		cmp.Compare(t.Left, u.Left), cmp.Compare(t.Right, u.Right))
}

func (t FiveTuple) rank() int {
	rank := int(t.Form)*16 + int(t.Attachment)*4
	if t.Bare {
		rank += 2
	}
	if t.Reversed {
		rank++
	}
	return rank
}
