package patterns

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"example.com/harvest/tagger/english"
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
	// Bare says that there is no cue, but only punctuation and small words between the names.
	Bare bool
	// Lead is the word before a cue in the middle.
	Lead string
}

// Wording is the part of a 5-tuple that carries its meaning: the tags, the cue and what joins them.
func (t FiveTuple) Wording() FiveTuple {
	wording := FiveTuple{Tags: t.Tags, Middle: t.Middle, Focus: t.Focus, Bare: t.Bare}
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
	if t.Attachment == Layout {
		return "[" + t.Middle + "]"
	}
	if t = t.Wording(); t.Reversed {
		subject, object = object, subject
	}
	text := strings.Join(strings.Fields(strings.Join([]string{t.Left, subject, t.Middle, object, t.Right}, " ")), " ")
	text = strings.NewReplacer(" ,", ",", " 's", "'s", " - ", "-", "( ", "(", " )", ")").Replace(text)
	return text + [...]string{Direct: "", Loose: " [loose]", Past: " [past]"}[t.Attachment]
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

// Cue is the stem of the word that the 5-tuple turns on.
func (t FiveTuple) Cue() string {
	if t.Attachment == Layout {
		return t.Middle
	}
	context := [...]string{Middle: t.Middle, Left: t.Left, Right: t.Right}[t.Focus]
	if t.Focus == Right {
		return stem(context[strings.LastIndexByte(context, ' ')+1:])
	}
	cue, _, _ := strings.Cut(context, " ")
	return stem(cue)
}

// Narrowness counts the words that make a wording cover less than its last verb would: 1 for "firm made in".
// A compound such as "parent company" is a term of its own, and counts as none.
func (t FiveTuple) Narrowness() int {
	return max(0, slices.IndexFunc(strings.Fields(t.Middle), english.LooksLikeParticiple))
}

// Family is the wording with its words stemmed. Only 5-tuples of one family can match well enough to matter.
func (t FiveTuple) Family() FiveTuple {
	if t = t.Wording(); t.Attachment == Layout {
		return t
	}
	t.Left, t.Middle, t.Right = stems(t.Left), stems(t.Middle), stems(t.Right)
	return t
}

func stems(context string) string {
	if !strings.Contains(context, " ") {
		return stem(context)
	}
	words := strings.Fields(context)
	for i, word := range words {
		words[i] = stem(word)
	}
	return strings.Join(words, " ")
}

// stem makes one word of "owned", "owns", "owner" and "owners".
func stem(word string) string {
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
	wordingWeight   = 0.55 // the cue and its small words, exactly
	stemmedWeight   = 0.7  // the same, with the cue's stem
	cueWeight       = 0.3  // the stem alone
	neighbourWeight = 0.1  // a word next to the cue or outside the names
)

func (t FiveTuple) vector() vector {
	contexts := [...]string{Middle: t.Middle, Left: t.Left, Right: t.Right}
	run, cue := contexts[t.Focus], t.Cue()
	frame := ""
	if t.Focus != Middle {
		frame = "|" + t.Middle
	}
	v := vector{
		{term{t.Focus, 0, run + frame}, wordingWeight},
		{term{t.Focus, 1, stems(run) + frame}, stemmedWeight},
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
