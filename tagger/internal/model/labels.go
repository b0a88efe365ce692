package model

import "slices"

// Label is a labelled run of tokens.
type Label struct {
	Start, End int
	Kind       Kind
}

// Unknown as a label's kind says that its tokens may or may not hold names.
const Unknown Kind = Kinds

// Example is a labelled sentence. Tokens outside its labels are in no name.
type Example struct {
	Tokens []string
	Labels []Label
	// Convention numbers the corpus, from 1.
	Convention int
	// OmitsOther says that the corpus leaves names of the kind Other unlabelled.
	OmitsOther bool
}

// constrain rules out each choice that contradicts the example's labels, and returns the tokens that must lie
// in a name. A label that is no candidate cannot be learned, so its tokens count as unknown.
func (e *Example) constrain(candidates []candidate) (named []bool) {
	named = make([]bool, len(e.Tokens))
	unknown := make([]bool, len(e.Tokens))
	for _, label := range e.Labels {
		marks := unknown
		if label.Kind != Unknown && slices.ContainsFunc(candidates, label.covers) {
			marks = named
		}
		for i := label.Start; i < label.End; i++ {
			marks[i] = true
		}
	}
	for i := range candidates {
		c := &candidates[i]
		free, open := !slices.Contains(named[c.start:c.end], true), !slices.Contains(unknown[c.start:c.end], false)
		for kind := range Kind(Kinds) {
			if !open && (!free || !e.OmitsOther || kind != Other) && !slices.Contains(e.Labels, Label{c.start, c.end, kind}) {
				c.scores[kind] = impossible
			}
		}
	}
	return named
}

func (l Label) covers(c candidate) bool { return c.start == l.Start && c.end == l.End }
