package train

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/harvest/tagger/datafile"
	"example.com/harvest/tagger/english"
	"example.com/harvest/tagger/internal/model"
	"example.com/harvest/tagger/segment"
)

var kinds = map[string]model.Kind{
	"ORG": model.Organization, "ORGANIZATION": model.Organization, "ORGANISATION": model.Organization,
	"LOC": model.Location, "LOCATION": model.Location, "GPE": model.Location,
	"PER": model.Person, "PERSON": model.Person,
}

// The prefixes of tags in the BIO, BIOES and BILOU schemes.
var beginning, continuing = english.Words("B S U"), english.Words("I E L")

// readNames reads a CoNLL file: a token and its BIO tag on each line, and a blank line after each sentence.
// Columns between the two are ignored, "?" is an unknown tag, and any further type counts as Other.
func readNames(path string) ([]model.Example, error) {
	var examples []model.Example
	var current model.Example
	flush := func() {
		if len(current.Tokens) > 0 && len(current.Tokens) <= segment.MaxSentence {
			examples = append(examples, trimLabels(current))
		}
		current = model.Example{}
	}
	err := datafile.Lines(path, func(line string) error {
		columns := strings.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == '\t' })
		switch {
		case len(columns) == 0 || columns[0] == "-DOCSTART-":
			flush()
			return nil
		case len(columns) == 1:
			return errors.New("a token needs its tag after it, as in \"Acme B-ORG\"")
		}
		return addToken(&current, columns[0], strings.ToUpper(columns[len(columns)-1]))
	})
	flush()
	if err == nil && len(examples) == 0 {
		err = fmt.Errorf("%s: no labelled sentence", path)
	}
	return examples, err
}

func addToken(example *model.Example, token, tag string) error {
	start := len(example.Tokens)
	for _, piece := range segment.Pieces(token) {
		example.Tokens = append(example.Tokens, piece.In(token))
	}
	label := model.Label{Start: start, End: len(example.Tokens), Kind: model.Unknown}
	prefix, name, _ := strings.Cut(tag, "-")
	switch {
	case tag == "O" && label.End-start == 1:
		return nil
	case tag == "O" || tag == "?": // the O of "Munich-based" says nothing of "Munich"
	case name == "" || !beginning[prefix] && !continuing[prefix]:
		return fmt.Errorf("%q is not a tag: write O, or B- or I- and a type", tag)
	default:
		var known bool
		if label.Kind, known = kinds[name]; !known {
			label.Kind = model.Other
		}
	}
	if n := len(example.Labels) - 1; n >= 0 && !beginning[prefix] {
		if last := &example.Labels[n]; last.End == start && last.Kind == label.Kind {
			last.End = label.End
			return nil
		}
	}
	example.Labels = append(example.Labels, label)
	return nil
}

// trimLabels drops a leading "the" and a trailing "'s" or full stop, on which corpora disagree.
func trimLabels(example model.Example) model.Example {
	for i := range example.Labels {
		label := &example.Labels[i]
		if label.End-label.Start > 1 && strings.EqualFold(example.Tokens[label.Start], "the") {
			label.Start++
		}
		if label.End-label.Start > 1 && slices.Contains([]string{"'s", "’s", "'", "’", "."}, example.Tokens[label.End-1]) {
			label.End--
		}
		if label.End-label.Start > 2 && example.Tokens[label.End-2] == "-" && strings.HasSuffix(example.Tokens[label.End-1], "ed") {
			label.Kind = model.Unknown
		}
	}
	return example
}

// readSpeech reads the words and parts of speech of a CoNLL-U treebank.
func readSpeech(path string) ([]model.SpeechExample, error) {
	examples := []model.SpeechExample{{}}
	err := datafile.Rows(path, 1, func(row []string) {
		current := &examples[len(examples)-1]
		if len(row) < 4 {
			if len(current.Tokens) > 0 {
				examples = append(examples, model.SpeechExample{})
			}
		} else if tag := slices.Index(model.SpeechTags[:], row[3]); tag >= 0 && !strings.ContainsAny(row[0], "-.") {
			current.Tokens, current.Tags = append(current.Tokens, row[1]), append(current.Tags, uint8(tag))
		}
	})
	return examples, err
}
