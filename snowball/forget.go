package snowball

import (
	"slices"
	"time"
)

// Forget removes all that the table quotes of the pages whose URLs match, and the facts that rest on nothing else.
// The other facts keep their confidence until the next harvest. It returns how much evidence it removed.
func (t *Table) Forget(matches func(url string) bool, now time.Time) (removed int) {
	old, quoted := t.Facts, map[string]bool{}
	t.Facts, t.Rows, t.Doubtful, t.Traces, t.Traced = nil, 0, 0, nil, false
	for _, fact := range old {
		had := len(fact.Evidence)
		fact.Evidence = slices.DeleteFunc(slices.Clone(fact.Evidence), func(e Evidence) bool { return matches(e.URL) })
		fact.Rivals = slices.DeleteFunc(slices.Clone(fact.Rivals), func(r Rival) bool { return matches(r.Evidence.URL) })
		if removed += had - len(fact.Evidence); len(fact.Evidence) == 0 && fact.Origin == Harvested {
			continue
		}
		if had > len(fact.Evidence) {
			fact.Aliases = slices.DeleteFunc(slices.Clone(fact.Aliases), func(alias string) bool {
				return !slices.ContainsFunc(fact.Evidence, func(e Evidence) bool { return e.SubjectText == alias })
			})
			gone := func(alias string) bool { return !slices.Contains(fact.Aliases, alias) }
			fact.Joined, fact.Ruled = without(fact.Joined, gone), without(fact.Ruled, gone)
		}
		for _, e := range fact.Evidence {
			quoted[e.Sentence] = true
		}
		t.Facts, t.Rows, t.Doubtful = append(t.Facts, fact), t.Rows+flag(fact.isRow()), t.Doubtful+flag(!fact.isRow())
	}
	t.record(old, now)
	for i := range t.History {
		if change := &t.History[i]; matches(change.URL) {
			change.URL, change.Sentence = "", ""
		}
	}
	t.Prospects = without(t.Prospects, func(p Prospect) bool {
		return slices.ContainsFunc(p.Examples, func(e Evidence) bool { return matches(e.URL) })
	})
	// An example does not say which page it is from, so it stays only if a remaining page is known to have it.
	for i := range t.Patterns {
		if !quoted[t.Patterns[i].Example] {
			t.Patterns[i].Example = ""
		}
	}
	return removed
}
