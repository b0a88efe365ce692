package similar

import (
	"fmt"
	"math"
	"math/rand"
	"slices"
	"strings"
	"testing"
	"testing/quick"
)

var gap = AffineGap{Substitute: 3, Open: 2, Extend: 0.5}

func TestWorkedExamples(t *testing.T) {
	var corpus Corpus
	for _, text := range []string{"a b", "a c", "a"} {
		corpus.Add(strings.Fields(text))
	}
	common, rare := math.Log(1+3.0/3), math.Log(1+3.0/1)
	for _, c := range []struct {
		name      string
		got, want float64
	}{
		{"three edits in seven", Levenshtein("kitten", "sitting"), 4.0 / 7},
		{"Winkler's example", JaroWinkler("martha", "marhta"), 0.9611},
		{"one of three words", Jaccard([]string{"a", "b", "b"}, []string{"b", "c"}), 1.0 / 3},
		{"contained", SmithWaterman("univ", "university"), 1},
		{"four matches and a gap", SmithWaterman("dept", "depxt"), 7.0 / 8},
		{"one word of two", MongeElkan([]string{"univ", "ok"}, []string{"university"}), 0.5},
		{"one gap of four", gap.Distance("ab", "awxyzb"), 2 + 3*0.5},
		{"two gaps of one", gap.Distance("abc", "axbyc"), 4},
		{"a substitution", gap.Distance("abc", "aéc"), 3},
		{"only the common word", Cosine(corpus.Vector([]string{"a", "b"}), corpus.Vector([]string{"a", "c"})), common * common / (common*common + rare*rare)},
	} {
		if math.Abs(c.got-c.want) > 1e-4 {
			t.Errorf("%s: got %.4f, want %.4f", c.name, c.got, c.want)
		}
	}
}

func TestSoundex(t *testing.T) {
	for word, want := range map[string]string{
		"robert": "r163", "rupert": "r163", "ashcraft": "a261", "tymczak": "t522", "pfister": "p236", "lee": "l000", "3m": "3m", "": "",
	} {
		if got := Soundex(word); got != want {
			t.Errorf("%s: got %s, want %s", word, got, want)
		}
	}
}

func TestGramsAreOfCharacters(t *testing.T) {
	if got, want := Grams("né", 3), []string{" né", "né "}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLearnedCostsFollowTheEdits(t *testing.T) {
	mistyped := LearnAffineGap(slices.Repeat([][2]string{{"standard", "standord"}, {"electric", "elektric"}}, 50))
	shortened := LearnAffineGap(slices.Repeat([][2]string{{"international", "intl"}, {"university", "univ"}}, 50))
	if mistyped.Substitute >= shortened.Substitute || mistyped.Open <= shortened.Open || mistyped.Extend <= shortened.Extend {
		t.Errorf("from slips %+v, from abbreviations %+v", mistyped, shortened)
	}
}

func TestSimilaritiesAreBoundedAndSymmetric(t *testing.T) {
	spell := func(picks []byte) string {
		word := "a"
		for _, pick := range picks {
			word += string([]rune("abcé")[pick%4])
		}
		return word
	}
	for name, measure := range map[string]func(a, b string) float64{
		"Levenshtein": Levenshtein, "SmithWaterman": SmithWaterman, "AffineGap": gap.Similarity,
		"Jaccard": func(a, b string) float64 { return Jaccard(Grams(a, 2), Grams(b, 2)) },
	} {
		holds := func(x, y []byte) bool {
			a, b := spell(x), spell(y)
			score := measure(a, b)
			return score >= 0 && score <= 1 && math.Abs(score-measure(b, a)) < 1e-9 && measure(a, a) == 1
		}
		if err := quick.Check(holds, &quick.Config{Rand: rand.New(rand.NewSource(1))}); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func ExampleMongeElkan() {
	fmt.Println(MongeElkan([]string{"mich", "univ"}, []string{"university", "of", "michigan"}))
	// Output: 1
}
