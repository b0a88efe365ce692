package crawler

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"

	"example.com/harvest/crawler/page"
)

func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	root := t.TempDir()
	for name, contents := range files {
		path := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(contents), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return out.String()
}

func TestEveryKindOfFileGivesTheSameText(t *testing.T) {
	const text = "Ação Verde is based in São Paulo, near Jundiaí, and has been there for many years."
	utf16, _ := textunicode.UTF16(textunicode.LittleEndian, textunicode.UseBOM).NewEncoder().String(text)
	root := folder(t, map[string]string{
		"a.html": "<p>" + text, "b.HTM.gz": gzipped("\ufeff<p>" + text), "latin.html": "<p>" + latin1.Replace(text),
		"sub/c.txt": "\ufeff" + text + "\r\n", "d.txt.gz": gzipped(text), "utf16.txt": utf16,
		"e.jsonl": "\ufeff\n" + `{"text": "` + text + `"}` + "\r\n\r\n", "f.jsonl.gz": gzipped(`{"TEXT": "` + text + `"}`),
		"notes.md": "skipped", ".hidden/g.txt": "skipped", "._h.txt": "skipped",
	})
	pages, report := read(t, quick, root, filepath.Join(root, "a.html"))
	if len(pages) != 8 || len(report.Failures) > 0 {
		t.Errorf("%d pages, %v", len(pages), report.Failures)
	}
	for _, p := range pages {
		if p.Text() != text || !strings.HasPrefix(p.URL, "file:///") {
			t.Errorf("%s: %q", p.URL, p.Text())
		}
	}
}

func TestRecords(t *testing.T) {
	root := folder(t, map[string]string{"r.jsonl": `{"url": "https://me:pw@a.example/", "title": "T", "text": "One.\n\nTwo.", "published": "2024-03-01"}
{"url": "https://a.example/", "text": "Three.", "published": null, "extra": 1}
{"url": "https://a.example/b", "text": "cut
{"url": "https://a.example/c"}
{"text": 5}
{"text": "x", "published": "01/02/2024"}
{"url": "https://a.example/d", "text": "Four.", "published": 1709251200}`})
	pages, report := read(t, quick, filepath.Join(root, "r.jsonl"))
	var got []string
	for _, p := range pages {
		got = append(got, fmt.Sprint(p.URL, " ", p.Part, " ", p.Title, p.Blocks, p.Published.UTC().Format(time.DateOnly)))
	}
	want := []string{"https://a.example/ 0 T[T One. Two.]2024-03-01", "https://a.example/ 1 [Three.]0001-01-01", "https://a.example/d 0 [Four.]2024-03-01"}
	if !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
	wantFailure(t, report, "r.jsonl:3: each line must be one JSON object")
	wantFailure(t, report, `r.jsonl:4: the record has no "text"`)
	wantFailure(t, report, `r.jsonl:5: "text" must be a string`)
	wantFailure(t, report, `r.jsonl:6: "published" is "01/02/2024"; write a date such as 2024-03-01`)
}

func TestBadFilesNameTheCause(t *testing.T) {
	whole := gzipped(strings.Repeat("Some text. ", 1000))
	root := folder(t, map[string]string{
		"a.pdf": "x", "latin.txt": "S\xe3o", "plain.txt.gz": "not packed at all", "cut.txt.gz": whole[:len(whole)/2], "empty/x.md": "",
		"big.txt.gz": gzipped(strings.Repeat("a", MaxPageSize+1)), "big.jsonl.gz": gzipped(strings.Repeat("a", MaxPageSize+1)),
	})
	t.Chdir(root)
	for source, want := range map[string]string{
		"missing.txt": "missing.txt: no such file", "example.org/news": "write https://example.org/news",
		"a.pdf": "the name must end in .html", "latin.txt": "save the file as UTF-8", "plain.txt.gz": "not a gzip file",
		"cut.txt.gz": "unexpected EOF", "empty": "holds no file", "big.txt.gz": "larger than 16 MiB", "big.jsonl.gz": "line 1 is larger than 16 MiB",
	} {
		pages, report := read(t, quick, source)
		if wantFailure(t, report, want); len(pages) > 0 {
			t.Errorf("%s gave a page", source)
		}
	}
}

func TestEmitErrorEndsTheRun(t *testing.T) {
	root, full := folder(t, map[string]string{"a.txt": "a", "b.txt": "b"}), errors.New("disk full")
	if report, err := Read(t.Context(), []string{root}, quick, func(page.Page) error { return full }); !errors.Is(err, full) || len(report.Failures) > 0 {
		t.Errorf("%v, %v", err, report)
	}
}

func TestHTMLBlocks(t *testing.T) {
	for markup, want := range map[string]string{
		"<table><tr><td>Microsoft<td>Redmond</table><script>var x=1</script>":                                  "Microsoft|Redmond",
		"<p>A <a href=x>Mun</a>ich&nbsp;firm\n  grew.<br>It<sup><a href=#1>[1]</a></sup> has 5 m<sup>2</sup>.": "A Munich firm grew.|It has 5 m2.",
		"<nav>Home</nav><div role=navigation>Menu</div><p hidden>No<p style='display: none'>No<p>Yes":          "Yes",
		"<body style='display:none'><my-card>One</my-card><my-card>Two\x1b[31m</my-card>":                      "One|Two",
		"<pre>Title\n\nA line that\nwraps.</pre>":                                                              "Title|A line that wraps.",
	} {
		var r reading
		if err := r.html("", strings.NewReader(markup)); err != nil || strings.Join(r.page.Blocks, "|") != want {
			t.Errorf("%s: %q, %v", markup, r.page.Blocks, err)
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
		if got := strings.Join(textBlocks(text), "|"); got != want {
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
		blocks := textBlocks(string(text))
		joined := strings.Join(blocks, " ")
		if strings.Map(letters, joined) != strings.Map(letters, string(text)) || slices.Contains(blocks, "") ||
			strings.Contains(joined, "  ") || strings.ContainsFunc(joined, func(r rune) bool { return !unicode.IsPrint(r) }) {
			t.Fatalf("%q gave %q", string(text), blocks)
		}
	}
}
