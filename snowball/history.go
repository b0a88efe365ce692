package snowball

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"time"

	"example.com/harvest/coref"
)

// Follow makes t the successor of the table that the harvest before gave, which may be nil.
// Each subject keeps its id, even under another name, each fact the date when it was first seen,
// and the history gains what has changed. The verdicts have the last word, wherever the ids lead them.
func (t *Table) Follow(previous *Table, now time.Time, verdicts ...Verdict) {
	var old []Fact
	if previous != nil {
		old, t.History = previous.Facts, slices.Clip(previous.History)
	}
	ids := inheritedIDs(old, t.Facts)
	taken := map[string]bool{}
	earlier := map[[2]string]*Fact{}
	for i, fact := range old {
		taken[fact.ID], earlier[[2]string{fact.ID, fact.ObjectKey}] = true, &old[i]
	}
	t.Harvested = now
	for i := range t.Facts {
		fact := &t.Facts[i]
		if ids[fact.SubjectKey] == "" {
			id := newID(t.SubjectType, fact.SubjectKey, func(id string) bool { return taken[id] })
			ids[fact.SubjectKey], taken[id] = id, true
		}
		fact.ID, fact.FirstSeen = ids[fact.SubjectKey], now
		if before := earlier[[2]string{fact.ID, fact.ObjectKey}]; before != nil {
			fact.FirstSeen = before.FirstSeen
		}
	}
	t.overrule(verdicts)
	t.record(old, now)
}

func newID(typ, key string, taken func(id string) bool) string {
	for salt := ""; ; salt += "+" {
		sum := sha256.Sum256([]byte(typ + ":" + key + salt))
		if id := "e" + hex.EncodeToString(sum[:6]); !taken(id) { // the letter keeps spreadsheets from reading a number
			return id
		}
	}
}

// inheritedIDs matches new subjects to old ones by ever weaker signs, and returns their ids by subject key.
func inheritedIDs(old, facts []Fact) map[string]string {
	name := func(f *Fact) []string { return []string{f.Subject} }
	row := func(f *Fact) []string { return []string{f.Subject + "\n" + f.ObjectKey} }
	key := func(f *Fact) []string { return []string{f.SubjectKey} }
	core := func(f *Fact) []string { return []string{coref.Key(f.Subject)} }
	aliases := func(f *Fact) (cores []string) {
		for _, alias := range f.Aliases {
			cores = append(cores, coref.Key(alias))
		}
		return cores
	}
	ids, given := map[string]string{}, map[string]bool{}
	for _, signs := range [][2]func(*Fact) []string{{row, row}, {name, name}, {key, key}, {core, aliases}, {aliases, core}} {
		free := map[string]string{}
		for i := range old {
			if !given[old[i].ID] {
				for _, sign := range signs[0](&old[i]) {
					free[sign] = old[i].ID
				}
			}
		}
		for i := 0; i < len(facts) && len(free) > 0; i++ {
			for _, sign := range signs[1](&facts[i]) {
				if id := free[sign]; id != "" && !given[id] && ids[facts[i].SubjectKey] == "" {
					ids[facts[i].SubjectKey], given[id] = id, true
				}
			}
		}
	}
	return ids
}
