package resolve

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"example.com/harvest/coref/names"
	"example.com/harvest/coref/similar"
	"example.com/harvest/tagger/english"
)

// item stands for the records that differ only in case, accents, punctuation or the spelling of a legal form.
type item struct {
	names.Name       // of all the fields together
	records    []int // in rising order
	// spokesman is the record that the item was parsed from.
	spokesman int
	place     string
	// acronyms are what the item may be short for, and initials what it may be shortened to.
	acronyms, initials []string
	words, grams       similar.Vector
	fields             []field // only for a model that has learned what each field is worth
	// nearest is the closeness of the best item in its canopy.
	nearest float64
}

type field struct {
	core         string
	words, grams similar.Vector
}

// collection is a list of records, ready to be compared.
type collection struct {
	model   *Model
	strict  bool
	records []Record
	// items are in order of their text, so nothing that follows depends on the order of the records.
	items                            []item
	words, grams, initials, acronyms similar.Corpus
	// paired is the share of the items that have a close neighbour.
	paired float64
}

func (r Record) name() string { return r.field(0) }

func (r Record) field(i int) string {
	if i >= len(r.Fields) {
		return ""
	}
	return strings.TrimSpace(r.Fields[i])
}

func (r Record) text() string { return strings.Join(r.Fields, " ") }

var separators = strings.NewReplacer("A/S", "AS", "-", " ", "–", " ", "/", " ", "_", " ", "'", "", "’", "")

func parse(text string) names.Name {
	const longest = 600 // characters; more would only slow the measures
	n := names.Parse(separators.Replace(clip(text, longest)))
	if len(n.Words) == 0 {
		return names.Name{}
	}
	return n
}

func clip(text string, characters int) string {
	for at := range text {
		if characters--; characters < 0 {
			return text[:at]
		}
	}
	return text
}

// collect groups records into items and weights their terms. A record with a cannot-link is an item by itself.
func collect(ctx context.Context, records []Record, options Options) (*collection, error) {
	const backgroundSize = 2000
	model := options.Model
	c := &collection{model: model, strict: options.Strict, records: records}
	c.words = similar.Corpus{Background: model.Frequency, BackgroundSize: backgroundSize}
	if err := c.group(ctx, options.CannotLink); err != nil {
		return nil, err
	}
	for i := range c.items {
		it := &c.items[i]
		c.words.Add(it.Words)
		c.grams.Add(it.trigrams())
		c.initials.Add(it.initials)
		c.acronyms.Add(it.acronyms)
	}
	return c, inParallel(ctx, len(c.items), func() func(int) {
		return func(i int) {
			it := &c.items[i]
			it.words, it.grams = c.words.Vector(it.Words), c.grams.Vector(it.trigrams())
			for f := range model.Fields {
				part := item{Name: parse(records[it.spokesman].field(f))}
				it.fields = append(it.fields, field{part.Core, c.words.Vector(part.Words), c.grams.Vector(part.trigrams())})
			}
		}
	})
}

func (it *item) trigrams() []string { return similar.Grams(it.Core, 3) }

func (c *collection) group(ctx context.Context, apart [][2]int) error {
	items := make([]item, len(c.records))
	err := inParallel(ctx, len(items), func() func(int) {
		return func(i int) {
			text := c.records[i].text()
			items[i] = item{Name: parse(text), records: []int{i}, spokesman: i, place: c.records[i].Place}
			items[i].abbreviate(text)
		}
	})
	if err != nil {
		return err
	}
	alone := map[int]bool{}
	for _, pair := range apart {
		alone[pair[0]], alone[pair[1]] = true, true
	}
	slices.SortFunc(items, func(a, b item) int {
		if order := cmp.Or(strings.Compare(a.Core, b.Core), strings.Compare(a.Family, b.Family), strings.Compare(a.place, b.place)); order != 0 {
			return order
		}
		// The first spelling speaks for the item, so it should show the most: word breaks, and then capitals.
		x, y := a.spokesman, b.spokesman
		return cmp.Or(len(b.Words)-len(a.Words), len(b.acronyms)-len(a.acronyms), slices.Compare(c.records[x].Fields, c.records[y].Fields), x-y)
	})
	c.items = items[:0]
	for _, next := range items {
		if len(c.items) > 0 && next.Core != "" && !alone[next.spokesman] {
			last := &c.items[len(c.items)-1]
			if last.Core == next.Core && last.Family == next.Family && last.place == next.place && !alone[last.spokesman] {
				last.records = append(last.records, next.spokesman)
				continue
			}
		}
		c.items = append(c.items, next)
	}
	clear(items[len(c.items):])
	for i := range c.items {
		slices.Sort(c.items[i].records)
	}
	return nil
}

// abbreviate fills in the acronyms and initials. Capitals count as initials too: "IBIC" for "IBioIC".
func (it *item) abbreviate(text string) {
	const longest = 10
	capitals := english.Plain(strings.Map(func(r rune) rune {
		if unicode.IsUpper(r) {
			return r
		}
		return -1
	}, text))
	usable := func(forms ...string) []string {
		slices.Sort(forms)
		return slices.Clone(slices.DeleteFunc(slices.Compact(forms), func(form string) bool { return len(form) < 2 || len(form) > longest }))
	}
	switch {
	case len(it.Words) == 1 && (it.Capitals || it.Legal):
		it.acronyms = usable(it.Core)
	case len(it.Words) == 1 || len(it.Core) <= len(it.Words)+2:
		it.acronyms = usable(it.Core, capitals)
	default:
		it.initials = usable(append(it.Initials(), capitals)...)
	}
}
