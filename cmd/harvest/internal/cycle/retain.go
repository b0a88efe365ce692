package cycle

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/harvest/crawler/page"
	"example.com/harvest/patterns"
	"example.com/harvest/snowball"
	"example.com/harvest/storage"
	"example.com/harvest/tagger"
)

// citations are the evidence of the stored tables, by URL.
type citations map[string][]*snowball.Evidence

func (h *harvest) citations() citations {
	cited := citations{}
	for _, table := range h.previous {
		for _, fact := range table.Facts {
			for i, e := range fact.Evidence {
				cited[e.URL] = append(cited[e.URL], &fact.Evidence[i])
			}
		}
	}
	return cited
}

// retain returns a passage for each piece of evidence that the page's new version no longer has.
// Passages are read like pages, so the table only grows.
func (h *harvest) retain(t *tagger.Tagger, old storage.Record, current storage.Content, cited []*snowball.Evidence) ([]storage.Entry, error) {
	if len(cited) == 0 {
		return nil, nil
	}
	was, err := h.pages.Content(old)
	if err != nil {
		return nil, err
	}
	var entries []storage.Entry
	keep := func(id string, content storage.Content) {
		record, sum := old, sha256.Sum256([]byte(id))
		record.Part, record.Canonical, record.Structured = fmt.Sprintf("%s%x", storage.RetainedMark, sum[:8]), "", false
		entries = append(entries, storage.Entry{Record: record, Content: content})
	}
	for id, numbers := range lostSentences(was.Document, current.Document, cited) {
		keep(id, storage.Content{Document: was.Document.Excerpt(numbers...)})
	}
	lost := lostRecords(was.Structure, current.Structure, cited)
	for _, e := range cited {
		if record, ok := lost[e.Sentence]; ok {
			delete(lost, e.Sentence)
			keep(identity(e), storage.Content{Document: &tagger.Document{}, Structure: patterns.NewStructure(t, []page.Record{record})})
		}
	}
	return entries, nil
}

// identity is equal for versions of a passage that differ only in figures, such as a share price,
// so that each replaces the last and the store does not grow with every harvest.
func identity(e *snowball.Evidence) string {
	words := strings.FieldsFunc(e.Sentence+" "+strings.Join(e.Antecedents, " "), func(r rune) bool { return !unicode.IsLetter(r) })
	return strings.Join(append(words, e.SubjectText, e.ObjectText), " ")
}

func lostRecords(was, is *patterns.Structure, cited []*snowball.Evidence) map[string]page.Record {
	sentences := map[string]bool{}
	for _, e := range cited {
		sentences[e.Sentence] = true
	}
	for text := range is.Excerpts(sentences) {
		delete(sentences, text)
	}
	return was.Excerpts(sentences)
}

// lostSentences numbers each lost sentence, together with those that tell whom it is about, by identity.
func lostSentences(doc, current *tagger.Document, cited []*snowball.Evidence) map[string][]int {
	was, is := sentenceNumbers(doc), sentenceNumbers(current)
	passages := map[string][]int{}
	for _, e := range cited {
		var numbers []int
		lost := false
		for _, text := range append([]string{e.Sentence}, e.Antecedents...) {
			if n, had := was[text]; had {
				numbers = append(numbers, n)
			}
			_, has := is[text]
			lost = lost || !has
		}
		if lost && len(numbers) == 1+len(e.Antecedents) {
			slices.Sort(numbers)
			passages[identity(e)] = numbers
		}
	}
	return passages
}

func sentenceNumbers(doc *tagger.Document) map[string]int {
	numbers := make(map[string]int, len(doc.Sentences))
	for n, sentence := range slices.Backward(doc.Sentences) {
		numbers[doc.Phrase(sentence)] = n
	}
	return numbers
}
