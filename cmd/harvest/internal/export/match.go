package export

import (
	"context"

	"example.com/harvest/coref/resolve"
	"example.com/harvest/snowball"
)

// minScore is the score from which two names are one subject. A wrong match is a wrong fact.
const minScore = 0.92

// Matched is what a table has about the subject that a name means, and how well the name matches.
type Matched struct {
	Facts []*snowball.Fact
	Score float64
}

// Match finds each name among the subjects and aliases of the facts that reach minConfidence.
func Match(ctx context.Context, table *snowball.Table, names []resolve.Record, minConfidence float64) ([]Matched, error) {
	var subjects, aliases, subjectsOfAliases []string
	found := map[string][]*snowball.Fact{}
	for i := range table.Facts {
		if fact := &table.Facts[i]; fact.Confidence >= minConfidence {
			found[fact.Subject], subjects = append(found[fact.Subject], fact), append(subjects, fact.Subject)
			for _, alias := range fact.Aliases {
				aliases, subjectsOfAliases = append(aliases, alias), append(subjectsOfAliases, fact.Subject)
			}
		}
	}
	// Aliases come last, so that one subject's name wins over another's alias.
	known := resolve.Names(append(subjects, aliases...)...)
	subjects = append(subjects, subjectsOfAliases...)
	links, err := resolve.Link(ctx, names, known, resolve.Options{Threshold: minScore, Strict: true})
	matches := make([]Matched, len(links))
	for i, link := range links {
		if link.Known >= 0 {
			matches[i] = Matched{found[subjects[link.Known]], link.Score}
		}
	}
	return matches, err
}
