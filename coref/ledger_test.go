package coref

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"
)

func TestLedgerCountsAsMapsWould(t *testing.T) {
	var l ledger
	random, want := rand.New(rand.NewPCG(5, 6)), map[string]int32{}
	if at, _ := l.find(0, thingCore, ""); at != 0 {
		t.Fatal("an empty ledger has an entry")
	}
	text := func() string { return "abcdefgh"[random.IntN(4) : 3+random.IntN(5)] }
	for range 3000 {
		person, key, kind, spelled := random.IntN(2) == 0, text(), ownSpelling+entryKind(random.IntN(3)), text()
		l.count(l.enter(0, coreKind(person), key), kind, spelled)
		want[fmt.Sprintln(coreKind(person), key, kind, spelled)]++
	}
	got := map[string]int32{}
	for _, coreKind := range []entryKind{thingCore, personCore} {
		for core := range l.under(0, coreKind) {
			for kind := ownSpelling; kind <= expansion; kind++ {
				for at := range l.under(core, kind) {
					got[fmt.Sprintln(coreKind, l.text(core), kind, l.text(at))] = l.entries[at].pages
				}
			}
		}
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
