package seeds_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"example.com/harvest/seeds"
)

func parse(text string) (*seeds.Relation, error) {
	return seeds.Parse("s.yaml", strings.NewReader(text))
}

func mustParse(t *testing.T, text string) *seeds.Relation {
	t.Helper()
	r, err := parse(text)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return r
}

func pairs(tuples []seeds.Tuple) (out [][2]string) {
	for _, tuple := range tuples {
		out = append(out, [2]string{tuple.Subject, tuple.Object})
	}
	return out
}

func Example() {
	r, err := seeds.Parse("seeds.yaml", strings.NewReader("- [Microsoft, Redmond]\n- [3M, Maplewood]\n"))
	if err != nil {
		panic(err)
	}
	fmt.Println(r.Name, r.Subject, r.Object, r.Columns, r.Tuples)
	// Output: headquarters ORG LOC [organization location] [{Microsoft Redmond 1} {3M Maplewood 2}]
}

func TestWholeFormat(t *testing.T) {
	r := mustParse(t, `relation: Acquisition
subject: organisation
object: org
cardinality: Many
columns: [buyer, target]
tuples:
  - {target: Bolt, buyer: Acme}
negatives:
  - [Bolt, Acme]
phrases: "{subject} bought {object}"
`)
	got := fmt.Sprintln(r.Name, r.Subject, r.Object, r.Many, r.Columns, r.Tuples, r.Negatives, r.Phrases)
	if want := "acquisition ORG ORG true [buyer target] [{Acme Bolt 7}] [{Bolt Acme 9}] [{{subject} bought {object} 10}]\n"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestDefaultColumns(t *testing.T) {
	for types, want := range map[string][2]string{
		"subject: PER\nobject: LOC":      {"person", "location"},
		"subject: ORG\nobject: ORG":      {"subject", "object"},
		"subject: PRODUCT\nobject: YEAR": {"product", "year"},
		"subject: ORG\nobject: COUNTRY":  {"organization", "object"}, // "country" is taken
	} {
		if got := mustParse(t, types+"\ntuples: [[A, B]]").Columns; got != want {
			t.Errorf("%q: columns %v, want %v", types, got, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "tuples:\n  - [Nestlé, Vevey]\n  - [AT&T, Dallas]\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"byte-order mark": "\ufeff" + clean,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16":          utf16,
		"no-break spaces": strings.ReplaceAll(clean, " ", "\u00a0"),
		"capital key":     "Tuples" + clean[6:],
		"document marks":  "---\n" + clean + "...\n",
		"blank rows":      clean + "  -\n\n",
		"a repeat":        clean + "  - [at&t, DALLAS]\n",
		"stray spaces":    "tuples :\n  - [ Nestlé ,Vevey ]  \n  - [\" AT&T \", Dallas]",
		"curly quotes":    "- [“Nestlé”, “Vevey”]\n- [AT&T, Dallas]",
		"block style":     "- - Nestlé\n  - Vevey\n- Organisation: AT&T\n  location: Dallas",
	} {
		if got := fmt.Sprint(pairs(mustParse(t, text).Tuples)); got != "[[Nestlé Vevey] [AT&T Dallas]]" {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestNamesStayNames(t *testing.T) {
	for _, name := range []string{"3M", "NO", "On", "1800", "007", "1e3", "true", "1.50", "Null", "Yahoo!", "2020-01-01", "0x1F"} {
		if got := mustParse(t, "- ["+name+", X]").Tuples[0].Subject; got != name {
			t.Errorf("%s became %q", name, got)
		}
	}
}

func TestErrorsGiveLineAndFix(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      `s.yaml:1: no tuples; under "tuples:"`,
		"tuples:\n  - [A, B]\ntupels: []":       `s.yaml:3: unknown key "tupels"; did you mean "tuples"?`,
		"- [A, B]\n- [Boeing, Arlington, VA]":   `s.yaml:2: a tuple has two names, and this has 3; put quotes`,
		"- {subject: A, object: Reno, Nevada}":  `s.yaml:1: "Nevada" stands alone; put quotes`,
		"- Microsoft, Redmond":                  `s.yaml:1: a tuple is two names in brackets`,
		"- Microsoft: Redmond":                  `s.yaml:1: write this tuple as [Microsoft, Redmond]`,
		"- {organization: A, locaton: B}":       `s.yaml:1: unknown column "locaton"; did you mean "location"?`,
		"- [A, B]\n- {organization: C}":         `s.yaml:2: the location is missing`,
		"- [A, B]\n- [C, D\n":                   `s.yaml:2: not valid YAML`,
		"tuples:\n  A: B":                       `s.yaml:1: tuples takes a list`,
		"cardinality: two\ntuples: [[A, B]]":    `s.yaml:1: cardinality is "two"`,
		"- [A, B]\n- [a, C]":                    `s.yaml:2: "a" already has the location "B" on line 1`,
		"tuples: [[A, B]]\nnegatives: [[A, B]]": `s.yaml:2: this negative is also a tuple, on line 1`,
		"tuples: [[A, B]]\nphrases: [based in]": `s.yaml:2: a phrase needs {subject} and {object}`,
		"tuples: [[A, B]]\ncolumns: [x, url]":   `s.yaml:2: a column cannot be called "url"`,
		"relation: ../x\ntuples: [[A, B]]":      `s.yaml:1: "../x" will not do as the relation`,
		"- [A, B]\n- [Nestl\xe9, Vevey]":        `s.yaml:2: this line is not UTF-8`,
		"a: &a [x, x]\nb: [*a, *a]":             `s.yaml:1: YAML anchors, aliases and tags are not supported`,
		"- [A, B]\n---\n- [C, D]":               `s.yaml:3: a second document`,
		strings.Repeat("k: v\n", 100_000):       `s.yaml:1001: more than 1000 keys in a row`,
		strings.Repeat("-\n", 100_000):          `s.yaml:1001: more than 1000 values are left out`,
		strings.Repeat("- {a}\n", 100_000):      `s.yaml:1001: more than 1000 values are left out`,
		strings.Repeat("[", 1000):               `s.yaml:1: nested too deeply`,
		strings.Repeat("- [A, B]\n", 200_000):   `s.yaml: larger than the limit of 1 MiB`,
	} {
		if _, err := parse(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func TestALongListIsNotTakenForAHostileOne(t *testing.T) {
	for _, row := range []string{"- [A%d, B]\n", "- {subject: A%d, object: B}\n", "- subject: A%d\n  object: B\n", "-\n  subject: A%d\n  object: B\n"} {
		var text strings.Builder
		for i := range 2000 {
			fmt.Fprintf(&text, row, i)
		}
		if got := len(mustParse(t, text.String()).Tuples); got != 2000 {
			t.Errorf("%q: %d tuples", row, got)
		}
	}
}

func TestUnknownTypeListsTheKnownOnes(t *testing.T) {
	err := mustParse(t, "tuples: [[A, B]]\nobject: CITY").CheckTypes([]string{"ORG", "LOC"})
	if err == nil || !strings.HasPrefix(err.Error(), `s.yaml:2: unknown type "CITY"; use one of ORG, LOC`) {
		t.Errorf("got %v", err)
	}
}

func TestAnyQuotedNameSurvives(t *testing.T) {
	random, alphabet := rand.New(rand.NewPCG(1, 2)), []rune(`aZ9é北,:#[]{}&*!|>'"%@\-`)
	name := func() string {
		runes := []rune{'N'}
		for range random.IntN(8) {
			runes = append(runes, alphabet[random.IntN(len(alphabet))])
		}
		return string(runes)
	}
	for range 300 {
		want := [][2]string{{name(), name()}}
		quoted, _ := json.Marshal(want[0])
		if got := pairs(mustParse(t, "- "+string(quoted)).Tuples); !reflect.DeepEqual(got, want) {
			t.Fatalf("%s gave %q", quoted, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("relation: x\ntuples:\n  - [A, B]\n  - {subject: C, object: \"D, E\"}\nphrases: |\n  {subject} in {object}\n")
	f.Fuzz(func(t *testing.T, text string) {
		if r, err := parse(text); err == nil && len(r.Tuples) == 0 || err != nil && !strings.HasPrefix(err.Error(), "s.yaml:") {
			t.Errorf("got %v, %v", r, err)
		}
	})
}
