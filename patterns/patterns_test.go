package patterns

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/harvest/coref"
	"example.com/harvest/tagger"
)

func newTagger() *tagger.Tagger {
	model, err := tagger.BuiltIn()
	if err != nil {
		panic(err)
	}
	return tagger.New(model)
}

func find(t *tagger.Tagger, text string, subject, object tagger.Type) []Occurrence {
	doc := t.Tag(text)
	return Find(doc, new(coref.Linker).Link(doc, doc.Names, ""), subject, object)
}

func Example() {
	occurrences := find(newTagger(), "Acme Corp. is listed since 1990 in Toronto.", tagger.Organization, tagger.Location)
	reading := occurrences[0].Readings[0].FiveTuple
	pattern := Cluster([]FiveTuple{reading})[0]
	fmt.Printf("%s %.1f\n", pattern.Wording.Format("ORG", "LOC"), pattern.Match(reading))
	// Output: ORG listed in LOC 1.0
}

func TestOccurrenceCitesItsAntecedent(t *testing.T) {
	got := find(newTagger(), "Acme Corp. grew. Prices rose. The company is in Leeds.", tagger.Organization, tagger.Location)
	if len(got) != 1 || got[0].Subject.Text != "Acme Corp." || fmt.Sprint(got[0].Antecedents) != "[Acme Corp. grew.]" || got[0].Readings[0].Link >= 1 {
		t.Errorf("%+v", got)
	}
}

func TestFromPhrase(t *testing.T) {
	standIns := strings.NewReplacer("S", SubjectStandIn, "O", ObjectStandIn)
	for phrase, want := range map[string]string{
		"S, registered in O": "S registered in O", "S is listed in O": "S listed in O", "O-listed S": "S listed in O",
		"S has its branch office in O": "S's branch office in O", "the plant of S in O": "S's plant in O", "S grew. O fell.": "",
	} {
		got := ""
		if tuple, ok := FromPhrase(newTagger(), standIns.Replace(phrase), tagger.Organization, tagger.Location); ok {
			got = tuple.Format("S", "O")
		}
		if got != want {
			t.Errorf("%q gave %q", phrase, got)
		}
	}
}

func checkOccurrences(t *testing.T, shared *tagger.Tagger, text string) {
	t.Helper()
	for _, object := range tagger.BuiltInTypes {
		for _, o := range find(shared, text, tagger.Organization, object) {
			if !strings.Contains(text, o.Sentence) || !strings.Contains(text, o.Subject.Text) || !strings.Contains(text, o.Object.Text) || len(o.Readings) == 0 {
				t.Fatalf("%q: %+v", text, o)
			}
		}
	}
}

func TestAnyTextGivesSoundOccurrences(t *testing.T) {
	random, shared := rand.New(rand.NewPCG(19, 20)), newTagger()
	words := strings.Split(`Acme Inc.|IBM|Leeds|Texas|Ann Lee|it|its|he|the|a|company|firms|is|was|which|whose|that|made|owned|making|former|not|in|of|by|`+
		`to|as|from|with|until|now|including|and|both|one|,|,|.|;|:|(|)|-|'s|"|1990|May|?|`+"\n", "|")
	for range 20000 {
		var text strings.Builder
		for range random.IntN(25) {
			text.WriteString(words[random.IntN(len(words))] + " ")
		}
		checkOccurrences(t, shared, text.String())
	}
}

func FuzzFind(f *testing.F) {
	f.Add("Founded by Ann Lee, Leeds-based Acme Inc. (ACM), a unit of IBM and Bolt Ltd, said its plant is in Paris, Texas.")
	shared := newTagger()
	f.Fuzz(func(t *testing.T, text string) { checkOccurrences(t, shared, text) })
}

// BenchmarkLongestSentences reads sentences at the limit, of the words that nest and chain the most.
func BenchmarkLongestSentences(b *testing.B) {
	for _, unit := range []string{", a unit of Acme Inc.", " and a firm that owns Bolt Ltd", ", a firm", " in a tower in Leeds", ", including firms in Leeds", " (a unit of Acme Inc."} {
		doc := newTagger().Tag("Cog Inc. of York" + strings.Repeat(unit, min(maxReferences/2-2, maxTokens/8)) + " is based in Leeds.")
		references := new(coref.Linker).Link(doc, doc.Names, "")
		b.Run(unit, func(b *testing.B) {
			for b.Loop() {
				Find(doc, references, tagger.Organization, tagger.Location)
			}
		})
	}
}
