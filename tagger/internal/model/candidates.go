package model

// Kind is a type of name that the network scores.
type Kind uint8

// The kinds of name. Other is any further proper name, such as a product or an event.
const (
	Organization Kind = iota
	Location
	Person
	Other
	Kinds = 4
)

// maxName is the most tokens in a name.
const maxName = 14

// candidate is a run of tokens that could be a name.
type candidate struct {
	start, end int
	features   [spanFeatures]int // rows of Network.Spans
	scores     [Kinds]float64
}

// The features of a whole candidate. Each owns a block of rows in Network.Spans.
const (
	lengthFeature = iota
	buildFeature
	listsFeature
	usageFeature
	spanFeatures
	rowsPerSpanFeature = 512
)

// candidates appends every possible name in the sentence to dst, ordered by start and then by end.
func (l *Lexicon) candidates(dst []candidate, words []*Word) []candidate {
	style := styleOf(words)
	for start, first := range words {
		if !first.is(capital|namelike|number) || first.is(article) {
			continue
		}
		key, inside := emptyKey, trait(0)
		fillers, commas, open := 0, 0, false
		for end := start + 1; end <= min(len(words), start+maxName); end++ {
			last := words[end-1]
			key, inside = key.with(uint32(last.folded)), inside|last.traits
			glued := end-start > 2 && words[end-2].is(hyphen) && words[end-3].is(capital) && last.is(lowerCase) && !last.is(participle) // "Ban Ki-moon"
			solid := last.is(capital|namelike|number|legalForm) || glued
			if solid {
				fillers = 0
			} else if fillers++; fillers > 3 || !last.is(connector|comma|hyphen|opening|closing|exclamation) {
				break
			}
			if last.is(comma) {
				commas++
			}
			if commas > 2 || last.is(closing) && !open {
				break
			}
			open = (open || last.is(opening)) && !last.is(closing)

			complete := solid && !last.is(article) || last.is(closing|exclamation)
			// Lists would swamp the candidates, so a comma needs a reason: "Acme, Inc." or "Lee, Park & Shah".
			listed := commas > 0 && inside&(legalForm|conjunction) == 0
			trivial := inside&(capital|namelike) == 0 || end-start == 1 && first.is(functionWord)
			if complete && !open && !listed && !trivial {
				dst = append(dst, candidate{start: start, end: end, features: l.spanFeatures(words, start, end, key, inside, style)})
			}
		}
	}
	return dst
}

func (l *Lexicon) spanFeatures(words []*Word, start, end int, key Key, inside trait, style int) [spanFeatures]int {
	entry, size := l.Names.get(key), sizeClass(end-start)
	features := [spanFeatures]int{
		lengthFeature: (style*(maxName+1)+end-start)*4 + flags(start == 0, end == len(words)),
		buildFeature: flags(
			start > 0 && words[start-1].is(capital), end < len(words) && words[end].is(capital),
			inside&comma != 0, inside&conjunction != 0, inside&(opening|hyphen) != 0, inside&lowerCase != 0,
			words[end-1].is(legalForm), holdsName(words[start:end-1]), end+1 < len(words) && words[end+1].is(legalForm),
		),
		listsFeature: listsField.of(entry)*3 + size,
		usageFeature: nameUsageField.of(entry)*3 + size,
	}
	for feature := range features {
		features[feature] += feature * rowsPerSpanFeature
	}
	return features
}

// holdsName reports whether a legal form is followed by more words, as in "Acme Inc. and Bolt".
func holdsName(words []*Word) bool {
	for i := 1; i < len(words); i++ {
		if words[i-1].is(legalForm) && !words[i].is(legalForm|comma) {
			return true
		}
	}
	return false
}

// styleOf tells how much capitals mean in a sentence: 0 prose, 1 no capitals, 2 Title Case, 3 ALL CAPS.
func styleOf(words []*Word) int {
	var capitals, shouts, lowers int
	for _, w := range words {
		switch {
		case w.is(shouted):
			shouts++
		case w.is(capital):
			capitals++
		case w.is(lowerCase) && !w.is(connector|functionWord):
			lowers++
		}
	}
	switch {
	case capitals+shouts == 0:
		return 1
	case lowers > 0:
		return 0
	case shouts > capitals:
		return 3
	}
	return 2
}

func flags(conditions ...bool) (bits int) {
	for i, holds := range conditions {
		if holds {
			bits |= 1 << i
		}
	}
	return bits
}

// sizeClass tells apart names of one, two and more tokens.
func sizeClass(tokens int) int { return min(tokens, 3) - 1 }
