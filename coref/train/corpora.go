package main

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"example.com/harvest/tagger"
	"example.com/harvest/tagger/datafile"
)

// document is a text whose coreference is labelled.
type document struct {
	text string
	// chains gives the entity of each mention, by the byte where its head word starts.
	chains map[int32]string
}

var brackets = regexp.MustCompile(`\((\d+)[^()]*(\))?|(\d+)\)`)

// readChains reads CoNLL-U with Entity brackets. The head of a mention is its first word that depends on none of the others.
func readChains(path string) ([]document, error) {
	type word struct {
		at   int32
		head int
	}
	type mention struct {
		entity      string
		first, last int
	}
	var documents []document
	var words []word
	var open, closed []mention
	var text strings.Builder
	endSentence := func() {
		slices.SortStableFunc(closed, func(a, b mention) int { return cmp.Compare(b.last-b.first, a.last-a.first) })
		for _, m := range closed { // of "Ann and Bob" and "Ann", which share a head, the shorter stays
			head := slices.IndexFunc(words[m.first-1:m.last], func(w word) bool { return w.head < m.first || w.head > m.last })
			documents[len(documents)-1].chains[words[m.first-1+max(head, 0)].at] = m.entity
		}
		if len(words) > 0 {
			text.WriteString("\n")
			documents[len(documents)-1].text = text.String()
		}
		words, open, closed = nil, nil, nil
	}
	err := datafile.Rows(path, 1, func(row []string) {
		switch {
		case strings.HasPrefix(row[0], "# newdoc"):
			documents = append(documents, document{chains: map[int32]string{}})
			text.Reset()
		case row[0] == "":
			endSentence()
		case len(row) == 10 && !strings.ContainsAny(row[0], "-."):
			words = append(words, word{int32(text.Len()), datafile.Number(row[6])})
			if text.WriteString(row[1]); !strings.Contains(row[9], "SpaceAfter=No") {
				text.WriteString(" ")
			}
			_, marks, _ := strings.Cut(row[9], "Entity=")
			marks, _, _ = strings.Cut(marks, "|")
			for _, mark := range brackets.FindAllStringSubmatch(marks, -1) {
				if mark[1] != "" {
					open = append(open, mention{entity: mark[1], first: len(words)})
				}
				for i := len(open) - 1; i >= 0 && mark[2]+mark[3] != ""; i-- {
					if m := open[i]; m.entity == mark[1]+mark[3] {
						m.last = len(words)
						closed, open = append(closed, m), slices.Delete(open, i, i+1)
						break
					}
				}
			}
		}
	})
	return documents, err
}

// chainOf is the entity that the labels give a run of tokens, or "".
func (d document) chainOf(doc *tagger.Document, tokens tagger.Span) string {
	for _, token := range doc.Tokens[tokens.Start:tokens.End] {
		if chain := d.chains[token.Start]; chain != "" {
			return chain
		}
	}
	return ""
}

// question is a GAP example: does the pronoun mean one of two names? Places are in bytes.
type question struct {
	text    string
	pronoun int32
	names   [2]tagger.Span
	answers [2]bool
}

func readQuestions(path string) ([]question, error) {
	var questions []question
	err := datafile.Rows(path, 10, func(row []string) {
		if row[0] == "ID" {
			return
		}
		byteAt := func(characters string) int32 { return int32(len(string([]rune(row[1])[:datafile.Number(characters)]))) }
		q := question{text: row[1], pronoun: byteAt(row[3])}
		for i := range q.names {
			name := row[4+3*i:]
			q.names[i], q.answers[i] = tagger.Span{Start: byteAt(name[1]), End: byteAt(name[1]) + int32(len(name[0]))}, name[2] == "TRUE"
		}
		questions = append(questions, q)
	})
	return questions, err
}
