package review

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"example.com/harvest/snowball"
	"example.com/harvest/tagger/english"
)

// A view is the facts that pass some filters, in some order. Its query has these keys:
//
//	q         words that must each be in a name, an alias, the place or the id
//	min, max  the least confidence, and the one to stay below
//	country, origin, pattern
//	new       "harvest" for what the last one found, or a number of days
//	sort      a key of orders, with "-" before it for the reverse

// haystack joins the plain letters of each fact's names, so that a search ignores case, accents and punctuation.
func haystack(table *snowball.Table) []string {
	texts := make([]string, len(table.Facts))
	var text []byte
	for i := range table.Facts {
		f := &table.Facts[i]
		text = append(text[:0], f.ID...)
		for _, names := range [][]string{{f.Subject, f.Object, f.Region, f.Country}, f.Aliases} {
			for _, name := range names {
				text = append(append(text, ' '), english.Plain(name)...)
			}
		}
		texts[i] = string(text)
	}
	return texts
}

// orders compare facts by each column. The table's own order breaks ties.
var orders = map[string]func(a, b *snowball.Fact) int{
	"subject":    func(a, b *snowball.Fact) int { return cmp.Compare(a.SubjectKey, b.SubjectKey) },
	"object":     func(a, b *snowball.Fact) int { return cmp.Compare(a.ObjectKey, b.ObjectKey) },
	"confidence": func(a, b *snowball.Fact) int { return cmp.Compare(a.Confidence, b.Confidence) },
	"first_seen": func(a, b *snowball.Fact) int { return a.FirstSeen.Compare(b.FirstSeen) },
	"sources":    nil, // counted beforehand
	"country": func(a, b *snowball.Fact) int {
		if a.Country == "" || b.Country == "" { // the unknown come last
			return cmp.Compare(b.Country, a.Country)
		}
		return cmp.Compare(a.Country, b.Country)
	},
}

func (s *spread) view(query url.Values) ([]*snowball.Fact, error) {
	passes, err := s.filter(query)
	if err != nil {
		return nil, err
	}
	key, reversed := strings.CutPrefix(cmp.Or(query.Get("sort"), "subject"), "-")
	order, known := orders[key]
	if !known {
		return nil, refusal{fmt.Errorf("cannot sort by %q", key)}
	}
	type entry struct{ at, sources int }
	var entries []entry
	for i := range s.Facts {
		if !passes(i) {
			continue
		}
		if entries = append(entries, entry{at: i}); order == nil {
			entries[len(entries)-1].sources = s.Facts[i].Sources()
		}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		result := a.sources - b.sources
		if order != nil {
			result = order(&s.Facts[a.at], &s.Facts[b.at])
		}
		if reversed {
			result = -result
		}
		return cmp.Or(result, a.at-b.at)
	})
	facts := make([]*snowball.Fact, len(entries))
	for i, e := range entries {
		facts[i] = &s.Facts[e.at]
	}
	return facts, nil
}

func (s *spread) filter(query url.Values) (passes func(at int) bool, err error) {
	least, leastErr := number(query, "min", snowball.MinConfidence)
	below, belowErr := number(query, "max", 2)
	isNew, newErr := s.newness(query)
	if err := cmp.Or(leastErr, belowErr, newErr); err != nil {
		return nil, err
	}
	var words, texts []string
	for word := range strings.FieldsSeq(query.Get("q")) {
		words, texts = append(words, english.Plain(word)), s.haystack()
	}
	country, origin, pattern := query.Get("country"), snowball.Origin(query.Get("origin")), query.Get("pattern")
	return func(at int) bool {
		f := &s.Facts[at]
		return f.Confidence >= least && f.Confidence < below && (country == "" || f.Country == country) && (origin == "" || f.Origin == origin) &&
			!slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(texts[at], word) }) && isNew(f) &&
			(pattern == "" || slices.ContainsFunc(f.Evidence, func(e snowball.Evidence) bool { return e.Pattern == pattern }))
	}, nil
}

func (s *spread) newness(query url.Values) (func(*snowball.Fact) bool, error) {
	switch query.Get("new") {
	case "":
		return func(*snowball.Fact) bool { return true }, nil
	case "harvest":
		return newSince(s.Harvested, s.LastChanges()), nil
	}
	days, err := number(query, "new", 0)
	since := time.Now().AddDate(0, 0, -int(days))
	return newSince(since, s.ChangesSince(since)), err
}

// newSince tells the facts that were first seen since then, or that one of the changes made a row of.
func newSince(since time.Time, changes []snowball.Change) func(*snowball.Fact) bool {
	risen := sync.OnceValue(func() map[[2]string]bool {
		risen := make(map[[2]string]bool, len(changes))
		for i := range changes {
			risen[[2]string{changes[i].ID, changes[i].Object}] = true
		}
		return risen
	})
	return func(f *snowball.Fact) bool { return !f.FirstSeen.Before(since) || risen()[[2]string{f.ID, f.Object}] }
}

func number(query url.Values, key string, fallback float64) (float64, error) {
	if query.Get(key) == "" {
		return fallback, nil
	}
	const most = 1e9
	n, err := strconv.ParseFloat(query.Get(key), 64)
	if inRange := n >= 0 && n <= most; err != nil || !inRange {
		return 0, refusal{fmt.Errorf("%s is %q, which is no number from 0 up", key, query.Get(key))}
	}
	return n, nil
}
