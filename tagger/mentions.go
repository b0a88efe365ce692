package tagger

import (
	"slices"
	"strings"

	"example.com/harvest/tagger/english"
	"example.com/harvest/tagger/places"
)

// Mention is a name as later stages read it. A place spans all of "Redmond, Wash.", and its text is "Redmond".
type Mention struct {
	Name
	Text  string
	Place places.Place // for a Location only
}

// maxPlaceParts is the most names in one place: street, town, county, region, country.
const maxPlaceParts = 5

// confirmed is the confidence in a place whose region or country follows it.
const confirmed = 0.98

// Locator resolves the places among names. It remembers its answers, and is not safe for concurrent use.
// The zero value is ready.
type Locator struct{ seen map[placeQuery]placeAnswer }

type placeQuery struct {
	parts  [maxPlaceParts]string
	listed bool
}

type placeAnswer struct {
	place       places.Place
	named, used int
}

// Mentions turns the names of a document into mentions. It uses the room of scratch, which may be nil.
func (l *Locator) Mentions(scratch []Mention, doc *Document, names []Name) []Mention {
	mentions := slices.Grow(scratch[:0], len(names))
	for i, name := range names {
		if n := len(mentions); n > 0 && name.Start < mentions[n-1].End {
			continue
		}
		mention := Mention{Name: name, Text: doc.Phrase(name.Span)}
		if name.Type == Location || name.RunnerUp == Location && name.Confidence < 1 {
			mention = l.locate(doc, mention, names[i+1:])
		}
		if mention.Type == Location {
			mentions, mention.Start = takeLeadIn(doc, mentions, mention.Start)
		}
		mentions = append(mentions, mention)
	}
	return mentions
}

var settlements = english.Words("city town village suburb township municipality capital state province")

// takeLeadIn returns where a place starts with the words that only introduce it, as in "the Chicago suburb of Schaumburg",
// and the earlier mentions without one that those words hold.
func takeLeadIn(doc *Document, earlier []Mention, start int32) ([]Mention, int32) {
	n := len(earlier)
	first := doc.Sentences[doc.SentenceOf(start)].Start
	if start < first+2 || doc.Word(start-1) != "of" || !settlements[doc.Word(start-2)] || n > 0 && earlier[n-1].End > start-2 {
		return earlier, start
	}
	if start -= 2; n > 0 && earlier[n-1].End == start && earlier[n-1].Type == Location && earlier[n-1].Start >= first {
		return earlier[:n-1], earlier[n-1].Start
	}
	return earlier, start
}

// locate joins a place with the region and country after it. These also outweigh the model:
// "Boortmeerbeek, Belgium" is a place even where it looked more like a person.
func (l *Locator) locate(doc *Document, first Mention, following []Name) Mention {
	query, ends := placeParts(doc, first, following)
	answer, ok := l.seen[query]
	if !ok {
		const maxRemembered = 20_000
		if l.seen == nil || len(l.seen) > maxRemembered {
			l.seen = map[placeQuery]placeAnswer{}
		}
		kept := query
		for i := range ends {
			kept.parts[i] = strings.Clone(query.parts[i]) // so as not to hold on to the page
		}
		answer.place, answer.named, answer.used = places.Resolve(kept.parts[:len(ends)], query.listed)
		l.seen[kept] = answer
	}
	if first.Type != Location {
		if !answer.place.Qualified || first.RunnerUpConfidence < 0.1 {
			return first
		}
		first.Type, first.RunnerUp, first.Confidence, first.RunnerUpConfidence = Location, first.Type, first.Confidence+first.RunnerUpConfidence, 0
	}
	first.Text, first.Place, first.End = query.parts[answer.named], answer.place, ends[answer.used-1]
	if answer.place.Qualified { // the gazetteer has confirmed it
		first.Confidence, first.RunnerUpConfidence = max(first.Confidence, confirmed), min(first.RunnerUpConfidence, 1-confirmed)
	}
	return first
}

// placeParts collects the names, or lone capitalized words, that follow a place after commas or "in".
func placeParts(doc *Document, first Mention, following []Name) (query placeQuery, ends []int32) {
	query.parts[0], ends = first.Text, []int32{first.End}
	limit := doc.Sentences[doc.SentenceOf(first.Start)].End
	for at := first.End; len(ends) < maxPlaceParts && at+1 < limit && (doc.Word(at) == "," || doc.Word(at) == "in"); at = ends[len(ends)-1] {
		part := Span{Start: at + 1, End: at + 2}
		if word := doc.Word(part.Start); (word == "the" || word == "downtown" || word == "central") && part.End < limit {
			part = shift(part, 1)
		}
		if len(following) > 0 && following[0].Start == part.Start {
			if following[0].Type != Location && following[0].RunnerUp != Location && following[0].End > part.End {
				break
			}
			part, following = following[0].Span, following[1:]
		} else if !english.Capitalized(doc.Word(part.Start)) || doc.Word(at) != "," {
			break
		}
		query.parts[len(ends)], ends = doc.Phrase(part), append(ends, part.End)
	}
	if at := ends[len(ends)-1]; len(ends) > 1 && at < limit && len(following) > 0 && following[0].Type == Location {
		between := doc.Phrase(Span{Start: at, End: max(following[0].Start, at+1)})
		query.listed = following[0].Start <= at+3 && (strings.Contains(between, "and") || strings.Contains(between, "or"))
	}
	return query, ends
}
