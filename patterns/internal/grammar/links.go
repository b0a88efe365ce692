package grammar

import (
	"slices"

	"example.com/harvest/coref"
	"example.com/harvest/tagger"
)

// Form is the construction in which a cue ties two references.
type Form uint8

// The forms.
const (
	// Verb: "First owns Second", "First made in Second".
	Verb Form = iota
	// Noun: "First, owner of Second".
	Noun
	// Owned: "First's plant in Second".
	Owned
	// Split: "First sold … in Second", where the verb has some other object.
	Split
)

// Link is a verb or a noun that two references both depend on.
type Link struct {
	First, Second *coref.Reference
	Form          Form
	// Cue is that word, and Prep leads from it to Second. Lead narrows the cue: the "head" of "head office".
	Cue, Prep, Lead string
	Mood            Mood
	// Loose says that Second may well depend on some other word.
	Loose bool
	// Weight is the confidence that the grammar was read rightly.
	Weight float32
}

// Fit says how well a reference suits the type wanted: 0 not at all, and from Fair up with little doubt.
type Fit func(*coref.Reference) float32

// Fair is the fit from which a reference fills a role, even if a later candidate fits better.
const Fair = 0.25

// laterInList puts the first of a list ahead of the rest.
const laterInList = 0.97

type filler struct {
	*coref.Reference
	weight float32
}

// Links calls visit with each link from a reference that fits first to one that fits second.
func (s *Sentence) Links(first, second Fit, visit func(Link)) {
	link := func(l Link, from, to slot) {
		if l.Mood == unasserted {
			return
		}
		firsts := fill(from, first, 0)
		if len(firsts) == 0 {
			return
		}
		seconds := fill(to, second, 0)
		// In "the cast included Ann and Bob", both slots hold the same list.
		if len(seconds) > 1 && len(firsts) > 1 && firsts[0].Reference == seconds[0].Reference {
			return
		}
		for j, b := range seconds {
			for i, a := range firsts {
				if s.respective && i != j && min(len(firsts), len(seconds)) > 1 {
					continue
				}
				l.First, l.Second, l.Weight = a.Reference, b.Reference, a.weight*b.weight
				visit(l)
			}
		}
	}
	for _, f := range s.frames {
		if f.self != nil {
			f.nounLinks(link)
		} else if f.subject != nil {
			f.verbLinks(link)
		}
	}
}

func (f *frame) link(form Form, r role) Link {
	return Link{Form: form, Cue: f.cue, Lead: f.lead, Prep: r.prep, Mood: max(f.mood, r.mood), Loose: r.loose}
}

func (f *frame) verbLinks(link func(Link, slot, slot)) {
	subject := *f.subject
	if f.passive && len(f.object) > 0 { // "was awarded the Nobel Prize"
		link(f.link(Verb, role{prep: "with"}), subject, f.object)
	} else {
		link(f.link(Verb, role{}), subject, f.object)
	}
	for _, r := range f.roles {
		if len(f.object) > 0 && !f.passive {
			link(f.link(Split, r), subject, r.filler)
			if r.prep != "by" {
				link(f.link(Verb, r), f.object, r.filler)
			}
			continue
		}
		link(f.link(Verb, r), subject, r.filler)
		// "Acme's plant is sited in Leeds" says "Acme's plant in Leeds".
		for _, o := range subject[:min(len(subject), 1)] {
			for _, noun := range o.nouns {
				l := noun.link(Owned, r)
				if l.Mood = max(l.Mood, f.mood); f.lead == "was" {
					l.Lead = "(was)"
				} else if l.Lead == "" && !f.copula {
					l.Lead = "(" + f.cue + ")"
				}
				if o.ref == nil {
					link(l, noun.owner(), r.filler)
				}
			}
		}
	}
}

// owner is whose the noun is: "Acme's plant", "the plant of Acme".
func (f *frame) owner() slot {
	if i := slices.IndexFunc(f.roles, func(r role) bool { return r.prep == "of" }); i >= 0 && (f.subject == nil || f.lent && f.roles[i].filler[0].ref != nil) {
		return f.roles[i].filler
	}
	if f.subject == nil {
		return nil
	}
	return *f.subject
}

func (f *frame) nounLinks(link func(Link, slot, slot)) {
	self := only(f.self)
	if f.subject != nil && !f.lent {
		link(f.link(Noun, role{prep: "of"}), self, *f.subject)
	}
	for _, r := range f.roles {
		if r.prep != Before {
			link(f.link(Noun, r), self, r.filler)
		} else if f.subject == nil || f.lent { // "a Leeds native" is a native of Leeds
			link(f.link(Noun, role{prep: "of"}), self, r.filler)
		}
		if r.prep != "of" {
			link(f.link(Owned, r), f.owner(), r.filler)
		}
		// Whatever the noun, "Acme is a mill in Leeds" also says "Acme is in Leeds".
		if (r.prep == "in" || r.prep == "from") && f.self.describes || r.prep == Before && f.subject == nil {
			l := f.link(Split, r)
			l.Cue, l.Lead = "is", f.cue
			link(l, self, r.filler)
		}
	}
}

// fill returns the references that fill a slot: those of its first option that fits fairly,
// or else those that fit at all. Passing over a person or an organization costs some trust.
func fill(s slot, fit Fit, depth int) []filler {
	const maxDepth = 4
	if depth > maxDepth {
		return nil
	}
	var doubtful []filler
	trust := float32(1)
	for _, o := range s {
		members := o.group.of(o)
		var found []filler
		for i, member := range members {
			for _, f := range member.denotes(fit, depth) {
				if f.weight *= o.weight * trust; i > 0 {
					f.weight *= laterInList
				}
				found = append(found, f)
			}
		}
		if slices.ContainsFunc(found, func(f filler) bool { return fit(f.Reference) >= Fair }) {
			return found
		}
		if doubtful == nil {
			doubtful = found
		}
		if len(o.denotes(isAgent, depth)) > 0 {
			trust *= possible
		}
	}
	return doubtful
}

func (g *group) of(o option) []*phrase {
	if o.whole && g != nil {
		return g.members
	}
	return []*phrase{o.phrase}
}

func isAgent(r *coref.Reference) float32 {
	if r.Type == tagger.Person || r.Type == tagger.Organization {
		return 1
	}
	return 0
}

// denotes returns the references that a phrase stands for. What the sentence says it is outranks what it points back to.
func (p *phrase) denotes(fit Fit, depth int) (found []filler) {
	if p.awaits != nil {
		return fill(*p.awaits, fit, depth+1)
	}
	if p.ref != nil && (p.isNamed() || len(p.same) == 0) && fit(p.ref) > 0 && (p.within == nil || fit(p.ref) >= Fair) {
		return []filler{{p.ref, 1}}
	}
	if p.within != nil {
		if found = fill(slot{{p.within, false, likely}}, fit, depth+1); len(found) > 0 && fit(found[0].Reference) >= Fair {
			return found
		}
		found = nil
	}
	if !p.isNamed() {
		for _, same := range p.same {
			found = append(found, fill(same, fit, depth+1)...)
		}
	}
	return found
}
