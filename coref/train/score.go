package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/harvest/coref"
	"example.com/harvest/tagger"
)

// score prints GAP's F1, and the usual chain metrics on OntoGUM beside those of linking equal names only.
func score(t *tagger.Tagger, data, split string) error {
	questions, gapErr := readQuestions(filepath.Join(data, "coref", "gap", split+".tsv.gz"))
	documents, gumErr := readChains(filepath.Join(data, "coref", "ontogum", split+".conllu.gz"))
	if err := errors.Join(gapErr, gumErr); err != nil {
		return err
	}
	var linker coref.Linker
	var gap tally
	for _, q := range questions {
		doc := t.Tag(q.text)
		references := linker.Link(doc, doc.Names, "")
		meant := entityAt(doc, references, tagger.Span{Start: q.pronoun, End: q.pronoun + 1})
		for i, name := range q.names {
			said := meant != "" && entityAt(doc, references, name) == meant
			gap.add(ratio{one(said && q.answers[i]), one(said)}, ratio{one(said && q.answers[i]), one(q.answers[i])})
		}
	}
	fmt.Printf("gap           F1 %.3f\n", gap.f1())

	var linked, matched metrics
	for _, d := range documents {
		doc := t.Tag(d.text)
		references := linker.Link(doc, doc.Names, "")
		gold := d.namedChains(doc)
		linked.add(gold, d.group(doc, references, func(r coref.Reference) string {
			return map[bool]string{true: r.Full}[r.Form != coref.Predicate] // OntoGUM leaves predicates out
		}))
		matched.add(gold, d.group(doc, references, func(r coref.Reference) string {
			return map[bool]string{true: strings.ToLower(r.Text)}[r.Form == coref.Named]
		}))
	}
	fmt.Printf("ontogum       %s\nstring-match  %s\n", &linked, &matched)
	return nil
}

func one(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

// namedChains are the gold chains in which the tagger finds a name. The rest are beyond what the product links.
func (d document) namedChains(doc *tagger.Document) [][]int32 {
	named, byChain := map[string]bool{}, map[string][]int32{}
	for _, name := range doc.Names {
		named[d.chainOf(doc, name.Span)] = true
	}
	for at, chain := range d.chains {
		if named[chain] {
			byChain[chain] = append(byChain[chain], at)
		}
	}
	return withoutSingletons(byChain)
}

// group makes chains of the references that have the same key, other than "". A reference stands at its gold head, if it holds one.
func (d document) group(doc *tagger.Document, references []coref.Reference, key func(coref.Reference) string) [][]int32 {
	byKey := map[string][]int32{}
	for _, r := range references {
		tokens := doc.Tokens[r.Start:r.End]
		head := max(0, slices.IndexFunc(tokens, func(token tagger.Span) bool { return d.chains[token.Start] != "" }))
		if key(r) != "" {
			byKey[key(r)] = append(byKey[key(r)], tokens[head].Start)
		}
	}
	return withoutSingletons(byKey)
}

func withoutSingletons(groups map[string][]int32) (chains [][]int32) {
	for _, chain := range groups {
		if len(chain) > 1 {
			chains = append(chains, chain)
		}
	}
	return chains
}
