package display

import (
	"strings"
	"testing"

	"example.com/harvest/snowball"
)

func TestTextCannotCommandTheTerminal(t *testing.T) {
	var out strings.Builder
	if err := Table(&out, [][]string{{"a\x1b[2J", "b\tc"}, {"\u202ed\u009b", "e"}}); err != nil || out.String() != "a�[2J  b c\n�d�    e\n" {
		t.Errorf("%q, %v", out.String(), err)
	}
}

func TestAnEmptyHarvestSaysWhy(t *testing.T) {
	stated := []snowball.SeedReport{{Sentences: 1}}
	for want, summary := range map[string]snowball.Summary{
		"no seed occurs":            {Rows: 1, Seeds: []snowball.SeedReport{{}}},
		"no two seeds are stated":   {Rows: 1, Seeds: stated},
		"occur with no other names": {Rows: 1, Seeds: stated, Patterns: []snowball.Pattern{{}}},
		"too weak":                  {Rows: 1, Seeds: stated, Doubtful: 3},
	} {
		if got := Relation(summary); !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
}

func TestDataCannotCommandTheTerminal(t *testing.T) {
	var out strings.Builder
	w := guarded(&out)
	for _, b := range []byte("é\t\x1b]0;x\a\u009b\u202e\r\n") { // a character may be cut by any write
		if _, err := w.Write([]byte{b}); err != nil {
			t.Fatal(err)
		}
	}
	if out.String() != "é\t�]0;x���\n" {
		t.Errorf("%q", out.String())
	}
}

func TestSummaryTellsOfChangesAndOfStraying(t *testing.T) {
	got := Relation(snowball.Summary{Relation: "r", Rows: 9, Added: 1, Moved: 2, Withdrawn: 3, Strayed: true})
	if !strings.Contains(got, "(1 new, 2 moved, 3 withdrawn)") || !strings.Contains(got, "the loop stopped early") {
		t.Error(got)
	}
}
