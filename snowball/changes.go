package snowball

import (
	"cmp"
	"slices"
	"time"
)

// ChangeKind is what happened to a row.
type ChangeKind string

// The kinds of change. Only a subject that has one object can move.
const (
	Added     ChangeKind = "added"
	Moved     ChangeKind = "moved"
	Withdrawn ChangeKind = "withdrawn"
)

// Change is one entry in a table's history. Its JSON names are part of the store's format.
type Change struct {
	At      time.Time  `json:"at"`
	Kind    ChangeKind `json:"change"`
	ID      string     `json:"id"`
	Subject string     `json:"subject"`
	// Object is empty if the row was withdrawn, and Was if it was added.
	Object string `json:"object,omitempty"`
	Was    string `json:"was,omitempty"`
	// Confidence, URL and Sentence are those of the new row, or else of the withdrawn one.
	Confidence float64 `json:"confidence"`
	URL        string  `json:"url,omitempty"`
	Sentence   string  `json:"sentence,omitempty"`
	// Reviewed says that a verdict made the change, and no harvest.
	Reviewed bool `json:"reviewed,omitempty"`
}

// record adds to the history how the rows differ from those among the old facts.
func (t *Table) record(old []Fact, now time.Time) {
	// gone has each subject's old rows, until they are found again.
	gone := map[string][]*Fact{}
	for i := range old {
		if fact := &old[i]; fact.isRow() {
			gone[fact.ID] = append(gone[fact.ID], fact)
		}
	}
	var fresh []*Fact
	for i := range t.Facts {
		if fact := &t.Facts[i]; !fact.isRow() {
			continue
		} else if at := slices.IndexFunc(gone[fact.ID], fact.hasObjectOf); at >= 0 {
			gone[fact.ID] = slices.Delete(gone[fact.ID], at, at+1)
		} else {
			fresh = append(fresh, fact)
		}
	}
	for _, fact := range fresh {
		change := fact.change(Added, now)
		if was := gone[fact.ID]; len(was) > 0 && !t.Many {
			change.Kind, change.Was, gone[fact.ID] = Moved, was[0].Object, was[1:]
			if was[0].ObjectKey == fact.ObjectKey { // two towns of one name
				change.Was, change.Object = was[0].fullObject(), fact.fullObject()
			}
			t.Moved++
		} else {
			t.Added++
		}
		t.History = append(t.History, change)
	}
	for i := range old {
		if fact := &old[i]; slices.Contains(gone[fact.ID], fact) {
			change := fact.change(Withdrawn, now)
			change.Object, change.Was = "", fact.Object
			t.History, t.Withdrawn = append(t.History, change), t.Withdrawn+1
		}
	}
}

func (f *Fact) isRow() bool { return f.Confidence >= MinConfidence }

// hasObjectOf reports whether two facts have one object, which one of them may spell better or locate more closely.
func (f *Fact) hasObjectOf(other *Fact) bool {
	agree := func(a, b string) bool { return a == b || a == "" || b == "" }
	return (f.ObjectKey == other.ObjectKey || f.Object == other.Object) && agree(f.Region, other.Region) && agree(f.Country, other.Country)
}

func (f *Fact) fullObject() string { return f.Object + ", " + cmp.Or(f.Region, f.Country) }

func (f *Fact) change(kind ChangeKind, now time.Time) Change {
	change := Change{At: now, Kind: kind, ID: f.ID, Subject: f.Subject, Object: f.Object, Confidence: f.Confidence}
	if len(f.Evidence) > 0 {
		change.URL, change.Sentence = f.Evidence[0].URL, f.Evidence[0].Sentence
	}
	return change
}

// LastChanges are those that the last harvest made, and any since.
func (t *Table) LastChanges() []Change {
	return t.History[max(len(t.History)-t.Added-t.Moved-t.Withdrawn, 0):]
}

// ChangesSince are those made at that time or later.
func (t *Table) ChangesSince(since time.Time) []Change {
	return slices.DeleteFunc(slices.Clone(t.History), func(c Change) bool { return c.At.Before(since) })
}
