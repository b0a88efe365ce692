package export

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/harvest/snowball"
)

func sample(sentence string) *snowball.Table {
	day := func(n int) time.Time { return time.Date(2026, 1, n, 0, 0, 0, 0, time.UTC) }
	return &snowball.Table{
		Summary: snowball.Summary{ObjectType: "LOC", Columns: [2]string{"organization", "location"}},
		Facts: []snowball.Fact{{
			ID: "e1", Subject: "Acme, Inc.", Object: "Leeds", Region: "England", Country: "United Kingdom", Aliases: []string{"Acme", "ACM"},
			Confidence: 0.9, Origin: snowball.Harvested, FirstSeen: day(3),
			Evidence: []snowball.Evidence{
				{Source: snowball.Source{URL: "u1", Published: day(1), LastSeen: day(5)}, Sentence: sentence, SubjectText: "Acme", ObjectText: "Leeds", Pattern: "p"},
				{Source: snowball.Source{URL: "u2", Published: day(2), LastSeen: day(4)}, Sentence: "Two."},
			},
		}, {Subject: "Doubtful", Confidence: 0.3}},
	}
}

func written(t *testing.T, table *snowball.Table, options Options) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, table, options); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestFormats(t *testing.T) {
	for options, want := range map[Options]string{
		Defaults: "organization,location,confidence,region,country,aliases,origin,sources,as_of,first_seen,last_seen,url,sentence,id\r\n" +
			"\"Acme, Inc.\",Leeds,0.900,England,United Kingdom,Acme; ACM,harvested,2,2026-01-02,2026-01-03,2026-01-05,u1,One.,e1\r\n",
		{Format: "csv", Evidence: true}: "subject,object,confidence,subject_text,object_text,url,sentence,pattern\r\n" +
			"\"Acme, Inc.\",Leeds,0.900,Acme,Leeds,u1,One.,p\r\n\"Acme, Inc.\",Leeds,0.900,,,u2,Two.,\r\n",
		{Format: "jsonl", MinConfidence: 0.9}: `{"organization":"Acme, Inc.","location":"Leeds","confidence":0.9,"region":"England","country":"United Kingdom",` +
			`"aliases":["Acme","ACM"],"origin":"harvested","sources":2,"as_of":"2026-01-02","first_seen":"2026-01-03","last_seen":"2026-01-05",` +
			`"url":"u1","sentence":"One.","id":"e1","rivals":[]}` + "\n",
	} {
		if got := written(t, sample("One."), options); got != want {
			t.Errorf("%+v:\n%s", options, got)
		}
	}
}

func TestAnySentenceReadsBackAsText(t *testing.T) {
	random, alphabet := rand.New(rand.NewPCG(27, 28)), []rune(`=+-@", aé;`)
	for range 500 {
		sentence := make([]rune, 1+random.IntN(6))
		for i := range sentence {
			sentence[i] = alphabet[random.IntN(len(alphabet))]
		}
		rows, err := csv.NewReader(strings.NewReader(written(t, sample(string(sentence)), Defaults))).ReadAll()
		if err != nil || strings.TrimPrefix(rows[1][12], "'") != string(sentence) || strings.ContainsAny((strings.TrimSpace(rows[1][12]) + " ")[:1], "=+-@") {
			t.Fatalf("%q: %q, %v", string(sentence), rows, err)
		}
	}
}

func TestFileIsReplacedWholeOrNotAtAll(t *testing.T) {
	folder := t.TempDir()
	path, link := filepath.Join(folder, "t.csv"), filepath.Join(folder, "link.csv")
	if err := errors.Join(os.WriteFile(path, []byte("old"), 0o600), os.Symlink(path, link)); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		failure error
		want    string
	}{{errors.New("disk full"), "old"}, {nil, "new"}} {
		err := ToFile(link, func(w io.Writer) error {
			_, _ = io.WriteString(w, "new")
			return c.failure
		})
		got, _ := os.ReadFile(path)
		info, _ := os.Stat(path)
		if entries, _ := os.ReadDir(folder); !errors.Is(err, c.failure) || string(got) != c.want || len(entries) != 2 || info.Mode().Perm() != 0o600 {
			t.Errorf("%q, %v, %v, %v", got, err, entries, info.Mode())
		}
	}
}

func TestWhatAKillLeftIsClearedAway(t *testing.T) {
	folder, old := t.TempDir(), time.Now().Add(-2*time.Hour)
	for name, modified := range map[string]time.Time{".t.csv1234567890123456789": old, ".t.csv1234567890123456780": time.Now(), ".t.csv2026": old} {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Chtimes(path, modified, modified)); err != nil {
			t.Fatal(err)
		}
	}
	err := ToFile(filepath.Join(folder, "t.csv"), func(io.Writer) error { return nil })
	if entries, _ := os.ReadDir(folder); err != nil || fmt.Sprint(entries) != "[- .t.csv1234567890123456780 - .t.csv2026 - t.csv]" {
		t.Errorf("%v, %v", entries, err)
	}
}
