package main

import (
	"encoding/json"
	"slices"
	"strings"

	"example.com/harvest/coref"
	"example.com/harvest/coref/internal/pairs"
	"example.com/harvest/tagger"
	"example.com/harvest/tagger/datafile"
)

// maxArticles keeps the examples that are labelled by rule from swamping those that people labelled.
const maxArticles = 1200

// eachArticle calls visit with the text of each Wikipedia article in a file.
func eachArticle(path string, visit func(text string)) error {
	return datafile.Lines(path, func(line string) error {
		var article struct{ Text string }
		err := json.Unmarshal([]byte(line), &article)
		visit(article.Text)
		return err
	})
}

// companyArticles returns articles that open by defining a company.
func companyArticles(path string) (texts []string, err error) {
	err = eachArticle(path, func(text string) {
		opening, _, _ := strings.Cut(text, ". ")
		if before, after, ok := strings.Cut(opening, " is a"); ok && len(before) < 80 && strings.Contains(after, " company") && len(texts) < maxArticles {
			texts = append(texts, text)
		}
	})
	return texts, err
}

// companyExamples makes up for how seldom the labelled corpora speak of companies. In an article about one,
// "the company", and an "it" that opens a sentence, nearly always mean it. So that the page's first company is
// not always the answer, most articles are cut to a paragraph and read after others, as in a news story or a list.
func companyExamples(t *tagger.Tagger, weights *pairs.Weights, articles []string) (examples []pairs.Example) {
	for i, text := range articles {
		before := ""
		switch i % 4 {
		case 1:
			before = articles[i-1] + "\n"
		case 2, 3:
			for _, other := range articles[max(0, i-2*(i%4)):i] {
				opening, _, _ := strings.Cut(other, ". ")
				before += opening + ".\n"
			}
		}
		if before != "" {
			text, _, _ = strings.Cut(text, "\n")
		}
		doc := t.Tag(before + text)
		var asked [][]coref.Candidate
		references := coref.NewTracingLinker(weights, func(token int32, candidates []coref.Candidate) {
			word := doc.Word(token)
			if int(doc.Tokens[token].Start) > len(before) && (word == "It" || word == "Its" || word == "company" && strings.EqualFold(doc.Word(token-1), "the")) {
				asked = append(asked, candidates)
			}
		}).Link(doc, doc.Names, "")
		topic := entityAt(doc, references, tagger.Span{Start: int32(len(before)), End: int32(len(before) + len("The A"))})
		for _, candidates := range asked {
			examples = append(examples, pick(candidates, func(r coref.Reference) bool { return r.Full == topic })...)
		}
	}
	return examples
}

// learnGenders counts which pronoun first follows a given name, where no other person comes between.
func learnGenders(t *tagger.Tagger, path string) (map[string]uint8, error) {
	const reach = 40
	counts := map[string][3]int{}
	genderOf := map[string]int{"he": 1, "his": 1, "she": 2, "her": 2}
	err := eachArticle(path, func(text string) {
		doc := t.Tag(text)
		people := slices.DeleteFunc(doc.Names, func(name tagger.Name) bool { return name.Type != tagger.Person })
		for i, name := range people {
			end := min(int32(len(doc.Tokens)), name.End+reach)
			if i+1 < len(people) {
				end = min(end, people[i+1].Start)
			}
			for token := name.End; token < end && name.End > name.Start+1; token++ {
				if gender, given := genderOf[strings.ToLower(doc.Word(token))], doc.Word(name.Start); gender != 0 {
					count := counts[given]
					count[gender]++
					counts[strings.Clone(given)] = count
					break
				}
			}
		}
	})
	genders := map[string]uint8{}
	for given, count := range counts {
		// Most articles are about men, so a stray "he" says less than a stray "she".
		switch {
		case strings.Contains(given, "."):
		case count[1] >= 3 && count[1] >= 4*count[2]:
			genders[given] = 1
		case count[2] >= 2 && count[2] >= count[1]:
			genders[given] = 2
		}
	}
	return genders, err
}
