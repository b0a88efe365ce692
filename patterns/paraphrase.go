package patterns

import (
	_ "embed" // for the paraphrases
	"encoding/csv"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/harvest/patterns/internal/grammar"
	"example.com/harvest/tagger"
)

// savedParaphrases has a line for each two wordings that Wikipedia uses of the same pairs of names, as Paraphrase.String
// writes it. The command in ./train computes it.
//
//go:embed paraphrases.tsv
var savedParaphrases string

// Paraphrase says that where a subject has both wordings, in different sentences, they tend to give it the same object.
type Paraphrase struct {
	Subject, Object tagger.Type
	// Wordings are broad: they have no lead.
	Wordings [2]FiveTuple
	Kinship  float64
}

var formNames = []string{grammar.Verb: "verb", grammar.Noun: "noun", grammar.Owned: "owned"}

// String is the paraphrase as a line of tab-separated fields.
func (p Paraphrase) String() string {
	fields := []string{string(p.Subject), string(p.Object), fmt.Sprintf("%.2f", p.Kinship)}
	for _, w := range p.Wordings {
		fields = append(fields, formNames[w.Form], strconv.FormatBool(w.Reversed), w.Middle)
	}
	return strings.Join(fields, "\t")
}

type typedFamily struct {
	subject, object tagger.Type
	Family
}

var paraphrases = sync.OnceValue(func() map[typedFamily]map[Family]float64 {
	reader := csv.NewReader(strings.NewReader(savedParaphrases))
	reader.Comma, reader.FieldsPerRecord = '\t', 9
	rows, err := reader.ReadAll()
	if err != nil {
		panic("the embedded paraphrases are damaged: " + err.Error())
	}
	all := map[typedFamily]map[Family]float64{}
	add := func(subject, object string, a, b FiveTuple, kinship float64) {
		key := typedFamily{tagger.Type(subject), tagger.Type(object), a.Family()}
		if all[key] == nil {
			all[key] = map[Family]float64{}
		}
		all[key][b.Family()] = max(all[key][b.Family()], kinship)
	}
	wording := func(fields []string, flipped bool) FiveTuple {
		return FiveTuple{Tags: Tags{Reversed: (fields[1] == "true") != flipped}, Middle: fields[2], Form: grammar.Form(slices.Index(formNames, fields[0]))}
	}
	for _, row := range rows {
		kinship, _ := strconv.ParseFloat(row[2], 64)
		for _, flipped := range []bool{false, true} {
			a, b := wording(row[3:], flipped), wording(row[6:], flipped)
			add(row[0], row[1], a, b, kinship)
			add(row[0], row[1], b, a, kinship)
			row[0], row[1] = row[1], row[0]
		}
	}
	return all
})

// Paraphrases yields the families that are known to stand in for a wording between names of two types, and how surely.
func Paraphrases(subject, object tagger.Type, wording FiveTuple) iter.Seq2[Family, float64] {
	return maps.All(paraphrases()[typedFamily{subject, object, wording.Family()}])
}
