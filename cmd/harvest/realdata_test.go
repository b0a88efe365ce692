//go:build linux

package main

import (
	"archive/tar"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/klauspost/compress/zstd"

	"example.com/harvest/coref"
	"example.com/harvest/tagger"
)

// These tests need the public data that docs/development.md describes, and are skipped without it.

func dataFile(t *testing.T, name string) string {
	t.Helper()
	folder := os.Getenv("HARVEST_DATA")
	if folder == "" {
		t.Skip("HARVEST_DATA is not set")
	}
	return filepath.Join(folder, name)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func gunzip(path string) string {
	file := must(os.Open(path))
	defer file.Close()
	return string(must(io.ReadAll(must(gzip.NewReader(file)))))
}

func atLeast(t *testing.T, what string, right, all int, floor float64) {
	t.Helper()
	share := float64(right) / float64(all)
	if t.Logf("%s: %d of %d, %.1f%%", what, right, all, 100*share); all == 0 || share < floor {
		t.Errorf("the floor is %.0f%%", 100*floor)
	}
}

func TestRealPartsOfSpeech(t *testing.T) {
	var tokens, want []string
	for line := range strings.Lines(gunzip(dataFile(t, "tagger/ud-ewt/test.conllu.gz"))) {
		if row := strings.Split(line, "\t"); line == "\n" {
			tokens, want = append(tokens, ""), append(want, "")
		} else if len(row) > 3 && !strings.ContainsAny(row[0], "#-.") {
			tokens, want = append(tokens, row[1]), append(want, row[3])
		}
	}
	var out strings.Builder
	if err := tagger.New(must(tagger.BuiltIn())).TagCoNLL(strings.NewReader(strings.Join(tokens, "\n")), &out, true); err != nil {
		t.Fatal(err)
	}
	right, all := 0, 0
	for i, line := range strings.Split(out.String(), "\n") {
		if line != "" {
			if all++; strings.HasSuffix(line, "\t"+want[i]) {
				right++
			}
		}
	}
	atLeast(t, "parts of speech", right, all, 0.94)
}

// sameName asks for the gold name to the letter, but for "The" and a last full stop. Where the profile
// spells it otherwise than the gold does ("Corporation" for "Corp."), the two must agree apart from the legal form.
func sameName(tagged, gold string, inText bool) bool {
	if !inText {
		return coref.Key(tagged) == coref.Key(gold)
	}
	bare := func(name string) string { return strings.TrimSuffix(strings.TrimPrefix(name, "The "), ".") }
	return bare(tagged) == bare(gold)
}

func TestRealProfileNames(t *testing.T) {
	var task struct {
		Gold []struct {
			URL             string
			Subject, Object []string
		}
	}
	if err := json.Unmarshal([]byte(gunzip(dataFile(t, "tasks/hq-profiles.json.gz"))), &task); err != nil {
		t.Fatal(err)
	}
	texts := map[string]string{}
	for line := range strings.Lines(gunzip(dataFile(t, "corpora/profiles.jsonl.gz"))) {
		var record struct{ URL, Text string }
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			t.Fatal(err)
		}
		texts[record.URL] = record.Text
	}
	tag, right := tagger.New(must(tagger.BuiltIn())).Tag, 0
	var locator tagger.Locator
	for _, gold := range task.Gold {
		doc := tag(texts[gold.URL])
		mentions := locator.Mentions(doc, doc.Names)
		has := func(typ tagger.Type, names []string) bool {
			same := func(text string) bool { return sameName(text, names[0], strings.Contains(doc.Text, names[0])) }
			return slices.ContainsFunc(mentions, func(m tagger.Mention) bool { return m.Type == typ && same(m.Text) }) ||
				slices.ContainsFunc(doc.Names, func(n tagger.Name) bool { return n.Type == typ && same(doc.Phrase(n.Span)) })
		}
		if has(tagger.Organization, gold.Subject) && has(tagger.Location, gold.Object) {
			right++
		}
	}
	atLeast(t, "profiles with both names exact", right, len(task.Gold), 0.95)
}

func TestRealWikipediaCrawl(t *testing.T) {
	file := must(os.Open(dataFile(t, "web/wikipedia.tar.zst")))
	defer file.Close()
	unpacked := must(zstd.NewReader(file))
	defer unpacked.Close()
	pages, archive := map[string][]byte{}, tar.NewReader(unpacked)
	for entry, err := archive.Next(); err == nil; entry, err = archive.Next() {
		if path.Ext(entry.Name) == ".html" {
			name := "/" + path.Base(entry.Name)
			pages[name], pages["/"] = must(io.ReadAll(archive)), fmt.Appendf(pages["/"], "<a href=%q>page</a>", name)
		}
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if pages[r.URL.Path] == nil {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = w.Write(pages[r.URL.Path])
	}))
	defer server.Close()

	t.Chdir(t.TempDir())
	command(t, "init")
	command(t, "run", "--delay", "0s", server.URL)
	table := command(t, "export")
	for _, row := range []string{`Koninklijke Philips N.V.,Amsterdam,`, `Red Hat[^\n]*,Raleigh,`, `Samsung Electronics[^\n]*,Suwon,`} {
		if !regexp.MustCompile(`(?m)^"?` + row).MatchString(table) {
			t.Errorf("no row like %s in\n%s", row, table)
		}
	}
}

func TestRealMemory(t *testing.T) {
	corpus := dataFile(t, "corpora/wikipedia-organizations.jsonl.gz")
	inProject(t)
	run := exec.CommandContext(t.Context(), "harvest", "run", "--seeds", "five.yaml", corpus) // this binary, as TestMain has put it on the path
	if out, err := run.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	peak := run.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10
	if t.Logf("peak memory: %d MiB", peak); peak >= 1900 {
		t.Error("the limit is 2 GB")
	}
}
