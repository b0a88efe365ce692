// Package explain gathers all that a table knows of one name, for the terminal and for the review page.
package explain

import (
	"cmp"
	"slices"

	"example.com/harvest/cmd/harvest/internal/verdict"
	"example.com/harvest/coref"
	"example.com/harvest/snowball"
	"example.com/harvest/tagger/english"
)

// Explanation is what one relation knows of a name. Its JSON is that of "harvest explain --json".
type Explanation struct {
	Name     string    `json:"name"`
	Relation string    `json:"relation"`
	Subjects []Subject `json:"subjects"`
	// Progress says how far the name got, if it is no subject.
	Progress *Progress `json:"progress,omitempty"`
	// Similar are some subjects whose names start with it, in that case.
	Similar []string `json:"similar,omitempty"`
	// Verdicts and History are those of the name and its subjects, the oldest first.
	Verdicts []verdict.Described `json:"verdicts"`
	History  []snowball.Change   `json:"history"`
}

// Subject is an entity that has facts.
type Subject struct {
	ID      string           `json:"id"`
	Name    string           `json:"name"`
	Aliases []Alias          `json:"aliases"`
	Facts   []*snowball.Fact `json:"facts"`
	// Patterns are those of its evidence.
	Patterns []Pattern `json:"patterns"`
}

// Alias is another name of a subject, and why it is taken for one.
type Alias struct {
	Name string `json:"name"`
	Why  string `json:"why"`
	// Distinct says that its letters differ from the subject's, so that it can be split off.
	Distinct bool `json:"distinct"`
}

// Name explains a name, an alias or an id. The table needs only what storage.Store.Look reads of it.
func Name(table *snowball.Table, verdicts snowball.Verdicts, name string) Explanation {
	e := Explanation{Name: name, Relation: table.Relation, Subjects: []Subject{}, History: []snowball.Change{}}
	ids, keys := map[string]bool{name: true}, snowball.NameKeys(name)
	for _, facts := range table.Find(name) {
		e.Subjects, ids[facts[0].ID] = append(e.Subjects, subject(&table.Summary, facts)), true
	}
	isName := func(other string) bool { return other != "" && slices.Contains(keys, coref.Key(other)) }
	for _, change := range table.History {
		if len(e.Subjects) == 0 && change.Kind == snowball.Withdrawn && isName(change.Subject) {
			ids[change.ID] = true
		}
	}
	for _, change := range table.History {
		if ids[change.ID] {
			e.History = append(e.History, change)
		}
	}
	own := slices.DeleteFunc(verdicts.Of(table.Relation), func(v snowball.Verdict) bool {
		return !ids[v.ID] && !ids[v.OtherID] && !isName(v.Subject) && !isName(v.Other) && !slices.ContainsFunc(e.Subjects, func(s Subject) bool {
			return s.Name == v.Subject || s.Name == v.Other
		})
	})
	if e.Verdicts = verdict.DescribeAll(own, table.Summary); len(e.Subjects) == 0 {
		e.Progress, e.Similar = progress(table, keys, e), table.Starting(name)
	}
	return e
}

func subject(relation *snowball.Summary, facts []*snowball.Fact) Subject {
	s := Subject{ID: facts[0].ID, Name: facts[0].Subject, Facts: facts, Aliases: []Alias{}, Patterns: []Pattern{}}
	slices.SortStableFunc(s.Facts, func(a, b *snowball.Fact) int { return cmp.Compare(b.Confidence, a.Confidence) })
	used := map[string]bool{}
	for _, fact := range facts {
		for _, alias := range fact.Aliases {
			if !slices.ContainsFunc(s.Aliases, func(a Alias) bool { return a.Name == alias }) {
				s.Aliases = append(s.Aliases, Alias{alias, fact.WhyAlias(alias), english.Plain(alias) != english.Plain(s.Name)})
			}
		}
		for _, e := range fact.Evidence {
			used[e.Pattern] = true
		}
	}
	for _, p := range relation.Patterns {
		if used[p.Wording] {
			s.Patterns, used[p.Wording] = append(s.Patterns, Describe(relation, p)), false
		}
	}
	return s
}
