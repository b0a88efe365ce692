// Package ideal scores a table against a reference table by Snowball's Ideal method: only the subjects that the
// reference has are judged, and only the reference rows that the stored text mentions are expected.
package ideal

import (
	"slices"
	"strings"

	"example.com/harvest/coref"
	"example.com/harvest/coref/names"
	"example.com/harvest/snowball"
	"example.com/harvest/tagger"
	"example.com/harvest/tagger/places"
)

// Row is a row of the reference table.
type Row struct {
	Subject, Object string
	// Facts are the harvested ones about its subject.
	Facts []*snowball.Fact
	// Mentioned says that a stored sentence has both names.
	Mentioned bool
}

// Score is how the facts from one confidence up compare with the reference.
type Score struct {
	Threshold float64 `json:"threshold"`
	Right     int     `json:"right"`
	Wrong     int     `json:"wrong"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
}

// Miss is an expected row that the default export lacks, or a fact of that export which the reference contradicts.
type Miss struct {
	Subject  string `json:"subject"`
	Expected string `json:"expected"`
	// Found and Sentence are empty for a row that is lacking.
	Found    string `json:"found,omitempty"`
	Sentence string `json:"sentence,omitempty"`
}

// Report is the whole comparison.
type Report struct {
	// Rows counts the distinct rows of the reference, Seeds those left out as seeds or reviewed, and Ideal those that are expected.
	Rows   int     `json:"rows"`
	Seeds  int     `json:"seeds"`
	Ideal  int     `json:"ideal"`
	Scores []Score `json:"scores"`
	Misses []Miss  `json:"misses"`
}

// verdict is what the reference says of a fact.
type verdict int

const (
	wrong verdict = iota
	// vague is a region or a country around the expected town, which is neither right nor wrong.
	vague
	right
)

// Evaluate compares the rows with their facts. objectType is that of the relation.
func Evaluate(rows []Row, objectType tagger.Type) Report {
	report := Report{Rows: len(rows), Misses: []Miss{}}
	verdicts := map[*snowball.Fact]verdict{}
	var found []float64 // for each expected row, the confidence of the fact that matches it
	var judged []Row
	for _, row := range rows {
		if slices.ContainsFunc(row.Facts, func(f *snowball.Fact) bool { return f.Origin != snowball.Harvested }) {
			report.Seeds++
			continue
		}
		best := 0.0
		for _, fact := range row.Facts {
			v := judge(fact, row.Object, objectType)
			if verdicts[fact] = max(verdicts[fact], v); v == right {
				best = max(best, fact.Confidence)
			}
		}
		if judged = append(judged, row); row.Mentioned || best > 0 {
			if found = append(found, best); best < snowball.MinConfidence {
				report.Misses = append(report.Misses, Miss{Subject: row.Subject, Expected: row.Object})
			}
		}
	}
	report.Ideal = len(found)
	for tenths := 3; tenths < 10; tenths++ {
		report.Scores = append(report.Scores, score(float64(tenths)/10, verdicts, found))
	}
	report.Misses = append(contradicted(judged, verdicts), report.Misses...)
	return report
}

func contradicted(rows []Row, verdicts map[*snowball.Fact]verdict) []Miss {
	misses, listed := []Miss{}, map[*snowball.Fact]bool{}
	for _, row := range rows {
		for _, fact := range row.Facts {
			if verdicts[fact] == wrong && fact.Confidence >= snowball.MinConfidence && !listed[fact] {
				listed[fact], misses = true, append(misses, Miss{row.Subject, row.Object, fact.Object, fact.Evidence[0].Sentence})
			}
		}
	}
	return misses
}

func score(threshold float64, verdicts map[*snowball.Fact]verdict, found []float64) Score {
	s := Score{Threshold: threshold}
	for fact, v := range verdicts {
		switch {
		case fact.Confidence < threshold:
		case v == right:
			s.Right++
		case v == wrong:
			s.Wrong++
		}
	}
	reached := slices.DeleteFunc(slices.Clone(found), func(confidence float64) bool { return confidence < threshold })
	s.Precision, s.Recall = share(s.Right, s.Right+s.Wrong), share(len(reached), len(found))
	if s.Precision+s.Recall > 0 {
		s.F1 = 2 * s.Precision * s.Recall / (s.Precision + s.Recall)
	}
	return s
}

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

func judge(fact *snowball.Fact, expected string, typ tagger.Type) verdict {
	if typ == tagger.Location {
		return judgePlace(fact, places.Parse(expected))
	}
	if coref.Key(fact.Object) == coref.Key(expected) || typ == tagger.Person && samePerson(fact.Object, expected) ||
		slices.ContainsFunc(fact.Evidence, func(e snowball.Evidence) bool { return coref.Key(e.ObjectText) == coref.Key(expected) }) {
		return right
	}
	return wrong
}

func judgePlace(fact *snowball.Fact, expected places.Place) verdict {
	parts := slices.DeleteFunc([]string{fact.Object, fact.Region, fact.Country}, func(part string) bool { return part == "" })
	switch got := places.Parse(strings.Join(slices.Compact(parts), ", ")); {
	case places.Same(got, expected), expected.Level > got.Level && got.Country != "" && places.Within(got, expected):
		return right
	case places.Within(expected, got):
		return vague
	}
	return wrong
}

// samePerson passes over middle names.
func samePerson(a, b string) bool {
	x, y := names.Parse(a).Words, names.Parse(b).Words
	return len(x) > 1 && len(y) > 1 && x[0] == y[0] && x[len(x)-1] == y[len(y)-1]
}
