package coref

import (
	"fmt"
	"testing"
)

func TestLaterRulingsOverruleEarlierOnes(t *testing.T) {
	settings := Rulings{Same: [][]string{{"Meta", "Facebook", "FB"}, {"Alphabet", "Google"}}, Different: [][]string{{"Merck KGaA", "Merck & Co."}}}
	for want, got := range map[string]Rulings{
		"{[[Meta Facebook FB Google Alphabet]] [[Merck KGaA Merck & Co.]]}":                settings.Merged("Facebook", "Google"),
		"{[[Meta FB] [Alphabet Google]] [[Merck KGaA Merck & Co.] [Meta Facebook Inc.]]}":  settings.Parted("Meta", "Facebook Inc."),
		"{[[Meta Facebook FB] [Alphabet Google] [Merck KGaA Merck & Co.]] [[Merck KGaA]]}": settings.Merged("Merck KGaA", "Merck & Co."),
		"{[] [[Acme AB Acme Inc.]]}": Rulings{}.Merged("Acme AB", "Acme Inc.").Parted("Acme AB", "Acme Inc."),
	} {
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}
