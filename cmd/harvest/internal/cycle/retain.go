package cycle

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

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

// retain returns a passage for each sentence that supported a fact and that the page's new version no longer has,
// together with the sentences that tell whom it is about. Passages are read like pages, so the table only grows.
func (h *harvest) retain(old storage.Record, current *tagger.Document, cited []*snowball.Evidence) ([]storage.Entry, error) {
	if len(cited) == 0 {
		return nil, nil
	}
	doc, err := h.pages.Document(old)
	if err != nil {
		return nil, err
	}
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
			passages[strings.Join(append([]string{e.Sentence}, e.Antecedents...), "\n")] = numbers
		}
	}
	var entries []storage.Entry
	for text, numbers := range passages {
		record, sum := old, sha256.Sum256([]byte(text))
		record.Part = fmt.Sprintf("%s%x", storage.RetainedMark, sum[:8])
		entries = append(entries, storage.Entry{Record: record, Document: doc.Excerpt(numbers...)})
	}
	return entries, nil
}

func sentenceNumbers(doc *tagger.Document) map[string]int {
	numbers := make(map[string]int, len(doc.Sentences))
	for n, sentence := range slices.Backward(doc.Sentences) {
		numbers[doc.Phrase(sentence)] = n
	}
	return numbers
}
