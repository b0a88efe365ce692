package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"example.com/harvest/cmd/harvest/internal/review"
	"example.com/harvest/storage"
)

// madeUpFirms writes a page for each of so many firms, every third with a second sentence, and returns the last name.
func madeUpFirms(w io.Writer, firms int) (name string) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(words string) string {
		choices := strings.Split(words, " ")
		return choices[random.IntN(len(choices))]
	}
	syllables := strings.Fields("bar cor dun fel gar hol jen kir lom mav nor pel quin ros sul tam vex wil yar zen")
	for i := range firms {
		name = ""
		for n := i*7919%160_000 + 160_000; n > 1; n /= len(syllables) { // 7919 is prime, so no name comes twice
			name += syllables[n%len(syllables)]
		}
		name = strings.ToUpper(name[:1]) + name[1:] + " " + pick("Systems Foods Mining Labs Motors")
		town := pick("Leeds Oslo Lyon Turin Ghent Porto Osaka Denver Nairobi Toronto Munich Krakow Chennai Seattle")
		text := fmt.Sprintf("%s Inc., based in %s, said that its sales rose by %d percent in a year that was hard for most of its rivals.", name, town, i%40)
		if i%3 == 0 {
			text += fmt.Sprintf(" %s has its headquarters in %s, where it has kept a small staff since it was founded.", name, town)
		}
		fmt.Fprintf(w, "{\"url\": \"https://news%d.example/articles/%d\", \"text\": %q}\n", i%50, i, text)
	}
	return name
}

// BenchmarkLargeStore times what reads a table of 100,000 facts. HARVEST_KEEP names a folder in which to leave its store.
func BenchmarkLargeStore(b *testing.B) {
	folder := cmp.Or(os.Getenv("HARVEST_KEEP"), b.TempDir())
	if err := os.CopyFS(folder, os.DirFS("testdata/common")); err != nil {
		b.Fatal(err)
	}
	b.Chdir(folder)
	var corpus bytes.Buffer
	name := madeUpFirms(&corpus, 100_000)
	run := func(b *testing.B, args ...string) {
		b.Helper()
		var stderr strings.Builder
		if execute(b.Context(), args, nil, io.Discard, &stderr) != 0 {
			b.Fatal(&stderr)
		}
	}
	if err := os.WriteFile("firms.jsonl", corpus.Bytes(), 0o644); err != nil {
		b.Fatal(err)
	}
	run(b, "run", "--seeds", "five.yaml", "dozen.txt", "firms.jsonl")
	run(b, "verdict", "accept", name)
	for _, args := range [][]string{{"status"}, {"explain", name}, {"export"}, {"export", "--format", "jsonl"}, {"export", "--format", "xlsx"}} {
		b.Run(strings.Join(args, " "), func(b *testing.B) {
			for b.Loop() {
				run(b, args...)
			}
		})
	}
	page := review.Handler(must(storage.Open(".harvest")), review.Options{})
	for _, query := range []string{"rows", "rows?q=mining+oslo", "rows?sort=-confidence", "rows?sort=object", "explain?name=IBM", "queue?limit=6", "patterns", "plots"} {
		b.Run("page "+query, func(b *testing.B) {
			for b.Loop() {
				answer := httptest.NewRecorder()
				if page.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "http://localhost/api/"+query, nil)); answer.Code != http.StatusOK {
					b.Fatal(answer.Body)
				}
			}
		})
	}
}
