package coref

import (
	"iter"
	"slices"

	"example.com/harvest/coref/names"
	"example.com/harvest/tagger/english"
)

// SameName reports whether two spellings have one Key, and no legal forms that tell them apart.
func SameName(a, b string) bool {
	if a == b {
		return true
	}
	x, y := names.Parse(a), names.Parse(b)
	return x.Core == y.Core && (x.Family == y.Family || x.Family == "" || y.Family == "")
}

// Merged returns the rulings with other made a name of the entity that name is, whatever they said before.
func (r Rulings) Merged(name, other string) Rulings {
	var merged Rulings
	var own, joining []string
	for _, group := range r.Same {
		switch {
		case slices.ContainsFunc(group, keyed(name)):
			own = append(own, group...)
		case slices.ContainsFunc(group, keyed(other)):
			joining = append(joining, group...)
		default:
			merged.Same = append(merged.Same, group)
		}
	}
	var group []string
	for _, member := range slices.Concat(own, []string{name, other}, joining) {
		if !slices.Contains(group, member) {
			group = append(group, member)
		}
	}
	merged.Same = append(merged.Same, group)
	for _, apart := range r.Different {
		if slices.ContainsFunc(apart, keyed(name)) && slices.ContainsFunc(apart, keyed(other)) {
			apart = slices.DeleteFunc(slices.Clone(apart), Distinguishing(other, name))
		}
		merged.Different = append(merged.Different, apart)
	}
	return merged
}

// Parted returns the rulings with other made another entity than name, whatever they said before.
func (r Rulings) Parted(name, other string) Rulings {
	parted := Rulings{Different: append(slices.Clip(r.Different), []string{name, other})}
	for _, group := range r.Same {
		if slices.ContainsFunc(group, keyed(name)) {
			group = slices.DeleteFunc(slices.Clone(group), Distinguishing(other, name))
		}
		if len(group) > 1 {
			parted.Same = append(parted.Same, group)
		}
	}
	return parted
}

func keyed(name string) func(string) bool {
	key := Key(name)
	return func(other string) bool { return Key(other) == key }
}

// Distinguishing matches the spellings of name, as widely as it can without matching from.
func Distinguishing(name, from string) func(string) bool {
	if Key(name) != Key(from) {
		return keyed(name)
	}
	return func(other string) bool { return english.Plain(other) == english.Plain(name) }
}

// IsRuled reports whether the user has said which entity a name is one with.
func (c *Census) IsRuled(name string) bool {
	return len(c.ruled.same) > 0 && c.ruled.same[c.names.parse(name).Core] != nil
}

// Tally is how many pages use the names with one Key, for a person or for anything else but a place.
type Tally struct {
	Key    string
	Person bool
	Pages  int
}

// Names yields the tally of each name that a page uses, in no order.
func (c *Census) Names() iter.Seq[Tally] {
	return func(yield func(Tally) bool) {
		for at := line(1); int(at) < len(c.entries); at++ {
			core := c.entries[at]
			if core.owner != 0 {
				continue
			}
			for longer := range c.under(at, expansion) {
				core.pages += c.entries[longer].pages
			}
			if core.pages > 0 && !yield(Tally{c.text(at), core.kind == personCore, int(core.pages)}) {
				return
			}
		}
	}
}
