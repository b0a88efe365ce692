package snowball

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"time"

	"example.com/harvest/coref"
	"example.com/harvest/seeds"
	"example.com/harvest/tagger"
	"example.com/harvest/tagger/english"
	"example.com/harvest/tagger/places"
)

// VerdictKind is what a person has ruled.
type VerdictKind string

// The kinds of verdict: on a fact, on two names, and on a pattern.
const (
	Accept  VerdictKind = "accept"
	Reject  VerdictKind = "reject"
	Correct VerdictKind = "correct"
	Merge   VerdictKind = "merge"
	Split   VerdictKind = "split"
	Trust   VerdictKind = "trust"
	Ban     VerdictKind = "ban"
)

// VerdictKinds lists them all.
var VerdictKinds = []VerdictKind{Accept, Reject, Correct, Merge, Split, Trust, Ban}

// Verdict is a person's word, which outranks pages, seeds and settings. Of two that disagree, the later stands.
// Its JSON names are part of the store's format.
type Verdict struct {
	Number int         `json:"number"`
	At     time.Time   `json:"at"`
	Kind   VerdictKind `json:"verdict"`
	// Relation is empty for Merge and Split, since names are the same in every relation.
	Relation string `json:"relation,omitempty"`
	// Subject is the name that the table had at the time. ID finds it under a later one, and is empty if it had no row.
	Subject string `json:"subject,omitempty"`
	ID      string `json:"id,omitempty"`
	// Joined are the names that only a shared place had made one with the subject, and that would part from it without.
	Joined []string `json:"joined,omitempty"`
	// Object is the one accepted or rejected, and Was the one that it corrects.
	Object Object `json:"object,omitzero"`
	Was    Object `json:"was,omitzero"`
	// Other is the name that is merged into the subject, or split from it.
	Other   string `json:"other,omitempty"`
	OtherID string `json:"other_id,omitempty"`
	// Pattern is a wording with the slots of a phrase, so that it outlasts the names of the columns.
	Pattern string `json:"pattern,omitempty"`
}

// Object is the second name of a fact and, for a place, where it lies.
type Object struct {
	Name    string `json:"name"`
	Region  string `json:"region,omitempty"`
	Country string `json:"country,omitempty"`
}

// String is the object as a person would type it in full.
func (o Object) String() string {
	parts := slices.DeleteFunc([]string{o.Name, o.Region, o.Country}, func(part string) bool { return part == "" })
	return strings.Join(slices.Compact(parts), ", ")
}

// Is reports whether two objects are one, which either may spell otherwise or locate more closely.
func (o Object) Is(other Object) bool {
	agree := func(a, b string) bool { return a == b || a == "" || b == "" }
	return agree(o.Region, other.Region) && agree(o.Country, other.Country) && coref.SameName(o.Name, other.Name)
}

// ParseObject reads an object as a person types it.
func (s *Summary) ParseObject(typed string) Object {
	if s.ObjectType == string(tagger.Location) {
		if place := places.Parse(typed); place.Name != "" {
			return Object{place.Name, place.Region, place.Country}
		}
	}
	return Object{Name: typed}
}

// Located is the fact's object with its region and country.
func (f *Fact) Located() Object { return Object{f.Object, f.Region, f.Country} }

// Located is the rival with its region and country.
func (r *Rival) Located() Object { return Object{r.Object, r.Region, r.Country} }

// Objects are those that the verdict calls right and wrong. Either may have no name.
func (v *Verdict) Objects() (right, wrong Object) {
	if v.Kind == Reject {
		return Object{}, v.Object
	}
	return v.Object, v.Was
}

// Verdicts are in the order in which they were given.
type Verdicts []Verdict

// Of returns those that bear on a relation.
func (all Verdicts) Of(relation string) Verdicts {
	return slices.DeleteFunc(slices.Clone(all), func(v Verdict) bool { return v.Relation != "" && v.Relation != relation })
}

func (all Verdicts) last() (number int) {
	for _, v := range all {
		number = max(number, v.Number)
	}
	return number
}

// HasTaught reports whether the last harvest of a relation learned from the verdict.
func (v *Verdict) HasTaught(relation Summary) bool {
	return (v.Relation == "" || v.Relation == relation.Relation) && v.Number <= relation.Taught
}

// digest is equal for equal lists, and empty for none.
func (all Verdicts) digest() string {
	if len(all) == 0 {
		return ""
	}
	sum := fnv.New64a()
	for _, v := range all {
		fmt.Fprintln(sum, v.Kind, v.ID, v.Subject, v.Object, v.Was, v.Other, v.Pattern)
	}
	return fmt.Sprintf("%x", sum.Sum64())
}

// standing leaves out each verdict on a pattern or on a pair of names that a later one replaces.
func (all Verdicts) standing() (standing Verdicts) {
	seen := map[[2]string]bool{}
	for _, v := range slices.Backward(all) {
		a, b := english.Plain(v.Subject), english.Plain(v.Other)
		question := [2]string{min(a, b) + v.Pattern, max(a, b)}
		if v.Object.Name != "" || !seen[question] {
			standing = append(standing, v)
		}
		seen[question] = true
	}
	slices.Reverse(standing)
	return standing
}

// Patterns returns the standing verdict on each pattern that has one.
func (all Verdicts) Patterns() map[string]Verdict {
	ruled := map[string]Verdict{}
	for _, v := range all {
		if v.Pattern != "" {
			ruled[v.Pattern] = v
		}
	}
	return ruled
}

// Over lays the merges and splits over the rulings of the settings.
func (all Verdicts) Over(rulings coref.Rulings) coref.Rulings {
	for _, v := range all {
		switch v.Kind {
		case Merge:
			rulings = rulings.Merged(v.Subject, v.Other)
		case Split:
			rulings = rulings.Parted(v.Subject, v.Other)
		}
	}
	return rulings
}

// standIns are what a pattern shows for the two names: their types, or their columns if the types are alike.
func (s *Summary) standIns() (subject, object string) {
	if s.SubjectType == s.ObjectType {
		return strings.ToUpper(s.Columns[0]), strings.ToUpper(s.Columns[1])
	}
	return s.SubjectType, s.ObjectType
}

// Slotted is a pattern's wording as a verdict holds it.
func (s *Summary) Slotted(wording string) string {
	subject, object := s.standIns()
	if len(subject) < len(object) { // the one may start with the other
		return strings.NewReplacer(object, seeds.ObjectSlot, subject, seeds.SubjectSlot).Replace(wording)
	}
	return strings.NewReplacer(subject, seeds.SubjectSlot, object, seeds.ObjectSlot).Replace(wording)
}

// Wording is the reverse of Slotted.
func (s *Summary) Wording(slotted string) string {
	subject, object := s.standIns()
	return strings.NewReplacer(seeds.SubjectSlot, cmp.Or(subject, seeds.SubjectSlot), seeds.ObjectSlot, cmp.Or(object, seeds.ObjectSlot)).Replace(slotted)
}
