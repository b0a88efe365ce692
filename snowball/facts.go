package snowball

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// table writes down the result of the last round.
func (l *loop) table() *Table {
	l.hearMoves()
	r := l.Relation
	table := &Table{Summary: Summary{
		Relation: r.Name, SubjectType: r.Subject, ObjectType: r.Object, Columns: r.Columns, Many: r.Many,
		Rounds: l.rounds, Strayed: l.strayed, Seeds: l.seedReports(), Traced: true, Taught: l.Verdicts.last(),
	}}
	describe := func(p *pattern) Pattern {
		described := Pattern{
			Wording: p.shown.Format(table.standIns()), Confidence: rounded(p.confidence), Positive: p.right, Negative: p.wrong, Example: p.example(),
			Seeds: l.lineage(p), Meant: rounded(p.meant), Phrased: p.phrased,
		}
		if p.kin != nil {
			described.Like = p.kin.shown.Format(table.standIns())
		}
		return described
	}
	described := map[*pattern]*Pattern{}
	for _, p := range l.patterns {
		described[p] = new(describe(p))
	}
	table.Prospects = l.prospects(describe)
	var rowless []*subject
	for _, s := range l.subjects {
		chosen := l.choose(s)
		if len(chosen) == 0 {
			rowless = append(rowless, s)
		}
		for _, c := range chosen {
			fact, used := c.fact(described)
			fact.Joined, fact.Ruled = s.joined, l.ruledAliases(&fact)
			for _, t := range l.rivals(c) {
				rival := t.rival(described)
				rival.Outdated = l.supersedes(c.tuple, t)
				fact.Rivals = append(fact.Rivals, rival)
			}
			table.Facts = append(table.Facts, fact)
			if fact.Confidence < MinConfidence {
				table.Doubtful++
				continue
			}
			table.Rows++
			for p := range used {
				p.Facts++
			}
		}
	}
	slices.SortFunc(table.Facts, compareFacts)
	table.Traces = l.traces(&table.Summary, rowless)
	for _, p := range l.patterns {
		table.Patterns = append(table.Patterns, *described[p])
	}
	slices.SortStableFunc(table.Patterns, func(a, b Pattern) int { return cmp.Compare(b.Confidence, a.Confidence) })
	return table
}

func compareFacts(a, b Fact) int {
	return cmp.Or(cmp.Compare(a.SubjectKey, b.SubjectKey), cmp.Compare(a.ObjectKey, b.ObjectKey), cmp.Compare(a.Subject, b.Subject),
		cmp.Compare(a.Country, b.Country), cmp.Compare(a.Region, b.Region))
}

// example is a short sentence that the pattern matches closely, about a known tuple if there is one.
func (p *pattern) example() string {
	if len(p.readings) == 0 {
		return ""
	}
	cost := func(m reading) float64 {
		cost := float64(len(m.copies[0].Sentence)) / (m.typed * float64(m.Link))
		if !slices.Contains(m.tuple.subject.known, m.tuple) || len(m.copies[0].Antecedents) > 0 {
			cost *= 5
		}
		return cost
	}
	return slices.MinFunc(p.readings, func(a, b reading) int { return cmp.Compare(cost(a), cost(b)) }).copies[0].Sentence
}

// fact returns the choice as a row, and the patterns that are evidence for it.
func (c choice) fact(described map[*pattern]*Pattern) (Fact, map[*Pattern]bool) {
	subject := c.subject.entity
	objectKey, _, _ := strings.Cut(c.object.Key, areaMark)
	fact := Fact{
		Subject: subject.Name, Object: cmp.Or(c.place.Name, c.object.Name), Region: c.place.Region, Country: c.place.Country,
		Confidence: harvested(c.confidence), Origin: Harvested, SubjectKey: subject.Key, ObjectKey: objectKey,
	}
	spellings := append([]string{subject.Name}, subject.Aliases...)
	if c.subject.seeded {
		if first := c.subject.known[0]; first.seed != nil && !first.reviewed {
			fact.Subject = first.seed.Subject
		}
	}
	if c.seed != nil {
		if fact.Origin, fact.Confidence = Seed, 1; c.place.Name == "" {
			fact.Object = c.seed.Object
		}
	}
	if c.reviewed {
		fact.Origin, fact.Unreviewed, spellings = Reviewed, harvested(c.tuple.confidence), append(spellings, c.seed.Subject)
	}
	used := map[*Pattern]bool{}
	supporting := c.supporting()
	for _, s := range supporting {
		// Beside a clear statement, a sentence that merely holds both names is no evidence.
		if s.strength < supporting[0].strength/2 {
			break
		}
		used[described[s.best]] = true
		fact.Evidence = append(fact.Evidence, s.evidence(described[s.best].Wording)...)
	}
	for _, e := range fact.Evidence {
		spellings = append(spellings, e.SubjectText)
	}
	for _, alias := range spellings {
		if alias != fact.Subject && !slices.Contains(fact.Aliases, alias) {
			fact.Aliases = append(fact.Aliases, alias)
		}
	}
	return fact, used
}

// rival returns the tuple as one that lost, with its best statement.
func (t *tuple) rival(described map[*pattern]*Pattern) Rival {
	best := t.supporting()[0]
	return Rival{
		Object: cmp.Or(t.place.Name, t.object.Name), Region: t.place.Region, Country: t.place.Country,
		Confidence: harvested(t.confidence), Evidence: best.evidence(described[best.best].Wording)[0],
	}
}

// harvested is a confidence as the table has it. Only the user's word is certain.
func harvested(confidence float64) float64 { return min(rounded(confidence), 0.99) }

// evidence lists the statement once for each page that has or had it, current pages first.
func (s *statement) evidence(wording string) []Evidence {
	var all []Evidence
	listed := map[string]bool{}
	for _, retained := range []bool{false, true} {
		for _, c := range s.copies {
			if c.source.Retained == retained && !listed[c.source.URL] {
				listed[c.source.URL] = true
				all = append(all, Evidence{
					Source: *c.source, Sentence: c.Sentence, Antecedents: c.Antecedents,
					SubjectText: c.subjectText, ObjectText: c.objectText, Pattern: wording,
				})
			}
		}
	}
	return all
}

func rounded(confidence float64) float64 { return math.Round(confidence*1000) / 1000 }
