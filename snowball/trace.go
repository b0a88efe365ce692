package snowball

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"example.com/harvest/patterns"
	"example.com/harvest/tagger"
)

// Trace is how far a name got that is the subject of no fact. There may be millions, so it quotes no sentence.
type Trace struct {
	// Key is the name's coref.Key.
	Key string `json:"-"`
	// Pages counts those that use the name, and Person says that they take it for a person's.
	Pages  int  `json:"pages,omitempty"`
	Person bool `json:"person,omitempty"`
	// Sentences counts those in which it stands beside a name of the object's type. The rest describes the best of them.
	Sentences int    `json:"sentences,omitempty"`
	Object    string `json:"object,omitempty"`
	Wording   string `json:"wording,omitempty"`
	URL       string `json:"url,omitempty"`
	// Denied says that a negative or a verdict rules that object out.
	Denied bool `json:"denied,omitempty"`
}

// traces yields one for each name of the census, and one for each subject that has sentences but no fact.
func (l *loop) traces(summary *Summary, rowless []*subject) iter.Seq[Trace] {
	// Only the census is held on to, so that the loop's memory is free before the table is stored.
	census, stated := l.Census, l.statedTraces(summary, rowless)
	return func(yield func(Trace) bool) {
		for name := range census.Names() {
			if !yield(Trace{Key: name.Key, Pages: name.Pages, Person: name.Person}) {
				return
			}
		}
		slices.Values(stated)(yield)
	}
}

func (l *loop) statedTraces(summary *Summary, rowless []*subject) []Trace {
	traces, wordings := make([]Trace, 0, len(rowless)), map[patterns.FiveTuple]string{}
	for _, s := range rowless {
		trace := Trace{Person: l.Relation.Subject == string(tagger.Person)}
		trace.Key, _, _ = strings.Cut(strings.ReplaceAll(s.entity.Key, areaMark, " "), " ")
		var best *statement
		for _, t := range s.tuples {
			for _, statement := range t.statements {
				if trace.Sentences++; best == nil || statement.promise() > best.promise() {
					best = statement
				}
			}
		}
		if best == nil {
			continue
		}
		o := &best.copies[0]
		worded := o.Readings[0].Wording()
		if wordings[worded] == "" {
			wordings[worded] = worded.Format(summary.standIns())
		}
		trace.Object, trace.Wording = cmp.Or(best.tuple.place.Name, best.tuple.object.Name), wordings[worded]
		trace.URL, trace.Denied = o.source.URL, best.tuple.denied
		traces = append(traces, trace)
	}
	return traces
}

// promise ranks the statements of a subject by how near each came to being evidence.
func (s *statement) promise() float64 {
	r := &s.copies[0].Readings[0]
	return 4*s.strength + float64(flag(r.IsPlain())) + float64(r.Link)*s.typed
}

// maxLineage is how many of its seeds a pattern names.
const maxLineage = 8

// lineage names the seeds and the accepted facts that a pattern matches.
func (l *loop) lineage(p *pattern) (grewFrom []string) {
	for _, r := range p.readings {
		if s := r.tuple.subject; s.seeded && p.speaksFor(r) {
			for _, known := range s.known {
				if known.seed != nil && l.implies(r.tuple, known) {
					grewFrom = append(grewFrom, known.seed.Subject+" → "+cmp.Or(known.place.Name, known.seed.Object))
				}
			}
		}
	}
	slices.Sort(grewFrom)
	grewFrom = slices.Compact(grewFrom)
	return grewFrom[:min(len(grewFrom), maxLineage)]
}
