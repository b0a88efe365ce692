package explain

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/harvest/cmd/harvest/internal/display"
	"example.com/harvest/cmd/harvest/internal/verdict"
	"example.com/harvest/snowball"
	"example.com/harvest/tagger"
)

// Stage is where a name stopped on its way to a row.
type Stage string

// The stages, from the first to the last.
const (
	Unrecorded Stage = "unrecorded"
	Unseen     Stage = "unseen"
	Mistyped   Stage = "mistyped"
	Alone      Stage = "alone"
	Unmatched  Stage = "unmatched"
	RuledOut   Stage = "ruled out"
)

// Progress is how far a name got that is the subject of no fact.
type Progress struct {
	Stage Stage `json:"stage"`
	// Text says so in words, and Advice what can be done about it.
	Text   string `json:"text"`
	Advice string `json:"advice,omitempty"`
	snowball.Trace
}

func progress(table *snowball.Table, keys []string, e Explanation) *Progress {
	p, otherwise := &Progress{}, 0
	if table.Traces != nil {
		for trace := range table.Traces {
			switch {
			case !slices.Contains(keys, trace.Key):
			case trace.Person != (table.SubjectType == string(tagger.Person)):
				otherwise += trace.Pages
			case trace.Sentences > p.Sentences:
				trace.Pages = p.Pages
				p.Trace = trace
			default:
				p.Pages += trace.Pages
			}
		}
	}
	p.Stage, p.Text = p.stage(&table.Summary, otherwise, e)
	p.Advice = advice[p.Stage]
	return p
}

var advice = map[Stage]string{
	Unseen:    "It may have been taken for a place; 'harvest tag URL' shows the names that a page gives.",
	Mistyped:  "Accepting a fact about it settles its type.",
	Alone:     "Add a source that states the fact, or accept the fact yourself.",
	Unmatched: "If that is right, accept the fact, which also teaches its wording.",
}

func (p *Progress) stage(relation *snowball.Summary, otherwise int, e Explanation) (Stage, string) {
	object, last := aNameOf(relation.ObjectType), len(e.History)-1
	switch {
	case last >= 0 && e.History[last].Reviewed || slices.ContainsFunc(e.Verdicts, isRejection) && (p.Denied || p.Sentences == 0):
		return RuledOut, "A verdict took its row out of the table."
	case p.Denied:
		return RuledOut, fmt.Sprintf("The text gives it %s, which a negative in the seed file rules out.", p.Object)
	case p.Sentences > 0:
		return Unmatched, fmt.Sprintf("It stands beside %s in %s, but no pattern matches. The nearest is %s, worded as “%s”.",
			object, display.Count(p.Sentences, "sentence"), p.Object, p.Wording)
	case p.Pages > 0:
		return Alone, fmt.Sprintf("It is named on %s, but no sentence or table ties it to %s.", display.Count(p.Pages, "page"), object)
	case otherwise > 0:
		return Mistyped, fmt.Sprintf("It is named on %s, but not as %s.", display.Count(otherwise, "page"), aNameOf(relation.SubjectType))
	case !relation.Traced:
		return Unrecorded, "The store will say how far it got after the next harvest."
	}
	return Unseen, "At the last harvest of this relation, no page had it as the name of an organization or a person."
}

func aNameOf(typ string) string {
	usual := map[tagger.Type]string{tagger.Organization: "an organization", tagger.Location: "a place", tagger.Person: "a person"}
	return cmp.Or(usual[tagger.Type(typ)], "a name of the type "+typ)
}

func isRejection(v verdict.Described) bool { return v.Kind == snowball.Reject }
