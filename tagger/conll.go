package tagger

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"example.com/harvest/tagger/segment"
)

// documentMark starts a document in a CoNLL file.
const documentMark = "-DOCSTART-"

// TagCoNLL reads a token from the first column of each line, with a blank line after each sentence,
// and writes each line back as the token, a tab and its BIO tag; with pos, the part of speech follows.
// Sentences that no "-DOCSTART-" line precedes are tagged each on its own.
func (t *Tagger) TagCoNLL(in io.Reader, out io.Writer, pos bool) error {
	var pending []string
	inDocument := false
	lines := bufio.NewScanner(in)
	for lines.Scan() {
		token, _, _ := strings.Cut(strings.ReplaceAll(strings.Trim(lines.Text(), " \ufeff"), " ", "\t"), "\t")
		pending, inDocument = append(pending, token), inDocument || token == documentMark
		if token == documentMark || token == "" && !inDocument {
			if err := t.writeCoNLL(pending, out, pos); err != nil {
				return err
			}
			pending = pending[:0]
		}
	}
	return errors.Join(lines.Err(), t.writeCoNLL(pending, out, pos))
}

func (t *Tagger) writeCoNLL(lines []string, out io.Writer, pos bool) error {
	sentences := [][]string{nil}
	for _, token := range lines {
		if token == "" || token == documentMark {
			sentences = append(sentences, nil)
		} else {
			sentences[len(sentences)-1] = append(sentences[len(sentences)-1], token)
		}
	}
	var text strings.Builder
	results := t.tagTokens(sentences)
	for _, token := range lines {
		switch text.WriteString(token); token {
		case "":
		case documentMark:
			text.WriteString("\tO")
		default:
			if text.WriteString("\t" + results[0].BIO); pos {
				text.WriteString("\t" + results[0].POS.String())
			}
			results = results[1:]
		}
		text.WriteByte('\n')
	}
	_, err := io.WriteString(out, text.String())
	return err
}

// taggedToken is what a Tagger says of one token that the caller cut.
type taggedToken struct {
	BIO string // "B-ORG", "I-ORG" or "O"
	POS POS
}

// tagTokens tags a document that is already cut into sentences of tokens, and returns a result for each token.
// The tokens are cut further where Tag would cut them, since that is what the model has learned from.
func (t *Tagger) tagTokens(sentences [][]string) []taggedToken {
	var text strings.Builder
	doc := &Document{}
	var given []Span // each of the caller's tokens, as a run of ours
	for _, sentence := range sentences {
		start := int32(len(doc.Tokens))
		for _, token := range sentence {
			first := int32(len(doc.Tokens))
			for _, piece := range segment.Pieces(token) {
				doc.Tokens = append(doc.Tokens, shift(piece, int32(text.Len())))
			}
			given = append(given, Span{Start: first, End: int32(len(doc.Tokens))})
			text.WriteString(token + " ")
		}
		for end := int32(len(doc.Tokens)); start < end; start += segment.MaxSentence {
			doc.Sentences = append(doc.Sentences, Span{Start: start, End: min(end, start+segment.MaxSentence)})
		}
	}
	doc.Text = text.String()
	t.annotate(doc)

	results := make([]taggedToken, len(given))
	names, open := doc.Names, false
	for i, token := range given {
		for len(names) > 0 && names[0].End <= token.Start {
			names, open = names[1:], false
		}
		results[i] = taggedToken{BIO: "O", POS: doc.POS[token.End-1]}
		// A token is in a name if the name has all of it but punctuation: not so for "Munich-based".
		if len(names) > 0 && names[0].Start < token.End && (names[0].End >= token.End || doc.POS[token.End-1] == Punctuation) {
			results[i].BIO = map[bool]string{false: "B-", true: "I-"}[open] + string(names[0].Type)
			open = true
		}
	}
	return results
}
