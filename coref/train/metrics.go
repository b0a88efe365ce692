package main

import (
	"fmt"
	"slices"
)

type ratio struct{ part, whole float64 }

// tally sums precision and recall over documents.
type tally struct{ precision, recall ratio }

func (t *tally) add(precision, recall ratio) {
	t.precision = ratio{t.precision.part + precision.part, t.precision.whole + precision.whole}
	t.recall = ratio{t.recall.part + recall.part, t.recall.whole + recall.whole}
}

func (t *tally) f1() float64 {
	precision, recall := t.precision.part/max(t.precision.whole, 1), t.recall.part/max(t.recall.whole, 1)
	return 2 * precision * recall / max(precision+recall, 1e-9)
}

// metrics are MUC, B³ and entity-based CEAF.
type metrics struct{ muc, bCubed, ceaf tally }

func (m *metrics) String() string {
	return fmt.Sprintf("MUC %.3f  B3 %.3f  CEAF %.3f", m.muc.f1(), m.bCubed.f1(), m.ceaf.f1())
}

func (m *metrics) add(gold, found [][]int32) {
	m.muc.add(muc(found, gold), muc(gold, found))
	m.bCubed.add(bCubed(found, gold), bCubed(gold, found))
	aligned := bestAlignment(gold, found)
	m.ceaf.add(ratio{aligned, float64(len(found))}, ratio{aligned, float64(len(gold))})
}

func shared(a, b []int32) (count float64) {
	for _, mention := range a {
		count += one(slices.Contains(b, mention))
	}
	return count
}

// muc is the share of the links in key that response has.
func muc(key, response [][]int32) (r ratio) {
	for _, chain := range key {
		r.whole += float64(len(chain) - 1)
		for _, other := range response {
			r.part += max(0, shared(chain, other)-1)
		}
	}
	return r
}

// bCubed is the mean, over the mentions of key, of the share of a mention's chain that response puts with it.
func bCubed(key, response [][]int32) (r ratio) {
	for _, chain := range key {
		r.whole += float64(len(chain))
		for _, other := range response {
			r.part += shared(chain, other) * shared(chain, other) / float64(len(chain))
		}
	}
	return r
}

// bestAlignment pairs chains one to one for the greatest total Dice similarity. It adds one gold chain at a time
// along the most gainful path of swaps, which keeps the pairing the best for the chains so far.
func bestAlignment(gold, found [][]int32) (total float64) {
	columns := len(found) + len(gold) // the extra ones stand for having no partner
	similarity := make([][]float64, len(gold))
	holder := slices.Repeat([]int{-1}, columns)
	for row, chain := range gold {
		similarity[row] = make([]float64, columns)
		for column, other := range found {
			similarity[row][column] = 2 * shared(chain, other) / float64(len(chain)+len(other))
		}
		gain, from := slices.Clone(similarity[row]), slices.Repeat([]int{-1}, columns)
		for improved := true; improved; {
			improved = false
			for column, moved := range holder {
				for next := 0; moved >= 0 && next < columns; next++ {
					if g := gain[column] - similarity[moved][column] + similarity[moved][next]; g > gain[next]+1e-9 {
						gain[next], from[next], improved = g, column, true
					}
				}
			}
		}
		end := slices.Index(holder, -1)
		for column := range columns {
			if holder[column] < 0 && gain[column] > gain[end] {
				end = column
			}
		}
		for total += gain[end]; from[end] >= 0; end = from[end] {
			holder[end] = holder[from[end]]
		}
		holder[end] = row
	}
	return total
}
