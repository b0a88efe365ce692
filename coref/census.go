package coref

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/harvest/tagger"
)

// Usage is a name as one page uses it.
type Usage struct {
	Person     bool
	Text, Full string
}

// Usages lists the distinct names of organizations and people among a page's references.
func Usages(references []Reference) []Usage {
	var usages []Usage
	seen := map[Usage]bool{}
	for _, r := range references {
		usage := Usage{r.Type == tagger.Person, r.Text, r.Full}
		if r.Form == Named && !r.Former && (usage.Person || r.Type != tagger.Location && r.Type != tagger.Other) && !seen[usage] {
			seen[usage] = true
			usages = append(usages, Usage{usage.Person, strings.Clone(r.Text), strings.Clone(r.Full)})
		}
	}
	return usages
}

// Census counts how pages use names. The order of the pages makes no difference to what it resolves.
// It is not safe for concurrent use.
type Census struct {
	names parser
	cores map[coreKey]*core
	ruled ruled
}

type coreKey struct {
	person bool
	core   string
}

// core gathers the spellings that differ only in case, punctuation and legal form.
type core struct {
	key coreKey
	// spellings counts pages by spelling. A use as short for another name is in expansions instead.
	spellings  map[string]int
	expansions map[*core]int
	// pages is the sum of spellings, and legal the part of it with a legal form.
	pages, legal int
	// shortForms are the spellings that pages expanded to this core.
	shortForms map[string]bool
	entities   map[string]*Entity // by family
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
	return &Census{names: parser{}, cores: map[coreKey]*core{}, ruled: rulings.index()}
}

func (c *Census) core(person bool, text string) *core {
	key := coreKey{person, c.names.parse(text).Core}
	if c.cores[key] == nil {
		c.cores[key] = &core{key: key}
	}
	return c.cores[key]
}

// Add counts the names of one page. Every call must come before the first to Resolve.
func (c *Census) Add(usages []Usage) {
	for _, usage := range usages {
		short, full := c.core(usage.Person, usage.Text), c.core(usage.Person, usage.Full)
		if short != full {
			short.expansions = counted(short.expansions, full)
			if full.shortForms == nil {
				full.shortForms = map[string]bool{}
			}
			full.shortForms[usage.Text] = true
			continue
		}
		short.spellings, short.pages = counted(short.spellings, usage.Text), short.pages+1
		if c.names.parse(usage.Text).Legal {
			short.legal++
		}
	}
}

func counted[K comparable](counts map[K]int, key K) map[K]int {
	if counts == nil {
		counts = map[K]int{}
	}
	counts[key]++
	return counts
}

// Pages counts the pages that use a name as the same kind of thing as the usage does, person or not, and as the other.
func (c *Census) Pages(usage Usage) (alike, unlike int) {
	pages := func(person bool) int {
		if core := c.cores[coreKey{person, c.names.parse(usage.Full).Core}]; core != nil {
			return core.pages
		}
		return 0
	}
	return pages(usage.Person), pages(!usage.Person)
}

// Resolve returns the entity that a page means by a name. It is the same pointer for all spellings of the entity.
func (c *Census) Resolve(usage Usage) *Entity {
	short, full, text := c.core(usage.Person, usage.Text), c.core(usage.Person, usage.Full), usage.Full
	if c.ruled.keepsApart(short.key.core, full.key.core) && short != full {
		full, text = short, usage.Text
	}
	if entity := cmp.Or(c.ruled.entity(text, full.key.core), c.ruled.entity(usage.Text, short.key.core)); entity != nil {
		return entity
	}
	// A page that names "Apple Watch" first still means the far better known company by "Apple".
	if betterKnown := 5 + 35*min(full.legal, 1); !usage.Person && short.pages > betterKnown*max(full.pages, 1) {
		full, text = short, usage.Text
	}
	family := c.names.parse(text).Family
	if longer := full.longer(); longer != nil && !c.ruled.keepsApart(full.key.core, longer.key.core) {
		if entity := c.ruled.same[longer.key.core]; entity != nil {
			return entity
		}
		full, family = longer, ""
	}
	if full.entities == nil {
		c.divide(full, text)
	}
	return cmp.Or(full.entities[family], full.entities[""])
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
	if best == nil || c.key.person || c.expansions[best]*10 < votes*7 {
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
	spellings := maps.Clone(of.spellings)
	maps.DeleteFunc(spellings, func(text string, _ int) bool { return c.ruled.entity(text, "") != nil })
	if len(spellings) == 0 {
		spellings = map[string]int{fallback: 0}
	}
	weight := func(text string) int {
		weight := 1 + 2*spellings[text]
		if c.names.parse(text).Legal {
			weight *= 3
		}
		if text == strings.ToUpper(text) && strings.Contains(text, " ") {
			weight /= 4 // a headline
		}
		return weight
	}
	ranked := slices.SortedFunc(maps.Keys(spellings), func(a, b string) int {
		return cmp.Or(cmp.Compare(weight(b), weight(a)), cmp.Compare(len(b), len(a)), cmp.Compare(a, b))
	})
	main := ""
	for _, text := range ranked {
		main = cmp.Or(main, c.names.parse(text).Family)
	}
	of.entities = map[string]*Entity{}
	for _, text := range ranked {
		family := c.names.parse(text).Family
		if family == main {
			family = ""
		}
		if entity := of.entities[family]; entity != nil {
			entity.Aliases = append(entity.Aliases, text)
		} else {
			of.entities[family] = &Entity{Key: strings.TrimSpace(of.key.core + " " + family), Name: text}
		}
	}
	for _, text := range slices.Sorted(maps.Keys(of.shortForms)) {
		if !c.ruled.keepsApart(c.names.parse(text).Core, of.key.core) {
			of.entities[""].Aliases = append(of.entities[""].Aliases, text)
		}
	}
}
