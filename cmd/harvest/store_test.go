package main

import (
	"archive/zip"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime"
	"strings"
	"testing"

	"example.com/harvest/storage"
)

// Each testdata/formatN.zip holds a store, with a retained passage and two relations, and what it exported when it was made.
// From format 4 it also has a verdict that a harvest has heard, and one that none has.
func TestReleasedStoresOpenWhole(t *testing.T) {
	for format := 1; format <= storage.Format; format++ {
		t.Run(fmt.Sprint("format", format), func(t *testing.T) {
			archive := must(zip.OpenReader(fmt.Sprintf("testdata/format%d.zip", format)))
			defer archive.Close()
			inProject(t)
			check(t, os.CopyFS(".", archive))
			exports := map[string][]string{
				"headquarters.csv": {"export", "--relation", "headquarters"},
				"evidence.csv":     {"export", "--relation", "founder", "--evidence"},
			}
			if format >= 3 {
				exports["changes.csv"] = []string{"changes", "--relation", "headquarters", "--since", "all", "--format", "csv"}
			}
			compare := func(when string) {
				for file, args := range exports {
					if got := command(t, args...); got != string(must(os.ReadFile(file))) {
						t.Errorf("%s, %s differs:\n%s", when, file, got)
					}
				}
			}
			compare("as it was made")
			if got := command(t, "explain", "boeing"); !strings.Contains(got, "Boeing → Chicago") {
				t.Error(got)
			}
			if command(t, "verdict", "reject", "Boeing", "--relation", "headquarters"); strings.Contains(command(t, exports["headquarters.csv"]...), "Boeing,") {
				t.Error("the verdict does not show")
			}
			command(t, "verdict", "undo")
			command(t, "backup", "backup.zip")
			compare("upgraded")
			command(t, "restore", "backup.zip", "--force")
			compare("restored")

			// Pages that another model tagged are tagged again, from the stored text alone.
			command(t, "run", "--seeds", "five.yaml")
			after := command(t, "export", "--relation", "headquarters")
			for row := range strings.Lines(string(must(os.ReadFile("headquarters.csv")))) {
				if id := row[strings.LastIndex(row, ","):]; !strings.Contains(after, id) {
					t.Errorf("lost: %s", row)
				}
			}
			if status := command(t, "status"); format == 1 && !strings.Contains(status, "Tagged 2 pages again") {
				t.Error(status)
			}
		})
	}
}

func TestSameTextGivesTheSameTable(t *testing.T) {
	inProject(t)
	var lines []string
	for i := range 200 {
		town := []string{"Leeds", "York", "Paris, Texas", "Paris"}[i*7%4]
		lines = append(lines, fmt.Sprintf(`{"url": "u%d", "text": "Acme%d %s, based in %s, grew."}`, i, i%30, []string{"Corp.", "Inc."}[i%2], town))
	}
	put(t, "first.jsonl", strings.Join(lines[:100], "\n"))
	put(t, "second.jsonl", strings.Join(lines[100:], "\n"))
	put(t, "first.html", "<table><tr><th>Company<th>Seat<tr><td>Microsoft<td>Redmond<tr><td>Acme1 Corp.<td>Oslo<tr><td>Bolt Ltd<td>York</table>")
	put(t, "second.html", "<table><tr><th>Name<th>Seat<tr><td>Siemens<td>Munich<tr><td>Bolt Limited<td>Bath<tr><td>Corvane<td>Lyon</table>")
	command(t, "run", "--store", "a", "--seeds", "five.yaml", "dozen.txt", "first.jsonl", "second.jsonl", "first.html", "second.html")
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	command(t, "run", "--store", "b", "--seeds", "five.yaml", "second.html", "second.jsonl", "dozen.txt")
	command(t, "run", "--store", "b", "--seeds", "five.yaml", "first.jsonl", "first.html")
	a, b := command(t, "export", "--evidence", "--store", "a"), command(t, "export", "--evidence", "--store", "b")
	if a != b || strings.Count(a, "\n") < 30 || !strings.Contains(a, "Corvane,Lyon") {
		t.Errorf("one harvest:\n%s\ntwo harvests:\n%s", a, b)
	}
}

func TestInterruptedCrawlKeepsItsPagesAndTheTable(t *testing.T) {
	inProject(t)
	command(t, "run", "--seeds", "five.yaml", "dozen.txt")
	before := command(t, "export")
	ctx, interrupt := context.WithCancel(t.Context())
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/next" {
			interrupt()
		}
		fmt.Fprint(w, "<p>Bolt Ltd is based in York. <a href=/next>Next</a>")
	}))
	defer server.Close()
	if status := execute(ctx, []string{"run", "--seeds", "five.yaml", "--delay", "0s", server.URL}, nil, io.Discard, io.Discard); status != exitInterrupted {
		t.Errorf("exit status %d", status)
	}
	if command(t, "export") != before {
		t.Error("the table changed")
	}
	if command(t, "run", "--seeds", "five.yaml"); !strings.Contains(command(t, "export"), "Bolt Ltd,York") {
		t.Error("the fetched page was lost")
	}
}
