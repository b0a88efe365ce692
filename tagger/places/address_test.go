package places

import (
	"strings"
	"testing"
)

func shown(addresses []Address) string {
	var all []string
	for _, a := range addresses {
		all = append(all, strings.TrimRight(a.Name+"/"+a.Region+"/"+a.Country, "/"))
	}
	return strings.Join(all, " + ")
}

func TestAddressFields(t *testing.T) {
	got := ParseAddresses("One Microsoft Way, Redmond, WA 98052")
	want := Address{"One Microsoft Way", "Redmond", "98052", Place{"Redmond", "Washington", "United States", Town, true}}
	if len(got) != 1 || got[0] != want {
		t.Errorf("%+v", got)
	}
}

func TestParseAddresses(t *testing.T) {
	for text, want := range map[string]string{
		"Leeds":                                                    "Leeds/England/United Kingdom",
		"5 Main St Springfield IL 62701":                           "Springfield/Illinois/United States",
		"100 N Broadway, St Louis, MO 63102":                       "St. Louis/Missouri/United States",
		"7 Elm Street St Paul MN 55101 USA":                        "Saint Paul/Minnesota/United States",
		"9 Bay Ave\nMiami FL 33179":                                "Miami/Florida/United States",
		"12 Oak Rd, Suite 5, Hartford, CT 06103-1234":              "Hartford/Connecticut/United States",
		"1 Church Street\nFalls Church, VA":                        "Falls Church/Virginia/United States",
		"4 Park Road, NW, Washington, D.C. 20057":                  "Washington/District of Columbia/United States",
		"2 Hill Rd, Wilmington, DE 19801":                          "Wilmington/Delaware/United States",
		"PO Box 386, Paris, TX 75460":                              "Paris/Texas/United States",
		"Zorbleton, New York":                                      "Zorbleton/New York/United States",
		"Acme Building, 620 Eighth Avenue, New York":               "New York/New York/United States",
		"Lincoln, 3 Mill Lane, Bristol BS1 4DJ":                    "Bristol/England/United Kingdom",
		"3 Mill Lane\nReading\nBerkshire\nRG1 1AA\nUnited Kingdom": "Reading/England/United Kingdom",
		"Hauptstraße 1, 80333 Munich, Germany":                     "Munich/Bavaria/Germany",
		"12 rue de la Paix, 75002 Paris, France":                   "Paris/Île-de-France/France",
		"Kade 48, 2611 CD Delft, The Netherlands":                  "Delft/South Holland/Netherlands",
		"200 Bay Street, Toronto, ON M5J 2J5, Canada":              "Toronto/Ontario/Canada",
		"1 Pitt St\nSydney NSW 2000\nAustralia":                    "Sydney/New South Wales/Australia",
		"4 Grand Quay, Dublin 2, Ireland":                          "Dublin/Leinster/Ireland",
		"1-1 Umeda 2-chome, Kita-ku, Osaka 530-0001, Japan":        "Osaka/Osaka/Japan",
		"Tower 128, Mapo District, Seoul, South Korea":             "Seoul/Seoul/South Korea",
		"Raleigh, North Carolina\n, U.S. (since 2002)":             "Raleigh/North Carolina/United States",
		"May 4, 1955 (age 70)\nSeattle, Washington, U.S.":          "Seattle/Washington/United States",
		"Washington County, Oregon":                                "Washington County/Oregon/United States",
		"Trinidad and Tobago":                                      "Trinidad and Tobago//Trinidad and Tobago",
		"Leeds\nOslo":                                              "Leeds/England/United Kingdom + Oslo/Oslo/Norway",
		"Leeds, UK; Osaka, Japan":                                  "Leeds/England/United Kingdom + Osaka/Osaka/Japan",
		"Chicago, Houston and Denver":                              "Chicago/Illinois/United States + Houston/Texas/United States + Denver/Colorado/United States",
		"formerly Leeds":                                           "", "Information Technology": "", "Zorbleton": "", "Acme, Inc.": "", "Acme Tools, LLC": "", "NY 10001": "", "1957-03-04": "", "": "",
	} {
		if got := shown(ParseAddresses(text)); got != want {
			t.Errorf("%q: %s, want %s", text, got, want)
		}
	}
}

func TestParseLocality(t *testing.T) {
	for text, want := range map[string]string{
		"Cupertino, CA, US":      "Cupertino/California/United States",
		"Berlin, DE":             "Berlin/Berlin/Germany",
		"Pune, IN":               "Pune/Maharashtra/India",
		"London, ON, CA":         "London/Ontario/Canada",
		"Zorbleton":              "Zorbleton",
		"Zorbleton, Pune, India": "Zorbleton/Maharashtra/India",
		"cupertino, ca":          "Cupertino/California/United States",
		"Austin TX 78701":        "Austin/Texas/United States",
		"12345":                  "",
	} {
		if got, _ := ParseLocality(text); shown([]Address{got}) != want {
			t.Errorf("%q: %s, want %s", text, shown([]Address{got}), want)
		}
	}
}

func FuzzParseAddresses(f *testing.F) {
	f.Add("One Microsoft Way\nRedmond WA 98052; 80333 Munich and (x) St 1-chome")
	f.Add(" and , St 1 -shi")
	f.Fuzz(func(t *testing.T, text string) {
		locality, ok := ParseLocality(text)
		if ok && locality.Name == "" {
			t.Errorf("%q gives a locality with no name", text)
		}
		for _, a := range ParseAddresses(text) {
			if a.Name == "" || a.Town == "" {
				t.Errorf("%q gives %+v", text, a)
			}
		}
	})
}
