package train

import (
	"slices"
	"strings"

	"example.com/harvest/tagger/english"
	"example.com/harvest/tagger/internal/model"
)

// This file labels encyclopedia sentences by rules that are seldom wrong. The labelled corpora have few
// companies and few small towns; these sentences have many. Whatever the rules pass over stays unknown.

var (
	// definingNouns tell the kind of an article's subject from its first sentence: "Acme is a company".
	definingNouns = [model.Kinds]english.Set{
		model.Organization: english.Words(`company corporation firm manufacturer conglomerate subsidiary retailer airline bank insurer
			organization organisation nonprofit charity agency publisher startup provider supplier distributor cooperative association
			automaker maker producer developer operator chain business brewery party institute university federation`),
		model.Location: english.Words("village town city municipality commune suburb township hamlet county river island"),
		model.Person:   english.Words("politician footballer actor actress businessman businesswoman entrepreneur singer player writer"),
		model.Other:    english.Words("film album song novel game book series"),
	}
	// nameJoiners may stand inside the name that opens an article.
	nameJoiners = english.Words(`of and the for & - ( ) ! + 's ’s de del della di da do du des la le y e et van von der und`)
	// nameOpeners come before a name and hardly ever inside one.
	nameOpeners = english.Words("by with as from to is was named renamed called acquired bought joined founded company subsidiary")
	actingVerbs = english.Words("has had said says will would began bought sold made took built")
	copulas     = english.Words("is was are")
	phraseEnds  = english.Words("that which who in of for by from with based located headquartered founded owned , .")
)

const (
	// maxShortForms is how many later mentions of an article's subject are labelled.
	maxShortForms = 2
	// maxMentions is how many mentions of one organization are labelled in other articles.
	maxMentions = 25
)

// labeller applies the rules.
type labeller struct {
	known *model.Model
	// organizations are those that have an article, with the number of mentions still to label.
	organizations map[string]int
}

// newLabeller notes which names the articles define as organizations and as nothing else.
func newLabeller(articles []article, known *model.Model) *labeller {
	l := &labeller{known: known, organizations: map[string]int{}}
	var others []string
	for _, a := range articles {
		sentences := a.sentences()
		if len(sentences) == 0 {
			continue
		}
		if label, ok := definedName(sentences[0], a.Title); ok {
			name := withoutLegalForm(sentences[0][label.Start:label.End])
			if label.Kind != model.Organization || known.Listed(name, notOrganizations) {
				others = append(others, strings.Join(name, " "))
			} else {
				l.organizations[strings.Join(name, " ")] = maxMentions
			}
		}
	}
	for _, name := range others {
		delete(l.organizations, name)
	}
	return l
}

const notOrganizations = model.Towns | model.Regions | model.Countries | model.Demonyms | model.GivenNames

// label returns the sentences of an article in which a rule finds a name.
func (l *labeller) label(a article) []model.Example {
	var examples []model.Example
	var subject []string
	shortForms := 0
	for n, sentence := range a.sentences() {
		labels := legalNames(sentence)
		if label, ok := definedName(sentence, a.Title); ok && n == 0 {
			labels = append([]model.Label{label}, labels...)
			if label.Kind == model.Organization {
				subject = withoutLegalForm(sentence[label.Start:label.End])
			}
		} else if label, ok := shortForm(sentence, subject, l.known); ok && shortForms < maxShortForms {
			labels, shortForms = append(labels, label), shortForms+1
		} else {
			labels = append(labels, l.mentions(sentence)...)
		}
		if len(labels) > 0 || n == 1 {
			labels = append(labels, townNames(sentence, l.known)...)
		}
		if len(labels) > 0 {
			examples = append(examples, withUnknowns(sentence, labels))
		}
	}
	return examples
}

// mentions finds organizations that have an article, where they act or own: "Nokia's", "Nokia announced", "by Nokia".
func (l *labeller) mentions(sentence []string) []model.Label {
	var labels []model.Label
	for start := 1; start < len(sentence); start++ {
		end := runEnd(sentence, start)
		if before := sentence[start-1]; end == start || end == len(sentence) || inName(before) || nameJoiners[before] || before == `"` {
			continue
		}
		name, after := strings.Join(sentence[start:end], " "), sentence[end]
		acts := after == "'s" || after == "’s" || strings.HasSuffix(after, "ed") || actingVerbs[after]
		if l.organizations[name] > 0 && (acts || sentence[start-1] == "by" && !nameJoiners[after] && !inName(after)) {
			l.organizations[name]--
			labels = append(labels, model.Label{Start: start, End: end, Kind: model.Organization})
		}
	}
	return labels
}

// runEnd is where the capitalized words that begin at start end.
func runEnd(sentence []string, start int) int {
	for start < len(sentence) && english.HasCapital(sentence[start]) {
		start++
	}
	return start
}

// definedName finds the subject of an opening sentence such as "Acme Corp. (NYSE: ACM) is a company that…".
func definedName(sentence []string, title string) (model.Label, bool) {
	label := model.Label{}
	if sentence[0] == "The" {
		label.Start = 1
	}
	for label.End = label.Start; label.End < len(sentence); label.End++ {
		word := sentence[label.End]
		beforeLegalForm := label.End+1 < len(sentence) && english.IsLegalForm(sentence[label.End+1])
		if word == "(" && !enclosesPlace(sentence[label.End:]) || !inName(word) && !nameJoiners[word] && (word != "," || !beforeLegalForm) {
			break
		}
	}
	copula := slices.IndexFunc(sentence, func(word string) bool { return copulas[word] })
	if label.End == label.Start || copula < label.End || !inName(sentence[label.End-1]) || !strings.Contains(title, sentence[label.Start]) {
		return label, false
	}
	if next := sentence[label.End]; copula != label.End && next != "(" && next != "," {
		return label, false
	}
	end := slices.IndexFunc(sentence[copula:], func(word string) bool { return phraseEnds[word] })
	for kind, nouns := range definingNouns {
		if end > 0 && nouns[sentence[copula+end-1]] {
			label.Kind = model.Kind(kind)
			return label, true
		}
	}
	return label, false
}

// enclosesPlace recognises the brackets in "Acme (India) Limited".
func enclosesPlace(words []string) bool {
	closing := slices.Index(words[:min(4, len(words))], ")")
	return closing > 1 && closing+1 < len(words) && english.Capitalized(words[closing+1])
}

func inName(word string) bool {
	return english.HasCapital(word) || english.IsLegalForm(word) || word[0] >= '0' && word[0] <= '9'
}

// legalNames finds names that end in a legal form and whose start is plain to see.
func legalNames(sentence []string) []model.Label {
	var labels []model.Label
	for end := 2; end <= len(sentence); end++ {
		if form := sentence[end-1]; !english.IsLegalForm(form) || len(form) < 3 && form != "AG" || form == "Company" {
			continue
		}
		if rest := sentence[end:]; len(rest) > 0 && (inName(rest[0]) || nameJoiners[rest[0]] && rest[0] != "and") ||
			len(rest) > 1 && rest[0] == "," && english.IsLegalForm(rest[1]) {
			continue
		}
		core := len(withoutLegalForm(sentence[:end]))
		start := core
		for start > 0 && (english.HasCapital(sentence[start-1]) || sentence[start-1] == "&") && sentence[start-1] != "The" {
			start--
		}
		if start > 0 && start < core && nameOpeners[sentence[start-1]] {
			labels = append(labels, model.Label{Start: start, End: end, Kind: model.Organization})
		}
	}
	return labels
}

// shortForm finds an organization that opens a sentence of its own article, by its whole name or its first word.
func shortForm(sentence, subject []string, known *model.Model) (model.Label, bool) {
	size := 0
	for size < min(len(subject), len(sentence)-1) && sentence[size] == subject[size] {
		size++
	}
	if size == 0 || size != 1 && size != len(subject) || inName(sentence[size]) || nameJoiners[sentence[size]] || sentence[size] == "," {
		return model.Label{}, false
	}
	ambiguous := size < len(subject) && known.Listed(subject[:1], notOrganizations)
	return model.Label{End: size, Kind: model.Organization}, !ambiguous
}

// townNames finds "in Town, Region" and "Town-based".
func townNames(sentence []string, known *model.Model) []model.Label {
	var labels []model.Label
	for start := 1; start < len(sentence); start++ {
		end := runEnd(sentence, start)
		if end == start || end+1 >= len(sentence) || inName(sentence[start-1]) {
			continue
		}
		town, region := model.Label{Start: start, End: end, Kind: model.Location}, model.Label{Start: end + 1, End: runEnd(sentence, end+1), Kind: model.Location}
		switch {
		case sentence[end] == "-" && sentence[end+1] == "based" && known.Listed(sentence[start:end], model.Cities|model.Regions|model.Countries):
			labels = append(labels, town)
		case sentence[start-1] == "in" && sentence[end] == "," && region.End > region.Start &&
			known.Listed(sentence[start:end], model.Towns) && known.Listed(sentence[region.Start:region.End], model.Regions|model.Countries):
			labels = append(labels, town, region)
		}
	}
	return labels
}

// withUnknowns makes an example of the labels that do not overlap an earlier one. All other tokens are unknown.
func withUnknowns(sentence []string, labels []model.Label) model.Example {
	example := model.Example{Tokens: sentence}
	for _, label := range labels {
		if !slices.ContainsFunc(example.Labels, func(l model.Label) bool { return l.Start < label.End && label.Start < l.End }) {
			example.Labels = append(example.Labels, label)
		}
	}
	slices.SortFunc(example.Labels, func(a, b model.Label) int { return a.Start - b.Start })
	at := 0
	for _, label := range append(slices.Clone(example.Labels), model.Label{Start: len(sentence)}) {
		if at < label.Start {
			example.Labels = append(example.Labels, model.Label{Start: at, End: label.Start, Kind: model.Unknown})
		}
		at = label.End
	}
	slices.SortFunc(example.Labels, func(a, b model.Label) int { return a.Start - b.Start })
	return example
}
