package model

import (
	"math/rand/v2"
	"slices"
)

// SpeechTags are the Universal Dependencies parts of speech, by number.
var SpeechTags = [speechTags]string{
	"X", "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB",
}

const (
	speechTags  = 17
	speechReach = 2 // tokens read on each side
)

// Speech tags parts of speech from left to right: an averaged perceptron over five words and the last two tags.
type Speech struct {
	Features Table  // a word's feature at an offset → its row in Weights
	Weights  Matrix // the first rows belong to the histories
}

// speechScores is what a word adds to each tag's score, at each offset from the token being tagged.
type speechScores [2*speechReach + 1][speechTags]float32

// history numbers the last two tags.
type history int

const (
	historyBase         = speechTags + 1
	noHistory   history = historyBase*historyBase - 1
	historyRows         = historyBase*historyBase + historyBase
)

func (h history) then(tag uint8) history { return h%historyBase*historyBase + history(tag) }

// rows are the weights of both tags together and of the last alone.
func (h history) rows() [2]int { return [2]int{int(h), historyBase*historyBase + int(h%historyBase)} }

// speechFeatures calls visit with each feature that w has at each offset.
func speechFeatures(w *Word, visit func(slot int, feature Key)) {
	for slot := range len(speechScores{}) {
		features := w.features
		if slot != speechReach {
			features = features[:contextFeatures]
		}
		for _, feature := range features {
			visit(slot, feature.with(uint32(slot)))
		}
	}
}

func (s *Speech) score(dst *speechScores, w *Word) {
	speechFeatures(w, func(slot int, feature Key) {
		if row := s.Features.get(feature); row != 0 {
			for tag, weight := range (*[speechTags]float32)(s.Weights.row(int(row))) {
				dst[slot][tag] += weight
			}
		}
	})
}

// choose returns the best tag, given the scores of the words around the token.
func (s *Speech) choose(h history, near func(offset int) *speechScores) uint8 {
	rows := h.rows()
	both, last := (*[speechTags]float32)(s.Weights.row(rows[0])), (*[speechTags]float32)(s.Weights.row(rows[1]))
	a, b, c, d, e := &near(-2)[0], &near(-1)[1], &near(0)[2], &near(1)[3], &near(2)[4]
	best, bestScore := 0, float32(impossible)
	for tag := range speechTags {
		if score := both[tag] + last[tag] + a[tag] + b[tag] + c[tag] + d[tag] + e[tag]; score > bestScore {
			best, bestScore = tag, score
		}
	}
	return uint8(best)
}

// SpeechExample is a sentence with its parts of speech.
type SpeechExample struct {
	Tokens []string
	Tags   []uint8
}

// FitSpeech trains the part-of-speech model.
func FitSpeech(lexicon *Lexicon, examples []SpeechExample, epochs int, random *rand.Rand) Speech {
	rowOf := map[Key]uint64{}
	wordRows := map[string]*[len(speechScores{})][]int{}
	for _, example := range examples {
		for _, token := range append([]string{""}, example.Tokens...) {
			if wordRows[token] != nil {
				continue
			}
			w := lexicon.describe(token)
			wordRows[token] = new([len(speechScores{})][]int)
			speechFeatures(&w, func(slot int, feature Key) {
				if rowOf[feature] == 0 {
					rowOf[feature] = uint64(historyRows + len(rowOf))
				}
				wordRows[token][slot] = append(wordRows[token][slot], int(rowOf[feature]))
			})
		}
	}

	current := Speech{Weights: newMatrix(historyRows+len(rowOf), speechTags)}
	// Each update is also added to late, times the share of training already done; the average is the difference.
	late := newMatrix(current.Weights.rows(), speechTags)
	var scores speechScores
	var active []int
	for epoch := range epochs {
		for n, pick := range random.Perm(len(examples)) {
			done := float32(epoch*len(examples)+n) / float32(epochs*len(examples))
			example, h := examples[pick], noHistory
			for i, want := range example.Tags {
				scores, active = speechScores{}, active[:0]
				for slot := range scores {
					token := ""
					if at := i + slot - speechReach; at >= 0 && at < len(example.Tokens) {
						token = example.Tokens[at]
					}
					for _, row := range wordRows[token][slot] {
						if random.Float32() > 0.1 { // dropout spreads the weight over the features
							addScaled(scores[slot][:], 1, current.Weights.row(row))
							active = append(active, row)
						}
					}
				}
				got := current.choose(h, func(int) *speechScores { return &scores })
				if rows := h.rows(); got != want {
					for _, row := range append(active, rows[:]...) {
						current.Weights.row(row)[want]++
						current.Weights.row(row)[got]--
						late.row(row)[want] += done
						late.row(row)[got] -= done
					}
				}
				h = h.then(got)
			}
		}
	}
	addScaled(current.Weights.data, -1, late.data)
	closeClasses(current.Weights, examples, func(token string) int { return wordRows[token][speechReach][0] })
	return pruneSpeech(newTable(rowOf), current.Weights)
}

// closedClasses are the parts of speech that take no new words.
var closedClasses = []string{"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "PUNCT", "SCONJ"}

// closeClasses bars each word of the examples from the closed classes that it never had there,
// so that an unusual context cannot make a preposition of "bought". ownRow is the row of the word itself.
func closeClasses(weights Matrix, examples []SpeechExample, ownRow func(token string) int) {
	const barred = -40
	seen := map[int][speechTags]int{}
	for _, example := range examples {
		for i, token := range example.Tokens {
			counts := seen[ownRow(token)]
			counts[example.Tags[i]]++
			seen[ownRow(token)] = counts
		}
	}
	for row, counts := range seen {
		for tag, count := range counts {
			if count == 0 && slices.Max(counts[:]) > 1 && slices.Contains(closedClasses, SpeechTags[tag]) {
				weights.row(row)[tag] = barred
			}
		}
	}
}

// pruneSpeech drops the features that training hardly used.
func pruneSpeech(features Table, weights Matrix) Speech {
	const slight = 0.8
	kept, rowOf := Matrix{speechTags, slices.Clone(weights.data[:historyRows*speechTags])}, map[Key]uint64{}
	for i, feature := range features.Keys {
		if row := weights.row(int(features.Values[i])); slices.Max(row) > slight || slices.Min(row) < -slight {
			rowOf[feature] = uint64(kept.rows())
			kept.data = append(kept.data, row...)
		}
	}
	return Speech{Features: newTable(rowOf), Weights: kept}
}
