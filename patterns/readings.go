package patterns

import (
	"slices"
	"strings"

	"example.com/harvest/coref"
	"example.com/harvest/tagger"
	"example.com/harvest/tagger/english"
)

// A whole context is too particular for five seeds to share. What tells how two names are related is the cue:
// the last noun or verb before the second name, with the small words that lead from it to the name.
// Each reading of a pair of names takes one candidate cue, and says how firmly it is attached to the first name.

const (
	// maxRun is the most words from a cue to its name, and maxBare the most in a middle that has no cue.
	maxRun  = 4
	maxBare = 3
	// maxOuter is how many tokens are searched for a cue to the left or right of the pair.
	maxOuter = 8

	laterInList = 0.95
)

// pair is two references of one sentence, in order.
type pair struct {
	*sentence
	first, second *coref.Reference
	// reversed says that the object comes first.
	reversed bool
	// before and after are the bounds of the middle, which leaves out the other members of a list.
	before, after int32
	tuples        []FiveTuple
}

// read returns the 5-tuples that may relate two references, and a factor that puts the first of a list ahead of the rest.
func (s *sentence) read(first, second int, reversed bool) (tuples []FiveTuple, rank float32) {
	p := pair{sentence: s, first: &s.references[first], second: &s.references[second], reversed: reversed}
	_, listEnd := s.list(first)
	listStart, _ := s.list(second)
	p.before, p.after = p.first.End, p.second.Start
	if listStart <= first {
		return nil, 0 // members of one list
	}
	p.after = s.references[listStart].Start
	if end := s.references[listEnd].End; end < s.End && s.doc.Word(end) != "," && listEnd < listStart {
		p.before = end
	}

	middle := s.skeleton(p.before, p.after, p.first.Type)
	if n := len(middle); n > 0 && middle[n-1].text == "at" && p.second.Type == tagger.Location {
		middle[n-1].text = "in"
	}
	p.readMiddle(middle)
	if bare := p.withoutModifiers(middle); len(bare) < len(middle) && len(bare) > 0 {
		p.readMiddle(bare)
	}
	p.readFronted(first)
	if listStart < second {
		return p.tuples, laterInList
	}
	return p.tuples, 1
}

// list returns the first and last reference of the list that a reference is in: "Ann, Bob and Cy".
func (s *sentence) list(member int) (first, last int) {
	joint := func(i int) string {
		a, b := &s.references[i], &s.references[i+1]
		if a.Type != b.Type || a.Form != coref.Named || b.Form != coref.Named || b.Start == a.End || b.Start > a.End+3 {
			return ""
		}
		return strings.TrimSuffix(s.doc.Phrase(tagger.Span{Start: a.End, End: b.Start}), " the")
	}
	isLast := func(joint string) bool { return joint == "and" || joint == ", and" || joint == "&" }
	last = member
	if member == 0 || !isLast(joint(member-1)) {
		for last+1 < len(s.references) && joint(last) == "," {
			last++
		}
		if last+1 == len(s.references) || !isLast(joint(last)) {
			return member, member
		}
		last++
	}
	for first = last - 1; first > 0 && joint(first-1) == ","; {
		first--
	}
	// A subject after "and" starts a clause of its own.
	if s.references[last].Subject && s.references[first].Start > s.Start+1 && !s.references[first].Subject && s.doc.POS[s.references[last].End] == tagger.Auxiliary {
		return member, member
	}
	return first, last
}

// withoutModifiers drops the nouns that only describe the second name: "owned by [carmaker] Fiat".
func (p *pair) withoutModifiers(middle []word) []word {
	end, next := len(middle), p.after
	if end > 2 && middle[0].text == "-" && middle[end-1].text == "," && p.doc.POS[middle[end-2].token] == tagger.Noun { // "Leeds-made [valve,] X"
		end--
	}
	for end > 0 && middle[end-1].name == nil && p.doc.POS[middle[end-1].token] != tagger.Verb &&
		(middle[end-1].content || middle[end-1].text == "and" && end < len(middle) && p.doc.POS[middle[end-1].token-1] == tagger.Noun) &&
		next-middle[end-1].token <= 3 {
		end, next = end-1, middle[end-1].token
	}
	return middle[:end]
}

func (p *pair) readMiddle(middle []word) {
	cue := lastContent(middle)
	if cue < 0 {
		if len(middle) <= maxBare {
			p.readOuter(middle)
		}
		return
	}
	if p.readInverted(middle) {
		return
	}
	p.readConjuncts(middle, cue)
	// "office in" is one reading, and "head office in" another.
	for depth := 0; depth < 2 && cue >= 0 && middle[cue].name == nil && len(middle)-cue <= maxRun; depth++ {
		attachment := p.attachment(middle[cue].token)
		tuple := p.tuple(attachment, p.reversed)
		if tuple.Middle = join(middle[cue:]); cue > 0 {
			tuple.Lead = join(middle[cue-1 : cue])
		}
		p.add(tuple)
		if cue--; cue < 0 || !middle[cue].content || attachment == Loose {
			break
		}
	}
}

// readConjuncts gives each noun of "owner and chief editor of" the small words that follow the last: "owner of".
func (p *pair) readConjuncts(middle []word, cue int) {
	isNoun := func(i int) bool {
		return i >= 0 && middle[i].name == nil && middle[i].content && p.doc.POS[middle[i].token] != tagger.Verb
	}
	if !isNoun(cue) || len(middle)-cue != 2 || p.doc.POS[middle[cue+1].token] != tagger.Preposition {
		return
	}
	var heads []int
	start := cue
	for joint := "and"; ; joint = "," {
		for isNoun(start - 1) {
			start--
		}
		if start < 2 || middle[start-1].text != joint || !isNoun(start-2) {
			break
		}
		start, heads = start-2, append(heads, start-2)
	}
	for _, head := range heads {
		tuple := p.tuple(p.attachment(middle[start].token), p.reversed)
		if tuple.Middle = join([]word{middle[head], middle[cue+1]}); tuple.Attachment == Direct {
			p.add(tuple)
		}
	}
}

// readInverted reads a compound as the phrase that it abbreviates, so that one pattern serves both:
// "Leeds-made X" as "X made in Leeds", and "Fiat's chairman Y" as "Y, chairman of Fiat". It reports whether that is the only reading.
func (p *pair) readInverted(middle []word) bool {
	if n := len(middle); n > 1 && middle[n-1].text == "," {
		middle = middle[:n-1]
	}
	cue := middle[len(middle)-1]
	if len(middle) > 2 || !cue.content || cue.name != nil || p.first.Form == coref.Predicate {
		return false
	}
	tuple := p.tuple(p.attachment(cue.token), !p.reversed)
	switch lead := middle[0].text; {
	case (lead == "-" || cue.token == p.before) && english.LooksLikeParticiple(cue.text) && p.first.Type == tagger.Location:
		tuple.Middle = cue.text + " in"
	case lead == "-" && english.LooksLikeParticiple(cue.text):
		tuple.Middle = cue.text + " by"
	case p.doc.POS[cue.token] == tagger.Noun && (lead == "'s" || len(middle) == 1 && p.adjoins(cue.token)):
		tuple.Middle = cue.text + " of"
	default:
		return false
	}
	// In "a Leeds-made Acme valve", it is the valve that was made.
	if next := p.second.End; middle[0].text == "-" && p.second.Form == coref.Named && next < p.End && p.doc.POS[next] == tagger.Noun && !p.second.Subject {
		tuple.Attachment = max(tuple.Attachment, Loose)
	}
	tuple.Left, tuple.Right = "", ""
	p.add(tuple)
	return middle[0].text == "-"
}

// adjoins reports whether only adjectives part the first name from a token.
func (p *pair) adjoins(token int32) bool {
	return !slices.ContainsFunc(p.doc.POS[p.before:token], func(pos tagger.POS) bool { return pos != tagger.Adjective })
}

// readOuter reads a pair with no cue between its names: bare, and with a cue on either side.
func (p *pair) readOuter(middle []word) {
	if p.first.Form == coref.Pronoun && len(middle) > 0 {
		return
	}
	bare := p.tuple(p.hedge(p.after), p.reversed)
	bare.Middle, bare.Bare = join(middle), true
	p.add(bare)
	bare.Bare = false

	left := p.skeleton(max(p.Start, p.first.Start-maxOuter), p.first.Start, p.second.Type)
	if cue := lastContent(left); cue >= 0 && left[cue].name == nil && len(left)-cue <= 2 {
		tuple := bare
		tuple.Focus, tuple.Left, tuple.Attachment = Left, join(left[cue:]), max(bare.Attachment, p.hedge(left[cue].token))
		p.add(tuple)
	}
	right := p.skeleton(p.second.End, min(p.End, p.second.End+maxOuter), p.first.Type)
	if cue := slices.IndexFunc(right, func(w word) bool { return w.content }); cue >= 0 && cue < 2 && right[cue].name == nil {
		tuple := bare
		tuple.Focus, tuple.Right = Right, join(right[:cue+1])
		p.add(tuple)
	}
}

// readFronted reads "Made in Leeds, X…" as "X, made in Leeds".
func (p *pair) readFronted(first int) {
	opener := p.doc.POS[p.Start]
	if !p.second.Subject && p.doc.Word(p.after-1) != "," || opener != tagger.Verb && opener != tagger.Adverb && p.doc.Word(p.Start) != "A" &&
		!english.LooksLikeParticiple(p.doc.Word(p.Start)) {
		return
	}
	for token := p.Start; token < p.after; token++ {
		if p.doc.POS[token] == tagger.Auxiliary {
			return
		}
	}
	for i := range p.references {
		if r := &p.references[i]; r.Subject && r.Start < p.after && r != p.first {
			return
		}
	}
	listStart, _ := p.list(first)
	phrase := p.skeleton(p.Start, p.references[listStart].Start, p.second.Type)
	cue := lastContent(phrase)
	if !p.second.Subject || cue < 0 || phrase[cue].name != nil || len(phrase)-cue > maxRun || cue > 0 && phrase[cue-1].content {
		return
	}
	p.add(FiveTuple{Tags: Tags{!p.reversed, p.hedge(phrase[cue].token)}, Focus: Middle, Middle: join(phrase[cue:])})
}

// tuple starts a 5-tuple with the words just outside the pair.
func (p *pair) tuple(attachment Attachment, reversed bool) FiveTuple {
	tuple := FiveTuple{Tags: Tags{reversed, attachment}, Focus: Middle}
	if token := p.first.Start - 1; token >= p.Start && p.doc.POS[token] != tagger.Determiner {
		tuple.Left = strings.Clone(strings.ToLower(p.doc.Word(token)))
	}
	if token := p.second.End; token < p.End {
		tuple.Right = strings.Clone(strings.ToLower(p.doc.Word(token)))
	}
	return tuple
}

func (p *pair) add(tuple FiveTuple) {
	if tuple.Attachment == Loose { // these are many and seldom of use, so they keep no detail
		tuple = tuple.Wording()
	}
	if tuple.Attachment != unasserted && !slices.Contains(p.tuples, tuple) {
		p.tuples = append(p.tuples, tuple)
	}
}
