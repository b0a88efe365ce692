// Command train learns the mention-pair weights that package coref embeds, or scores them.
//
//	go run ./coref/train DATA coref/weights.txt   # trains on the training splits
//	go run ./coref/train DATA dev                 # or test: scores the embedded weights
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"
	"slices"

	"example.com/harvest/coref"
	"example.com/harvest/coref/internal/pairs"
	"example.com/harvest/tagger"
)

// rounds is how often the examples are drawn anew, since features depend on the links made earlier in a page.
const rounds = 3

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: train DATA (OUTPUT | dev | test)")
	}
	model, err := tagger.BuiltIn()
	if data, target := os.Args[1], os.Args[2]; err == nil && (target == "dev" || target == "test") {
		err = score(tagger.New(model), data, target)
	} else if err == nil {
		err = train(tagger.New(model), data, target)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func train(t *tagger.Tagger, data, output string) error {
	weights := &pairs.Weights{}
	var genderErr error
	weights.Genders, genderErr = learnGenders(t, filepath.Join(data, "corpora", "wikipedia-sample.jsonl.gz"))
	documents, gumErr := readChains(filepath.Join(data, "coref", "gum", "train.conllu.gz"))
	questions, gapErr := readQuestions(filepath.Join(data, "coref", "gap", "train.tsv.gz"))
	articles, articleErr := companyArticles(filepath.Join(data, "corpora", "wikipedia-organizations.jsonl.gz"))
	if err := errors.Join(genderErr, gumErr, gapErr, articleErr); err != nil {
		return err
	}
	for range rounds {
		examples := companyExamples(t, weights, articles)
		for _, d := range documents {
			doc := t.Tag(d.text)
			coref.NewTracingLinker(weights, func(token int32, candidates []coref.Candidate) {
				chain := d.chainOf(doc, tagger.Span{Start: token, End: token + 1})
				examples = append(examples, pick(candidates, func(r coref.Reference) bool { return chain != "" && d.chainOf(doc, r.Span) == chain })...)
			}).Link(doc, doc.Names, "")
		}
		for _, q := range questions {
			doc := t.Tag(q.text)
			var asked []coref.Candidate
			references := coref.NewTracingLinker(weights, func(token int32, candidates []coref.Candidate) {
				if doc.Tokens[token].Start == q.pronoun {
					asked = candidates
				}
			}).Link(doc, doc.Names, "")
			if right := slices.Index(q.answers[:], true); right >= 0 {
				entity := entityAt(doc, references, q.names[right])
				examples = append(examples, pick(asked, func(r coref.Reference) bool { return r.Full == entity })...)
			}
		}
		weights.Fit(examples)
	}
	file, err := os.Create(output)
	if err != nil {
		return err
	}
	return errors.Join(weights.Write(file), file.Close())
}

// pick selects examples after Ng and Cardie (2002): the nearest true antecedent is positive, and those that lie
// between are negative. Wrong ones from farther back are negative too, or the scorer would learn that far is good.
func pick(candidates []coref.Candidate, corefers func(coref.Reference) bool) []pairs.Example {
	nearest := slices.IndexFunc(candidates, func(c coref.Candidate) bool { return corefers(c.Reference) })
	if nearest < 0 {
		return nil
	}
	example := pairs.Example{candidates[nearest].Pair}
	for _, c := range candidates {
		if !corefers(c.Reference) {
			example = append(example, c.Pair)
		}
	}
	return []pairs.Example{example}
}

// entityAt is the full name of the reference that overlaps some bytes, or "".
func entityAt(doc *tagger.Document, references []coref.Reference, bytes tagger.Span) string {
	for _, r := range references {
		if at := doc.Bytes(r.Span); at.Start < bytes.End && bytes.Start < at.End {
			return r.Full
		}
	}
	return ""
}
