package snowball

import (
	"slices"
	"strings"

	"example.com/harvest/coref"
	"example.com/harvest/tagger/english"
)

// A store need not read a whole table to find a name. It files each row under the keys given here.

// reviewedKey files the reviewed facts. No name has it.
const reviewedKey = "\x00reviewed"

// NameKeys are the keys to look under for an id, or for a name in any letter case.
func NameKeys(name string) []string {
	// Only capitals mark "ab" or "sa" as a legal form.
	return slices.Compact([]string{name, english.Plain(name), coref.Key(name), coref.Key(strings.ToUpper(name))})
}

// Keys appends those under which the fact is found, its id first.
func (f *Fact) Keys(keys []string) []string {
	keys = append(keys, f.ID, f.core(), f.firstWord())
	if f.Origin != Harvested {
		keys = append(keys, coref.Key(f.Subject), reviewedKey)
	}
	for _, alias := range f.Aliases {
		keys = append(keys, coref.Key(alias))
	}
	return keys
}

func (f *Fact) firstWord() string {
	word, _, _ := strings.Cut(strings.TrimPrefix(f.Subject, "The "), " ")
	return english.Plain(word)
}

// Starting lists a few subjects whose names start with a word, for a name that Find does not know.
func (t *Table) Starting(word string) (subjects []string) {
	const most = 5
	plain := english.Plain(word)
	for i := 0; i < len(t.Facts) && len(subjects) < most && plain != ""; i++ {
		if f := &t.Facts[i]; strings.HasPrefix(f.SubjectKey, plain) && f.firstWord() == plain && !slices.Contains(subjects, f.Subject) {
			subjects = append(subjects, f.Subject)
		}
	}
	return subjects
}

// Keys appends those under which the change is found. One that withdraws a row must be found without it.
func (c *Change) Keys(keys []string) []string {
	if keys = append(keys, c.ID); c.Kind == Withdrawn {
		keys = append(keys, coref.Key(c.Subject))
	}
	return keys
}

// Keys appends the one under which the trace is found.
func (t *Trace) Keys(keys []string) []string { return append(keys, t.Key) }

// Touched returns the keys of all facts that Reviewed needs to apply the verdicts, unless it needs every one.
func (s *Summary) Touched(verdicts Verdicts) (keys []string, every bool) {
	if s.Heeds(verdicts) {
		return nil, false
	}
	keys = []string{reviewedKey}
	for _, v := range verdicts.Of(s.Relation) {
		if v.Kind == Ban && slices.ContainsFunc(s.Patterns, func(p Pattern) bool { return p.Wording == s.Wording(v.Pattern) }) {
			return nil, true
		}
		keys = append(keys, v.ID, v.OtherID, coref.Key(v.Subject), coref.Key(v.Other))
	}
	return slices.DeleteFunc(keys, func(key string) bool { return key == "" }), false
}

// Find returns the facts of each subject that has this id, name or alias. Those that have it to the letter, case
// aside, exclude those that have it but for a legal form.
func (t *Table) Find(name string) (subjects [][]*Fact) {
	keys, plain := NameKeys(name), english.Plain(name)
	exact := func(other string) bool { return strings.EqualFold(other, name) }
	alike := func(other string) bool {
		return plain != "" && english.Plain(other) == plain || slices.Contains(keys, coref.Key(other))
	}
	ids := map[string]int{}
	for _, is := range []func(*Fact) bool{
		func(f *Fact) bool { return f.ID == name || exact(f.Subject) },
		func(f *Fact) bool { return slices.ContainsFunc(f.Aliases, exact) },
		func(f *Fact) bool {
			return slices.Contains(keys, f.core()) || f.Origin != Harvested && alike(f.Subject) || slices.ContainsFunc(f.Aliases, alike)
		},
	} {
		for i := range t.Facts {
			if f := &t.Facts[i]; ids[f.ID] == 0 && is(f) {
				ids[f.ID] = len(ids) + 1
			}
		}
		if len(ids) > 0 {
			break
		}
	}
	subjects = make([][]*Fact, len(ids))
	for i := range t.Facts {
		if at := ids[t.Facts[i].ID]; at > 0 {
			subjects[at-1] = append(subjects[at-1], &t.Facts[i])
		}
	}
	return subjects
}

// Index files the table's facts, and returns a function that gives the part of it that Find needs for some names.
func (t *Table) Index() func(names ...string) *Table {
	ids, facts := map[string][]string{}, map[string][]int{}
	var keys []string
	for i := range t.Facts {
		id := t.Facts[i].ID
		keys, facts[id] = t.Facts[i].Keys(keys[:0]), append(facts[id], i)
		for _, key := range keys {
			ids[key] = append(ids[key], id)
		}
	}
	return func(names ...string) *Table {
		part, taken := &Table{Summary: t.Summary}, map[string]bool{}
		for _, name := range names {
			for _, key := range NameKeys(name) {
				for _, id := range ids[key] {
					for _, i := range facts[id] {
						if !taken[id] {
							part.Facts = append(part.Facts, t.Facts[i])
						}
					}
					taken[id] = true
				}
			}
		}
		return part
	}
}

// Wordings are those of the patterns and the prospects.
func (s *Summary) Wordings() (wordings []string) {
	for _, p := range s.Patterns {
		wordings = append(wordings, p.Wording)
	}
	for _, p := range s.Prospects {
		wordings = append(wordings, p.Wording)
	}
	return wordings
}
