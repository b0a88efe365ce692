package patterns

import (
	"fmt"
	"math/rand/v2"
	"slices"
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

// direct lists the directly attached readings that have a cue, with the names filled in.
func direct(text string, subject, object tagger.Type) (shown []string) {
	for _, o := range find(newTagger(), text, subject, object) {
		for _, r := range o.Readings {
			if r.Attachment == Direct && !r.Bare {
				shown = append(shown, r.Format(o.Subject.Text, o.Object.Text))
			}
		}
	}
	return shown
}

func Example() {
	occurrences := find(newTagger(), "Acme Corp. was first listed in 1990 in Toronto.", tagger.Organization, tagger.Location)
	reading := occurrences[0].Readings[0].FiveTuple
	pattern := Cluster([]FiveTuple{reading})[0]
	fmt.Printf("%s %.1f\n", pattern.Wording.Format("ORG", "LOC"), pattern.Match(reading))
	// Output: ORG listed in LOC 1.0
}

func TestReadings(t *testing.T) {
	const org, loc, per = tagger.Organization, tagger.Location, tagger.Person
	for _, c := range []struct {
		subject, object tagger.Type
		text, want      string
	}{
		{org, loc, "Acme Corp. (NYSE: ACM), which is registered in Leeds, grew.", "Acme Corp. registered in Leeds"},
		{org, loc, "Acme Corp. is a large maker of valves registered in Leeds.", "Acme Corp. registered in Leeds"},
		{org, loc, "Acme Corp. makes valves and is registered in Leeds.", "Acme Corp. registered in Leeds"},
		{org, loc, "Leeds-registered valve maker Acme Corp. grew.", "Acme Corp. registered in Leeds"},
		{org, loc, "Registered in Leeds, Acme Corp. makes valves.", "Acme Corp. registered in Leeds"},
		{org, loc, "Acme Corp. grew. It is registered in Leeds.", "Acme Corp. registered in Leeds"},
		{org, loc, "The main plant of Acme Corp. is in Leeds.", "plant of Acme Corp. in Leeds"},
		{org, loc, "They saw Acme Corp.'s Leeds plant.", "Acme Corp.'s Leeds plant"},
		{org, per, "Acme Corp. was sued on May 1, 1990, in Leeds by engineer Ann Lee.", "Acme Corp. sued by Ann Lee"},
		{org, per, "Acme Corp. was sued by Ann Lee, Bob Ray and Cy Young.", "Acme Corp. sued by Cy Young"},
		{org, per, "Ann Lee is the owner, chairman and chief editor of Acme Corp.", "Ann Lee owner of Acme Corp."},
		{org, per, "They met Acme Corp. chairman Ann Lee.", "Ann Lee chairman of Acme Corp."},
		{per, loc, "Ann Lee (buried 4 May 1950 in Leeds) was a poet.", "Ann Lee buried in Leeds"},
		{org, org, "Acme Corp. is a customer of Bolt Ltd.", "Acme Corp. customer of Bolt Ltd."},
		{org, org, "Acme Corp. is a wholly owned unit of Bolt Ltd.", "Acme Corp. unit of Bolt Ltd."},
		{org, org, "Bolt Ltd was sued by Acme Corp.", "Bolt Ltd sued by Acme Corp."},
	} {
		if got := direct(c.text, c.subject, c.object); !slices.Contains(got, c.want) {
			t.Errorf("%s\ngot  %q\nwant %s", c.text, got, c.want)
		}
	}
}

func TestWhatIsNotSaidOfANameIsNotDirect(t *testing.T) {
	for _, text := range []string{
		"Acme Corp. is not registered in Leeds.",
		"Acme Corp. is no longer registered in Leeds.",
		"Acme Corp. was formerly registered in Leeds.",
		"Acme Corp. will be registered in Leeds.",
		"Is Acme Corp. registered in Leeds?",
		"Acme Corp. hired an analyst registered in Leeds.",
		"An Acme Corp. reporter registered in Leeds wrote it.",
		"The owner of Acme Corp. is registered in Leeds.",
		"Acme Corp. said its rival is registered in Leeds.",
		"Acme Corp. is a rival of Bolt Ltd, a firm registered in Leeds.",
		"They sued a Leeds-registered Acme Corp. subsidiary.",
		"Acme Corp. bought Bolt Ltd, registered in Leeds, last year.",
		"Bolt Ltd is a unit of Acme Corp. registered in Leeds.",
	} {
		if got := direct(text, tagger.Organization, tagger.Location); slices.Contains(got, "Acme Corp. registered in Leeds") {
			t.Errorf("%s: %q", text, got)
		}
	}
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
		"S has its branch office in O": "S branch office in O", "the plant of S in O": "plant of S in O", "S grew. O fell.": "",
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
	words := strings.Split(`Acme Inc.|IBM|Leeds|Texas|Ann Lee|it|its|he|the|a|company|is|which|made|not|in|of|and|,|,|.|(|)|-|'s|"|1990|May|?|`+"\n", "|")
	for range 3000 {
		var text strings.Builder
		for range random.IntN(20) {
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
