package model

import (
	"bytes"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

// paths adds up, by brute force, the weight of every way to cut the sentence from at onward.
func paths(at, length int, candidates []candidate, weight float64, used [][2]int, into [][Kinds]float64) float64 {
	if at == length {
		for _, u := range used {
			into[u[0]][u[1]] += weight
		}
		return weight
	}
	sum := paths(at+1, length, candidates, weight, used, into)
	for i, c := range candidates {
		for kind := 0; c.start == at && kind < Kinds; kind++ {
			sum += paths(c.end, length, candidates, weight*math.Exp(c.scores[kind]), append(used, [2]int{i, kind}), into)
		}
	}
	return sum
}

func TestMarginalsMatchBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for range 100 {
		length := 1 + random.IntN(5)
		var candidates []candidate
		for start := range length {
			for end := start + 1; end <= length; end += 1 + random.IntN(3) {
				c := candidate{start: start, end: end}
				for kind := range c.scores {
					c.scores[kind] = 3 * random.NormFloat64()
				}
				candidates = append(candidates, c)
			}
		}
		want := make([][Kinds]float64, len(candidates))
		sum := paths(0, length, candidates, 1, nil, want)
		for i, got := range marginals(nil, length, candidates, nil) {
			for kind := range got {
				if math.Abs(got[kind]-want[i][kind]/sum) > 1e-9 {
					t.Fatalf("candidate %d of %v: %v", i, candidates, got)
				}
			}
		}
	}
}

func TestLabelsRuleOutOtherPaths(t *testing.T) {
	candidates := []candidate{{start: 0, end: 1}, {start: 0, end: 2}, {start: 2, end: 3}, {start: 3, end: 4}}
	example := Example{Tokens: make([]string, 4), Labels: []Label{{0, 2, Person}, {3, 4, Unknown}}}
	got := marginals(nil, 4, candidates, example.constrain(candidates))
	// The unknown token has five equal choices: four kinds, or no name.
	for i, want := range [][Kinds]float64{{}, {Person: 1}, {}, {0.2, 0.2, 0.2, 0.2}} {
		for kind := range want {
			if math.Abs(got[i][kind]-want[kind]) > 1e-9 {
				t.Errorf("candidate %d: %v, want %v", i, got[i], want)
			}
		}
	}
}

func TestCandidates(t *testing.T) {
	lexicon := NewLexiconBuilder().Lexicon()
	for text, want := range map[string]string{
		"The Bank of York grew":   "Bank|Bank of York|York",
		"Acme , Inc. and it":      "Acme|Acme , Inc.|Inc.",
		"It saw Rome , Oslo":      "Rome|Oslo",
		"Leeds - based Acme plc":  "Leeds|Acme|Acme plc",
		"Acme ( India ) Ltd sold": "Acme|Acme ( India )|Acme ( India ) Ltd|India|Ltd",
	} {
		tokens := strings.Fields(text)
		var words []*Word
		for _, token := range tokens {
			words = append(words, new(lexicon.describe(token)))
		}
		var got []string
		for _, c := range lexicon.candidates(nil, words) {
			got = append(got, strings.Join(tokens[c.start:c.end], " "))
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%s: %q", text, got)
		}
	}
}

func TestMatrixSurvivesSaving(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	m := newMatrix(20, 7)
	for i := m.width; i < len(m.data); i++ { // row 0 stays zero
		m.data[i] = random.Float32()*2 - 1
	}
	saved, _ := m.MarshalBinary()
	var loaded Matrix
	if err := loaded.UnmarshalBinary(saved); err != nil {
		t.Fatal(err)
	}
	for i, weight := range m.data {
		if near := math.Abs(float64(weight-loaded.data[i])) <= 1.0/254; !near {
			t.Fatalf("weight %d: %v became %v", i, weight, loaded.data[i])
		}
	}
	if loaded.UnmarshalBinary(saved[:len(saved)-1]) == nil {
		t.Error("a cut matrix loads")
	}
}

func TestReadRefusesOtherFiles(t *testing.T) {
	var hollow bytes.Buffer
	if err := (&Model{}).Write(&hollow); err != nil {
		t.Fatal(err)
	}
	for _, saved := range []string{"", "harvest tagger 0\n", header + "junk", hollow.String()} {
		if _, err := Read([]byte(saved)); err == nil {
			t.Errorf("%.30q loads", saved)
		}
	}
}
