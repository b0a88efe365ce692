package storage

import (
	"reflect"
	"testing"

	"github.com/dgraph-io/badger/v4"

	"example.com/harvest/crawler/page"
	"example.com/harvest/patterns"
	"example.com/harvest/tagger"
)

func TestPackedContentIsStoredAsAnyOther(t *testing.T) {
	records := []page.Record{{Kind: page.Infobox, Subject: "Acme", Fields: []page.Field{{Label: "Seat", Text: "Leeds"}}}}
	structure := patterns.NewStructure(tagger.New(must(tagger.BuiltIn())), records)
	plain, packed := must(must(OpenOrCreate(t.TempDir())).Hold()), must(must(OpenOrCreate(t.TempDir())).Hold())
	defer plain.Close()
	defer packed.Close()
	dump := func(p *Pages) map[string]string {
		check(t, p.Flush())
		all := map[string]string{}
		check(t, p.db.View(func(txn *badger.Txn) error {
			return scan(txn, "", func(key, value []byte) error { all[string(key)] = string(value); return nil })
		}))
		return all
	}
	record := Record{URL: "a"}
	for i, content := range []Content{{Document: tag("")}, {Document: tag("Acme is in Leeds."), Structure: structure}, {Document: tag("Acme left.")}} {
		sent := must(Pack(content))
		check(t, plain.Put(Entry{Record: record, Content: content}))
		check(t, packed.PutPacked(record, sent))
		if got, want := dump(packed), dump(plain); !reflect.DeepEqual(got, want) {
			t.Errorf("version %d is stored as\n%q\nand not\n%q", i, got, want)
		}
		record, _, _ = plain.Record(record)
		if got, want := must(sent.Unpack()), must(plain.Content(record)); !reflect.DeepEqual(got, want) {
			t.Errorf("version %d unpacks to %+v, and not %+v", i, got, want)
		}
		if packed.PutPacked(record, sent[:2]) == nil {
			t.Errorf("version %d is stored though it is cut short", i)
		}
	}
}
