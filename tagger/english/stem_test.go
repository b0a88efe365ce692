package english

import (
	"strings"
	"testing"
)

func TestStem(t *testing.T) {
	seen := map[string]string{}
	for _, group := range []string{
		"own owns owned owner owners owning", "lead led leader leading", "run ran running runner", "marry married marries",
		"create created creator creating", "write wrote written writer", "subsidiary subsidiaries", "business businesses", "base based bases",
	} {
		words := strings.Fields(group)
		stem := Stem(words[0])
		if other, ok := seen[stem]; ok {
			t.Errorf("%q and %q share %q", group, other, stem)
		}
		seen[stem] = group
		for _, word := range words {
			if got := Stem(word); got != stem {
				t.Errorf("%s: %q, but %s: %q", word, got, words[0], stem)
			}
		}
	}
}
