package resolve

import (
	"math"
	"slices"
	"strings"

	"example.com/harvest/coref/similar"
)

// comparison is a pair of items, with what several measures need to know of it.
type comparison struct {
	*collection
	short, long               *item
	shortSurplus, longSurplus []string
	// shortText and longText are the starts of the items, for the measures that take quadratic time.
	shortText, longText string
}

func (c *collection) compare(p pair) comparison {
	const aligned = 48
	short, long := &c.items[p.a], &c.items[p.b]
	if len(short.Core) > len(long.Core) {
		short, long = long, short
	}
	return comparison{c, short, long, surplus(short, long), surplus(long, short), clip(short.Core, aligned), clip(long.Core, aligned)}
}

// measures give the inputs of the network, each scaled to about the range from 0 to 1.
// After a change here, the default model must be trained again.
var measures = []struct {
	name   string
	append func(x []float64, c *comparison) []float64
}{
	{"tf-idf", tfidfFeatures},
	{"jaccard", func(x []float64, c *comparison) []float64 {
		return append(x, similar.Jaccard(c.short.Words, c.long.Words))
	}},
	{"n-grams", func(x []float64, c *comparison) []float64 {
		cosine, ofShort, ofLong := similar.Overlap(c.short.grams, c.long.grams)
		return append(x, cosine, ofShort, ofLong)
	}},
	{"levenshtein", func(x []float64, c *comparison) []float64 {
		return append(x, similar.Levenshtein(c.shortText, c.longText))
	}},
	{"jaro-winkler", func(x []float64, c *comparison) []float64 {
		return append(x, similar.JaroWinkler(c.shortText, c.longText))
	}},
	{"soundex", func(x []float64, c *comparison) []float64 {
		short, long := sounds(c.short), sounds(c.long)
		return append(x, similar.Jaccard(short, long), flag(short[0] == long[0]))
	}},
	{"monge-elkan", func(x []float64, c *comparison) []float64 {
		short, long := firstWords(c.short), firstWords(c.long)
		return append(x, similar.MongeElkan(short, long), similar.MongeElkan(long, short))
	}},
	{"affine-gap", func(x []float64, c *comparison) []float64 {
		return append(x, c.model.Gap.Similarity(c.shortText, c.longText))
	}},
	{"numbers", func(x []float64, c *comparison) []float64 {
		return c.agreement(c.agreement(x, isNumber), isYear)
	}},
	{"word-order", orderFeatures},
	{"acronyms", acronymFeatures},
	{"legal-forms", func(x []float64, c *comparison) []float64 {
		a, b := c.short, c.long
		both := a.Family != "" && b.Family != ""
		return append(x, flag(a.Legal), flag(b.Legal), flag(both && a.Family == b.Family), flag(both && a.Family != b.Family))
	}},
	{"surplus-words", func(x []float64, c *comparison) []float64 {
		return c.surplusFeatures(c.surplusFeatures(x, c.short, c.shortSurplus), c.long, c.longSurplus)
	}},
	{"rivals", func(x []float64, c *comparison) []float64 {
		own := closeness(similar.Cosine(c.short.words, c.long.words), similar.Cosine(c.short.grams, c.long.grams))
		short, long := max(c.short.nearest-own, 0), max(c.long.nearest-own, 0)
		return append(x, 2*short, 2*long, flag(short == 0), flag(long == 0))
	}},
	{"list", func(x []float64, c *comparison) []float64 {
		// To have no rival means little in a short list, and a match is less likely in a list that has few.
		const shortest, longest = 4, 20_000 // as in training
		return append(x, scaled(min(max(len(c.items), shortest), longest))-2, 3*c.paired-1)
	}},
	{"shape", func(x []float64, c *comparison) []float64 {
		a, b := c.short, c.long
		return append(x, scaled(len(a.Core)), scaled(len(b.Core)), scaled(len(a.Words)), scaled(len(b.Words)),
			scaled(commonPrefix(a.Core, b.Core)), flag(strings.HasPrefix(b.Core, a.Core)), flag(strings.Contains(b.Core, a.Core)),
			flag(a.Words[0] == b.Words[0]), flag(a.Words[len(a.Words)-1] == b.Words[len(b.Words)-1]), flag(a.Core == b.Core))
	}},
}

// features appends the inputs of the network: a constant, the measures, and a few for each field.
func (c *comparison) features(x []float64) []float64 {
	x = append(x, 1)
	for _, m := range measures {
		x = m.append(x, c)
	}
	for i, a := range c.short.fields {
		if b := c.long.fields[i]; a.core == "" || b.core == "" {
			x = append(x, 0, 0, 0) // a blank speaks neither for a match nor against it
		} else {
			x = append(x, 2*similar.Cosine(a.words, b.words)-1, 2*similar.Cosine(a.grams, b.grams)-1, 2*flag(a.core == b.core)-1)
		}
	}
	return x
}

const idfScale = 8

func tfidfFeatures(x []float64, c *comparison) []float64 {
	cosine, ofShort, ofLong := similar.Overlap(c.short.words, c.long.words)
	var rarest, sum, rarestAtLarge, sumAtLarge float64
	holders := 0
	for _, word := range c.short.Words {
		if slices.Contains(c.long.Words, word) {
			idf, atLarge := c.words.IDF(word)/idfScale, c.model.rarity(word)
			rarestAtLarge, sumAtLarge = max(rarestAtLarge, atLarge), sumAtLarge+atLarge
			if sum += idf; idf > rarest {
				rarest, holders = idf, c.words.Count(word)
			}
		}
	}
	return append(x, cosine, ofShort, ofLong, rarest, math.Log1p(sum), scaled(holders), rarestAtLarge, flag(rarestAtLarge == 1), math.Log1p(sumAtLarge))
}

// orderFeatures find phrases in common, and compare the starts of long records, where the name usually is.
func orderFeatures(x []float64, c *comparison) []float64 {
	const start = 12
	a, b := c.short.Words, c.long.Words
	longest, followed := 0, 0
	for i := range a {
		best := 0
		for j := range b {
			run := 0
			for i+run < len(a) && j+run < len(b) && a[i+run] == b[j+run] {
				run++
			}
			best = max(best, run)
		}
		longest, followed = max(longest, best), followed+min(best/2, 1)
	}
	starts := similar.Jaccard(similar.Grams(clip(c.shortText, start), 2), similar.Grams(clip(c.longText, start), 2))
	return append(x, scaled(longest), float64(followed)/float64(len(a)), float64(followed)/float64(len(b)), starts)
}

func acronymFeatures(x []float64, c *comparison) []float64 {
	for _, acronym := range c.short.acronyms {
		if slices.Contains(c.long.initials, acronym) {
			return append(x, 1, flag(c.short.Capitals), flag(acronym == c.long.Initials()[0]), float64(min(len(acronym), 6))/3-1,
				1/float64(c.initials.Count(acronym)), 1/float64(c.acronyms.Count(acronym)), 0)
		}
	}
	partly := func(a, b *item) bool {
		return slices.ContainsFunc(a.Words, func(word string) bool { return len(word) > 2 && spelledOut(word, b.Words) })
	}
	return append(x, 0, flag(c.short.Capitals), 0, 0, 0, 0, flag(partly(c.short, c.long) || partly(c.long, c.short)))
}

// surplusFeatures describe the words that only one item has: "Holdings" hardly tells two names apart, but "State" does.
func (c *comparison) surplusFeatures(x []float64, of *item, words []string) []float64 {
	if len(words) == 0 {
		return append(x, 1, 0, 0, 0, 0, 0, 0, 0, 0)
	}
	var rarest, weight, unknown float64
	least, most := math.Inf(1), math.Inf(-1)
	for _, word := range words {
		idf := c.words.IDF(word) / idfScale
		omissible, known := c.model.Omissible[word]
		rarest, weight, unknown = max(rarest, idf), weight+idf, unknown+flag(!known)
		least, most = min(least, omissible/2), max(most, omissible/2)
	}
	return append(x, 0, rarest, math.Log1p(weight), math.Log1p(unknown), least, most,
		flag(words[0] == of.Words[0]), flag(slices.ContainsFunc(words, isNumber)), flag(namesArea(words)))
}

func firstWords(it *item) []string { return it.Words[:min(len(it.Words), 10)] }

// agreement compares the words of one kind, if both items have some.
func (c *comparison) agreement(x []float64, ofKind func(word string) bool) []float64 {
	other := func(word string) bool { return !ofKind(word) }
	short, long := slices.DeleteFunc(slices.Clone(c.short.Words), other), slices.DeleteFunc(slices.Clone(c.long.Words), other)
	if len(short) == 0 || len(long) == 0 {
		return append(x, 0, 0)
	}
	shared := similar.Jaccard(short, long)
	return append(x, 2*flag(shared == 0), 2*shared)
}

func sounds(it *item) []string {
	codes := slices.Clone(firstWords(it))
	for i, word := range codes {
		codes[i] = similar.Soundex(word)
	}
	return codes
}

func scaled(count int) float64 { return math.Log1p(float64(count)) / 3 }

func flag(is bool) float64 {
	if is {
		return 1
	}
	return 0
}
