//go:build linux

package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"example.com/harvest/coref"
	"example.com/harvest/crawler/crawltest"
	"example.com/harvest/tagger/english"
)

// crawlSaved serves saved pages under an index on loopback, and harvests them in the current folder.
// At depth 1, none of their own links is followed.
func crawlSaved(t *testing.T, files map[string][]byte, wanted func(name string) bool) {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		for name := range files {
			if r.URL.Path == "/" && path.Ext(name) == ".html" && wanted(name) {
				fmt.Fprintf(w, `<a href="%s"></a>`, (&url.URL{Path: name}).EscapedPath())
			}
		}
		_, _ = w.Write(files[r.URL.Path[1:]])
	}))
	defer server.Close()
	command(t, "run", "--delay", "0s", "--depth", "1", server.URL)
}

func csvRows(text string) (rows []map[string]string) {
	lines := must(csv.NewReader(strings.NewReader(text)).ReadAll())
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, column := range lines[0] {
			row[column] = line[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// sameTown allows for spelling only: "St. Louis" is "Saint Louis", and "New York City" is "New York".
func sameTown(a, b string) bool {
	plain := func(name string) string {
		return english.Plain(strings.NewReplacer("St. ", "Saint ", "New York City", "New York").Replace(name))
	}
	return plain(a) == plain(b)
}

// hasRow reports whether the table has a company, under any of its names, in a place that passes a test.
func hasRow(rows []map[string]string, company string, test func(town string) bool) bool {
	return slices.ContainsFunc(rows, func(row map[string]string) bool {
		names := append(strings.Split(row["aliases"], "; "), row["organization"])
		return test(row["location"]) && slices.ContainsFunc(names, func(name string) bool { return coref.Key(name) == coref.Key(company) })
	})
}

func TestRealListPage(t *testing.T) {
	files := crawltest.Saved(t, "wikipedia")
	t.Chdir(t.TempDir())
	put(t, "seeds.yaml", `[[Microsoft, Redmond], [Boeing, "Arlington, Virginia"], [Intel, Santa Clara], [IBM, Armonk], [Walmart, Bentonville]]`)
	crawlSaved(t, files, func(name string) bool { return strings.Contains(name, "SP_500") })
	rows := csvRows(command(t, "export"))
	judged, right, seen := 0, 0, map[string]bool{}
	for _, gold := range csvRows(string(files["sp500-constituents.csv"])) {
		company, _, _ := strings.Cut(gold["Security"], " (") // a class of shares
		town, _, _ := strings.Cut(gold["Headquarters Location"], ",")
		if !seen[company] && hasRow(rows, company, func(string) bool { return true }) {
			if judged++; hasRow(rows, company, func(got string) bool { return sameTown(got, town) }) {
				right++
			}
		}
		seen[company] = true
	}
	if crawltest.AtLeast(t, fmt.Sprintf("of %d rows, those in the newer list that agree with it", len(rows)), right, judged, 0.95); right < 400 {
		t.Error("the floor is 400 right rows")
	}
}

// A page counts if its infobox is among the evidence of its subject's row, and the row's town is named in the infobox.
func TestRealInfoboxes(t *testing.T) {
	files := crawltest.Saved(t, "wikipedia")
	t.Chdir(t.TempDir())
	put(t, "seeds.yaml", `[[Microsoft, Redmond], [Google, Mountain View], [Philips, Amsterdam], [Red Hat, Raleigh], [Hisense, Qingdao]]`)
	crawlSaved(t, files, func(name string) bool { return !strings.Contains(name, "List_of") })
	rows, evidence := csvRows(command(t, "export")), csvRows(command(t, "export", "--evidence"))
	right, all := 0, 0
	for line := range strings.Lines(string(files["index.tsv"])) {
		fields := strings.Split(line, "\t")
		if fields[3] != "1" {
			continue
		}
		doc := must(goquery.NewDocumentFromReader(bytes.NewReader(files["html/"+fields[0]])))
		cell := doc.Find(`.infobox th:contains("Headquarters") + td`).First().Text()
		if all++; slices.ContainsFunc(evidence, func(e map[string]string) bool {
			return path.Base(must(url.PathUnescape(e["url"]))) == fields[0] && e["pattern"] == "[infobox: headquarters]" && strings.Contains(cell, e["object"]) &&
				slices.ContainsFunc(rows, func(row map[string]string) bool {
					return row["organization"] == e["subject"] && row["location"] != row["country"]
				})
		}) {
			right++
		} else {
			t.Logf("missed %s: %s", fields[0], cell)
		}
	}
	crawltest.AtLeast(t, "pages with a headquarters row", right, all, 0.9)
}

var jsonLDScripts = regexp.MustCompile(`(?is)<script[^>]*ld\+json[^>]*>(.*?)</script>`)

// addressed lists the named things in valid JSON-LD whose address has a town, without the crawler's help.
func addressed(value any, found map[[2]string]bool) {
	switch v := value.(type) {
	case []any:
		for _, element := range v {
			addressed(element, found)
		}
	case map[string]any:
		name, _ := v["name"].(string)
		addresses, listed := v["address"].([]any)
		if !listed {
			addresses = []any{v["address"]}
		}
		for _, address := range addresses {
			fields, _ := address.(map[string]any)
			if town, _ := fields["addressLocality"].(string); name != "" && town != "" && v["@type"] != "Place" && v["@type"] != "Person" {
				town, _, _ = strings.Cut(town, ",")
				found[[2]string{strings.TrimSpace(html.UnescapeString(name)), town}] = true
			}
		}
		for _, inner := range v {
			addressed(inner, found)
		}
	}
}

func TestRealCompanySites(t *testing.T) {
	files := crawltest.Saved(t, "company-sites")
	t.Chdir(t.TempDir())
	command(t, "init")
	crawlSaved(t, files, func(string) bool { return true })
	rows, right, all := csvRows(command(t, "export")), 0, 0
	for name, body := range files {
		found := map[[2]string]bool{}
		for _, script := range jsonLDScripts.FindAllSubmatch(body, -1) {
			var value any
			if json.Unmarshal(script[1], &value) == nil {
				addressed(value, found)
			}
		}
		for pair := range found {
			if len(found) > 1 {
				break
			}
			if all++; hasRow(rows, pair[0], func(got string) bool { return sameTown(got, pair[1]) }) {
				right++
			} else {
				t.Logf("missed %s: %s", name, pair)
			}
		}
	}
	crawltest.AtLeast(t, "pages whose JSON-LD gives one organization with a town", right, all, 0.85)
}
