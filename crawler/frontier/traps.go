package frontier

import (
	"hash/fnv"
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"example.com/harvest/crawler/internal/visible"
)

const (
	// maxGrowth is how many links in a row may lengthen one page's query.
	maxGrowth = 3
	// maxBarren is how many pages of one shape may say nothing new.
	maxBarren                              = 25
	maxSegments, maxRepeats, maxParameters = 20, 3, 16
)

var (
	digits    = regexp.MustCompile(`\d+`)
	calendar  = regexp.MustCompile(`(?i)\bcal(endar)?\b|\b(19|20)\d\d[/-]\d`)
	dateWords = visible.Set(`january february march april may june july august september october november december
		jan feb mar apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun`)
)

// isAbsurd reports whether a URL looks as if a program had run away with it.
func isAbsurd(u *url.URL) bool {
	if strings.Count(u.Path, "/") > maxSegments || strings.Count(u.RawQuery, "&") >= maxParameters {
		return true
	}
	if strings.Count(u.Path, "/") > maxRepeats {
		counts := map[string]int{}
		for segment := range strings.SplitSeq(u.Path, "/") {
			if counts[segment]++; counts[segment] > maxRepeats && strings.ContainsFunc(segment, unicode.IsLetter) {
				return true
			}
		}
	}
	return false
}

// growth counts on if a link only makes the query of its own page longer.
func growth(from, to *url.URL, before uint8) uint8 {
	if to.RawQuery == "" || from.Path != to.Path {
		return 0
	}
	switch longer := len(digits.ReplaceAllString(to.RawQuery, "0")) - len(digits.ReplaceAllString(from.RawQuery, "0")); {
	case longer > 0:
		return before + 1
	case longer < 0:
		return 0
	}
	return before
}

// shapeOf is equal for the pages that one script makes from a query or a date. It is empty for any other.
func shapeOf(u *url.URL) string {
	if u.RawQuery == "" && !calendar.MatchString(u.Path) {
		return ""
	}
	return u.Host + digits.ReplaceAllString(u.Path, "0")
}

// GistOf hashes a text without its numbers and dates. It is never 0.
func GistOf(blocks []string) uint64 {
	sum := fnv.New64a()
	for _, block := range blocks {
		for word := range strings.FieldsFuncSeq(block, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
			if (word[0] < '0' || word[0] > '9') && !dateWords[strings.ToLower(word)] {
				_, _ = sum.Write([]byte(word))
			}
		}
	}
	return sum.Sum64() | 1
}

// traps tallies, by shape, the pages that said nothing new.
type traps map[string]*tally

type tally struct {
	gists  map[uint64]bool
	barren int
}

func (t traps) note(u *url.URL, gist uint64) {
	shape := shapeOf(u)
	if shape == "" || gist == 0 {
		return
	}
	if t[shape] == nil {
		t[shape] = &tally{gists: map[uint64]bool{}}
	}
	if t[shape].gists[gist] {
		t[shape].barren++
	}
	t[shape].gists[gist] = true
}

// isEndless reports whether most pages of a URL's shape have only repeated each other.
func (t traps) isEndless(u *url.URL) bool {
	s := t[shapeOf(u)]
	return s != nil && s.barren >= maxBarren && s.barren > len(s.gists)
}
