package extract

import (
	"bytes"
	"encoding/json"
	"net/http"
	"path"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"example.com/harvest/crawler/crawltest"
)

func readSaved(tb testing.TB, body []byte, contentType string) *Reading {
	tb.Helper()
	r, err := Read("http://site.example/saved.xml", http.Header{"Content-Type": {contentType}}, bytes.NewReader(body))
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

var wordPattern = regexp.MustCompile(`[\pL\pN_]+`)

func shingles(text string) map[string]float64 {
	const size = 4
	words, counts := wordPattern.FindAllString(text, -1), map[string]float64{}
	for i := range max(min(1, len(words)), len(words)-size+1) {
		counts[strings.Join(words[i:min(i+size, len(words))], " ")]++
	}
	return counts
}

// The measure is the benchmark's own: precision and recall over 4-word shingles, each averaged by page.
func TestRealMainText(t *testing.T) {
	files := crawltest.Saved(t, "article-benchmark")
	var truth map[string]struct{ ArticleBody string }
	if err := json.Unmarshal(files["ground-truth.json"], &truth); err != nil {
		t.Fatal(err)
	}
	var precision, recall, nonEmpty float64
	dated := 0
	for name, want := range truth {
		r := readSaved(t, files["html/"+name+".html"], "text/html; charset=utf-8")
		var shared, got, wanted float64
		found := shingles(r.Page.Text())
		for shingle, count := range shingles(want.ArticleBody) {
			shared, wanted = shared+min(count, found[shingle]), wanted+count
		}
		for _, count := range found {
			got += count
		}
		if recall += shared / wanted; got > 0 {
			precision, nonEmpty = precision+shared/got, nonEmpty+1
		}
		if !r.Page.Published.IsZero() {
			dated++
		}
	}
	precision, recall = precision/nonEmpty, recall/float64(len(truth))
	f1 := 2 * precision * recall / (precision + recall)
	if t.Logf("%d pages: precision %.3f, recall %.3f, F1 %.3f", len(truth), precision, recall, f1); f1 < 0.94 {
		t.Error("the floor is 0.94")
	}
	crawltest.AtLeast(t, "with a date", dated, len(truth), 0.8)
}

var declared = regexp.MustCompile(`(?i)<meta[^>]+charset=["']?([\w-]+)`)

// trueCharset is what a page's server would name: UTF-8 if the bytes are that, and else what the page declares anywhere.
func trueCharset(body []byte) string {
	if utf8.Valid(body) {
		return "utf-8"
	}
	if match := declared.FindSubmatch(body); match != nil {
		return string(match[1])
	}
	return "windows-1252"
}

func TestRealCharsets(t *testing.T) {
	all, named, unnamed := 0, 0, 0
	for _, set := range []string{"article-benchmark", "company-sites", "trafilatura-eval", "wikipedia"} {
		for name, body := range crawltest.Saved(t, set) {
			if path.Ext(name) != ".html" {
				continue
			}
			encoding, label := charset.Lookup(trueCharset(body))
			want, _ := encoding.NewDecoder().Bytes(body)
			decodes := func(contentType string) int {
				if !bytes.Equal(decode(body, http.Header{"Content-Type": {contentType}}), bytes.TrimPrefix(want, []byte("\ufeff"))) {
					t.Logf("%s is %s, and is misread as %s", name, label, contentType)
					return 0
				}
				return 1
			}
			all, named, unnamed = all+1, named+decodes("text/html; charset="+label), unnamed+decodes("text/html")
		}
	}
	crawltest.AtLeast(t, "with a charset in the header", named, all, 1)
	crawltest.AtLeast(t, "without", unnamed, all, 0.98)
}

// The pages that are not UTF-8 are German, French and Chinese. Their passages were labelled by the set's authors.
func TestRealLanguages(t *testing.T) {
	files := crawltest.Saved(t, "trafilatura-eval")
	var labels map[string]struct {
		File string
		With []string
	}
	if err := json.Unmarshal(files["evaldata.json"], &labels); err != nil {
		t.Fatal(err)
	}
	var english, kept, foreign, skipped, passages, found int
	for _, label := range labels {
		r := readSaved(t, files[label.File], "text/html")
		if path.Dir(label.File) == "en" {
			if english++; r.Objection(false) == nil || r.NoIndex {
				kept++
			} else {
				t.Log(label.File, r.Objection(false))
			}
			continue
		}
		if foreign++; r.Foreign {
			skipped++
		} else {
			t.Log(label.File, "is kept")
		}
		for _, passage := range label.With {
			if passages++; strings.Contains(strings.Join(r.Page.Blocks, " "), passage) {
				found++
			}
		}
	}
	crawltest.AtLeast(t, "English pages kept", kept, english, 0.97)
	crawltest.AtLeast(t, "other pages skipped", skipped, foreign, 0.85)
	crawltest.AtLeast(t, "their labelled passages found, with no charset in the header", found, passages, 0.75)
}

func TestRealFeedsAndSitemaps(t *testing.T) {
	entry := regexp.MustCompile(`<(item|entry)[ >]|<(url|sitemap)>\s*(<|https?://\S+\s*</sitemap>)|(?m)^http://\S+\.html$`)
	read := 0
	for name, body := range crawltest.Saved(t, "formats") {
		if folder := path.Dir(name); folder != "feeds" && folder != "sitemaps" {
			continue
		}
		plain, err := unpack(bytes.NewReader(body), MaxListingSize, "")
		if err != nil {
			t.Fatal(err)
		}
		read++
		// Servers give these files every one of these types.
		for _, contentType := range []string{"application/xml", "text/plain", "application/octet-stream", ""} {
			r := readSaved(t, body, contentType)
			if want := len(entry.FindAll(plain, -1)); !r.Listing || len(r.Links) == 0 || len(r.Links) != want {
				t.Errorf("%s as %q: %d links, want %d", name, contentType, len(r.Links), want)
			}
		}
	}
	if t.Logf("%d files", read); read == 0 {
		t.Error("no samples")
	}
}

func BenchmarkRealArticles(b *testing.B) {
	files, pages := crawltest.Saved(b, "article-benchmark"), 0
	for b.Loop() {
		for name, body := range files {
			if path.Ext(name) == ".html" {
				readSaved(b, body, "text/html; charset=utf-8")
				pages++
			}
		}
	}
	b.ReportMetric(float64(pages)/b.Elapsed().Seconds(), "pages/s")
}
