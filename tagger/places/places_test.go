package places

import (
	"fmt"
	"strings"
	"testing"
)

func ExampleParse() {
	place := Parse("Redmond, Wash.")
	fmt.Println(place.Name, "/", place.Region, "/", place.Country)
	// Output: Redmond / Washington / United States
}

func show(p Place) string { return p.Name + "/" + p.Region + "/" + p.Country }

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"Bombay": "Mumbai/Maharashtra/India", "NYC": "New York/New York/United States", "New York": "New York/New York/United States",
		"New York City, NY": "New York/New York/United States", "New York, New York": "New York/New York/United States",
		"Paris": "Paris/Île-de-France/France", "Paris, Texas": "Paris/Texas/United States", "Paris, France": "Paris/Île-de-France/France",
		"Cambridge": "Cambridge//", "Springfield": "Springfield//United States", "Cambridge, Mass.": "Cambridge/Massachusetts/United States",
		"Georgia": "Georgia//", "Atlanta, Georgia": "Atlanta/Georgia/United States", "Tbilisi, Georgia": "Tbilisi/Tbilisi/Georgia",
		"Washington, D.C.": "Washington/District of Columbia/United States", "Saint Louis, MO": "St. Louis/Missouri/United States",
		"sao paulo": "São Paulo/São Paulo/Brazil", "London, ON": "London/Ontario/Canada", "Perth, WA": "Perth/Western Australia/Australia",
		"München": "Munich/Bavaria/Germany", "Cologne": "Cologne/North Rhine-Westphalia/Germany", "the U.S.": "United States//United States",
		"Redmond, King County, Washington, U.S.": "Redmond/Washington/United States", "Guildford, Surrey": "Guildford/England/United Kingdom",
		"Wuhan, Hubei Province, China": "Wuhan/Hubei/China", "Texas, USA": "Texas/Texas/United States",
		"Zzyville": "Zzyville//", "Zzyville, Belgium": "Zzyville//Belgium", "Zzyville, Ohio, United States": "Zzyville/Ohio/United States",
		"Zzy Street, Munich, Germany": "Munich/Bavaria/Germany", "Akasaka, Minato, Tokyo": "Tokyo/Tokyo/Japan", "Hong Kong": "Hong Kong//Hong Kong",
		"Zzyville, New York": "Zzyville/New York/United States", "Zzy Plaza, New York": "New York/New York/United States",
		"Zzy Bay, Hong Kong": "Zzy Bay//Hong Kong", "Tulsa Oklahoma": "Tulsa/Oklahoma/United States", "Shouguang City": "Shouguang/Shandong/China",
		"Downtown Houston": "Houston/Texas/United States", "Europe": "Europe//", "": "//",
	} {
		if got := show(Parse(text)); got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}

func TestListsAreNotOnePlace(t *testing.T) {
	for _, text := range []string{"London,Paris", "France,Germany", "Texas,Ohio", "Tokyo,Germany", "Chicago,Texas,Ohio", "Leeds,York", "Spain,Europe"} {
		if place, _, used := Resolve(strings.Split(text, ","), false); used != 1 {
			t.Errorf("%q is %s", text, show(place))
		}
	}
	if _, _, used := Resolve([]string{"Zzyville", "Germany"}, true); used != 1 {
		t.Error(`"Zzyville, Germany and…" is one place`)
	}
}

func TestSameAndWithin(t *testing.T) {
	for _, c := range [][3]string{
		{"Paris", "same", "Paris, Texas"},
		{"Paris, France", "apart", "Paris, Texas"},
		{"Bombay", "same", "Mumbai, India"},
		{"Redmond", "within", "Washington"},
		{"Redmond, Wash.", "within", "the U.S."},
		{"Redmond, Oregon", "apart", "Washington"},
		{"Texas", "within", "United States"},
		{"Munich", "apart", "France"},
		{"Munich", "within", "Europe"},
		{"Brooklyn", "apart", "Boston"},
		{"Zzyville", "within", "France"},
		{"Zzyville, Belgium", "apart", "France"},
	} {
		a, b, got := Parse(c[0]), Parse(c[2]), "apart"
		if Same(a, b) {
			got = "same"
		} else if Within(a, b) {
			got = "within"
		}
		if got != c[1] || Within(b, a) {
			t.Errorf("%s is %s %s, want %s; the reverse: %v", c[0], got, c[2], c[1], Within(b, a))
		}
	}
}

func TestEveryKeyIsFound(t *testing.T) {
	number := 0
	for line := range strings.Lines(gazetteer().text) {
		if key, _, _ := strings.Cut(line, "\t"); number%97 == 0 && len(findKey(key)) == 0 {
			t.Fatalf("%q is not found", key)
		}
		number++
	}
	if number < 100_000 || len(findKey("\uffff")) > 0 {
		t.Errorf("%d lines", number)
	}
}
