package coref

import (
	"cmp"
	"slices"
	"strings"
)

// Census counts how pages use names. The order of the pages makes no difference to what it resolves.
// It is not safe for concurrent use.
type Census struct {
	names parser
	// things and people are by key.
	things, people map[string]*core
	ruled          ruled
}

// core gathers the spellings that differ only in case, punctuation and legal form. A large corpus has millions,
// most of them met once, so it is kept small.
type core struct {
	key    string
	person bool
	// pages is the sum of spellings, and legal the part of it with a legal form.
	pages, legal int32
	// spellings counts pages by spelling. A use as short for another name is in expansions instead.
	spellings  []spelled
	expansions map[*core]int32
	// shortForms are the spellings that pages expanded to this core.
	shortForms []spelled
	entities   []familyEntity // the first is that of the commonest family
}

type spelled struct {
	text  string
	pages int32
}

type familyEntity struct {
	family string
	*Entity
}

// Entity is one organization, person or other thing, however it is spelled.
type Entity struct {
	// Key is the same in every harvest that finds the same fullest name.
	Key  string
	Name string
	// Aliases are its other spellings, the commonest first.
	Aliases []string
}

// NewCensus returns an empty census.
func NewCensus(rulings Rulings) *Census {
	return &Census{names: parser{}, things: map[string]*core{}, people: map[string]*core{}, ruled: rulings.index()}
}

func (c *Census) cores(person bool) map[string]*core {
	if person {
		return c.people
	}
	return c.things
}

func (c *Census) core(person bool, key string) *core {
	found := c.cores(person)[key]
	if found == nil {
		found = &core{key: strings.Clone(key), person: person}
		c.cores(person)[found.key] = found
	}
	return found
}

// Add counts the names of one page, and keeps no hold on it. Every call must come before the first to Resolve.
func (c *Census) Add(uses []Use) {
	for _, use := range uses {
		short := c.core(use.Person, use.Key)
		if use.FullKey != use.Key {
			if short.expansions == nil {
				short.expansions = map[*core]int32{}
			}
			full := c.core(use.Person, use.FullKey)
			short.expansions[full]++
			full.shortForms = counted(full.shortForms, use.Text)
			continue
		}
		short.spellings, short.pages = counted(short.spellings, use.Text), short.pages+1
		if use.Legal {
			short.legal++
		}
	}
}

// counted adds a page to a list that is in the order of its texts.
func counted(list []spelled, text string) []spelled {
	at, found := slices.BinarySearchFunc(list, text, func(s spelled, text string) int { return strings.Compare(s.text, text) })
	if !found {
		list = slices.Insert(list, at, spelled{text: strings.Clone(text)})
	}
	list[at].pages++
	return list
}

// Pages counts the pages that use a name as the same kind of thing as the usage does, person or not, and as the other.
func (c *Census) Pages(usage Usage) (alike, unlike int) {
	key := c.names.parse(usage.Full).Core
	pages := func(person bool) int {
		if core := c.cores(person)[key]; core != nil {
			return int(core.pages)
		}
		return 0
	}
	return pages(usage.Person), pages(!usage.Person)
}

// Resolve returns the entity that a page means by a name. It is the same pointer for all spellings of the entity.
func (c *Census) Resolve(usage Usage) *Entity {
	short := c.core(usage.Person, c.names.parse(usage.Text).Core)
	full, text := short, usage.Full
	if usage.Full != usage.Text {
		full = c.core(usage.Person, c.names.parse(usage.Full).Core)
	}
	if c.ruled.keepsApart(short.key, full.key) && short != full {
		full, text = short, usage.Text
	}
	if entity := cmp.Or(c.ruled.entity(text, full.key), c.ruled.entity(usage.Text, short.key)); entity != nil {
		return entity
	}
	// A page that names "Apple Watch" first still means the far better known company by "Apple".
	if betterKnown := 5 + 35*min(full.legal, 1); !usage.Person && short.pages > betterKnown*max(full.pages, 1) {
		full, text = short, usage.Text
	}
	family := c.names.parse(text).Family
	if longer := full.longer(); longer != nil && !c.ruled.keepsApart(full.key, longer.key) {
		if entity := c.ruled.same[longer.key]; entity != nil {
			return entity
		}
		full, family = longer, ""
	}
	if full.entities == nil {
		c.divide(full, text)
	}
	return cmp.Or(full.entity(family), full.entities[0].Entity)
}

func (c *core) entity(family string) *Entity {
	for _, e := range c.entities {
		if e.family == family {
			return e.Entity
		}
	}
	return nil
}

// longer returns the name that this one is short for even on pages that do not say so:
// "Uber" for "Uber Technologies". The pages that do say must agree, and must not be a small minority.
func (c *core) longer() *core {
	var best *core
	votes := c.legal
	for candidate, count := range c.expansions {
		if votes += count; best == nil || count > c.expansions[best] {
			best = candidate
		}
	}
	if best == nil || c.person || c.expansions[best]*10 < votes*7 {
		return nil
	}
	// An official name is rare in print, so it needs less support.
	if allowance := 2 + 18*min(best.legal, 1); c.pages > allowance*c.expansions[best] {
		return nil
	}
	return best
}

// divide makes an entity of each family of legal forms, so that "Genovis AB" and "Genovis Inc." stay apart.
// Spellings with no form join the commonest family.
func (c *Census) divide(of *core, fallback string) {
	ranked := slices.DeleteFunc(slices.Clone(of.spellings), func(s spelled) bool { return c.ruled.entity(s.text, "") != nil })
	if len(ranked) == 0 {
		ranked = []spelled{{text: fallback}}
	}
	weight := func(s spelled) int32 {
		weight := 1 + 2*s.pages
		if c.names.parse(s.text).Legal {
			weight *= 3
		}
		if s.text == strings.ToUpper(s.text) && strings.Contains(s.text, " ") {
			weight /= 4 // a headline
		}
		return weight
	}
	slices.SortFunc(ranked, func(a, b spelled) int {
		return cmp.Or(cmp.Compare(weight(b), weight(a)), cmp.Compare(len(b.text), len(a.text)), cmp.Compare(a.text, b.text))
	})
	main := ""
	for _, s := range ranked {
		main = cmp.Or(main, c.names.parse(s.text).Family)
	}
	for _, s := range ranked {
		family := c.names.parse(s.text).Family
		if family == main {
			family = ""
		}
		if entity := of.entity(family); entity != nil {
			entity.Aliases = append(entity.Aliases, s.text)
		} else {
			of.entities = append(of.entities, familyEntity{family, &Entity{Key: strings.TrimSpace(of.key + " " + family), Name: s.text}})
		}
	}
	for _, s := range of.shortForms {
		if !c.ruled.keepsApart(c.names.parse(s.text).Core, of.key) {
			of.entities[0].Aliases = append(of.entities[0].Aliases, s.text)
		}
	}
}
