package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"example.com/harvest/coref"
	"example.com/harvest/coref/internal/pairs"
)

func TestMetrics(t *testing.T) {
	var m metrics
	m.add([][]int32{{1, 2, 3}, {4, 5, 6, 7}}, [][]int32{{1, 2}, {3, 4}, {6, 7, 8, 9}})
	// MUC is 2/5 both ways. B³ is 2.92/7 and 4/8. CEAF aligns 0.8 + 0.5, of 2 and of 3 chains.
	if got := m.String(); got != "MUC 0.400  B3 0.455  CEAF 0.520" {
		t.Error(got)
	}
	// The first gold chain must give up its favourite partner, at 4/8, for the total to be 2/6 + 4/6.
	if got := bestAlignment([][]int32{{1, 2, 3, 9}, {4, 5}}, [][]int32{{1, 2, 4, 5}, {3, 8}}); math.Abs(got-1) > 1e-9 {
		t.Error(got)
	}
}

func TestReadChains(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.conllu")
	row := func(id int, word string, head int, misc string) string {
		return fmt.Sprintf("%d\t%s\t_\t_\t_\t_\t%d\t_\t_\t%s\n", id, word, head, misc)
	}
	text := "# newdoc\n" + row(1, "The", 2, "Entity=(1-org") + row(2, "firm", 3, "Entity=1)") + row(3, "lost", 0, "_") +
		row(4, "its", 5, "Entity=(2-x(1-org)") + row(5, "way", 3, "Entity=2)|SpaceAfter=No") + "\n"
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	if got, err := readChains(path); err != nil || fmt.Sprint(got) != "[{The firm lost its way\n map[4:1 14:1 18:2]}]" {
		t.Errorf("%v, %v", got, err)
	}
}

func TestPickPutsTheNearestAntecedentAgainstOtherEntities(t *testing.T) {
	var candidates []coref.Candidate
	for i, name := range []string{"a", "b", "yes", "yes", "c"} {
		candidates = append(candidates, coref.Candidate{Reference: coref.Reference{Full: name}, Pair: pairs.Pair{Class: pairs.Class(i)}})
	}
	var picked []pairs.Class
	for _, pair := range pick(candidates, func(r coref.Reference) bool { return r.Full == "yes" })[0] {
		picked = append(picked, pair.Class)
	}
	if fmt.Sprintf("%v", picked) != "[2 0 1 4]" || len(pick(candidates, func(coref.Reference) bool { return false })) > 0 {
		t.Error(picked)
	}
}
