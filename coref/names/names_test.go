package names

import (
	"fmt"
	"testing"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"The Boeing Company":                   "{[boeing] boeing  true false} []",
		"I.B.M.":                               "{[ibm] ibm  false true} []",
		"Procter & Gamble Corp.":               "{[procter gamble] proctergamble inc true false} [pg pg pgc]",
		"Caisse de Dépôt":                      "{[caisse de depot] caissededepot  false false} [cd cdd]",
		"Protina Pharmazeutische GmbH & Co KG": "{[protina pharmazeutische] protinapharmazeutische gmbh true false} [pp pp ppc]",
	} {
		name := Parse(text)
		if got := fmt.Sprint(name, " ", name.Initials()); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
