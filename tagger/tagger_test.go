package tagger_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"example.com/harvest/tagger"
)

func newTagger() *tagger.Tagger {
	model, err := tagger.BuiltIn()
	if err != nil {
		panic(err)
	}
	return tagger.New(model)
}

var marks = regexp.MustCompile(`\[([^]]*) [A-Z]+\]`)

// unmarked turns "[Leeds LOC]-based" into "Leeds-based".
func unmarked(text string) string { return marks.ReplaceAllString(text, "$1") }

func Example() {
	model, err := tagger.BuiltIn()
	if err != nil {
		panic(err)
	}
	fmt.Println(tagger.New(model).Tag("Munich-based Allvera AG hired Ann Lee."))
	// Output: [Munich LOC]-based [Allvera AG ORG] hired [Ann Lee PER].
}

func TestRealProse(t *testing.T) {
	tag := newTagger().Tag
	for _, want := range []string{
		"[Acme Tools Inc. ORG] bought [Koninklijke Philips N.V. ORG] The deal closed in [Amsterdam LOC].",
		"Shares of [AT&T ORG], [3M ORG] and [eBay ORG] fell.",
		"She left [Yahoo! ORG] to join [Procter & Gamble Co. ORG] last year.",
		"[Samsung Electronics Co., Ltd. ORG] hired [Bank of New York Mellon ORG] as an adviser.",
		"“We are moving,” [Tim Cook PER] told staff in [Cupertino LOC], [Calif. LOC], on Monday.",
		"[Ação Verde S.A. ORG] opened in [São\u00a0Paulo LOC].",
		"[Microsoft ORG] Opens New Office In [Dublin LOC]",
		"[BOEING ORG] MOVES HEADQUARTERS TO [CHICAGO LOC]",
		"The [International Ferry Safety Council of Norway ORG]",
		"[NEW YORK LOC] ([Reuters ORG]) - Stocks fell on Monday.",
		"[Svenska Cellulosa AB (publ) ORG] is based in [Zzyville LOC], [Sweden LOC].",
		"[Velmora (Thailand) Public Company Limited ORG] bought [Ak Tekstil ve Ticaret A.S. ORG] in May.",
		"[velmora holdings, Inc. ORG] leases flats. The Company is small.",
		"He sued [McDonald's ORG] and [Intel ORG]'s board.",
		"[Velmora Robotics Inc. ORG] makes robots. [Velmora ORG] has grown.",
	} {
		if got := tag(unmarked(want)).String(); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestTickerIsNoPartOfAName(t *testing.T) {
	if got := newTagger().Tag("Quillon Systems Inc. (NASDAQ: QLSY) rose.").String(); !strings.HasPrefix(got, "[Quillon Systems Inc. ORG] (") {
		t.Error(got)
	}
}

func TestPartsOfSpeech(t *testing.T) {
	if got := fmt.Sprintf("%v", newTagger().Tag("It quickly sold two old plants in Ohio.").POS); got != "[PRON ADV VERB NUM ADJ NOUN ADP PROPN PUNCT]" {
		t.Error(got)
	}
}

func TestMentionsJoinPlaces(t *testing.T) {
	for text, want := range map[string]string{
		"It is in Redmond, Wash., and grows.":            "Redmond, Wash.=Redmond/Washington",
		"It is in Dayton, OH, in a barn.":                "Dayton, OH=Dayton/Ohio",
		"It has offices in London, Paris and Tokyo.":     "London=London/England Paris=Paris/Île-de-France Tokyo=Tokyo/Tokyo",
		"It is based in Leiden, the Netherlands.":        "Leiden, the Netherlands=Leiden/South Holland",
		"It is in the Chicago suburb of Schaumburg.":     "Chicago suburb of Schaumburg=Schaumburg/Illinois",
		"It is at Zzy Plaza in downtown Houston.":        "Zzy Plaza in downtown Houston=Houston/Texas",
		"Based in Paris, Texas, Acme Inc. makes anvils.": "Paris, Texas=Paris/Texas",
	} {
		doc := newTagger().Tag(text)
		var got []string
		for _, m := range new(tagger.Locator).Mentions(nil, doc, doc.Names) {
			if m.Type == tagger.Location {
				got = append(got, doc.Phrase(m.Span)+"="+m.Place.Name+"/"+m.Place.Region)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: %q", text, got)
		}
	}
}

func TestOverlay(t *testing.T) {
	var overlay tagger.Overlay
	overlay.AddName(tagger.Organization, "ford")
	overlay.AddName(tagger.Organization, "Target")
	overlay.AddName(tagger.Organization, "Nestle")
	overlay.AddName("PRODUCT", "Kindle")
	overlay.AddName("FRUIT", "blood orange")
	overlay.AddPattern("YEAR", regexp.MustCompile(`(19|20)\d\d`))
	for _, want := range []string{
		"[Harrison Ford PER] said that Mr. [Ford ORG] would ford the river.",
		"Target the young, said [Target ORG] and [NESTLÉ ORG].",
		"A [Kindle PRODUCT] cost 120045 [blood orange FRUIT] seeds in [2007 YEAR].",
	} {
		doc := newTagger().Tag(unmarked(want))
		before := doc.String()
		overlaid := tagger.Document{Text: doc.Text, Tokens: doc.Tokens, Names: overlay.Names(doc)}
		if overlaid.String() != want || doc.String() != before {
			t.Errorf("got  %s\nwant %s", &overlaid, want)
		}
	}
	if got := fmt.Sprint(overlay.Types()); got != "[ORG LOC PER PRODUCT FRUIT YEAR]" {
		t.Error(got)
	}
}

func TestExcerptKeepsTags(t *testing.T) {
	doc := newTagger().Tag("Acme Inc. makes anvils. Nothing else does.\nIt is based in Leeds.")
	excerpt := doc.Excerpt(0, 2)
	if excerpt.String() != "[Acme Inc. ORG] makes anvils. It is based in [Leeds LOC]." || excerpt.Phrase(excerpt.Sentences[1]) != "It is based in Leeds." {
		t.Error(excerpt)
	}
}

func TestCoNLL(t *testing.T) {
	var out strings.Builder
	err := newTagger().TagCoNLL(strings.NewReader("-DOCSTART-\n\nBoston-based\nCoca-Cola X Y\r\nCo.\nhired\nAnn\nLee\n\n\nyes"), &out, false)
	if want := "-DOCSTART-\tO\n\nBoston-based\tO\nCoca-Cola\tB-ORG\nCo.\tI-ORG\nhired\tO\nAnn\tB-PER\nLee\tI-PER\n\n\nyes\tO\n"; err != nil || out.String() != want {
		t.Errorf("%q, %v", out.String(), err)
	}
}

func checkDocument(t *testing.T, doc *tagger.Document) {
	t.Helper()
	end := int32(0)
	for _, name := range doc.Names {
		if name.Start < end || name.End <= name.Start || doc.SentenceOf(name.Start) != doc.SentenceOf(name.End-1) ||
			!(name.Confidence > 0 && name.Confidence <= 1 && name.RunnerUpConfidence <= name.Confidence) || name.RunnerUp == name.Type {
			t.Fatalf("%q: %+v", doc.Text, name)
		}
		end = name.End
	}
	if len(doc.POS) != len(doc.Tokens) {
		t.Fatalf("%q: %d parts of speech", doc.Text, len(doc.POS))
	}
}

func TestTagsAreWellFormedAndOweNothingToEarlierPages(t *testing.T) {
	random, used := rand.New(rand.NewPCG(13, 14)), newTagger()
	words := strings.Split("Acme|Inc.|of|the|Bank|New York|,|.|(|)|-|&|'s|said|in|Ann|3M|!|É|\xff|\n|IBM|paris", "|")
	for range 300 {
		var text strings.Builder
		for range random.IntN(40) {
			text.WriteString(words[random.IntN(len(words))] + " ")
		}
		doc := used.Tag(text.String())
		if checkDocument(t, doc); !reflect.DeepEqual(doc, newTagger().Tag(text.String())) {
			t.Fatalf("%q is tagged differently by a fresh tagger", doc.Text)
		}
	}
}

func FuzzTag(f *testing.F) {
	f.Add("Redmond, Wash.-based Acme (UK) Co., Ltd. hired Ann O'Neil!")
	shared := newTagger()
	f.Fuzz(func(t *testing.T, text string) {
		doc := shared.Tag(text)
		checkDocument(t, doc)
		new(tagger.Locator).Mentions(nil, doc, doc.Names)
	})
}
