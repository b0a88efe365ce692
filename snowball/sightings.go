package snowball

import (
	"fmt"
	"slices"
	"strings"

	"example.com/harvest/coref"
	"example.com/harvest/seeds"
	"example.com/harvest/tagger"
)

// Sighting is a mention of a seed's name, and the type that the tagger gave it unprompted.
type Sighting struct {
	Key  string
	Type tagger.Type
}

// Lookout finds the names of a relation's seeds in pages, to explain a seed that leads nowhere.
type Lookout map[string]bool

// NewLookout returns a lookout for the relation.
func NewLookout(relation *seeds.Relation) Lookout {
	l := Lookout{}
	for _, seed := range relation.Tuples {
		l[seedKey(seed.Subject, relation.Subject)], l[seedKey(seed.Object, relation.Object)] = true, true
	}
	return l
}

// SeedName is the part of a seed's name that text would have: "Arlington" of the place "Arlington, Virginia".
func SeedName(typed, typ string) string {
	if typ == string(tagger.Location) {
		typed, _, _ = strings.Cut(typed, ",")
	}
	return typed
}

func seedKey(typed, typ string) string { return coref.Key(SeedName(typed, typ)) }

// Sightings returns the mentions of seed names among the references that linker found in a page.
func (l Lookout) Sightings(linker *coref.Linker, references []coref.Reference) []Sighting {
	var sightings []Sighting
	for i := range references {
		r := &references[i]
		if key := linker.Key(r.Text); r.Form == coref.Named && l[key] {
			sighting := Sighting{key, r.Type}
			if r.Confidence == 1 && r.RunnerUpConfidence > 0.5 { // overruled by the seed itself
				sighting.Type = r.RunnerUp
			}
			sightings = append(sightings, sighting)
		}
	}
	return sightings
}

// SeedReport says how far a seed got.
type SeedReport struct {
	Subject string `json:"subject"`
	Object  string `json:"object"`
	Line    int    `json:"line"`
	// Sentences counts the distinct sentences that hold both names.
	Sentences int `json:"sentences"`
	// Problem says why the seed may be of no use. It is empty if there is nothing to say.
	Problem string `json:"problem,omitempty"`
}

func (l *loop) seedReports() []SeedReport {
	seen := map[string]map[tagger.Type]int{}
	for _, page := range l.Pages {
		for _, s := range page.Sightings {
			if seen[s.Key] == nil {
				seen[s.Key] = map[tagger.Type]int{}
			}
			seen[s.Key][s.Type]++
		}
	}
	var reports []SeedReport
	for i, seed := range l.Relation.Tuples {
		report := SeedReport{Subject: seed.Subject, Object: seed.Object, Line: seed.Line}
		for _, t := range l.seeds[i].subject.tuples {
			if l.implies(t, l.seeds[i]) {
				report.Sentences += len(t.statements)
			}
		}
		var absent, mistyped []string
		for _, name := range [][2]string{{seed.Subject, l.Relation.Subject}, {seed.Object, l.Relation.Object}} {
			types := seen[seedKey(name[0], name[1])]
			if len(types) == 0 && report.Sentences == 0 {
				absent = append(absent, fmt.Sprintf("%q never occurs", name[0]))
			} else if other := otherType(types, tagger.Type(name[1])); other != "" {
				mistyped = append(mistyped, fmt.Sprintf("%q occurs as %s, not as %s", name[0], other, name[1]))
			}
		}
		// One mistyped name is most likely the tagger's slip, which the seed has already put right.
		if report.Sentences == 0 || len(mistyped) == 2 || len(l.patterns) == 0 {
			report.Problem = strings.Join(append(absent, mistyped...), ", and ")
		}
		if report.Problem == "" && report.Sentences == 0 {
			report.Problem = "both names occur, but no sentence ties them together"
		}
		if report.Problem == "" && l.isOdd(l.seeds[i]) {
			report.Problem = "no sentence states it as the other seeds are stated, so check that it is right"
		}
		report.Problem = l.withRival(report.Problem, l.seeds[i])
		if l.seeds[i].seed == nil {
			report.Problem = "a verdict overrules it"
		}
		reports = append(reports, report)
	}
	return reports
}

// otherType is the built-in type that a name has most often, if it never has the one wanted.
func otherType(counts map[tagger.Type]int, wanted tagger.Type) (other tagger.Type) {
	for _, typ := range tagger.BuiltInTypes {
		if counts[wanted] == 0 && counts[typ] > counts[other] {
			other = typ
		}
	}
	return other
}

// isOdd reports whether no pattern states a seed but by that seed's own word, while most seeds share theirs.
func (l *loop) isOdd(seed *tuple) bool {
	shared := func(t *tuple) bool {
		return slices.ContainsFunc(t.statements, func(s *statement) bool {
			return s.best != nil && s.best.confidence >= likely && (s.best.right > 1 || s.best.kin != nil || s.best.phrased)
		})
	}
	others := 0
	for _, t := range l.seeds {
		others += flag(shared(t))
	}
	return len(seed.statements) > 0 && seed.confidence < likely && 2*others > len(l.seeds)
}

// withRival adds to a problem that the text gives a seed's subject another object, of late or more firmly.
func (l *loop) withRival(problem string, seed *tuple) string {
	if newer := l.successorOf(seed); newer != nil {
		problem += fmt.Sprintf("; newer pages say %q, so the seed may be out of date", newer.object.Name)
	} else if rival := l.rivalOf(seed); rival != nil {
		problem += fmt.Sprintf("; the text says %q", rival.object.Name)
	}
	return strings.TrimPrefix(problem, "; ")
}
