package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"

	"example.com/harvest/tagger"
	"example.com/harvest/tagger/datafile"
	"example.com/harvest/tagger/english"
)

// record is a line of a corpus.
type record struct {
	URL       string `json:"url"`
	Title     string `json:"title,omitempty"`
	Text      string `json:"text"`
	Published string `json:"published,omitempty"`
}

func readCorpus(path string) (records []record) {
	for line := range bytes.Lines(must(datafile.Read(path))) {
		var r record
		check(json.Unmarshal(line, &r))
		records = append(records, r)
	}
	return records
}

func writeGzip(path string, write func(io.Writer)) {
	file := must(os.Create(path))
	buffered := bufio.NewWriter(file)
	packed := gzip.NewWriter(buffered)
	write(packed)
	check(packed.Close())
	check(buffered.Flush())
	check(file.Close())
}

// splitCorpus writes a corpus without every hundredth page.
func splitCorpus(args []string) {
	writeGzip(args[1], func(w io.Writer) {
		for i, r := range readCorpus(args[0]) {
			if i%100 != 50 {
				check(json.NewEncoder(w).Encode(r))
			}
		}
	})
}

// variant is one way to rewrite a corpus, so that it has names and sentences of its own.
type variant struct{ ending, prefix, adverb string }

var variants = []variant{
	{"a", "Alder", "too"},
	{"o", "Birch", "also"},
	{"en", "Cedar", "again"},
	{"is", "Elm", "indeed"},
	{"or", "Hazel", "anyway"},
	{"el", "Larch", "overall"},
	{"um", "Maple", "besides"},
	{"ix", "Rowan", "likewise"},
	{"an", "Willow", "furthermore"},
}

// multiplyCorpus writes a corpus and its nine variants.
func multiplyCorpus(args []string) {
	records, ordinary := readCorpus(args[0]), english.Set{}
	for _, r := range records {
		for word := range strings.FieldsSeq(r.Text) {
			ordinary[word] = !english.HasCapital(word)
		}
	}
	t := tagger.New(must(tagger.BuiltIn()))
	writeGzip(args[1], func(w io.Writer) {
		out := json.NewEncoder(w)
		for _, r := range records {
			check(out.Encode(r))
			doc := t.Tag(r.Text)
			for _, v := range variants {
				check(out.Encode(record{URL: fmt.Sprintf("%s_(%s)", r.URL, v.prefix), Text: v.rewrite(doc, ordinary), Published: r.Published}))
			}
		}
	})
}

// rewrite gives each organization and person another name, and each sentence another word.
// A name's own words get an ending. One that has only ordinary words gets a word in front.
func (v variant) rewrite(doc *tagger.Document, ordinary english.Set) string {
	before, after := map[int32]string{}, map[int32]string{}
	for _, name := range doc.Names {
		if !slices.Contains([]tagger.Type{tagger.Organization, tagger.Person}, name.Type) {
			continue
		}
		before[name.Start] = v.prefix + " "
		for token := name.Start; token < name.End; token++ {
			if word := doc.Word(token); english.Capitalized(word) && !ordinary[strings.ToLower(word)] && !english.IsLegalForm(word) && !strings.HasSuffix(word, ".") {
				if after[token], before[name.Start] = v.ending, ""; word == strings.ToUpper(word) {
					after[token] = strings.ToUpper(v.ending)
				}
			}
		}
	}
	for _, sentence := range doc.Sentences {
		if last := sentence.End - 1; doc.POS[last] == tagger.Punctuation {
			before[last] = " " + v.adverb
		} else {
			after[last] += " " + v.adverb + "."
		}
	}
	var text strings.Builder
	written := int32(0)
	for i, token := range doc.Tokens {
		text.WriteString(doc.Text[written:token.Start] + before[int32(i)] + token.In(doc.Text) + after[int32(i)])
		written = token.End
	}
	return text.String()
}
