package snowball

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/harvest/patterns"
	"example.com/harvest/tagger"
)

// A sentence that tells of a move contradicts what is known, so the loop learns to distrust its wording.
// Once the loop is over, such a sentence is heard as the pattern that it would be without the move:
// "moved its seat to" as "its seat in". It counts only if it then overrules another object.

var (
	moveVerb = regexp.MustCompile(`\b(moved|moves|relocated|relocates|transferred|shifted)\b`)
	// present marks a sentence as the latest word on its subject, whatever the date of its page.
	present = regexp.MustCompile(`\b(ha(s|ve) (\w+ )?(moved|relocated)|now [a-z]+ (in|at))\b`)
	year    = regexp.MustCompile(`\b(1[5-9]|20)\d\d\b`)
)

// hearMoves strengthens the statements of moves that overrule another object.
func (l *loop) hearMoves() {
	for _, s := range l.subjects {
		if l.Relation.Many || len(s.tuples) < 2 {
			continue
		}
		firm := slices.DeleteFunc(slices.Clone(s.tuples), func(t *tuple) bool { return t.confidence < likely })
		for _, t := range s.tuples {
			if len(firm) > 0 {
				l.hearMovesTo(t, firm)
			}
		}
	}
}

func (l *loop) hearMovesTo(t *tuple, firm []*tuple) {
	unheard := map[*statement]statement{}
	for _, s := range t.statements {
		if p, strength := l.asMove(s); strength > s.strength {
			unheard[s] = *s
			s.best, s.strength = p, strength
		}
	}
	if len(unheard) == 0 {
		return
	}
	confidence := t.confidence
	if t.score(); slices.ContainsFunc(firm, func(old *tuple) bool { return l.supersedes(t, old) }) {
		return
	}
	t.confidence = confidence
	for s, before := range unheard {
		*s = before
	}
}

// asMove returns the confident pattern that speaks for a statement of a move, if it is one, and how strongly.
func (l *loop) asMove(s *statement) (best *pattern, strength float64) {
	o := &s.copies[0]
	for i := range o.Readings {
		speaks := l.settled(o.Readings[i].FiveTuple, o.Sentence)
		if speaks == nil {
			continue
		}
		for _, p := range l.patterns {
			heard := p.confidence * (reading{s, &o.Readings[i]}).link() * s.typed
			if heard > strength && p.confidence >= minWitness && p.shown.Lead == "" && speaks(p) {
				best, strength = p, heard
			}
		}
	}
	return best, strength
}

// settled tells which patterns state where a move has led. It is nil if the 5-tuple is not that of a move.
func (l *loop) settled(t patterns.FiveTuple, sentence string) func(*pattern) bool {
	cue := t.Cue()
	switch arrives := t.Middle == cue+" to"; {
	case !t.IsPlain() || t.IsVague() || t.IsRestricted():
		return nil
	case arrives && moveVerb.MatchString(cue): // nothing is moved but the subject
		return func(p *pattern) bool { return p.isAnchored() && p.saysWhereItIs() }
	case arrives && moveVerb.MatchString(sentence):
		t.Middle = cue + " in"
	case t.Lead != "new" && !strings.Contains(sentence, "now "+cue+" "):
		return nil
	}
	akin := func(f patterns.Family) bool { return f.Kinship(t.Family(), l.ordered()) >= likely }
	return func(p *pattern) bool {
		for family := range patterns.Paraphrases(tagger.Type(l.Relation.Subject), tagger.Type(l.Relation.Object), p.shown) {
			if akin(family) {
				return true
			}
		}
		return akin(p.Family)
	}
}

// saysWhereItIs reports whether a pattern puts the subject itself in a place, and mostly in the present tense.
// Who "is lodged in" a town can move, but not who "was born in" it.
func (p *pattern) saysWhereItIs() bool {
	cue := p.shown.Cue()
	if !p.shown.IsVerb() || p.shown.Middle != cue+" in" || p.Reversed {
		return false
	}
	tense := 0
	for _, r := range p.readings[:min(len(p.readings), maxWitnesses)] {
		sentence := r.copies[0].Sentence
		tense += flag(strings.Contains(sentence, "is "+cue) || strings.HasSuffix(cue, "s")) - flag(r.Lead == "was")
	}
	return tense > 0
}

// announces reports whether a statement says by its own words that it is later than the tuple old.
func (l *loop) announces(s *statement, old *tuple) bool {
	if p, _ := l.asMove(s); p == nil {
		return false
	}
	return present.MatchString(s.copies[0].Sentence) || slices.ContainsFunc(old.statements, func(other *statement) bool {
		return other.print == s.print && other.copies[0].Readings[0].Attachment == patterns.Past
	})
}

// recounts reports whether a statement tells of a move in a year before the given one.
func (s *statement) recounts(before int) bool {
	sentence, latest := s.copies[0].Sentence, 0
	if !moveVerb.MatchString(sentence) {
		return false
	}
	for _, digits := range year.FindAllString(sentence, -1) {
		n, _ := strconv.Atoi(digits)
		latest = max(latest, n)
	}
	return latest > 0 && latest < before
}
