package places

import (
	_ "embed" // for the gazetteer
	"hash/maphash"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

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

// index is the gazetteer's text, and a hash table of where the first line of each key starts, plus 1.
// A map would take longer to fill than a small harvest takes.
type index struct {
	text   string
	starts [1 << 19]int32 // over three times the keys
	seed   maphash.Seed
}

var gazetteer = sync.OnceValue(func() *index {
	text, err := zstd.DecodeTo(nil, compressed)
	if err != nil {
		panic("the embedded gazetteer is damaged: " + err.Error())
	}
	g, at, previous := &index{text: string(text), seed: maphash.MakeSeed()}, 0, "\t"
	for line := range strings.Lines(g.text) {
		if key, _, _ := strings.Cut(line, "\t"); key != previous {
			*g.slot(key), previous = int32(at+1), key
		}
		at += len(line)
	}
	return g
})

// Load unpacks the gazetteer, which the first look-up would do otherwise.
func Load() { gazetteer() }

// slot is the key's place in the table, or the free one that it would take.
func (g *index) slot(key string) *int32 {
	for i := maphash.String(g.seed, key); ; i++ {
		if start := &g.starts[i%uint64(len(g.starts))]; *start == 0 || isFiledUnder(g.text[*start-1:], key) {
			return start
		}
	}
}

func isFiledUnder(line, key string) bool {
	return len(line) > len(key) && line[len(key)] == '\t' && strings.HasPrefix(line, key)
}

// Key is what the gazetteer files a name under.
func Key(name string) string {
	first, rest := cutWord(name)
	if rest != "" && strings.EqualFold(first, "the") {
		first, rest = cutWord(rest)
	}
	key := english.AppendPlain(make([]byte, 0, 64), first)
	if full, ok := shortWords[string(key)]; ok && rest != "" {
		key = append(key[:0], full...)
	}
	return string(english.AppendPlain(key, rest))
}

func cutWord(text string) (first, rest string) {
	text = strings.TrimSpace(text)
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end], text[end:]
	}
	return text, ""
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
	quarter, town, several := strings.Cut(name, " ")
	if len(found) > 0 {
		return found
	} else if quarters[strings.ToLower(quarter)] {
		return findKey(Key(town))
	}
	for _, word := range areaWords {
		if bare := strings.TrimPrefix(strings.TrimSuffix(key, word), word+"of"); len(found) == 0 && bare != key && several {
			found = slices.DeleteFunc(findKey(bare), func(e entry) bool { return (e.Level == Town) != (word == "city") })
		}
	}
	return found
}

func findKey(key string) (found []entry) {
	g := gazetteer()
	start := *g.slot(key)
	if start == 0 {
		return nil
	}
	for text := g.text[start-1:]; isFiledUnder(text, key); {
		next := func(end byte) (field string) {
			at := strings.IndexByte(text, end)
			field, text = text[:at], text[at+1:]
			return field
		}
		_, level, spelling := next('\t'), Level(next('\t')[0]-'0'), Spelling(next('\t'))
		population, _ := strconv.Atoi(next('\t'))
		found = append(found, entry{Place{Name: next('\t'), Region: next('\t'), Country: next('\n'), Level: level}, spelling, population})
	}
	return found
}
