package resolve

import (
	"slices"
	"strings"
	"unicode"
)

// Lists of aliases often count a branch or a subsidiary as its parent, so a model cannot learn these rules from them.

// siblings reports whether two names are of related organizations, and not of one.
func (c *comparison) siblings() bool {
	if len(c.records[c.long.spokesman].Fields) > 1 {
		return false // an address is full of areas and numbers
	}
	numbered := slices.ContainsFunc(c.shortSurplus, isNumber) && slices.ContainsFunc(c.longSurplus, isNumber)
	return numbered || conflict(digits(c.short.Core), digits(c.long.Core)) || c.branch() || c.namesake() || c.offshoot()
}

// digits are those of a name, which tell "Fund1" from "Fund11" as a number would.
func digits(name string) string {
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsDigit(r) }), "")
}

// branch is true of "Boeing" and "Boeing Australia", and of "Boeing Canada" and "Boeing Australia".
func (c *comparison) branch() bool {
	if !slices.ContainsFunc(c.short.Words, func(word string) bool { return slices.Contains(c.long.Words, word) }) {
		return false // an acronym need not spell out the country
	}
	return namesArea(c.longSurplus) && (len(c.shortSurplus) == 0 || namesArea(c.shortSurplus))
}

// offshoot is true of "Siemens AG" and "Siemens Energy AG": a legal form shows a name of one word to be complete,
// and the other adds a telling word to it.
func (c *comparison) offshoot() bool {
	return c.short.Legal && len(c.short.Words) == 1 && len(c.shortSurplus) == 0 && slices.ContainsFunc(c.longSurplus, c.telling)
}

// namesake is true of "University of Michigan" and "Michigan State University": where a name is only an area and
// common words, a similar name that starts otherwise and has one more common word is another body of that area.
func (c *comparison) namesake() bool {
	common := func(word string) bool { return c.model.Frequency[word] > 0 }
	return c.short.Words[0] != c.long.Words[0] &&
		slices.ContainsFunc(c.longSurplus, func(word string) bool { return common(word) && c.telling(word) }) &&
		!slices.ContainsFunc(c.short.Words, func(word string) bool { return !common(word) && !namesArea([]string{word}) }) &&
		namesArea(c.short.Words)
}

// doubtful reports whether a strict caller should keep two names apart: their legal forms are of different kinds,
// each has a telling word of its own, or one adds such a word to a name that its legal form shows to be complete.
func (c *comparison) doubtful() bool {
	if conflict(c.short.Family, c.long.Family) {
		return true
	}
	short, long := slices.ContainsFunc(c.shortSurplus, c.telling), slices.ContainsFunc(c.longSurplus, c.telling)
	return long && (short || c.short.Legal) || short && c.long.Legal
}

// telling reports whether a word is more than the "Group" or "Holdings" that names gain and lose.
func (c *comparison) telling(word string) bool {
	const omissible = 0.75
	return c.model.Omissible[word] < omissible
}

// conflict reports whether two values are both known, and differ.
func conflict(a, b string) bool { return a != b && a != "" && b != "" }
