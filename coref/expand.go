package coref

import (
	"slices"
	"strings"

	"example.com/harvest/coref/names"
	"example.com/harvest/tagger"
	"example.com/harvest/tagger/english"
	"example.com/harvest/tagger/places"
)

// spelling is one way in which a page writes a name.
type spelling struct {
	*names.Name
	first     *Reference
	sentences []int
	// fuller is the spelling that this one is short for, or itself.
	fuller *spelling
}

// expand gives each name the fullest form that it has on the page.
func (l *Linker) expand(doc *tagger.Document, named []Reference) {
	var spellings []*spelling
	byText := map[string]*spelling{}
	byPart := map[string][]*spelling{} // by core, first word, last word and initials
	for i := range named {
		r := &named[i]
		if r.Type == tagger.Location && r.Chance(tagger.Organization) < plausible && r.Chance(tagger.Person) < plausible {
			continue
		}
		s := byText[r.Text]
		if s == nil {
			s = &spelling{Name: l.parse(r.Text), first: r}
			s.fuller, byText[r.Text], spellings = s, s, append(spellings, s)
			for _, part := range s.parts() {
				if list := byPart[part]; len(list) < maxRivals && !slices.Contains(list, s) {
					byPart[part] = append(list, s)
				}
			}
		}
		s.sentences = append(s.sentences, doc.SentenceOf(r.Start))
	}
	for _, short := range spellings {
		if len(short.Words) > 0 {
			short.fuller = fullerOf(doc, short, slices.Concat(byPart[short.Core], byPart[short.Words[0]]))
		}
	}
	for i := range named {
		s := byText[named[i].Text]
		if s == nil || named[i].Place.Qualified {
			continue
		}
		full := s.fuller.fuller.first
		named[i].Full, named[i].FullAt = full.Text, full.Start
		if named[i].Chance(full.Type) < full.Confidence && named[i].Confidence < 1 && named[i].Type != tagger.Location {
			named[i].Type, named[i].Confidence, named[i].RunnerUp, named[i].RunnerUpConfidence = full.Type, full.Confidence, full.RunnerUp, full.RunnerUpConfidence
		}
	}
}

const (
	// plausible is the probability from which a runner-up type is taken seriously.
	plausible = 0.1
	// maxRivals keeps a page that lists thousands of similar names linear.
	maxRivals = 32
)

// parts are the keys under which a short form would look the spelling up.
func (s *spelling) parts() []string {
	switch {
	case len(s.Words) == 0:
		return nil
	case s.first.Type == tagger.Person:
		return []string{s.Words[0], s.Words[len(s.Words)-1]}
	case s.first.Chance(tagger.Organization) < plausible:
		return nil
	}
	return append(s.Initials(), s.Core, s.Words[0])
}

// fullerOf picks what a spelling is short for. Its own name with a legal form comes first;
// otherwise the page must leave no doubt.
func fullerOf(doc *tagger.Document, short *spelling, candidates []*spelling) *spelling {
	best := short
	for _, long := range candidates {
		if long.Core == short.Core && long.Legal && !short.Legal && !isNamesake(short, long) {
			return long
		}
	}
	for _, long := range candidates {
		if long.Core == best.Core || !abbreviates(doc, short, long) {
			continue
		}
		if best != short {
			// A page is about the person whom it names first, not a relative.
			if best.first.Type == tagger.Person && best.first.Start == 0 {
				break
			}
			return short
		}
		best = long
	}
	return best
}

// isNamesake reports whether short is the person whom a company is named after, as a sentence with both shows.
func isNamesake(short, long *spelling) bool {
	return short.first.Type == tagger.Person && len(short.Words) > 1 && shareSentence(short, long)
}

func shareSentence(a, b *spelling) bool {
	return slices.ContainsFunc(a.sentences, func(n int) bool { _, both := slices.BinarySearch(b.sentences, n); return both })
}

// partWords turn a parent's name into that of something else: "Ford Foundation" is not "Ford".
var partWords = english.Words("of foundation institute university museum school college center centre stadium arena park award awards family")

func abbreviates(doc *tagger.Document, short, long *spelling) bool {
	if len(short.Words) >= len(long.Words) || short.Legal && (!short.Capitals || !long.Legal) {
		return false
	}
	opens := slices.Equal(short.Words, long.Words[:len(short.Words)])
	if long.first.Type == tagger.Person {
		last := short.Words[len(short.Words)-1] == long.Words[len(long.Words)-1]
		return (short.first.Type == tagger.Person || short.first.Confidence < 0.9 && long.first.Start < short.first.Start) &&
			(len(short.Words) == 1 && (opens || last) || short.Words[0] == long.Words[0] && last)
	}
	if short.Capitals && slices.Contains(long.Initials(), short.Core) {
		return len(short.Core) > 2 || isAside(doc, short.first, long.first)
	}
	if !opens || short.first.Start < long.first.Start && !long.Legal {
		return false
	}
	if isAside(doc, short.first, long.first) {
		return true
	}
	// Two names in one sentence are two things, as in "Sony Music is owned by Sony". So is "Boeing Australia".
	rest := long.Words[len(short.Words):]
	return (short.first.Chance(tagger.Organization) >= plausible || long.Legal && short.first.Type != tagger.Other) &&
		!shareSentence(short, long) &&
		!slices.ContainsFunc(rest, func(word string) bool { return partWords[word] }) && !places.IsArea(strings.Join(rest, " "))
}

// aliasWords may come between a name and its alias: `Acme Corp. (or simply "Acme")`.
var aliasWords = english.Words(`( , " “ or also commonly often simply better known referred to as abbreviated shortened doing business the`)

// isAside reports whether short is given as an alias straight after long.
func isAside(doc *tagger.Document, short, long *Reference) bool {
	if short.Start <= long.End || short.Start > long.End+7 || doc.Word(short.Start-1) == "," {
		return false
	}
	for token := long.End; token < short.Start; token++ {
		if !aliasWords[doc.Word(token)] {
			return false
		}
	}
	return true
}
