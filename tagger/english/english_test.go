package english

import (
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
)

func TestPlainIsTheSameInPieces(t *testing.T) {
	letters, random := []rune("aZ9 .-@[`{éÖßøﬁ½東\u0301"), rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		text, want := "", ""
		for range random.IntN(80) {
			r := string(letters[random.IntN(len(letters))])
			text, want = text+r, want+strings.Map(plainRune, norm.NFKD.String(r))
		}
		if got := Plain(text); got != want {
			t.Fatalf("%q gives %q, want %q", text, got, want)
		}
	}
}
