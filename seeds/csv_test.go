package seeds_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/harvest/seeds"
)

func parseCSV(text string) (*seeds.Relation, error) {
	return seeds.Parse("Founder.CSV", strings.NewReader(text))
}

func TestCSVAsPeopleSaveIt(t *testing.T) {
	const rows, semicolons = "3M,Maplewood\nBoeing,\"Arlington, Virginia\"\n", "3M;Maplewood\nBoeing;Arlington, Virginia\n"
	for name, text := range map[string]string{
		"no header":          rows,
		"a header":           "organization,location\n" + rows,
		"other words":        "Company Name,HEAD OFFICE\n" + rows,
		"one known word":     "Company,Where it is\n" + rows,
		"mark and CRLF":      "\ufeff" + strings.ReplaceAll("company,city\n"+rows, "\n", "\r\n"),
		"semicolons":         semicolons,
		"tabs":               strings.ReplaceAll(semicolons, ";", "\t"),
		"a title":            "Seeds\n\n" + rows,
		"a title with comma": "Seeds, March 2026\n;\nCompany;City\n" + semicolons,
		"Excel's hint":       "sep=;\n" + semicolons,
		"blank rows":         "\n,\n" + rows + " , \n\n",
		"stray spaces":       " 3M , Maplewood \nBoeing, \"Arlington,  Virginia\",,\n",
		"a blank column":     ";Company;City\n;3M;Maplewood\n;Boeing;Arlington, Virginia",
		"a column of notes":  "company,city,note\n3M,Maplewood,checked\nBoeing,\"Arlington, Virginia\"",
		"the place first":    "city;company\nMaplewood;3M\nArlington, Virginia;Boeing",
	} {
		if r, err := parseCSV(text); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := fmt.Sprint(r.Name, pairs(r.Tuples)); got != "headquarters[[3M Maplewood] [Boeing Arlington, Virginia]]" {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestCSVHeaderGivesTheTypes(t *testing.T) {
	r, err := parseCSV("company,founder\nOracle,Larry Ellison")
	if err != nil || fmt.Sprintln(r.Name, r.Subject, r.Object, r.Tuples) != "founder ORG PER [{Oracle Larry Ellison 2}]\n" {
		t.Errorf("%+v, %v", r, err)
	}
}

func TestCSVErrorsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  ":1: no tuples",
		"company,city\n":                    ":1: no tuples",
		"Acme Leeds\n":                      ":1: no tuples",
		"A,B\nBoeing,Arlington, Virginia\n": ":2: this row has 3 cells, and not 2; put quotes",
		"A,B\nBoeing\n":                     ":2: this row has one name",
		"A,B\n,Leeds\n":                     ":2: the organization is missing",
		"A,B\nC,\"D\nE,F\n":                 ":2: the quotes on this line do not pair up",
		"A,B\nNestl\xe9,Vevey":              ":2: this line is not UTF-8",
	} {
		if _, err := parseCSV(text); err == nil || !strings.HasPrefix(err.Error(), "Founder.CSV"+want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestYAMLTakesItsTuplesFromCSV(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "rows.csv"), []byte("Bought;Bidder\nBolt;Acme\nCorvane;Acme\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	r, err := seeds.Parse(filepath.Join(folder, "s.yaml"), strings.NewReader("object: ORG\ncardinality: many\ncolumns: [bidder, bought]\ntuples: rows.csv"))
	if err != nil || fmt.Sprint(pairs(r.Tuples)) != "[[Acme Bolt] [Acme Corvane]]" {
		t.Errorf("%+v, %v", r, err)
	}
}

func TestSemicolonsAndCapitalsInYAML(t *testing.T) {
	r := mustParse(t, "tuples:\n- [Boeing; Arlington, Virginia]\n- [3M;Maplewood]\n- [\"A; B\", \"null\"]\nphrases: \"{Subject} in { OBJECT }\"")
	if got := fmt.Sprintf("%q %s", pairs(r.Tuples), r.Phrases[0].Text); got != `[["Boeing" "Arlington, Virginia"] ["3M" "Maplewood"] ["A; B" "null"]] {subject} in {object}` {
		t.Error(got)
	}
}

func FuzzCSV(f *testing.F) {
	f.Add("Title, here\n;company;city\n;Acme;\"Leeds; UK\"\n")
	f.Fuzz(func(t *testing.T, text string) {
		if r, err := parseCSV(text); err == nil && len(r.Tuples) == 0 || err != nil && !strings.HasPrefix(err.Error(), "Founder.CSV:") {
			t.Errorf("got %v, %v", r, err)
		}
	})
}
