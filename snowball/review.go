package snowball

import (
	"slices"
	"time"
)

// Verdicts are laid over a table when it is read, so that they show before a harvest has learned from them.
// Only the subjects that they touch are taken out and worked on, in docket.go.

// Heeds reports whether the table is already as these verdicts would have it.
func (s *Summary) Heeds(verdicts Verdicts) bool { return s.Heard == verdicts.Of(s.Relation).digest() }

// Reviewed returns the table as the verdicts have it, with their changes in its history. t stays as it is.
func (t *Table) Reviewed(verdicts Verdicts, now time.Time) *Table {
	if t.Heeds(verdicts) {
		return t
	}
	reviewed := *t
	before, after, times := reviewed.overrule(verdicts)
	changed := Table{Summary: reviewed.Summary, Facts: after}
	changed.record(before, now)
	for i := range changed.History {
		change := &changed.History[i]
		if change.Reviewed = true; !times[change.ID].IsZero() {
			change.At = later(times[change.ID], t.Harvested)
		}
	}
	slices.SortStableFunc(changed.History, func(a, b Change) int { return a.At.Compare(b.At) })
	reviewed.Summary, reviewed.History = changed.Summary, slices.Concat(t.History, changed.History)
	return &reviewed
}

// overrule gives t new facts and patterns, and changes none of its old ones. It returns the facts of the subjects that
// the verdicts touch, before and after, and when each subject was last ruled on.
func (t *Table) overrule(verdicts Verdicts) (before, after []Fact, times map[string]time.Time) {
	verdicts = verdicts.Of(t.Relation)
	if t.Heard == "" && len(verdicts) == 0 {
		return nil, nil, nil
	}
	d := newDocket(&t.Summary, verdicts)
	touched := d.touches(t.Facts)
	taken := make([]bool, len(t.Facts))
	for i := range t.Facts {
		if taken[i] = touched[t.Facts[i].ID]; taken[i] {
			before = append(before, t.Facts[i])
		}
	}
	after = d.decide(before)
	slices.SortFunc(after, compareFacts)

	facts, rest := make([]Fact, 0, len(t.Facts)-len(before)+len(after)), after
	for i := range t.Facts {
		if taken[i] {
			continue
		}
		for len(rest) > 0 && compareFacts(rest[0], t.Facts[i]) < 0 {
			facts, rest = append(facts, rest[0]), rest[1:]
		}
		facts = append(facts, t.Facts[i])
	}
	t.Facts, t.Heard = append(facts, rest...), verdicts.digest()
	t.count(before, -1)
	t.count(after, 1)

	t.Patterns = slices.DeleteFunc(slices.Clone(t.Patterns), func(p Pattern) bool { return d.patterns[p.Wording].Kind == Ban })
	t.Prospects = without(t.Prospects, func(p Prospect) bool { return d.patterns[p.Wording].Kind != "" })
	for i := range t.Patterns {
		t.Patterns[i].Trusted = d.patterns[t.Patterns[i].Wording].Kind == Trust
	}
	return before, after, d.times
}

func (t *Table) count(facts []Fact, sign int) {
	for i := range facts {
		t.Rows, t.Doubtful = t.Rows+sign*flag(facts[i].isRow()), t.Doubtful+sign*flag(!facts[i].isRow())
	}
}
