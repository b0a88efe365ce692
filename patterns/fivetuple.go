package patterns

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// Side is one of the three contexts of a 5-tuple.
type Side uint8

// The contexts: before the first name, between the names, and after the second.
const (
	Middle Side = iota
	Left
	Right
)

// Tags are what two 5-tuples must agree on to match at all. The types of the names are those of the relation.
type Tags struct {
	// Reversed says that the object comes first.
	Reversed   bool
	Attachment Attachment
}

// FiveTuple is ⟨left, tag₁, middle, tag₂, right⟩. Its contexts are lower-case words with spaces between.
type FiveTuple struct {
	Tags
	Left, Middle, Right string
	// Focus is the context that holds the cue.
	Focus Side
	// Lead is the word before a cue in the middle.
	Lead string
}

// Wording is the part of a 5-tuple that carries its meaning: the tags, the cue and what joins them.
func (t FiveTuple) Wording() FiveTuple {
	wording := FiveTuple{Tags: t.Tags, Middle: t.Middle, Focus: t.Focus}
	switch t.Focus {
	case Left:
		wording.Left = t.Left
	case Right:
		wording.Right = t.Right
	case Middle:
	}
	return wording
}

// Format shows the wording with the given stand-ins for the names: "ORG based in LOC".
func (t FiveTuple) Format(subject, object string) string {
	if t = t.Wording(); t.Reversed {
		subject, object = object, subject
	}
	text := strings.Join(strings.Fields(strings.Join([]string{t.Left, subject, t.Middle, object, t.Right}, " ")), " ")
	text = strings.NewReplacer(" ,", ",", " 's", "'s", " - ", "-", "( ", "(", " )", ")").Replace(text)
	return text + [...]string{Direct: "", Loose: " [loose]", Hedged: " [hedged]"}[t.Attachment]
}

// Compare orders 5-tuples, so that nothing depends on the order in which pages arrived.
func (t FiveTuple) Compare(u FiveTuple) int {
	rank := func(t FiveTuple) int {
		rank := int(t.Focus)*8 + int(t.Attachment)*2
		if t.Reversed {
			rank++
		}
		return rank
	}
	return cmp.Or(cmp.Compare(rank(t), rank(u)), cmp.Compare(t.Middle, u.Middle), cmp.Compare(t.Left, u.Left),
		cmp.Compare(t.Right, u.Right), cmp.Compare(t.Lead, u.Lead))
}

// Cue is the stem of the word that the 5-tuple turns on. Two 5-tuples with different cues never match.
func (t FiveTuple) Cue() string {
	context := [...]string{Middle: t.Middle, Left: t.Left, Right: t.Right}[t.Focus]
	if t.Focus == Right {
		return stem(context[strings.LastIndexByte(context, ' ')+1:])
	}
	cue, _, _ := strings.Cut(strings.TrimPrefix(context, "- "), " ")
	return stem(cue)
}

// stem makes one word of "owned", "owns", "owner" and "co-owners".
func stem(word string) string {
	word = strings.TrimPrefix(word, "co-")
	for _, ending := range []string{"ies", "s", "ed", "ing", "er", "y", "e"} {
		if bare, ok := strings.CutSuffix(word, ending); ok && len(bare) >= 3 {
			word = bare
		}
	}
	return word
}

// term is a dimension of one of the three context vectors.
type term struct {
	side Side
	kind uint8
	text string
}

type weighted struct {
	term
	weight float64
}

// vector holds all three context vectors, scaled together to length 1 and sorted by term.
type vector []weighted

// The weights of terms, before scaling. They fall with distance from the cue.
const (
	wordingWeight   = 0.7  // the cue and its small words, exactly
	stemmedWeight   = 0.55 // the same, with the cue's stem
	cueWeight       = 0.35 // the stem alone
	neighbourWeight = 0.1  // a word next to the cue or outside the names
)

func (t FiveTuple) vector() vector {
	contexts := [...]string{Middle: t.Middle, Left: t.Left, Right: t.Right}
	run, cue := contexts[t.Focus], t.Cue()
	stems := strings.Fields(run)
	for i, word := range stems {
		stems[i] = stem(word)
	}
	frame := ""
	if t.Focus != Middle {
		frame = "|" + t.Middle
	}
	v := vector{
		{term{t.Focus, 0, run + frame}, wordingWeight},
		{term{t.Focus, 1, strings.Join(stems, " ") + frame}, stemmedWeight},
		{term{t.Focus, 2, cue}, cueWeight},
	}
	contexts[Middle] = cmp.Or(t.Lead, t.Middle)
	for side, context := range contexts {
		if context != "" && (Side(side) != t.Focus || t.Lead != "") {
			v = append(v, weighted{term{Side(side), 3, context}, neighbourWeight})
		}
	}
	slices.SortFunc(v, func(a, b weighted) int { return a.compare(b.term) })
	return v.scaled(1 / v.length())
}

func (t term) compare(u term) int {
	return cmp.Or(cmp.Compare(t.side, u.side), cmp.Compare(t.kind, u.kind), cmp.Compare(t.text, u.text))
}

func (v vector) length() float64 {
	sum := 0.0
	for _, w := range v {
		sum += w.weight * w.weight
	}
	return math.Sqrt(sum)
}

func (v vector) scaled(factor float64) vector {
	for i := range v {
		v[i].weight *= factor
	}
	return v
}
