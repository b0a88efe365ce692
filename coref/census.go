package coref

import (
	"cmp"
	"slices"
	"strings"
)

// Census counts how pages use names. The order of the pages makes no difference to what it resolves.
// It is not safe for concurrent use.
type Census struct {
	ledger
	names parser
	ruled ruled
	// cores are those that Resolve has met.
	cores map[line]*core
}

// core is a ledger's entry of that name, with what has been worked out for it.
type core struct {
	line
	key string
	// longer is the core that this one is short for, if any.
	longer   line
	entities []familyEntity // the first is that of the commonest family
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
	return &Census{names: parser{}, ruled: rulings.index(), cores: map[line]*core{}}
}

// Add counts the names of one page, and keeps no hold on it. Every call must come before the first to Resolve.
func (c *Census) Add(uses []Use) {
	for _, use := range uses {
		short := c.enter(0, coreKind(use.Person), use.Key)
		if use.FullKey != use.Key {
			c.count(short, expansion, use.FullKey)
			c.count(c.enter(0, coreKind(use.Person), use.FullKey), shortForm, use.Text)
			continue
		}
		c.count(short, ownSpelling, use.Text)
		if c.entries[short].pages++; use.Legal {
			c.entries[short].legal++
		}
	}
}

// Pages counts the pages that use a name as the same kind of thing as the usage does, person or not, and as the other.
func (c *Census) Pages(usage Usage) (alike, unlike int) {
	key := c.names.parse(usage.Full).Core
	pages := func(person bool) int {
		if at, _ := c.find(0, coreKind(person), key); at != 0 {
			return int(c.entries[at].pages)
		}
		return 0
	}
	return pages(usage.Person), pages(!usage.Person)
}

func (c *Census) coreOf(person bool, text string) *core {
	return c.core(c.enter(0, coreKind(person), c.names.parse(text).Core))
}

func (c *Census) core(at line) *core {
	found := c.cores[at]
	if found == nil {
		found = &core{line: at, key: c.text(at), longer: c.longer(at)}
		c.cores[at] = found
	}
	return found
}

// Resolve returns the entity that a page means by a name. It is the same pointer for all spellings of the entity.
func (c *Census) Resolve(usage Usage) *Entity {
	short := c.coreOf(usage.Person, usage.Text)
	full, text := short, usage.Full
	if usage.Full != usage.Text {
		full = c.coreOf(usage.Person, usage.Full)
	}
	if c.ruled.keepsApart(short.key, full.key) && short != full {
		full, text = short, usage.Text
	}
	if entity := cmp.Or(c.ruled.entity(text, full.key), c.ruled.entity(usage.Text, short.key)); entity != nil {
		return entity
	}
	// A page that names "Apple Watch" first still means the far better known company by "Apple".
	counted := c.entries[full.line]
	if betterKnown := 5 + 35*min(counted.legal, 1); !usage.Person && c.entries[short.line].pages > betterKnown*max(counted.pages, 1) {
		full, text = short, usage.Text
	}
	family := c.names.parse(text).Family
	if full.longer != 0 {
		if longer := c.core(full.longer); !c.ruled.keepsApart(full.key, longer.key) {
			if entity := c.ruled.same[longer.key]; entity != nil {
				return entity
			}
			full, family = longer, ""
		}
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

// longer returns the name that a core is short for even on pages that do not say so:
// "Uber" for "Uber Technologies". The pages that do say must agree, and must not be a small minority.
func (c *Census) longer(short line) line {
	var best line
	votes, most := c.entries[short].legal, int32(0)
	for candidate := range c.under(short, expansion) {
		count := c.entries[candidate].pages
		if votes += count; count > most {
			best, most = candidate, count
		}
	}
	if best == 0 || c.entries[short].kind == personCore || most*10 < votes*7 {
		return 0
	}
	best, _ = c.find(0, thingCore, c.text(best))
	// An official name is rare in print, so it needs less support.
	if allowance := 2 + 18*min(c.entries[best].legal, 1); c.entries[short].pages > allowance*most {
		return 0
	}
	return best
}

// divide makes an entity of each family of legal forms, so that "Genovis AB" and "Genovis Inc." stay apart.
// Spellings with no form join the commonest family.
func (c *Census) divide(of *core, fallback string) {
	ranked := c.rankedSpellings(of)
	if len(ranked) == 0 {
		ranked = []string{fallback}
	}
	main := ""
	for _, text := range ranked {
		main = cmp.Or(main, c.names.parse(text).Family)
	}
	for _, text := range ranked {
		family := c.names.parse(text).Family
		if family == main {
			family = ""
		}
		if entity := of.entity(family); entity != nil {
			entity.Aliases = append(entity.Aliases, text)
		} else {
			of.entities = append(of.entities, familyEntity{family, &Entity{Key: strings.TrimSpace(of.key + " " + family), Name: text}})
		}
	}
	var shortForms []string
	for at := range c.under(of.line, shortForm) {
		if text := c.text(at); !c.ruled.keepsApart(c.names.parse(text).Core, of.key) {
			shortForms = append(shortForms, text)
		}
	}
	slices.Sort(shortForms)
	of.entities[0].Aliases = append(of.entities[0].Aliases, shortForms...)
}

// rankedSpellings lists those that no ruling has taken away, the fittest to be the name first.
func (c *Census) rankedSpellings(of *core) (ranked []string) {
	weights := map[string]int32{}
	for at := range c.under(of.line, ownSpelling) {
		text, weight := c.text(at), 1+2*c.entries[at].pages
		if c.names.parse(text).Legal {
			weight *= 3
		}
		if text == strings.ToUpper(text) && strings.Contains(text, " ") {
			weight /= 4 // a headline
		}
		if c.ruled.entity(text, "") == nil {
			ranked, weights[text] = append(ranked, text), weight
		}
	}
	slices.SortFunc(ranked, func(a, b string) int {
		return cmp.Or(cmp.Compare(weights[b], weights[a]), cmp.Compare(len(b), len(a)), cmp.Compare(a, b))
	})
	return ranked
}
