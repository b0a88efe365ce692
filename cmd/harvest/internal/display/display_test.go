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
