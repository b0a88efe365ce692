package resolve

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/harvest/tagger/english"
)

// canonical picks the name of a cluster. It takes no acronym if there is an expansion. Among the rest it goes by how
// often a spelling and its near variants are used, and favours a legal form and ordinary capitals.
func (c *collection) canonical(records []int) string {
	if len(records) == 1 {
		return c.records[records[0]].name()
	}
	uses, coreUses, expanded := map[string]int{}, map[string]int{}, map[string]bool{}
	for _, r := range records {
		uses[c.records[r].name()] += c.weight([]int{r})
	}
	spellings := map[string]*item{}
	for text, count := range uses {
		it := &item{Name: parse(text)}
		it.abbreviate(text)
		spellings[text] = it
		coreUses[it.Core] += count
		for _, initials := range it.initials {
			expanded[initials] = true
		}
	}
	merit := func(text string) int {
		it := spellings[text]
		if it.Core == "" || expanded[it.Core] {
			return 0
		}
		merit := uses[text] + coreUses[it.Core]
		if it.Legal {
			merit *= 3
		}
		if english.HasCapital(text) && text != strings.ToUpper(text) {
			merit *= 4
		}
		return merit
	}
	return slices.MaxFunc(slices.Sorted(maps.Keys(uses)), func(a, b string) int {
		return cmp.Or(merit(a)-merit(b), len(a)-len(b))
	})
}
