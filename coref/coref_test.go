package coref_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/harvest/coref"
	"example.com/harvest/tagger"
)

func link(text string) (*tagger.Document, []coref.Reference) {
	model, err := tagger.BuiltIn()
	if err != nil {
		panic(err)
	}
	doc := tagger.New(model).Tag(text)
	return doc, new(coref.Linker).Link(doc, doc.Names, "")
}

// links shows each reference whose tokens are not its entity's fullest name.
func links(text string) string {
	doc, references := link(text)
	var shown []string
	for _, r := range references {
		if tokens := doc.Phrase(r.Span); r.Text != r.Full || r.Form != coref.Named {
			shown = append(shown, tokens+"="+r.Full)
		}
	}
	return strings.Join(shown, "; ")
}

func Example() {
	doc, references := link("Halden Robotics Inc. makes robots. The company employs 90 people.")
	for _, r := range references {
		fmt.Printf("%s → %s\n", doc.Phrase(r.Span), r.Full)
	}
	// Output:
	// Halden Robotics Inc. → Halden Robotics Inc.
	// company → Halden Robotics Inc.
}

func TestLinksWithinAPage(t *testing.T) {
	for text, want := range map[string]string{
		"Acme Corp. sells anvils. It has raised its prices.":                                          "It=Acme Corp.; its=Acme Corp.",
		"Acme Corp. bought Bolt Ltd last year. The Prague-based insurer is large.":                    "insurer=Acme Corp.",
		"Acme Corp. is a large bank that grew.":                                                       "bank=Acme Corp.",
		"They sued Acme Corp., an oil and gas company, last year.":                                    "company=Acme Corp.",
		"Colin Powell spoke. Powell said that he would stay.":                                         "Powell=Colin Powell; he=Colin Powell",
		"The Ferry Safety Council (FSC) met. FSC agreed.":                                             "FSC=Ferry Safety Council; FSC=Ferry Safety Council",
		"Velmora Robotics Inc. makes robots. Velmora has grown.":                                      "Velmora=Velmora Robotics Inc.",
		"Microsoft fell. Microsoft Corp. said little.":                                                "Microsoft=Microsoft Corp.",
		"Boeing Australia grew. Boeing fell.":                                                         "",
		"Sony Music was sold by Sony. Sony fell.":                                                     "",
		"Delta Dental Inc. grew. Delta Air Lines Inc. fell. Delta said nothing.":                      "",
		"Acme Corp. sells anvils. The deal lost its appeal. Investors dislike it.":                    "",
		"Acme Corp. was sold. The parent company said nothing.":                                       "",
		"Acme Corp. sued the company Bolt Ltd in May.":                                                "",
		"Acme Corp. bought the Leeds-based company in May.":                                           "",
		"Acme Corp. grew. The sales organization is small.":                                           "",
		"Acme Corp. grew. The Company is private.":                                                    "Company=Acme Corp.",
		"After his stint in Rome, Colin Powell left.":                                                 "his=Colin Powell",
		"Mary Lee met John Ray in Rome. She left and he stayed.":                                      "She=Mary Lee; he=John Ray",
		"Acme Corp., formerly known as Bolt Ltd, grew.":                                               "Bolt Ltd=Acme Corp.",
		"Bolt Ltd is a steel company. Bolt Ltd grew. Acme Corp. makes tyres. The company is private.": "company=Bolt Ltd; company=Acme Corp.",
		"Intel fell. Nokia grew. Bolt Ltd fell. Acme Corp. makes tyres. The company is private.":      "company=Acme Corp.",
		"We grew. Acme Corp. fell.":                                                                   "",
		"The company grew.":                                                                           "",
		"Acme Corp. makes drugs. Its flagship is Zentrol. The company is private.":                    "Its=Acme Corp.; company=Acme Corp.",
	} {
		if got := links(text); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", text, got, want)
		}
	}
}

func TestWeMeansTheOwnerOfTheSite(t *testing.T) {
	doc, _ := link("We are growing. “We agree,” said Bolt Ltd, a customer of Acme Tools Inc.")
	for url, want := range map[string]string{"https://www.acmetools.co.uk/about": "Acme Tools Inc.", "https://acme.com/": "Acme Tools Inc.", "https://news.example/acme": ""} {
		var got []string
		for _, r := range new(coref.Linker).Link(doc, doc.Names, url) {
			if r.Form == coref.Pronoun {
				got = append(got, r.Full)
			}
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: %q", url, got)
		}
	}
}

func TestKey(t *testing.T) {
	for _, same := range [][]string{
		{"Microsoft", "Microsoft Corp.", "MICROSOFT CORPORATION", "microsoft corporation", "The Microsoft Co., Ltd."},
		{"IBM", "I.B.M."},
		{"Procter & Gamble Co.", "Procter and Gamble"},
		{"Nestlé S.A.", "Nestle"},
		{"Amazon.com, Inc.", "Amazon"},
		{"Bosch GmbH & Co. KG", "Bosch"},
		{"Femsa, S.A.B. de C.V.", "FEMSA"},
	} {
		for _, name := range same[1:] {
			if coref.Key(name) != coref.Key(same[0]) {
				t.Errorf("%q is %q, but %q is %q", name, coref.Key(name), same[0], coref.Key(same[0]))
			}
		}
	}
	if coref.Key("Limited") == "" || coref.Key("!!!") == coref.Key("???") || coref.Key("Acme Spa") == coref.Key("Acme") {
		t.Error("a name lost too much")
	}
}

// usage reads "Uber>Uber Technologies" as a short name and its expansion.
func usage(text string) coref.Usage {
	short, full, expanded := strings.Cut(text, ">")
	if !expanded {
		full = short
	}
	return coref.Usage{Text: short, Full: full}
}

var pages = []string{
	"Microsoft Corp.", "Microsoft Corp.", "Microsoft Corporation", "Microsoft",
	"Uber Technologies Inc.", "Uber>Uber Technologies Inc.", "Uber",
	"Genovis AB", "Genovis AB", "Genovis Inc.", "Genovis",
	"Delta Dental", "Delta>Delta Dental", "Delta Air Lines", "Delta>Delta Air Lines", "Delta",
	"Apple", "Apple", "Apple", "Apple", "Apple", "Apple", "Apple Watch", "Apple>Apple Watch",
}

func resolveAll(order []string, rulings coref.Rulings) map[string]string {
	census, resolved := coref.NewCensus(rulings), map[string]string{}
	for _, text := range order {
		census.Add([]coref.Use{new(coref.Linker).Use(usage(text))})
	}
	for _, text := range order {
		entity := census.Resolve(usage(text))
		resolved[text] = fmt.Sprint(entity.Name, entity.Aliases)
	}
	return resolved
}

func TestEntitiesAcrossPages(t *testing.T) {
	got := resolveAll(pages, coref.Rulings{})
	for text, want := range map[string]string{
		"Microsoft":             "Microsoft Corp.[Microsoft Corporation Microsoft]",
		"Microsoft Corporation": "Microsoft Corp.[Microsoft Corporation Microsoft]",
		"Uber":                  "Uber Technologies Inc.[Uber]",
		"Genovis":               "Genovis AB[Genovis]",
		"Genovis Inc.":          "Genovis Inc.[]",
		"Delta":                 "Delta[]",
		"Delta>Delta Dental":    "Delta Dental[Delta]",
		"Apple>Apple Watch":     "Apple[]",
	} {
		if got[text] != want {
			t.Errorf("%s is %s, want %s", text, got[text], want)
		}
	}
}

func TestRulingsOutrankThePages(t *testing.T) {
	got := resolveAll(append(slices.Clone(pages), "Merck & Co.", "Merck KGaA"), coref.Rulings{
		Same:      [][]string{{"Delta Air Lines, Inc.", "Delta"}},
		Different: [][]string{{"Uber", "Uber Technologies"}, {"Merck & Co.", "Merck KGaA"}},
	})
	for text, want := range map[string]string{
		"Delta": "Delta Air Lines, Inc.[Delta]", "Delta Air Lines": "Delta Air Lines, Inc.[Delta]", "Delta Dental": "Delta Dental[Delta]",
		"Uber": "Uber[]", "Uber>Uber Technologies Inc.": "Uber[]", "Uber Technologies Inc.": "Uber Technologies Inc.[]",
		"Merck & Co.": "Merck & Co.[]", "Merck KGaA": "Merck KGaA[]",
	} {
		if got[text] != want {
			t.Errorf("%s is %s, want %s", text, got[text], want)
		}
	}
}

func TestOrderOfPagesDoesNotMatter(t *testing.T) {
	random, order, want := rand.New(rand.NewPCG(15, 16)), slices.Clone(pages), fmt.Sprint(resolveAll(pages, coref.Rulings{}))
	for range 100 {
		random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		if got := fmt.Sprint(resolveAll(order, coref.Rulings{})); got != want {
			t.Fatalf("got  %s\nwant %s", got, want)
		}
	}
}
