package visible

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/net/html"
)

func TestHTMLBlocks(t *testing.T) {
	for markup, want := range map[string]string{
		"<table><tr><td>Microsoft<td>Redmond</table><script>var x=1</script>":                                  "Microsoft|Redmond",
		"<p>A <a href=x>Mun</a>ich&nbsp;firm\n  grew.<br>It<sup><a href=#1>[1]</a></sup> has 5 m<sup>2</sup>.": "A Munich firm grew.|It has 5 m2.",
		"<nav>Home</nav><div role=navigation>Menu</div><p hidden>No<p style='display: none'>No<p>Yes":          "Yes",
		"<body style='display:none'><my-card>One</my-card><my-card>Two\x1b[31m</my-card>":                      "One|Two",
		"<pre>Title\n\nA line that\nwraps.</pre>":                                                              "Title|A line that wraps.",
	} {
		root, err := html.Parse(strings.NewReader(markup))
		if got := strings.Join(Blocks(root), "|"); err != nil || got != want {
			t.Errorf("%s: %q, %v", markup, got, err)
		}
	}
}

func TestTextBlocks(t *testing.T) {
	const long = "After a long search, the board of the firm has moved to"
	for text, want := range map[string]string{
		"Heading\nFirst sentence.\nSecond one.": "Heading|First sentence.|Second one.",
		long + "\nBoston.\nNext.":               long + " Boston.|Next.",
		long + " St.\r\nLouis.":                 long + " St. Louis.",
		"Acme Inc.\nis here.\n\nand so on":      "Acme Inc. is here.|and so on",
		long + "\n- a bullet":                   long + "|- a bullet",
	} {
		if got := strings.Join(Paragraphs(text), "|"); got != want {
			t.Errorf("%q: %q", text, got)
		}
	}
}

func TestBlocksKeepEveryLetterAndNoControl(t *testing.T) {
	random, alphabet := rand.New(rand.NewPCG(5, 6)), []rune("aB.é  \n\r\t\x00\x1b\u00a0\u200b\u202e\u2028")
	letters := func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}
	for range 1000 {
		text := make([]rune, random.IntN(120))
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		blocks := Paragraphs(string(text))
		joined := strings.Join(blocks, " ")
		if strings.Map(letters, joined) != strings.Map(letters, string(text)) || slices.Contains(blocks, "") ||
			strings.Contains(joined, "  ") || strings.ContainsFunc(joined, func(r rune) bool { return !unicode.IsPrint(r) }) {
			t.Fatalf("%q gave %q", string(text), blocks)
		}
	}
}

func TestBadSelectorIsNotSilent(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	First("a[href")
}
