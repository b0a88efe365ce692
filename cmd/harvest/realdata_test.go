//go:build linux

package main

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/harvest/coref"
	"example.com/harvest/crawler/crawltest"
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
	crawltest.AtLeast(t, "parts of speech", right, all, 0.94)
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
		mentions := locator.Mentions(nil, doc, doc.Names)
		has := func(typ tagger.Type, names []string) bool {
			same := func(text string) bool { return sameName(text, names[0], strings.Contains(doc.Text, names[0])) }
			return slices.ContainsFunc(mentions, func(m tagger.Mention) bool { return m.Type == typ && same(m.Text) }) ||
				slices.ContainsFunc(doc.Names, func(n tagger.Name) bool { return n.Type == typ && same(doc.Phrase(n.Span)) })
		}
		if has(tagger.Organization, gold.Subject) && has(tagger.Location, gold.Object) {
			right++
		}
	}
	crawltest.AtLeast(t, "profiles with both names exact", right, len(task.Gold), 0.95)
}

func TestRealMemory(t *testing.T) {
	corpus := dataFile(t, "corpora/wikipedia-organizations.jsonl.gz")
	inProject(t)
	peak := peakMemory(t, "run", "--seeds", "five.yaml", corpus)
	if t.Logf("peak memory: %d MiB", peak); peak >= 1900 {
		t.Error("the limit is 2 GB")
	}
}

var highWater = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// peakMemory runs this binary, which TestMain has put on the path, and returns its peak in MiB.
// It asks while the command runs, since what is reported at exit is never less than the test's own peak.
func peakMemory(t *testing.T, args ...string) (peak int) {
	t.Helper()
	var out strings.Builder
	run := exec.CommandContext(t.Context(), "harvest", args...)
	if run.Stderr = &out; run.Start() != nil {
		t.Fatal("cannot start harvest")
	}
	for ; ; time.Sleep(10 * time.Millisecond) {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", run.Process.Pid))
		match := highWater.FindSubmatch(status)
		if match == nil { // it has ended
			break
		}
		peak = must(strconv.Atoi(string(match[1]))) >> 10
	}
	if err := run.Wait(); err != nil || peak == 0 {
		t.Fatalf("%v: %s", err, &out)
	}
	return peak
}
