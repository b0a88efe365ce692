package train

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/harvest/tagger"
	"example.com/harvest/tagger/internal/model"
)

func write(t *testing.T, path, contents string) string {
	t.Helper()
	if strings.HasSuffix(path, ".gz") {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, _ = io.WriteString(w, contents)
		_ = w.Close()
		contents = packed.String()
	}
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(contents), 0o644)); err != nil {
		t.Fatal(err)
	}
	return path
}

func show(example model.Example) string {
	var parts []string
	for _, label := range example.Labels {
		parts = append(parts, strings.Join(example.Tokens[label.Start:label.End], " ")+"/"+"OLPM?"[label.Kind:label.Kind+1])
	}
	return strings.Join(parts, ", ")
}

func TestReadNames(t *testing.T) {
	path := write(t, filepath.Join(t.TempDir(), "a.conll"), "\ufeff-DOCSTART- O\r\n\r\nThe DT B-ORG\r\nBank NN I-ORG\r\n's POS I-ORG\r\n"+
		"Ann\tS-person\nBob\tB-PER\nLee\tE-PER\nLeeds-based\tO\nX\t?\nKindle\tI-PRODUCT\nOslo\tI-GPE")
	examples, err := readNames(path)
	if want := "Bank/O, Ann/P, Bob Lee/P, Leeds - based X/?, Kindle/M, Oslo/L"; err != nil || len(examples) != 1 || show(examples[0]) != want {
		t.Errorf("%v, %v", examples, err)
	}
	for contents, want := range map[string]string{"A O\nB\n": "a.conll:2: a token needs its tag", "A ORG": `a.conll:1: "ORG" is not a tag`, "\n": "no labelled sentence"} {
		if _, err := readNames(write(t, path, contents)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", contents, err)
		}
	}
}

func TestRules(t *testing.T) {
	builder := model.NewLexiconBuilder()
	builder.AddName("Leeds", model.Towns|model.Cities)
	builder.AddName("England", model.Regions)
	articles := []article{
		{"Acme Tools", "Acme Tools, Inc. (ATI) is a tool manufacturer in Leeds, England. Acme sells saws. It was sold to Bolt Group plc in May."},
		{"Saw", "Saw is a film. Some big Leeds-based studio and Acme Tools made it, after which Acme Tools closed."},
	}
	rules := newLabeller(articles, &model.Model{Lexicon: builder.Lexicon()})
	var got []string
	for _, a := range articles {
		for _, example := range rules.label(a) {
			for label := range strings.SplitSeq(show(example), ", ") {
				if strings.Contains(label, "/") && !strings.HasSuffix(label, "?") {
					got = append(got, label)
				}
			}
		}
	}
	if want := "Inc./O Leeds/L England/L Acme/O Bolt Group plc/O Saw/M Leeds/L Acme Tools/O"; strings.Join(got, " ") != want {
		t.Errorf("%q", got)
	}
}

// tinyData writes a data folder in which the words around a name decide its type.
func tinyData(t *testing.T) string {
	t.Helper()
	root := t.TempDir()
	var labelled strings.Builder
	for i := range 12 {
		name := func(salt int) string { return fmt.Sprintf("%c%c%cra", 'A'+(i+salt)%26, 'a'+i*salt%26, 'a'+salt) }
		fmt.Fprintf(&labelled, "%s B-PER\nworks O\nat O\n%s B-ORG\nin O\n%s B-LOC\n\n", name(1), name(5), name(7))
	}
	for _, c := range corpora {
		write(t, filepath.Join(root, "tagger", c.file), labelled.String())
	}
	for _, file := range treebanks {
		write(t, filepath.Join(root, "tagger", file), "# c\n1\tAnn\t_\tPROPN\n2\tworks\t_\tVERB\n3\tat\t_\tADP\n\n")
	}
	for _, file := range unlabelled {
		write(t, filepath.Join(root, "corpora", file), `{"title": "Acme", "text": "Acme Ltd is a company. Bob works at Acme in Leeds."}`)
	}
	for file, row := range map[string]string{
		"vectors64.i8.gz": strings.Repeat("\x01", 64), "vector_clusters.tsv.gz": "works\t1\t2\t3\t4\nrare\t1\t2\t3\t4", "brown_clusters.tsv.gz": "at\t5",
		"cities.tsv.gz": "Leeds\tGB\tENG\t500000", "companies_sec.txt.gz": "Bolt Inc", "us_states.tsv": "OH\tOhio\tOhio",
		"universities.tsv.gz": "Leeds University", "admin1.tsv.gz": "GB.ENG\tEngland", "admin2.tsv.gz": "GB.ENG.N7\tSurrey",
		"countries.tsv": "PE\tPER\tPeru\tPeru\t\t\tPeruvian", "demonyms.txt": "Danish", "given_names.txt.gz": "Ann",
	} {
		write(t, filepath.Join(root, "tagger", "lexicons", file), row)
	}
	return root
}

func TestTrainingLearnsAndRepeats(t *testing.T) {
	own := write(t, filepath.Join(t.TempDir(), "own.conll"), strings.Repeat("we O\nsue O\nZorp B-ORG\n\nwe O\nlove O\nZorp B-LOC\n\n", 15))
	options := Options{Data: tinyData(t), Extra: []string{own}, Epochs: 12, Report: func(string) {}}
	var saved [2]bytes.Buffer
	for i := range saved {
		trainer, err := Prepare(options)
		if err != nil {
			t.Fatal(err)
		}
		if err := trainer.Run(t.Context(), &saved[i]); err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(saved[0].Bytes(), saved[1].Bytes()) {
		t.Error("the same data gave two models")
	}
	m, err := tagger.Load(saved[0].Bytes())
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"Quinn works at Velt in Osk": "[Quinn PER] works at [Velt ORG] in [Osk LOC]", "we sue Zorp": "we sue [Zorp ORG]", "we love Zorp": "we love [Zorp LOC]",
	} {
		if got := tagger.New(m).Tag(text).String(); got != want {
			t.Errorf("got %s", got)
		}
	}
}
