package storage

import (
	"bytes"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"example.com/harvest/crawler/page"
	"example.com/harvest/snowball"
	"example.com/harvest/tagger"
)

func textPage(url, text string) Entry {
	return Entry{Record{URL: url}, Content{Document: &tagger.Document{Text: text}}}
}

// noise is text that does not pack well.
func noise(seed byte, size int) string {
	random := make([]byte, size/2)
	must(rand.NewChaCha8([32]byte{seed}).Read(random))
	return hex.EncodeToString(random)
}

// harvested returns a store that has had two harvests. One page is large enough for the value log.
func harvested(t *testing.T) *Store {
	t.Helper()
	store := must(OpenOrCreate(t.TempDir()))
	pages := must(store.Hold())
	check(t, pages.Put(textPage("a", "Acme grew."), textPage("b", noise(0, 300<<10))))
	check(t, store.Publish(Harvest{}, []*snowball.Table{table("a", "Old")}))
	check(t, store.Publish(Harvest{}, []*snowball.Table{table("a", "New")}))
	check(t, pages.Close())
	return store
}

func urls(t *testing.T, store *Store) (urls []string) {
	t.Helper()
	pages := must(store.Claim(t.Context()))
	check(t, pages.Each(func(s Stored) error {
		urls = append(urls, s.URL)
		_, err := s.Content()
		return err
	}))
	check(t, pages.Close())
	return urls
}

// eachDamage harms each file that matters in each way, calls try, and mends the file.
func eachDamage(t *testing.T, dir string, try func(what string)) {
	t.Helper()
	random := rand.New(rand.NewPCG(7, 8))
	for _, entry := range must(os.ReadDir(dir)) {
		path := filepath.Join(dir, entry.Name())
		if entry.Name() == "DISCARD" || entry.Name() == sealFile {
			continue
		}
		whole := must(os.ReadFile(path))
		flipped := bytes.Clone(whole)
		flipped[random.IntN(len(whole))] ^= 0x10
		for how, harmed := range map[string][]byte{"flipped": flipped, "cut": whole[:len(whole)/2], "emptied": {}, "removed": nil} {
			if check(t, os.Remove(path)); harmed != nil {
				check(t, os.WriteFile(path, harmed, 0o644))
			}
			try(entry.Name() + " " + how)
			check(t, os.WriteFile(path, whole, 0o644))
		}
	}
}

func TestDamagedPagesAreRefusedAndTheTableSurvives(t *testing.T) {
	store := harvested(t)
	eachDamage(t, store.pages().path(1), func(what string) {
		_, claimed := store.Claim(t.Context())
		for _, err := range []error{claimed, store.Backup(t.Context(), &bytes.Buffer{})} {
			if !errors.As(err, new(*DamageError)) || contents(t, store) != "a: New" {
				t.Fatalf("%s: %v", what, err)
			}
		}
	})
	if got := fmt.Sprint(urls(t, store)); got != "[a b]" {
		t.Error(got)
	}
}

func TestDamagedTablesGiveWayToTheLastGoodOnes(t *testing.T) {
	store := harvested(t)
	eachDamage(t, store.tables().path(2), func(what string) {
		if catalog, _, err := store.Read(nil); err != nil || !strings.Contains(catalog.Damage, "tables.2 is damaged") || contents(t, store) != "a: Old" {
			t.Fatalf("%s: %v, %+v", what, err, catalog)
		}
	})
	check(t, os.Remove(filepath.Join(store.tables().path(2), sealFile)))
	check(t, store.Publish(Harvest{}, []*snowball.Table{table("b", "B")}))
	if got := fmt.Sprint(contents(t, store), must(store.tables().editions())); got != "a: Old b: B[3 1]" {
		t.Errorf("the good edition is to be kept: %s", got)
	}
	for _, number := range []int{1, 3} {
		check(t, os.Remove(filepath.Join(store.tables().path(number), "MANIFEST")))
	}
	if _, _, err := store.Read(nil); !errors.As(err, new(*DamageError)) {
		t.Errorf("got %v", err)
	}
}

var diskFull atomic.Bool

func init() {
	measure := freeSpace
	freeSpace = func(dir string) (int64, error) {
		if diskFull.Load() {
			return 0, nil
		}
		return measure(dir)
	}
}

func TestDiskThatFillsDuringAHarvest(t *testing.T) {
	store := harvested(t)
	pages := must(store.Claim(t.Context()))
	check(t, errors.Join(pages.Put(textPage("c", "Saved.")), pages.Flush(), pages.Put(textPage("d", "Lost."))))
	diskFull.Store(true)
	defer diskFull.Store(false)
	for _, err := range []error{pages.Flush(), store.Publish(Harvest{}, []*snowball.Table{table("a", "Newer")})} {
		if !errors.Is(err, ErrDiskFull) || contents(t, store) != "a: New" {
			t.Errorf("got %v", err)
		}
	}
	diskFull.Store(false)
	if err := pages.PutVisit("d", page.Visit{Digest: "read"}); !errors.Is(err, ErrDiskFull) {
		t.Errorf("a visit may outlive its lost page: %v", err)
	}
	diskFull.Store(true)
	if err := pages.Close(); !errors.Is(err, ErrDiskFull) {
		t.Errorf("got %v", err)
	}
	diskFull.Store(false)
	must(store.awaitLock(t.Context(), harvestLock))()
	if got := fmt.Sprint(urls(t, store)); got != "[a b c]" {
		t.Error(got)
	}
}

func TestAHarvestWaitsForAReaderOfThePages(t *testing.T) {
	store := harvested(t)
	reader := must(store.Hold())
	ctx, cancel := context.WithTimeout(t.Context(), 60*time.Millisecond)
	defer cancel()
	if _, err := store.Claim(ctx); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("got %v", err)
	}
	closed := make(chan error)
	go func() { closed <- reader.Close() }()
	harvest := must(store.Claim(t.Context()))
	if _, err := store.Claim(t.Context()); !errors.As(err, new(*BusyError)) {
		t.Errorf("a second harvest got %v", err)
	}
	check(t, errors.Join(<-closed, harvest.Close()))
}

func TestRewritingLargePagesTakesBoundedRoom(t *testing.T) {
	const size = 400 << 10
	store := must(OpenOrCreate(t.TempDir()))
	for i := range 20 {
		pages := must(store.Hold())
		check(t, errors.Join(pages.Put(textPage("a", noise(byte(i), size))), pages.Close(), store.Tidy(t.Context())))
		if editions := must(store.pages().editions()); len(editions) != 1 || dataSize(store.pages().path(editions[0])) > 3*size {
			t.Fatalf("harvest %d leaves the editions %v, of %d bytes", i, editions, dataSize(store.pages().path(editions[0])))
		}
	}
	pages := must(store.Hold())
	defer pages.Close()
	if must(pages.Content(Record{URL: "a"})).Document.Text != noise(19, size) {
		t.Error("the last version is lost")
	}
}

func TestForgetLeavesNoTraceButAPause(t *testing.T) {
	store := harvested(t)
	pages, pause := must(store.Hold()), page.Visit{Pause: time.Unix(2e9, 0).UTC()}
	check(t, errors.Join(pages.PutVisit("b", page.Visit{Digest: "x"}), pages.PutLinks("b", []page.Link{{URL: "a"}}), pages.PutVisit("b/robots.txt", pause), pages.Close()))
	if got := must(store.Forget(t.Context(), func(url string) bool { return url[0] == 'b' }, false)); got.Pages != 1 || fmt.Sprint(urls(t, store)) != "[a]" {
		t.Errorf("%+v", got)
	}
	check(t, filepath.WalkDir(store.dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && bytes.Contains(must(os.ReadFile(path)), []byte(noise(0, 64))) {
			t.Errorf("%s still has the text", path)
		}
		return err
	}))
	pages = must(store.Hold())
	defer pages.Close()
	if must(pages.Visit("b")) != (page.Visit{}) || must(pages.Links("b")) != nil || must(pages.Visit("b/robots.txt")) != pause || len(must(store.tables().editions())) != 1 {
		t.Error("the frontier or the older table is as it was")
	}
}

func TestADamagedBackupReplacesNothing(t *testing.T) {
	var backup bytes.Buffer
	check(t, harvested(t).Backup(t.Context(), &backup))
	store, path := must(OpenOrCreate(t.TempDir())), filepath.Join(t.TempDir(), "backup.zip")
	check(t, store.Publish(Harvest{}, []*snowball.Table{table("own", "Own")}))
	whole := backup.Bytes()
	flipped := bytes.Clone(whole)
	flipped[len(whole)/2]++
	for _, harmed := range [][]byte{flipped, whole[:len(whole)/2], nil} {
		check(t, os.WriteFile(path, harmed, 0o600))
		if _, err := Restore(t.Context(), path, store.dir, true); err == nil || contents(t, store) != "own: Own" {
			t.Errorf("%d bytes: %v", len(harmed), err)
		}
	}
	check(t, errors.Join(os.WriteFile(path, whole, 0o600), os.WriteFile(store.path(formatFile), nil, 0o600)))
	must(Restore(t.Context(), path, store.dir, true))
	if store = must(Open(store.dir)); contents(t, store) != "a: New" || fmt.Sprint(urls(t, store)) != "[a b]" {
		t.Error(contents(t, store), urls(t, store))
	}
}

func TestAStoreAmongTheUsersFilesLeavesThemAlone(t *testing.T) {
	folder := t.TempDir()
	own := filepath.Join(folder, "pages", "own.txt")
	check(t, errors.Join(os.Mkdir(filepath.Dir(own), 0o755), os.WriteFile(own, []byte("mine"), 0o644)))
	store := must(OpenOrCreate(folder))
	check(t, must(store.Hold()).Close())
	check(t, must(openRecovering(filepath.Dir(own), store.pages().memTable)).Close()) // as format 2 would have it
	check(t, store.rewritePages(t.Context(), func(string) bool { return false }))
	if entries := must(os.ReadDir(filepath.Dir(own))); len(entries) != 1 || string(must(os.ReadFile(own))) != "mine" {
		t.Error(entries)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(encodeDocument(tag("Acme S.A. hired Ann Lee.\nIt grew.")))
	f.Add(append(appendText(nil, "[]"), encodeDocument(tag("Leeds"))...))
	f.Fuzz(func(t *testing.T, stored []byte) {
		_, _ = decodeStructure(stored) // these two must only not panic
		_, _ = UnpackLinks(stored)
		if doc, err := decodeDocument(stored); err == nil && must(decodeDocument(encodeDocument(doc))).String() != doc.String() {
			t.Errorf("%x does not survive a second storing", stored)
		}
	})
}

func BenchmarkPublishAndRead(b *testing.B) {
	store, large := must(OpenOrCreate(b.TempDir())), table("a", make([]string, 50_000)...)
	for i := range large.Facts {
		large.Facts[i].Evidence = []snowball.Evidence{{Sentence: noise(byte(i), 200)}}
	}
	for b.Loop() {
		published := store.Publish(Harvest{}, []*snowball.Table{large})
		if _, _, err := store.Read(All); published != nil || err != nil {
			b.Fatal(published, err)
		}
	}
}
