package cycle

import (
	"testing"

	"example.com/harvest/storage"
	"example.com/harvest/tagger"
)

func TestOnlyANameThatAPageMayHoldChangesItsStamp(t *testing.T) {
	model, err := tagger.BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	doc := tagger.New(model).Tag("Nokia, based in Espoo, sells to Bolt Ltd.")
	stamp := func(digest string, typ tagger.Type, names ...string) uint64 {
		p := &Plan{model: model, overlay: &tagger.Overlay{}}
		for _, name := range names {
			p.overlay.AddName(typ, name)
		}
		return p.stamps().of(storage.Record{Digest: digest}, p.overlay.Marks(nil, doc))
	}
	base := stamp("1", tagger.Organization, "Nokia")
	if stamp("1", tagger.Organization, "Siemens", "Nokia") != base {
		t.Error("a name that the page lacks has changed its stamp")
	}
	for what, other := range map[string]uint64{
		"the text": stamp("2", tagger.Organization, "Nokia"), "a type": stamp("1", tagger.Location, "Nokia"),
		"a further name": stamp("1", tagger.Organization, "Nokia", "BOLT"), "a lost name": stamp("1", tagger.Organization),
	} {
		if other == base {
			t.Errorf("%s has left the stamp as it was", what)
		}
	}
}
