package crawler

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	textunicode "golang.org/x/text/encoding/unicode"

	"example.com/harvest/crawler/crawltest"
	"example.com/harvest/crawler/extract"
	"example.com/harvest/crawler/page"
	"example.com/harvest/crawler/skip"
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
		"big.txt.gz": gzipped(strings.Repeat("a", extract.MaxPageSize+1)), "big.jsonl.gz": gzipped(strings.Repeat("a", extract.MaxPageSize+1)),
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

func warcRecord(kind, address, contentType, block string, more ...string) string {
	return fmt.Sprintf("WARC/1.0\r\nWARC-Type: %s\r\nWARC-Target-URI: %s\r\nContent-Type: %s\r\n%sContent-Length: %d\r\n\r\n%s\r\n\r\n",
		kind, address, contentType, strings.Join(more, ""), len(block), block)
}

func TestArchives(t *testing.T) {
	response := func(address, head, body string, more ...string) string {
		return warcRecord("response", address, "application/http; msgtype=response", "HTTP/1.1 "+head+"\r\n\r\n"+body, more...)
	}
	const ok = "200 OK\r\nContent-Type: text/html"
	archive := warcRecord("request", "http://a.example/", "application/http; msgtype=request", "GET / HTTP/1.1\r\n\r\n") +
		response("<http://ann:secret@a.example/1>", ok+"; charset=iso-8859-1", "<p>S\xe3o") +
		response("http://a.example/2", ok+"\r\nTransfer-Encoding: chunked", "2\r\nTw\r\n1\r\no\r\n0\r\n\r\n") +
		response("http://a.example/3", ok+"\r\nContent-Encoding: gzip", gzipped("<p>Three")) +
		response("http://a.example/gone", "404 Not Found", "<p>No") +
		response("http://a.example/pdf", "200 OK\r\nContent-Type: application/pdf", "%PDF") +
		response("http://a.example/private", ok+"\r\nX-Robots-Tag: noindex", "<p>No") +
		response("http://a.example/long", ok, "<p>Acme is based in New", "WARC-Truncated: length\r\n")
	text := warcRecord("conversion", "http://b.example/", "text/plain", "Title\nFour.")
	root := folder(t, map[string]string{
		"all/a.warc": archive, "all/b.warc.wet.gz": gzipped(text), "cut.warc": text + text[:len(text)-8], "not.warc": "plain words only",
	})
	pages, report := read(t, quick, filepath.Join(root, "all"))
	want := "http://a.example/1 São|http://a.example/2 Two|http://a.example/3 Three|http://b.example/ Title\nFour."
	if got := shown(pages); got != want || len(report.Failures) > 0 {
		t.Errorf("%q, %v", got, report.Failures)
	}
	wantSkipped(t, report, map[skip.Reason]int{skip.NotText: 1, skip.NoIndex: 1, skip.Truncated: 1})

	pages, report = read(t, quick, filepath.Join(root, "cut.warc"), filepath.Join(root, "not.warc"))
	wantFailure(t, report, "cut.warc: record 2 is damaged")
	if wantFailure(t, report, "not.warc: record 1 is damaged"); len(pages) != 1 {
		t.Errorf("%q", shown(pages))
	}
}

func TestRealArchives(t *testing.T) {
	saved := crawltest.Saved(t, "formats")
	for name, want := range map[string]string{
		"example-iana.org-chunked.warc": "Internet Assigned Numbers Authority", "example-resource.warc.gz": "Example Domain", "example.warc.gz": "Example Domain",
		"whirlwind.warc": "Escopete ye un municipio", "whirlwind.warc.gz": "Escopete ye un municipio", "whirlwind.warc.wet.gz": "Escopete ye un municipio",
	} {
		pages, report := read(t, Options{AnyLanguage: true}, folder(t, map[string]string{name: string(saved["warc/"+name])}))
		if len(pages) != 1 || len(report.Failures) > 0 || !strings.Contains(pages[0].Title+pages[0].Text(), want) {
			t.Errorf("%s: %q, %v, %v", name, shown(pages), report.Failures, report.Skipped())
		}
	}
}
