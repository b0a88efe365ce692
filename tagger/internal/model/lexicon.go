package model

import (
	"math"
	"math/bits"
	"strings"

	"example.com/harvest/tagger/segment"
)

// VectorSize is the number of components in a pretrained word vector.
const VectorSize = 64

// Lexicon is what the model knows about words and names before it sees a labelled sentence.
type Lexicon struct {
	Words   Table  // by exact spelling: vector and clusters
	Names   Table  // by lower-case tokens: lists, capitalization and usage
	Vectors []byte // VectorSize signed bytes a row; row 0 is zero
}

// The fields of a value in Lexicon.Words.
var (
	vectorField        = field{0, 17}
	brownField         = field{17, 16}
	coarseClusterField = field{33, 8}
	midClusterField    = field{41, 10}
	fineClusterField   = field{51, 12}
)

// The fields of a value in Lexicon.Names.
var (
	listsField     = field{0, 7}
	nameUsageField = field{7, 6}  // how the name was tagged in unlabelled text
	capitalsField  = field{13, 3} // how often a word is capitalized inside a sentence
	wordUsageField = field{16, 6} // how the names that hold the word were tagged
)

// List is a set of gazetteers.
type List uint8

// The gazetteers.
const (
	Towns List = 1 << iota
	Cities
	Regions
	Countries
	Organizations
	GivenNames
	Demonyms
)

// Usage counts how often a name or word was tagged as each kind.
type Usage [Kinds]float32

// code packs the commonest kind, its share and the amount of evidence into six bits. 0 is no evidence.
func (u Usage) code() int {
	best, total := 0, float32(0)
	for kind, count := range u {
		if total += count; count > u[best] {
			best = kind
		}
	}
	if total < 1.5 {
		return 0
	}
	return 1 + (best*4+bucket(u[best]/total, 0.55, 0.75, 0.92))*3 + bucket(total, 4, 16)
}

// bucket counts the ascending limits that x reaches.
func bucket(x float32, limits ...float32) int {
	for i, limit := range limits {
		if x < limit {
			return i
		}
	}
	return len(limits)
}

// alwaysCapitalized is the capitals code of a word that edited text all but never writes in lower case.
const alwaysCapitalized = 6

// LexiconBuilder collects a Lexicon.
type LexiconBuilder struct {
	words, names map[Key]uint64
	vectors      []byte
}

// NewLexiconBuilder returns an empty builder.
func NewLexiconBuilder() *LexiconBuilder {
	return &LexiconBuilder{words: map[Key]uint64{}, names: map[Key]uint64{}, vectors: make([]byte, VectorSize)}
}

// AddVector stores a vector and returns its row.
func (b *LexiconBuilder) AddVector(vector []byte) int {
	b.vectors = append(b.vectors, vector...)
	return len(b.vectors)/VectorSize - 1
}

// SetVector gives word a vector row and its clusters among 256, 1,024 and 4,096.
func (b *LexiconBuilder) SetVector(word string, row, coarse, mid, fine int) {
	key := emptyKey.then(word)
	if vectorField.of(b.words[key]) == 0 {
		b.words[key] |= vectorField.holding(row) | coarseClusterField.holding(coarse) |
			midClusterField.holding(mid) | fineClusterField.holding(fine)
	}
}

// SetBrown gives word its Brown cluster, whose root is the lowest bit.
func (b *LexiconBuilder) SetBrown(word string, path int) {
	if key := emptyKey.then(word); path != 0 && bits.Len(uint(path)) <= int(brownField.width) {
		b.words[key] |= brownField.holding(path)
	}
}

// AddName puts a name on a list.
func (b *LexiconBuilder) AddName(name string, list List) {
	var words []string
	for _, token := range segment.Tokens(nil, name) {
		words = append(words, token.In(name))
	}
	b.names[NameKey(words)] |= listsField.holding(int(list))
}

// SetCapitals records how often word was capitalized, and how often not, inside sentences.
func (b *LexiconBuilder) SetCapitals(word string, capitalized, lower int) {
	if total := capitalized + lower; total >= 3 {
		code := 1 + bucket(float32(capitalized)/float32(total), 0.02, 0.1, 0.35, 0.7, 0.93)
		b.names[NameKey([]string{word})] |= capitalsField.holding(code)
	}
}

// SetUsage records how whole names, and the words in them, were tagged.
func (b *LexiconBuilder) SetUsage(names, words map[Key]Usage) {
	for at, usages := range map[field]map[Key]Usage{nameUsageField: names, wordUsageField: words} {
		for key, usage := range usages {
			if code := usage.code(); code != 0 {
				b.names[key] |= at.holding(code)
			}
		}
	}
}

// Lexicon returns what has been collected so far.
func (b *LexiconBuilder) Lexicon() Lexicon {
	return Lexicon{Words: newTable(b.words), Names: newTable(b.names), Vectors: b.vectors}
}

// NameKey is the key of a name in Lexicon.Names.
func NameKey(words []string) Key {
	key := emptyKey
	for _, word := range words {
		key = key.with(uint32(foldedKey(normalize(word))))
	}
	return key
}

// foldedKey ignores case and the full stop of an abbreviation.
func foldedKey(word string) Key {
	if len(word) > 1 {
		word = strings.TrimSuffix(word, ".")
	}
	return emptyKey.then(strings.ToLower(word))
}

// addVector adds scale × the vector in a row to dst.
func (l *Lexicon) addVector(dst []float32, scale float32, row int) {
	const unit = 1.0 / 48 // brings a typical component near 0.4
	for i, component := range l.Vectors[row*VectorSize:][:VectorSize] {
		dst[i] += scale * unit * float32(int8(component))
	}
}

// Similarity is the cosine of two words' vectors, or 0 if either has none.
func (l *Lexicon) Similarity(a, b string) float64 {
	var vectors [2][VectorSize]float32
	for i, word := range []string{a, b} {
		entry, _ := l.entry(word, word, 0)
		l.addVector(vectors[i][:], 1, vectorField.of(entry))
	}
	x, y := vectors[0][:], vectors[1][:]
	if lengths := dot(x, x) * dot(y, y); lengths > 0 {
		return float64(dot(x, y)) / math.Sqrt(float64(lengths))
	}
	return 0
}
