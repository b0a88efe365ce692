package snowball

import (
	"slices"
	"strings"

	"example.com/harvest/patterns"
	"example.com/harvest/seeds"
)

// The loop hears verdicts as the user's word: accepted facts are seeds, rejected ones negatives, and a verdict on a
// pattern settles whether it states the relation.

// ruledPattern is a wording, or one lead of it.
type ruledPattern struct {
	family patterns.Family
	lead   string
}

// hearVerdicts comes after the seeds, which it may overrule.
func (l *loop) hearVerdicts() {
	for _, v := range l.Verdicts {
		right, wrong := v.Objects()
		if wrong.Name != "" {
			for _, name := range append([]string{v.Subject}, v.Joined...) {
				t := l.typedTuple(seeds.Tuple{Subject: name, Object: wrong.String()})
				t.unseed()
				t.denied, t.picked = true, v.ID != ""
			}
		}
		if right.Name != "" {
			l.accept(seeds.Tuple{Subject: v.Subject, Object: right.String()}, v.Kind == Accept && v.ID != "")
		}
	}
	l.findRuledPatterns(l.Verdicts.Patterns())
}

func (l *loop) accept(typed seeds.Tuple, picked bool) {
	t := l.typedTuple(typed)
	for _, other := range slices.Clone(t.subject.known) {
		if other != t && !l.Relation.Many {
			other.unseed()
		}
	}
	if t.denied = false; t.seed == nil {
		t.seed, t.reviewed, t.subject.seeded, t.subject.known = &typed, true, true, append(t.subject.known, t)
		t.picked = picked
	}
}

func (t *tuple) unseed() {
	s := t.subject
	s.known = slices.DeleteFunc(s.known, func(known *tuple) bool { return known == t })
	t.seed, t.reviewed, t.picked, s.seeded = nil, false, false, len(s.known) > 0
}

// findRuledPatterns tries every 5-tuple of a wording, since the one that names it may change as pages are added.
func (l *loop) findRuledPatterns(verdicts map[string]Verdict) {
	if len(verdicts) == 0 {
		return
	}
	var texts strings.Builder
	for text := range verdicts {
		texts.WriteString(text + "\n")
	}
	l.ruled = map[ruledPattern]VerdictKind{}
	numbers, tried := map[ruledPattern]int{}, map[patterns.FiveTuple]bool{}
	try := func(w *wording, t patterns.FiveTuple) {
		if tried[t] {
			return
		}
		tried[t] = true
		p := ruledPattern{w.Family, t.Lead}
		if v, ok := verdicts[t.Format(seeds.SubjectSlot, seeds.ObjectSlot)]; ok && v.Number >= numbers[p] {
			l.ruled[p], numbers[p] = v.Kind, v.Number
		}
	}
	for _, w := range l.wordings {
		clear(tried)
		try(w, w.usual)
		for _, r := range w.readings {
			try(w, r.Broad())
			if r.Lead != "" && strings.Contains(texts.String(), strings.ReplaceAll(r.Lead, "_", " ")) {
				led := w.usual
				led.Lead = r.Lead
				try(w, led)
				try(w, r.Wording())
			}
		}
	}
}

// verdictOn is Trust, Ban or nothing.
func (l *loop) verdictOn(p *pattern) VerdictKind {
	return l.ruled[ruledPattern{p.Family, p.shown.Lead}]
}

// isTrusted reports whether a verdict vouches for the wording or for one of its leads.
func (l *loop) isTrusted(w *wording) bool {
	for p, kind := range l.ruled {
		if kind == Trust && p.family == w.Family {
			return true
		}
	}
	return false
}

// separateRuled takes the leads that have a verdict out of their wording, whose tally they must not sway.
func (l *loop) separateRuled(broad *pattern) {
	for ruled := range l.ruled {
		if ruled.family == broad.Family && ruled.lead != "" {
			broad.addNarrower(broad.withLead(ruled.lead, slices.DeleteFunc(slices.Clone(broad.readings), func(r reading) bool { return r.Lead != ruled.lead })))
		}
	}
}

// obey overrules what a pattern's tally has earned it.
func (l *loop) obey(p *pattern, negative float64) {
	switch l.verdictOn(p) {
	case Ban:
		p.meant, p.proved, p.confidence = 0, 0, 0
	case Trust:
		p.seedOdds = max(p.seedOdds, phraseOdds)
		p.meant, p.proved, p.confidence = 1, 1, patternConfidence(1, p.positive, negative)
	}
}

// isOpen reports whether all that the user has said of a seeded subject is that some of its facts are right,
// which leaves open whether it has more.
func (s *subject) isOpen() bool {
	return !slices.ContainsFunc(s.known, func(t *tuple) bool { return t.seed != nil && !t.reviewed })
}

// isUnbiased reports whether a seeded tuple was chosen without regard to the patterns. Only then does a wording gain
// by being the one that explains it. A fact that was picked from the table is a witness like any other.
func (t *tuple) isUnbiased() bool { return !t.picked && (t.seed != nil || !t.subject.isOpen()) }
