package segment

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestTokens(t *testing.T) {
	for _, want := range []string{
		"Munich|-|based Coca-Cola|’s co-founder", "Munich|-|Based", "AT&T|, 3M and eBay", "Procter & Gamble Co.|, Ltd.",
		"Acme Co.|,|Ltd.", "Philips N.V. and Fiat S.p.A. of the U.S.", "Yahoo|! Inc. (|NASDAQ|: YHOO|)", "Redmond|, Wash.|, rose 1,000.5|%",
		"does|n't and O'Neil|'s", "It ended|.|Then Amazon.com Inc.|was", "see https://a.example/b?c=1|.", "“|São Paulo|”|...", "1990|-|2000",
		"Maersk A/S and buy|/|sell", "SÃ£o Paulo",
	} {
		text := strings.ReplaceAll(want, "|", "")
		var got strings.Builder
		end := int32(0)
		for _, token := range Tokens(nil, text) {
			if token.Start == end && end > 0 {
				got.WriteString("|")
			}
			got.WriteString(text[end:token.End])
			end = token.End
		}
		if got.String() != want {
			t.Errorf("got  %s\nwant %s", got.String(), want)
		}
	}
}

func TestSentences(t *testing.T) {
	for _, want := range []string{
		"It bought Acme Inc.| The deal closed.", "It is part of Foo Ltd.| Bar N.V. was founded later.", "Acme Inc. said so.",
		"He met Apple Inc. Chief Executive Tim Cook.", "Samsung Electronics Co. Ltd. rose.", "Mr. J. Smith of St. Louis left.",
		"It is in the U.S.| It grew.", "The U.S. Navy sailed.", "It is based in Irvine, Calif.| Shares rose.", "Read Yahoo! Finance today.",
		"He said, “Go.”| We went.", "Why?| eBay knows!| 3M too.", "A heading|\nThe text", "It rose 3.5 percent.|Then it fell.",
		"“Who?” he asked.", "It opened on Jan. 5 in\u00a0Leeds.",
	} {
		text := strings.ReplaceAll(want, "|", "")
		tokens := Tokens(nil, text)
		var parts []string
		end := int32(0)
		for _, sentence := range Sentences(nil, text, tokens) {
			parts, end = append(parts, text[end:tokens[sentence.End-1].End]), tokens[sentence.End-1].End
		}
		if got := strings.Join(parts, "|"); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

// checkSegments checks that tokens are in order, cover every letter and digit, and are covered by sentences.
func checkSegments(t *testing.T, text string) {
	t.Helper()
	tokens := Tokens(nil, text)
	at := int32(0)
	for _, token := range append(tokens, Span{int32(len(text)), int32(len(text)) + 1}) {
		if token.Start < at || token.End <= token.Start || strings.ContainsFunc(text[at:token.Start], unicode.IsLetter) {
			t.Fatalf("%q: token %v after %d", text, token, at)
		}
		if at = token.End; utf8.ValidString(text) && !utf8.ValidString(text[:token.Start]) {
			t.Fatalf("%q: token %v cuts a character", text, token)
		}
	}
	at = 0
	for _, sentence := range Sentences(nil, text, tokens) {
		if sentence.Start != at || sentence.End <= at || sentence.End > at+MaxSentence {
			t.Fatalf("%q: sentence %v after %d", text, sentence, at)
		}
		at = sentence.End
	}
	if int(at) != len(tokens) {
		t.Fatalf("%q: sentences end at %d of %d", text, at, len(tokens))
	}
}

var pieces = []string{"a", "B", "n", "t", "s", "7", "é", "Ã", "£", "北", "Inc", "http://", ".", ",", "-", "'", "’", "&", "/", "!", `"`, " ", "\n", "\u00a0", "\u00ad", "\xff", "\xc2", "\x00"}

func TestAnyBytesSegment(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 5000 {
		var text strings.Builder
		for range random.IntN(14) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkSegments(t, text.String())
	}
}

// Quadratic work on any of these texts would take minutes each, and run into the test timeout.
func TestLongRepeatsSegment(t *testing.T) {
	for _, unit := range []string{"a", "a.", "A.", "a-", "A-", "'", "a'", "'a", "1,", ".", ". ", "!\"", "http://.", "Inc.", "é", "\xff"} {
		text := strings.Repeat(unit, 300_000/len(unit))
		tokens := Tokens(nil, text)
		if sentences := Sentences(nil, text, tokens); int(sentences[len(sentences)-1].End) != len(tokens) || int(tokens[len(tokens)-1].End) != len(strings.TrimSpace(text)) {
			t.Errorf("%q is not covered", unit)
		}
	}
}

func FuzzSegments(f *testing.F) {
	f.Add("Munich-based Acme Inc. doesn't sell “AT&T” (see https://a.example/). It’s 1,000.5%!")
	f.Fuzz(checkSegments)
}

// BenchmarkHostile shows the same bytes a second at both sizes, as linear time must.
func BenchmarkHostile(b *testing.B) {
	for name, size := range map[string]int{"small": 1 << 12, "large": 1 << 20} {
		var text string
		for _, piece := range pieces {
			text += strings.Repeat(piece+".", size/len(pieces))
		}
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			var tokens []Span
			for b.Loop() {
				tokens = Tokens(tokens[:0], text)
				Sentences(nil, text, tokens)
			}
		})
	}
}
