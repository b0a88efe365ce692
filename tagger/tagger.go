// Package tagger turns English text into sentences, tokens, parts of speech and typed names.
//
// A Tagger produces a Document, which is all that later stages read. Overlay lays the user's own names and
// types over a Document without tagging it again. The sub-packages segment text, resolve places and train models.
package tagger

import (
	"cmp"
	"slices"

	"example.com/harvest/tagger/internal/model"
	"example.com/harvest/tagger/segment"
)

// minConfidence is where a name starts to be worth reporting. It is chosen on the dev splits.
const (
	minConfidence = 0.45
	// minAnyType is enough for a name whose type is in doubt.
	minAnyType = 0.76
)

// Tagger tags one text at a time. The taggers of one model grow faster with use, so give each goroutine one and keep it.
type Tagger struct {
	model  *Model
	reader *model.Reader

	words   []string
	speech  []uint8
	guesses []model.Guess
}

// New returns a tagger that uses the model.
func New(m *Model) *Tagger { return &Tagger{model: m, reader: model.NewReader(m.weights)} }

// Tag tags text, in which a line break always ends a sentence.
func (t *Tagger) Tag(text string) *Document {
	const bytesPerToken = 5
	doc := &Document{Text: text, Tokens: segment.Tokens(make([]Span, 0, len(text)/bytesPerToken+1), text)}
	doc.Sentences = segment.Sentences(nil, text, doc.Tokens)
	t.annotate(doc)
	return doc
}

// annotate gives a segmented document its parts of speech and names.
func (t *Tagger) annotate(doc *Document) {
	t.speech, t.guesses = t.speech[:0], t.guesses[:0]
	for _, sentence := range doc.Sentences {
		t.words = t.words[:0]
		for token := sentence.Start; token < sentence.End; token++ {
			t.words = append(t.words, doc.Word(token))
		}
		t.model.weights.Recase(t.words)
		t.reader.Load(t.words)
		t.speech = t.reader.Speech(t.speech)
		before := len(t.guesses)
		t.guesses = t.reader.Guesses(t.guesses)
		for i := before; i < len(t.guesses); i++ {
			t.guesses[i].Start += int(sentence.Start)
			t.guesses[i].End += int(sentence.Start)
		}
	}
	doc.POS = make([]POS, len(t.speech))
	for i, tag := range t.speech {
		doc.POS[i] = POS(tag)
	}
	heedLegalForms(doc, t.guesses)
	agree(doc, t.guesses)
	doc.Names = choose(t.guesses, len(doc.Tokens))
	mendLegalNames(doc)
	t.keepEndings(doc)
}

// choose picks the likeliest names that do not overlap.
func choose(guesses []model.Guess, tokens int) []Name {
	names := make([]Name, 0, len(guesses))
	for _, guess := range guesses {
		order := [model.Kinds]int{0, 1, 2, 3}
		slices.SortStableFunc(order[:], func(a, b int) int { return cmp.Compare(guess.Chances[b], guess.Chances[a]) })
		if guess.Chances[order[0]] >= minConfidence || total(guess.Chances) >= minAnyType {
			names = append(names, Name{
				Span: Span{Start: int32(guess.Start), End: int32(guess.End)},
				Type: typeOfKind[order[0]], Confidence: percent(guess.Chances[order[0]]),
				RunnerUp: typeOfKind[order[1]], RunnerUpConfidence: percent(guess.Chances[order[1]]),
			})
		}
	}
	slices.SortStableFunc(names, func(a, b Name) int { return cmp.Compare(b.Confidence, a.Confidence) })
	return disjoint(names, tokens)
}

// disjoint drops each name that overlaps an earlier one, and puts the rest in the order of the text.
func disjoint(names []Name, tokens int) []Name {
	taken := make([]bool, tokens)
	names = slices.DeleteFunc(names, func(name Name) bool {
		if slices.Contains(taken[name.Start:name.End], true) {
			return true
		}
		for token := name.Start; token < name.End; token++ {
			taken[token] = true
		}
		return false
	})
	slices.SortFunc(names, func(a, b Name) int { return cmp.Compare(a.Start, b.Start) })
	return names
}

// percent rounds to the precision that is stored, so that fresh and stored tags are equal.
func percent(chance float64) float32 { return float32(int(min(chance, 1)*100+0.5)) / 100 }
