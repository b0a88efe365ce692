// Command train computes the paraphrases that the patterns package embeds.
//
//	go run ./patterns/train CORPUS.jsonl.gz... > patterns/paraphrases.tsv
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"

	"example.com/harvest/coref"
	"example.com/harvest/patterns"
	"example.com/harvest/tagger"
	"example.com/harvest/tagger/datafile"
)

func main() {
	if len(os.Args) < 2 {
		fmt.Fprintln(os.Stderr, "usage: train CORPUS.jsonl.gz... > paraphrases.tsv")
		os.Exit(2)
	}
	if err := train(os.Stdout, os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(1)
	}
}

func train(w io.Writer, corpora []string) error {
	model, err := tagger.BuiltIn()
	if err != nil {
		return err
	}
	types := []tagger.Type{tagger.Organization, tagger.Person, tagger.Location}
	var tallies []*usage
	for _, subject := range types {
		for _, object := range types {
			tallies = append(tallies, newUsage(subject, object))
		}
	}
	t := tagger.New(model)
	var linker coref.Linker
	for _, path := range corpora {
		err := datafile.Lines(path, func(line string) error {
			var article struct{ Text string }
			if err := json.Unmarshal([]byte(line), &article); err != nil {
				return err
			}
			doc := t.Tag(article.Text)
			references := linker.Link(doc, doc.Names, "")
			for _, u := range tallies {
				u.add(&linker, patterns.Find(doc, references, u.subject, u.object))
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	for _, u := range tallies {
		for _, p := range u.paraphrases(model.Similarity) {
			if _, err := fmt.Fprintln(w, p); err != nil {
				return err
			}
		}
	}
	return nil
}
