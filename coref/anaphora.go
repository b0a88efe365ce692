package coref

import (
	_ "embed" // for the scorer's weights
	"math"
	"slices"
	"strings"
	"sync"

	"example.com/harvest/coref/internal/pairs"
	"example.com/harvest/tagger"
	"example.com/harvest/tagger/english"
)

//go:embed weights.txt
var savedWeights string

var builtInWeights = sync.OnceValue(func() *pairs.Weights {
	weights, err := pairs.Read(savedWeights)
	if err != nil {
		panic("the embedded coreference weights are damaged: " + err.Error())
	}
	return weights
})

// Upper bounds on the confidence of a link, by how much room the text leaves for an entity with no name.
const (
	certain  = 0.98
	likely   = 0.9
	probable = 0.75
)

// maxCandidates is how many earlier references are scored.
const maxCandidates = 20

const male, female = 1, 2

var (
	pronouns = func() map[string]anaphor {
		all := map[string]anaphor{
			"he": {class: pairs.He, gender: male}, "his": {class: pairs.His, gender: male}, "him": {class: pairs.Him, gender: male},
			"she": {class: pairs.He, gender: female}, "her": {class: pairs.His, gender: female},
			"it": {class: pairs.It}, "its": {class: pairs.Its},
		}
		for _, word := range []string{"he", "his", "she", "her", "it", "its"} {
			all[english.Capitalize(word)] = all[word]
		}
		return all
	}()
	ownPronouns = english.Words("we We our Our")
	honorifics  = map[string]uint8{
		"Mr.": male, "Mr": male, "Sir": male, "Lord": male, "King": male, "Prince": male, "father": male, "son": male, "brother": male, "husband": male,
		"Mrs.": female, "Mrs": female, "Ms.": female, "Miss": female, "Lady": female, "Queen": female, "Princess": female,
		"mother": female, "daughter": female, "sister": female, "wife": female, "actress": female,
	}
)

// anaphor is a word that refers back.
type anaphor struct {
	token    int32
	sentence int
	word     string
	class    pairs.Class
	gender   uint8
	subject  bool
}

// Candidate is an earlier reference that a word may point to, as the scorer sees it.
type Candidate struct {
	Reference
	pairs.Pair
}

// choose links best first: it returns the earlier reference that scores highest, however far back it is.
// The confidence is that entity's share of the odds of all the entities on offer.
func (d *discourse) choose(a anaphor) (*antecedent, float32) {
	type offer struct {
		*antecedent
		odds float64
	}
	offers := make([]offer, 0, maxCandidates+1) // one for each entity
	var traced []Candidate
	sum, best, subjects := 0.0, 0, 0
	for between, c := range d.candidates(a) {
		// An entity is judged by its nearest reference, as in training.
		if slices.ContainsFunc(offers, func(o offer) bool { return o.entity == c.entity }) {
			continue
		}
		pair := d.describe(a, c, between, subjects)
		if c.role == subject {
			subjects++
		}
		if d.trace != nil {
			traced = append(traced, Candidate{*c.Reference, pair})
		}
		odds := math.Exp(float64(d.weights.Score(pair)))
		if sum, offers = sum+odds, append(offers, offer{c, odds}); odds > offers[best].odds {
			best = len(offers) - 1
		}
	}
	if d.trace != nil {
		d.trace(a.token, traced)
	}
	if len(offers) == 0 {
		return nil, 0
	}
	chosen := offers[best].antecedent
	d.passedOver = d.passedOver[:0]
	for _, o := range offers {
		if o.antecedent != chosen {
			d.passedOver = append(d.passedOver, o.Full)
		}
	}
	if bound := d.bound(a, chosen); bound > 0 {
		return chosen, min(bound, float32(offers[best].odds/sum))
	}
	return nil, 0
}

// anticipated returns the subject that a pronoun in an opening phrase looks ahead to: "After his stint, Lee left".
func (d *discourse) anticipated(a anaphor, following []Reference) *antecedent {
	sentence := d.doc.Sentences[a.sentence]
	opener := d.doc.POS[sentence.Start]
	if n := len(d.references); opener != tagger.Preposition && opener != tagger.Subordinator && opener != tagger.Verb ||
		a.class == pairs.Him || n > 0 && d.references[n-1].Start >= sentence.Start {
		return nil
	}
	comma := a.token
	for comma < sentence.End && d.doc.Word(comma) != "," {
		comma++
	}
	for i := range following {
		r := &following[i]
		if r.Start != comma+1 || !isSubject(d.doc, r.Span, sentence) {
			continue
		}
		entity := d.profileOf(r)
		if a.gender == 0 && r.Type == tagger.Organization || a.gender != 0 && r.Chance(tagger.Person) >= plausible && entity.gender+a.gender != male+female {
			return &antecedent{Reference: r, entity: entity}
		}
	}
	return nil
}

// candidates lists the references that a word may point to, the nearest first.
func (d *discourse) candidates(a anaphor) []*antecedent {
	list := d.things
	if a.gender != 0 {
		list = d.people
	}
	d.scratch = d.scratch[:0]
	for i := len(list) - 1; i >= max(0, len(list)-maxCandidates); i-- {
		if c := &list[i]; a.class != pairs.TheCompany || c.mayBeCalled(a.word) {
			d.scratch = append(d.scratch, c)
		}
	}
	if a.class == pairs.TheCompany && d.topic != nil && len(list) > maxCandidates && d.topic.mayBeCalled(a.word) {
		d.scratch = append(d.scratch, d.topic)
	}
	return d.scratch
}

// authorities are the words of a name that no company has.
var authorities = english.Words("Commission Department Ministry Court Council Administration Committee Senate Congress Parliament Government Bureau")

// mayBeCalled reports whether "the" and a noun for an organization could mean the antecedent.
func (c *antecedent) mayBeCalled(noun string) bool {
	if c.Type != tagger.Organization && (!c.entity.topic || c.Type == tagger.Person && c.entity.gender != 0) {
		return false
	}
	for word := range strings.FieldsSeq(c.Full) {
		if authorities[word] && english.CompanyNouns[noun] && !strings.HasPrefix(noun, "organi") && noun != "group" {
			return false
		}
	}
	return true
}

// bound is the most that a link can be trusted. The scorer only compares names, so it cannot know that a word means none.
func (d *discourse) bound(a anaphor, c *antecedent) float32 {
	sentence, back := d.doc.Sentences[a.sentence], a.sentence-c.sentence
	reach := 6
	switch {
	case a.class == pairs.TheCompany && back == 0 && c.Subject && isObjectOf(d.doc, c.End, a.token, sentence):
		return 0 // in "Acme bought the company", the company is anything but Acme
	case a.class == pairs.TheCompany && english.CompanyNouns[a.word]:
		if back <= 3 || c.entity.topic && 2*c.entity.mentions > len(d.things) {
			return certain
		}
		return probable
	case a.gender == 0 && a.class != pairs.TheCompany && back > 0 && followsVerb(d.doc, a.token, sentence):
		return 0 // in "The deal lost its appeal", what is meant has no name
	case a.gender == 0:
		reach = 2
	}
	switch {
	case back > reach:
		return 0
	case back > 1:
		return probable
	case a.class == pairs.TheCompany:
		return likely
	}
	return certain
}

// describe gives the features of a pair. between references, of which some are subjects, lie between the two.
func (d *discourse) describe(a anaphor, c *antecedent, between, subjects int) pairs.Pair {
	back, wanted, gender := a.sentence-c.sentence, tagger.Organization, 0
	if a.gender != 0 {
		if wanted = tagger.Person; c.entity.gender != 0 {
			gender = 1 + flags(c.entity.gender == a.gender)
		}
	}
	sentence, near := d.doc.Sentences[c.sentence], back == 0
	neighbour := func(token int32) int {
		if token < sentence.Start || token >= sentence.End {
			return 0
		}
		return 1 + slices.Index([]tagger.POS{tagger.Preposition, tagger.Verb, tagger.Punctuation, tagger.Conjunction, tagger.Noun, tagger.Auxiliary}, d.doc.POS[token]) + 1
	}
	specific := a.class == pairs.TheCompany && a.word != "company" && a.word != "firm" // those fit any
	named := specific && (slices.Contains(c.entity.nouns, a.word) || strings.Contains(c.Full, english.Capitalize(a.word)))
	values := [pairs.FeatureCount]int{
		pairs.Sentences:   steps(back, 1, 2, 3, 5, 9),
		pairs.Between:     steps(between, 1, 2, 3, 5, 9),
		pairs.Role:        int(c.role)*4 + int(c.Form),
		pairs.RoleBack:    int(c.role)*3 + min(back, 2),
		pairs.Parallel:    int(c.role)*4 + flags(a.subject, a.token == d.doc.Sentences[a.sentence].Start),
		pairs.Position:    flags(c.first, c.bracketed, c.role == subject && subjects == 0, subjects > 0, near),
		pairs.Clause:      flags(near, near && isObjectOf(d.doc, c.End, a.token, sentence), near && followsVerb(d.doc, a.token, sentence), near && a.token-c.End <= 3, c.role == subject),
		pairs.Neighbours:  neighbour(c.Start-1)*8 + neighbour(c.End),
		pairs.TypeChance:  steps(int(100*c.Chance(wanted)), 10, 50, 90),
		pairs.Subjecthood: steps(c.entity.subjects, 1, 2, 4)*4 + min(a.sentence-c.entity.lastSubject, 3)*min(c.entity.subjects, 1),
		pairs.Gender:      gender,
		pairs.Noun:        flags(named, specific && len(c.entity.nouns) > 0),
		pairs.Prominence:  steps(c.entity.mentions, 2, 3, 5, 9)*2 + flags(c.entity.topic),
	}
	pair := pairs.Pair{Class: a.class}
	for feature, value := range values {
		pair.Values[feature] = uint8(value)
	}
	return pair
}

// genderOf guesses from an honorific or the given name, and returns 0 if neither tells.
func (d *discourse) genderOf(r *Reference) uint8 {
	for token := r.Start; token >= max(0, r.Start-2); token-- {
		if gender := honorifics[d.doc.Word(token)]; gender != 0 && (token >= r.Start-1 || d.doc.Word(token+1) == ",") {
			return gender
		}
	}
	given, _, _ := strings.Cut(r.Full, " ")
	return d.weights.Genders[given]
}

// steps counts the ascending limits that n reaches.
func steps(n int, limits ...int) int {
	at, found := slices.BinarySearch(limits, n)
	return at + flags(found)
}

func flags(conditions ...bool) (bits int) {
	for i, holds := range conditions {
		if holds {
			bits |= 1 << i
		}
	}
	return bits
}
