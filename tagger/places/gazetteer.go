package places

import (
	_ "embed" // for the gazetteer
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"

	"example.com/harvest/tagger/english"
)

// The gazetteer has one line for each spelling of each place, sorted by key, with tabs between
//
//	key, level (a digit), spelling (a Spelling), population, name, region, country
//
//go:embed gazetteer.tsv.zst
var compressed []byte

// Spelling tells how a key relates to its place.
type Spelling string

// The kinds of spelling.
const (
	Usual        Spelling = "u"
	Alternative  Spelling = "a" // an older or foreign name, such as "Bombay"
	Abbreviation Spelling = "b" // understood only after a comma, such as "Wash." or "ON"
)

// entry is one line of the gazetteer.
type entry struct {
	Place
	spelling   Spelling
	population int
}

var gazetteer = sync.OnceValue(func() string {
	text, err := zstd.DecodeTo(nil, compressed)
	if err != nil {
		panic("the embedded gazetteer is damaged: " + err.Error())
	}
	return string(text)
})

// Key is what the gazetteer files a name under.
func Key(name string) string {
	words := strings.Fields(name)
	if len(words) > 1 && strings.EqualFold(words[0], "the") {
		words = words[1:]
	}
	if len(words) > 1 {
		if full, ok := shortWords[english.Plain(words[0])]; ok {
			words[0] = full
		}
	}
	return english.Plain(strings.Join(words, ""))
}

var (
	shortWords = map[string]string{"st": "saint", "ste": "sainte", "mt": "mount", "ft": "fort"}
	quarters   = english.Words("downtown midtown uptown greater central metro metropolitan lower")
	areaWords  = []string{"province", "prefecture", "state", "region", "county", "city"}
)

// find returns the places of a name. Failing that, it tries "Houston" for "Downtown Houston",
// and "Hubei" for "Hubei Province" or "State of Hubei".
func find(name string) []entry {
	key := Key(name)
	found := findKey(key)
	if quarter, town, _ := strings.Cut(name, " "); len(found) == 0 && quarters[strings.ToLower(quarter)] {
		return findKey(Key(town))
	}
	for _, word := range areaWords {
		if bare := strings.TrimPrefix(strings.TrimSuffix(key, word), word+"of"); len(found) == 0 && bare != key && strings.Contains(name, " ") {
			found = slices.DeleteFunc(findKey(bare), func(e entry) bool { return (e.Level == Town) != (word == "city") })
		}
	}
	return found
}

func findKey(key string) []entry {
	text, prefix := gazetteer(), key+"\t"
	lineStart := func(at int) int { return strings.LastIndexByte(text[:at], '\n') + 1 }
	first := sort.Search(len(text), func(at int) bool { return text[lineStart(at):] >= prefix })
	var found []entry
	for line := range strings.Lines(text[first:]) {
		if !strings.HasPrefix(line, prefix) {
			break
		}
		fields := strings.Split(line[len(prefix):len(line)-1], "\t")
		population, _ := strconv.Atoi(fields[2])
		place := Place{Name: fields[3], Region: fields[4], Country: fields[5], Level: Level(fields[0][0] - '0')}
		found = append(found, entry{place, Spelling(fields[1]), population})
	}
	return found
}
