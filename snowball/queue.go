package snowball

import (
	"cmp"
	"math"
	"slices"
)

// The queue ranks questions by how many rows their answer is expected to put right. An answer on a pattern settles all
// facts that rest on it alone. One on a fact settles that fact, and is a witness for or against its pattern.

const (
	// examplesShown is how many facts a question on a pattern shows. One with fewer is asked about fact by fact.
	examplesShown = 3
	// witnessShare is the part of a pattern's stake that one fact settles. Each further one settles that part of the last.
	witnessShare = 0.25
)

// Question is about a fact, or else about a pattern.
type Question struct {
	Fact    *Fact    `json:"fact,omitempty"`
	Pattern *Pattern `json:"pattern,omitempty"`
	// Examples are sentences that the pattern matches, and Resting counts the facts that rest on it alone.
	Examples []Evidence `json:"examples,omitempty"`
	Resting  int        `json:"resting"`
	// Prospect says that the pattern is not in use, so that those facts are not in the table.
	Prospect bool `json:"prospect,omitempty"`
	// Worth is the number of rows that the answer is expected to put right.
	Worth float64 `json:"worth"`
}

// Questions lists what no verdict has settled yet, the most telling first.
func (t *Table) Questions() []Question {
	var questions []Question
	resting := map[string][]*Fact{}
	for i := range t.Facts {
		if f := &t.Facts[i]; f.Origin != Harvested || len(f.Evidence) == 0 {
			continue
		} else if wording := f.Evidence[0].Pattern; slices.ContainsFunc(f.Evidence, func(e Evidence) bool { return e.Pattern != wording }) {
			questions = append(questions, Question{Fact: f, Worth: f.misfiled()})
		} else {
			resting[wording] = append(resting[wording], f)
		}
	}
	for i := range t.Patterns {
		p := &t.Patterns[i]
		questions = p.ask(questions, resting[p.Wording])
		delete(resting, p.Wording)
	}
	for i := range t.Prospects {
		p := &t.Prospects[i]
		questions = append(questions, Question{Pattern: &p.Pattern, Examples: p.Examples, Resting: p.Tuples, Prospect: true, Worth: p.worth()})
	}
	slices.SortStableFunc(questions, func(a, b Question) int { return cmp.Compare(b.Worth, a.Worth) })
	return questions
}

// ask adds the questions about a pattern and the facts that rest on it alone.
func (p *Pattern) ask(questions []Question, facts []*Fact) []Question {
	stake := 0.0
	for _, f := range facts {
		// read is the chance that its sentence was read rightly, which no verdict on the pattern can raise.
		switch read := min(f.Confidence/p.Confidence, 1); {
		case p.Trusted:
		case f.isRow():
			stake += 1 - p.Meant
		case read >= likely:
			stake += p.Meant * read
		}
	}
	// The surest are the most cleanly read, so they say most about the wording itself.
	slices.SortStableFunc(facts, func(a, b *Fact) int { return cmp.Compare(b.Confidence, a.Confidence) })
	if len(facts) >= examplesShown && stake > 0 {
		question := Question{Pattern: p, Resting: len(facts), Worth: stake}
		for _, f := range spread(facts) {
			question.Examples = append(question.Examples, f.Evidence[0])
		}
		questions = append(questions, question)
	}
	share := witnessShare / math.Sqrt(float64(1+p.Positive+p.Negative))
	for _, f := range facts {
		questions = append(questions, Question{Fact: f, Resting: len(facts), Worth: f.misfiled() + share*stake})
		share *= witnessShare
	}
	return questions
}

// misfiled is the chance that a fact is on the wrong side of MinConfidence.
func (f *Fact) misfiled() float64 {
	if f.isRow() {
		return 1 - f.Confidence
	}
	return f.Confidence
}

// spread picks examples at even steps from the better half, since neighbours often share a page.
func spread[T any](ranked []T) (examples []T) {
	for i := range examplesShown {
		examples = append(examples, ranked[i*max(examplesShown, len(ranked)/2)/examplesShown])
	}
	return examples
}
