package main

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"strings"
	"testing"

	"example.com/harvest/cmd/harvest/internal/ideal"
)

func evaluated(t *testing.T) {
	t.Helper()
	inProject(t)
	put(t, "more.txt", `Acme Corp. is based in Denver.
Bolt Ltd is based in Boston.
Corvane Inc. is based in Texas.
Dunmore Inc. grew. The company opened a shop in Seattle.
Zenith Corp. is based in Oslo.`)
	command(t, "run", "--seeds", "five.yaml", "dozen.txt", "more.txt")
}

func TestEval(t *testing.T) {
	evaluated(t)
	// Acme and Quillon are right, Bolt is wrong, Corvane is vague, Dunmore is lacking, and the pages never speak of Fenwick.
	put(t, "known.csv", `organization,location,region
ACME Corporation,Denver,Colorado
Acme Corp.,Denver,Colorado
Quillon Systems Inc.,Dayton,
Bolt Ltd,Chicago,
Corvane Inc.,Austin,Texas
Dunmore Inc.,Seattle,
Fenwick AG,Munich,
Boeing,Chicago,
Blank Inc.,,
`)
	var report ideal.Report
	if err := json.Unmarshal([]byte(command(t, "eval", "known.csv", "--json")), &report); err != nil {
		t.Fatal(err)
	}
	want := ideal.Score{Threshold: 0.4, Right: 2, Wrong: 1, Precision: 2.0 / 3, Recall: 2.0 / 3, F1: 2.0 / 3}
	if report.Rows != 7 || report.Seeds != 1 || report.Ideal != 3 || report.Scores[1] != want || len(report.Misses) != 2 {
		t.Errorf("%+v", report)
	}
	text := strings.Join(strings.Fields(command(t, "eval", "known.csv", "--misses")), " ")
	for _, want := range []string{"≥ 0.4 2 1 0.667 0.667 0.667 (the default export)", "Bolt Ltd Chicago Boston Bolt Ltd is based in Boston.", "Dunmore Inc. Seattle"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in %s", want, text)
		}
	}
}

func TestEvalNamesWhatIsWrongWithTheReference(t *testing.T) {
	evaluated(t)
	put(t, "other.csv", "Company;City\nAcme Corp.;Denver\n")
	put(t, "empty.csv", "organization,location\n")
	for args, want := range map[string]string{
		"other.csv": "--columns", "other.csv --columns Company": "two names", "empty.csv": "has no row", "missing.csv": "missing.csv",
	} {
		var stderr bytes.Buffer
		if status := execute(context.Background(), strings.Fields("eval "+args), nil, io.Discard, &stderr); status != exitUsage || !strings.Contains(stderr.String(), want) {
			t.Errorf("%s: status %d, %s", args, status, &stderr)
		}
	}
	if got := command(t, "eval", "other.csv", "--columns", "company,city"); !strings.Contains(got, "1.000") {
		t.Error(got)
	}
}
