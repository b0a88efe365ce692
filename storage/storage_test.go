package storage

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/harvest/crawler/page"
	"example.com/harvest/patterns"
	"example.com/harvest/snowball"
	"example.com/harvest/tagger"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func tag(text string) *tagger.Document { return tagger.New(must(tagger.BuiltIn())).Tag(text) }

func table(relation string, subjects ...string) *snowball.Table {
	t := &snowball.Table{Summary: snowball.Summary{Relation: relation, Rows: len(subjects)}}
	for _, subject := range subjects {
		t.Facts = append(t.Facts, snowball.Fact{Subject: subject})
	}
	return t
}

// contents shows each relation and its subjects.
func contents(t *testing.T, store *Store) string {
	t.Helper()
	_, tables, err := store.Read(All)
	check(t, err)
	var words []string
	for _, table := range tables {
		words = append(words, table.Relation+":")
		for _, fact := range table.Facts {
			words = append(words, fact.Subject)
		}
	}
	return strings.Join(words, " ")
}

func Example() {
	folder := must(os.MkdirTemp("", "store"))
	defer os.RemoveAll(folder)
	store := must(OpenOrCreate(folder))
	if err := store.Publish(Harvest{}, []*snowball.Table{table("headquarters", "Acme")}); err != nil {
		panic(err)
	}
	_, tables, err := store.Read(func(relation string) bool { return relation == "headquarters" })
	fmt.Println(tables[0].Facts[0].Subject, err)
	// Output: Acme <nil>
}

func TestDocumentsSurviveAndDamageIsCaught(t *testing.T) {
	random, doc := rand.New(rand.NewPCG(25, 26)), tag("São Paulo-based Acme S.A. hired Ann Lee.\nIt grew, said Reuters.")
	stored := encodeDocument(doc)
	if got := must(decodeDocument(stored)); !reflect.DeepEqual(got, doc) {
		t.Fatalf("got  %+v\nwant %+v", got, doc)
	}
	for cut := range stored {
		if _, err := decodeDocument(stored[:cut]); err == nil {
			t.Fatalf("%d of %d bytes decode", cut, len(stored))
		}
	}
	for range 5000 {
		damaged := append([]byte{}, stored...)
		damaged[random.IntN(len(damaged))] = byte(random.Uint32())
		if got, err := decodeDocument(damaged); err == nil && len(got.String()) < len(got.Text) {
			t.Fatalf("%x decodes to nonsense", damaged)
		}
	}
}

func TestPagesOutlastTheHarvest(t *testing.T) {
	store := must(OpenOrCreate(t.TempDir()))
	pages, small, large := must(store.Hold()), tag("Acme grew."), &tagger.Document{Text: strings.Repeat("x", 9<<20)}
	const count = 12_000 // more than one batch
	for i := range count {
		check(t, pages.Put(Entry{Record{URL: fmt.Sprintf("u%05d", count-i)}, Content{Document: small}}))
	}
	check(t, pages.Put(Entry{Record{URL: "u00001", Digest: "seen again"}, Content{}}, Entry{Record{URL: "z"}, Content{Document: large}}))
	check(t, pages.Close())

	pages = must(store.Hold())
	var urls []string
	check(t, pages.Each(func(s Stored) error {
		urls = append(urls, s.URL)
		_, err := s.Content()
		return err
	}))
	record, found, err := pages.Record(Record{URL: "u00001"})
	if err != nil || !found || record.Digest != "seen again" || must(pages.Content(record)).Document.Text != small.Text || len(urls) != count+1 || urls[0] != "u00001" {
		t.Errorf("%+v, %v, %d pages", record, err, len(urls))
	}
	if _, found, _ := pages.Record(Record{URL: "u00001", Part: "1"}); found {
		t.Error("a part that was never stored is found")
	}
	check(t, pages.Close())
}

func TestOneHarvestAtATimeButTablesStayReadable(t *testing.T) {
	store := must(OpenOrCreate(t.TempDir()))
	check(t, store.Publish(Harvest{}, []*snowball.Table{table("a", "Acme")}))
	pages := must(store.Hold())
	_, err := store.Hold()
	if busy, ok := errors.AsType[*BusyError](err); !ok || !strings.Contains(busy.Holder, fmt.Sprint("process ", os.Getpid())) {
		t.Errorf("got %v", err)
	}
	if got := contents(t, store); got != "a: Acme" {
		t.Error(got)
	}
	check(t, pages.Close())
	check(t, must(store.Hold()).Close())
}

func TestPublishReplacesOnlyItsRelations(t *testing.T) {
	store := must(OpenOrCreate(t.TempDir()))
	check(t, store.Publish(Harvest{}, []*snowball.Table{table("a", "A1", "A2"), table("b", "B1")}))
	// A harvest that is killed before its tables are in place leaves a draft.
	check(t, store.tables().write(func(put func(key, value []byte) error) error {
		return factRows.write(put, 0, slices.Values(table("a", "X1", "X2", "X3").Facts))
	}))
	if got := contents(t, store); got != "a: A1 A2 b: B1" {
		t.Error(got)
	}
	check(t, store.Publish(Harvest{}, []*snowball.Table{table("a", "A3")}))
	if got := contents(t, store); got != "a: A3 b: B1" {
		t.Error(got)
	}
	check(t, store.Publish(Harvest{}, []*snowball.Table{table("c", "C1"), table("b")}))
	if got := fmt.Sprint(contents(t, store), must(store.tables().editions())); got != "a: A3 b: c: C1[3 2]" {
		t.Error(got)
	}
}

func TestTableLargerThanATransaction(t *testing.T) {
	store, subjects := must(OpenOrCreate(t.TempDir())), make([]string, 3000)
	for i := range subjects {
		subjects[i] = fmt.Sprint(i, strings.Repeat("x", 2000))
	}
	check(t, store.Publish(Harvest{}, []*snowball.Table{table("a", subjects...)}))
	if contents(t, store) != "a: "+strings.Join(subjects, " ") {
		t.Error("the table changed")
	}
}

func TestOtherFormatsAreRefusedUntouched(t *testing.T) {
	folder := t.TempDir()
	if _, err := Open(folder); !errors.Is(err, ErrNoStore) {
		t.Errorf("got %v", err)
	}
	for format, want := range map[string]string{fmt.Sprintln(Format + 1): "upgrade harvest", "x": "damaged"} {
		check(t, os.WriteFile(filepath.Join(folder, "FORMAT"), []byte(format), 0o644))
		if _, err := OpenOrCreate(folder); err == nil || !strings.Contains(err.Error(), want) || len(must(os.ReadDir(folder))) != 1 {
			t.Errorf("%q: %v", format, err)
		}
	}
}

func TestFrontierIsSeenAtOnceAndOutlastsTheHarvest(t *testing.T) {
	store := must(OpenOrCreate(t.TempDir()))
	links := []page.Link{{Kind: page.Entry, URL: "http://a.example/é", Text: "A", Modified: time.Unix(1e9, 0).UTC()}, {Kind: page.Anchor, URL: "http://a.example/b"}}
	visit := page.Visit{Validators: page.Validators{ETag: `"1"`}, Checked: time.Unix(2e9, 5).UTC(), Quiet: 2}
	pages := must(store.Hold())
	check(t, errors.Join(pages.PutLinks("u", links), pages.PutVisit("u", visit), pages.PutLinks("emptied", links), pages.PutLinks("emptied", nil)))
	for range 2 {
		if !reflect.DeepEqual(must(pages.Links("u")), links) || must(pages.Visit("u")) != visit || must(pages.Links("emptied")) != nil || must(pages.Visit("new")) != (page.Visit{}) {
			t.Errorf("%v, %v", must(pages.Links("u")), must(pages.Visit("u")))
		}
		check(t, pages.Close())
		pages = must(store.Hold())
	}
	check(t, pages.Close())
}

func TestStructureComesAndGoesWithItsPage(t *testing.T) {
	pages := must(must(OpenOrCreate(t.TempDir())).Hold())
	defer pages.Close()
	structure := &patterns.Structure{Records: []page.Record{{Kind: page.Infobox, Subject: "Acme", Fields: []page.Field{{Label: "Seat", Text: "Leeds"}}}}, Values: tag("Acme\nLeeds")}
	record := Record{URL: "u"}
	for _, want := range []*patterns.Structure{structure, nil} {
		check(t, errors.Join(pages.Put(Entry{record, Content{tag("Text."), want}}), pages.Flush()))
		record, _, _ = pages.Record(record)
		if got := must(pages.Content(record)).Structure; !reflect.DeepEqual(got, want) {
			t.Errorf("%+v", got)
		}
	}
	stored := must(encodeStructure(structure))
	for cut := 1; cut < len(stored); cut++ {
		if _, err := decodeStructure(stored[:cut]); err == nil {
			t.Fatalf("%d of %d bytes decode", cut, len(stored))
		}
	}
}

func TestOlderFormatIsUpgradedOnlyByAHarvest(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "FORMAT")
	check(t, os.WriteFile(path, []byte("1\n"), 0o644))
	store := must(Open(folder))
	if contents(t, store); string(must(os.ReadFile(path))) != "1\n" {
		t.Error("reading changed the format")
	}
	if check(t, must(store.Hold()).Close()); string(must(os.ReadFile(path))) != fmt.Sprintln(Format) {
		t.Error("the format was not raised")
	}
}
