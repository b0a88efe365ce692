package coref

import (
	"slices"
	"testing"

	"example.com/harvest/tagger"
)

func TestNamesAreMended(t *testing.T) {
	model, err := tagger.BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	shared := tagger.New(model)
	for text, want := range map[string]string{
		`Robert "Bob" Lee is a lawyer.`:                                                    `Robert "Bob" Lee PER`,
		"Park National Corporation (PRK:AMEX or Corporation) is a bank.":                   "Park National Corporation ORG",
		"Naturally Splendid Foods Ltd. makes oil. Naturally Splendid Foods Ltd. is young.": "Naturally Splendid Foods Ltd. ORG",
		"In May, Splendid Foods Ltd. grew. In May, Splendid Foods Ltd. fell.":              "Splendid Foods Ltd. ORG",
		"Based in McLean, Va., SAIC had annual revenues.":                                  "SAIC ORG",
		"Marchesa is a brand of clothes.":                                                  "Marchesa ORG",
		"Leo Hu, the firm's manager, spoke.":                                               "Leo Hu PER",
		"Ann Lee is a publisher.":                                                          "Ann Lee PER",
	} {
		doc := shared.Tag(text)
		var got []string
		for _, r := range new(Linker).Link(doc, doc.Names, "") {
			got = append(got, r.Text+" "+string(r.Type))
		}
		if !slices.Contains(got, want) {
			t.Errorf("%s: %q", text, got)
		}
	}
}

func TestACountryIsNoPartOfAName(t *testing.T) {
	model, err := tagger.BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{"Germany's Acme Post": "Acme Post", "Bolt's Acme Post": "Bolt's Acme Post", "Jordan's Furniture": "Jordan's Furniture"} {
		doc := tagger.New(model).Tag(text)
		if got := doc.Phrase(trimmed(doc, doc.Sentences[0])); got != want {
			t.Errorf("%s: %s", text, got)
		}
	}
}

func TestSite(t *testing.T) {
	for address, want := range map[string]string{"https://news.acme.co.uk/a": "acme.co.uk", "http://acme.com:8080": "acme.com", "file:///a.txt": "", "%": ""} {
		if got := Site(address); got != want {
			t.Errorf("%s: %q", address, got)
		}
	}
}
