// Package versus times the tagger beside jdkato/prose, from raw text to names, on one core:
//
//	HARVEST_DATA=/path/to/data go test -bench . -cpu 1
package versus

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/jdkato/prose/v3"

	"example.com/harvest/crawler"
	"example.com/harvest/crawler/page"
	"example.com/harvest/tagger"
)

// run times countNames over the news corpus. newTagger is called for each pass, so caches start cold.
func run(b *testing.B, newTagger func() (countNames func(text string) int)) {
	b.Helper()
	var texts []string
	size := 0
	corpus := filepath.Join(os.Getenv("HARVEST_DATA"), "corpora", "news.jsonl.gz")
	report, err := crawler.Read(b.Context(), []string{corpus}, crawler.Defaults, func(p page.Page) error {
		texts, size = append(texts, p.Text()), size+len(p.Text())
		return nil
	})
	if err != nil || len(report.Failures) > 0 {
		b.Fatalf("set HARVEST_DATA to the data folder: %v %v", err, report.Failures)
	}
	b.SetBytes(int64(size))
	names := 0
	for b.Loop() {
		countNames := newTagger()
		for _, text := range texts {
			names += countNames(text)
		}
	}
	b.ReportMetric(float64(names)/float64(b.N), "names/op")
}

func BenchmarkHarvest(b *testing.B) {
	run(b, func() func(string) int {
		model, err := tagger.BuiltIn()
		if err != nil {
			b.Fatal(err)
		}
		t := tagger.New(model)
		return func(text string) int { return len(t.Tag(text).Names) }
	})
}

func BenchmarkProse(b *testing.B) {
	run(b, func() func(string) int {
		return func(text string) int {
			doc, err := prose.NewDocument(text)
			if err != nil {
				b.Fatal(err)
			}
			return len(doc.Entities())
		}
	})
}
