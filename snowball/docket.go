package snowball

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"example.com/harvest/coref"
	"example.com/harvest/tagger"
	"example.com/harvest/tagger/places"
)

// docket applies verdicts to the facts of the subjects that they name.
type docket struct {
	*Summary
	verdicts Verdicts
	// patterns has the verdicts on patterns, and strengths the confidence of each pattern, by wording.
	patterns  map[string]Verdict
	strengths map[string]float64

	cases []*dossier
	byID  map[string]*dossier
	// byKey lists the dossiers under the keys of all names that they have or had.
	byKey map[string][]*dossier
	times map[string]time.Time
}

// dossier is one subject.
type dossier struct {
	// name has what all of its facts share.
	name Fact
	// renamed says that a verdict has changed its aliases.
	renamed bool
	facts   []Fact
	// shelved are the facts that a verdict has removed, in case a later one brings them back.
	shelved []Fact
}

func newDocket(summary *Summary, verdicts Verdicts) *docket {
	d := &docket{
		Summary: summary, verdicts: verdicts.standing(), patterns: map[string]Verdict{}, strengths: map[string]float64{},
		byID: map[string]*dossier{}, byKey: map[string][]*dossier{}, times: map[string]time.Time{},
	}
	for slotted, v := range verdicts.Patterns() {
		d.patterns[summary.Wording(slotted)] = v
	}
	for _, p := range summary.Patterns {
		d.strengths[p.Wording] = p.Confidence
	}
	return d
}

// touches returns the ids of the subjects that a verdict may mean, or once meant. It parses no name of the table.
func (d *docket) touches(facts []Fact) map[string]bool {
	named, touched := map[string]bool{}, map[string]bool{}
	for _, v := range d.verdicts {
		for _, name := range []string{v.ID, v.OtherID, v.Subject, v.Other, coref.Key(v.Subject), coref.Key(v.Other)} {
			named[name] = name != ""
		}
	}
	isNamed := func(name string) bool { return named[name] }
	for i := range facts {
		f := &facts[i]
		if f.Origin == Reviewed || named[f.ID] || named[f.Subject] || named[f.core()] || slices.ContainsFunc(f.Aliases, isNamed) ||
			len(d.patterns) > 0 && (slices.ContainsFunc(f.Evidence, d.isBanned) || slices.ContainsFunc(f.Rivals, d.restsOnBanned)) {
			touched[f.ID] = true
		}
	}
	return touched
}

func (d *docket) isBanned(e Evidence) bool   { return d.patterns[e.Pattern].Kind == Ban }
func (d *docket) restsOnBanned(r Rival) bool { return d.isBanned(r.Evidence) }

// core is the subject's key without what tells it from its namesakes.
func (f *Fact) core() string {
	core, _, _ := strings.Cut(f.SubjectKey, " ")
	return core
}

// decide returns what the verdicts leave of the facts, and what they add.
func (d *docket) decide(facts []Fact) (decided []Fact) {
	for _, fact := range facts {
		c := d.byID[fact.ID]
		if c == nil {
			c = d.open(fact)
		}
		if fact.Origin == Reviewed { // until its verdict is found to stand
			fact.Origin, fact.Confidence, fact.Unreviewed = Harvested, fact.Unreviewed, 0
		}
		for _, alias := range fact.Aliases { // each fact has those of its own evidence too
			if !slices.Contains(c.name.Aliases, alias) {
				c.name.Aliases = append(slices.Clip(c.name.Aliases), alias)
				d.file(c, []string{alias})
			}
		}
		c.facts = append(c.facts, fact)
	}
	for _, v := range d.verdicts {
		d.apply(v)
	}
	for _, c := range d.cases {
		d.settle(c)
		decided = append(decided, c.facts...)
	}
	return decided
}

func (d *docket) open(fact Fact) *dossier {
	c := &dossier{name: fact}
	d.cases, d.byID[fact.ID] = append(d.cases, c), c
	d.file(c, append([]string{fact.Subject}, fact.Aliases...))
	return c
}

func (d *docket) file(c *dossier, names []string) {
	for _, name := range names {
		if key := coref.Key(name); !slices.Contains(d.byKey[key], c) {
			d.byKey[key] = append(d.byKey[key], c)
		}
	}
}

// start opens the dossier of a subject that has no row. It gets the id that a harvest would give it.
func (d *docket) start(name string, at time.Time) *dossier {
	key := coref.Key(name)
	return d.open(Fact{ID: newID(d.SubjectType, key, func(id string) bool { return d.byID[id] != nil }), Subject: name, SubjectKey: key, FirstSeen: at})
}

// find returns the subject with the id or else, by ever weaker signs, the name. It is nil if there is none.
func (d *docket) find(id, name string) *dossier {
	if c := d.byID[id]; c != nil {
		return c
	}
	alike := func(other string) bool { return coref.SameName(other, name) }
	for _, is := range []func(*dossier) bool{
		func(c *dossier) bool { return c.name.Subject == name },
		func(c *dossier) bool { return slices.Contains(c.name.Aliases, name) },
		func(c *dossier) bool { return alike(c.name.Subject) || slices.ContainsFunc(c.name.Aliases, alike) },
	} {
		candidates := d.byKey[coref.Key(name)]
		if at := slices.IndexFunc(candidates, is); at >= 0 {
			return candidates[at]
		}
	}
	return nil
}

func (d *docket) apply(v Verdict) {
	if v.Pattern != "" {
		return
	}
	c := d.find(v.ID, v.Subject)
	right, wrong := v.Objects()
	if c == nil && (right.Name != "" || v.Kind == Merge && d.find(v.OtherID, v.Other) != nil) {
		c = d.start(v.Subject, v.At)
	} else if c == nil {
		return
	}
	switch d.times[c.name.ID] = v.At; v.Kind {
	case Merge:
		d.merge(c, v)
	case Split:
		d.split(c, v)
	}
	if wrong.Name != "" {
		c.reject(wrong, d)
	}
	if right.Name != "" {
		c.accept(right, v.At, d)
	}
}

// has reports whether the fact's object is the given one, or is what its pages mean by it.
func (f *Fact) has(object Object) bool {
	return f.Located().Is(object) || object.Region+object.Country == "" && slices.ContainsFunc(f.Evidence, func(e Evidence) bool { return e.ObjectText == object.Name })
}

func (c *dossier) reject(object Object, d *docket) {
	for i := range c.facts {
		c.facts[i].Rivals = without(c.facts[i].Rivals, func(r Rival) bool { return r.Located().Is(object) })
	}
	c.remove(func(f Fact) bool { return f.has(object) }, d)
}

// remove shelves facts. The best rival of one takes its place.
func (c *dossier) remove(gone func(Fact) bool, d *docket) {
	var kept []Fact
	for _, fact := range c.facts {
		if !gone(fact) {
			kept = append(kept, fact)
			continue
		}
		if len(fact.Rivals) > 0 {
			heir := d.promoted(fact, fact.Rivals[0])
			heir.Rivals = fact.Rivals[1:]
			kept = append(kept, heir)
		}
		fact.Rivals = nil
		c.shelved = append(c.shelved, fact)
	}
	c.facts = kept
}

func (d *docket) promoted(of Fact, r Rival) Fact {
	fact := d.newFact(r.Located(), of.FirstSeen)
	fact.Confidence, fact.Evidence = r.Confidence, []Evidence{r.Evidence}
	return fact
}

func (d *docket) newFact(object Object, at time.Time) Fact {
	key := coref.Key(object.Name)
	if d.ObjectType == string(tagger.Location) {
		key = cmp.Or(places.Key(object.Name), object.Name)
	}
	return Fact{Object: object.Name, Region: object.Region, Country: object.Country, ObjectKey: key, Origin: Harvested, FirstSeen: at}
}

func (c *dossier) accept(object Object, at time.Time, d *docket) {
	known := slices.Concat(c.facts, c.shelved)
	for _, fact := range c.facts {
		for _, r := range fact.Rivals {
			known = append(known, d.promoted(fact, r))
		}
	}
	known = append(known, d.newFact(object, at))
	is := func(f Fact) bool { return f.has(object) }
	fact := known[slices.IndexFunc(known, is)]
	if fact.Origin == Harvested {
		fact.Origin, fact.Confidence, fact.Unreviewed = Reviewed, 1, fact.Confidence
	}
	fact.Region, fact.Country = cmp.Or(fact.Region, object.Region), cmp.Or(fact.Country, object.Country)
	if c.facts = slices.Insert(without(c.facts, is), 0, fact); !d.Many {
		c.keepFirst()
	}
}

// keepFirst makes rivals of all facts but the first.
func (c *dossier) keepFirst() {
	winner, rivals := c.facts[0], slices.Clone(c.facts[0].Rivals)
	for _, loser := range c.facts[1:] {
		if len(loser.Evidence) > 0 {
			rivals = append(rivals, Rival{
				Object: loser.Object, Region: loser.Region, Country: loser.Country,
				Confidence: harvested(cmp.Or(loser.Unreviewed, loser.Confidence)), Evidence: loser.Evidence[0],
			})
		}
		rivals, loser.Rivals = append(rivals, loser.Rivals...), nil
		c.shelved = append(c.shelved, loser)
	}
	slices.SortStableFunc(rivals, func(a, b Rival) int { return cmp.Compare(b.Confidence, a.Confidence) })
	winner.Rivals = nil
	for _, r := range rivals {
		if !winner.has(r.Located()) && !slices.ContainsFunc(winner.Rivals, func(listed Rival) bool { return listed.Located().Is(r.Located()) }) {
			winner.Rivals = append(winner.Rivals, r)
		}
	}
	c.facts = []Fact{winner}
}

func (d *docket) merge(c *dossier, v Verdict) {
	names := []string{v.Other}
	other := d.find(v.OtherID, v.Other)
	if other != nil && other != c {
		names = append([]string{other.name.Subject}, other.name.Aliases...)
		for _, fact := range other.facts {
			c.add(fact)
		}
		d.times[other.name.ID], d.byID[other.name.ID], *other = v.At, c, dossier{}
		d.rank(c)
	}
	for _, name := range names {
		if name != c.name.Subject && !slices.Contains(c.name.Aliases, name) {
			c.name.Aliases, c.name.Ruled = append(slices.Clip(c.name.Aliases), name), append(slices.Clip(c.name.Ruled), name)
			c.renamed = true
		}
	}
	d.file(c, names)
}

// rank leaves a subject that has but one object with the surest.
func (d *docket) rank(c *dossier) {
	if !d.Many && len(c.facts) > 1 {
		slices.SortStableFunc(c.facts, func(a, b Fact) int { return cmp.Compare(b.Confidence, a.Confidence) })
		c.keepFirst()
	}
}

// add joins a fact to the one with the same object, if there is one.
func (c *dossier) add(fact Fact) {
	at := slices.IndexFunc(c.facts, func(own Fact) bool { return own.has(fact.Located()) })
	if at < 0 {
		c.facts = append(c.facts, fact)
		return
	}
	own := c.facts[at]
	if fact.Confidence > own.Confidence {
		own, fact = fact, own
	}
	own.Evidence = slices.Concat(own.Evidence, fact.Evidence)
	if fact.FirstSeen.Before(own.FirstSeen) {
		own.FirstSeen = fact.FirstSeen
	}
	c.facts[at] = own
}

// split gives the other name a subject of its own, with the evidence that uses it.
func (d *docket) split(c *dossier, v Verdict) {
	isOther := coref.Distinguishing(v.Other, c.name.Subject)
	if !slices.ContainsFunc(c.name.Aliases, isOther) {
		return
	}
	c.name.Aliases, c.name.Joined, c.name.Ruled = without(c.name.Aliases, isOther), without(c.name.Joined, isOther), without(c.name.Ruled, isOther)
	other := d.find("", v.Other)
	if other == nil || other == c {
		other = d.start(v.Other, v.At)
	}
	c.renamed, d.times[other.name.ID] = true, v.At
	for i, fact := range c.facts {
		parted := d.newFact(fact.Located(), fact.FirstSeen)
		parted.Confidence, parted.Evidence = harvested(cmp.Or(fact.Unreviewed, fact.Confidence)), fact.Evidence
		if d.discard(&parted, func(e Evidence) bool { return !isOther(e.SubjectText) }); len(parted.Evidence) > 0 {
			other.add(parted)
		}
		d.discard(&c.facts[i], func(e Evidence) bool { return isOther(e.SubjectText) })
	}
	d.rank(other)
}

// discard takes evidence from a fact, which is then no surer than the patterns of the rest can make it.
func (d *docket) discard(f *Fact, gone func(Evidence) bool) {
	had := len(f.Evidence)
	if f.Evidence = without(f.Evidence, gone); len(f.Evidence) == had || f.Origin != Harvested {
		return
	}
	most := 0.0
	for _, e := range f.Evidence {
		most = either(most, d.strengths[e.Pattern])
	}
	f.Confidence = min(f.Confidence, rounded(most))
}

// settle applies the bans, drops what nothing supports any more, and names the facts after their subject.
func (d *docket) settle(c *dossier) {
	for i := range c.facts {
		fact := &c.facts[i]
		for _, e := range fact.Evidence {
			if d.isBanned(e) && fact.Origin == Harvested {
				d.times[c.name.ID] = later(d.times[c.name.ID], d.patterns[e.Pattern].At)
			}
		}
		if fact.Rivals = without(fact.Rivals, d.restsOnBanned); fact.Origin == Harvested {
			d.discard(fact, d.isBanned)
		}
	}
	c.remove(func(f Fact) bool { return f.Origin == Harvested && len(f.Evidence) == 0 }, d)
	for i := range c.facts {
		if f, name := &c.facts[i], &c.name; f.ID != name.ID || c.renamed {
			f.ID, f.Subject, f.SubjectKey, f.Aliases, f.Joined, f.Ruled = name.ID, name.Subject, name.SubjectKey, name.Aliases, name.Joined, name.Ruled
		}
	}
}

// without is slices.DeleteFunc for a slice that others share.
func without[T any](items []T, gone func(T) bool) []T {
	if !slices.ContainsFunc(items, gone) {
		return items
	}
	return slices.DeleteFunc(slices.Clone(items), gone)
}
