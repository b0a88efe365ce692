package storage

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"example.com/harvest/snowball"
)

// fill sets all that a value holds to something, so that a field which the store leaves out shows.
func fill(v reflect.Value, random *rand.Rand) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(fmt.Sprint("é ", random.IntN(50)))
	case reflect.Bool:
		v.SetBool(random.IntN(2) == 0)
	case reflect.Int:
		v.SetInt(random.Int64N(1e6))
	case reflect.Float64:
		v.SetFloat(float64(random.IntN(1001)) / 1000)
	case reflect.Slice:
		for range random.IntN(3) {
			v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
			fill(v.Index(v.Len()-1), random)
		}
	case reflect.Struct:
		if t, ok := reflect.TypeAssert[*time.Time](v.Addr()); ok {
			*t = []time.Time{{}, time.Unix(random.Int64N(4e9)-2e9, 7).UTC(), time.Unix(1e9, 0).In(time.FixedZone("", -5*3600))}[random.IntN(3)]
			return
		}
		for i := range v.NumField() {
			if v.Type() != reflect.TypeFor[snowball.Source]() || v.Type().Field(i).Name != "FirstSeen" { // that is the page's to keep
				fill(v.Field(i), random)
			}
		}
	}
}

func filled[T any](count int) []T {
	rows, random := make([]T, count), rand.New(rand.NewPCG(1, 2))
	for i := range rows {
		fill(reflect.ValueOf(&rows[i]).Elem(), random)
	}
	return rows
}

func TestEveryFieldOfARowIsKeptAndCarriedOver(t *testing.T) {
	store, traces := must(OpenOrCreate(t.TempDir())), filled[snowball.Trace](2000)
	want := &snowball.Table{
		Summary: snowball.Summary{Relation: "a", Rows: 500}, Facts: filled[snowball.Fact](500), History: filled[snowball.Change](500), Traces: slices.Values(traces),
	}
	check(t, store.Publish(Harvest{}, []*snowball.Table{want}))
	check(t, store.Publish(Harvest{}, []*snowball.Table{table("b", "B")}))
	got := must(store.read(whole)).tables[0]
	if !reflect.DeepEqual(got.Facts, want.Facts) || !reflect.DeepEqual(got.History, want.History) || !slices.Equal(slices.Collect(got.Traces), traces) {
		t.Error("the rows changed")
	}
}

func TestABlockCutShortIsAnError(t *testing.T) {
	facts := filled[snowball.Fact](3)
	block := encode(func(c *coder) { list(c, &facts, c.fact) })
	for cut := range block {
		if _, err := factRows.decode(nil, block[:cut]); err == nil {
			t.Fatalf("%d of %d bytes decode", cut, len(block))
		}
	}
}

func TestALookReadsLittleAndAgreesWithTheWholeTable(t *testing.T) {
	store, firms := must(OpenOrCreate(t.TempDir())), &snowball.Table{Summary: snowball.Summary{Relation: "a", Rows: 5000}}
	for i := range firms.Rows {
		firms.Facts = append(firms.Facts, snowball.Fact{
			Subject: fmt.Sprintf("Firm%04d Inc.", i), SubjectKey: fmt.Sprintf("firm%04d", i), Aliases: []string{fmt.Sprintf("Brand%d AB", i)},
			Object: "Leeds", ObjectKey: "leeds", Origin: snowball.Harvested, Confidence: 0.9, Evidence: []snowball.Evidence{{Sentence: "It is."}},
		})
	}
	firms.Follow(nil, time.Unix(1e9, 0).UTC())
	check(t, store.Publish(Harvest{}, []*snowball.Table{firms}))
	must(store.Give(
		snowball.Verdict{Kind: snowball.Reject, Relation: "a", Subject: "Brand7 AB", Object: snowball.Object{Name: "Leeds"}},
		snowball.Verdict{Kind: snowball.Merge, Subject: "Firm1000", Other: "Firm4000"}))
	_, all, err := store.Read(All)
	check(t, err)
	for name, found := range map[string]int{"brand2500 ab": 1, "FIRM0003": 1, firms.Facts[4999].ID: 1, "Brand4000": 1, "Firm0007": 0, "Nobody": 0} {
		catalog, part, err := store.Look(All, name)
		check(t, err)
		got := part[0].Find(name)
		if len(got) != found || !reflect.DeepEqual(got, all[0].Find(name)) || len(part[0].Facts) > 500 || catalog.Relations[0].Rows != 4998 {
			t.Errorf("%s: %d subjects among %d facts, of %d", name, len(got), len(part[0].Facts), catalog.Relations[0].Rows)
		}
		if found > 0 && !slices.ContainsFunc(part[0].History, func(c snowball.Change) bool { return c.ID == got[0][0].ID }) {
			t.Errorf("%s has no history", name)
		}
	}
}

func TestVerdictsGivenAtOnceAreAllKept(t *testing.T) {
	store := must(OpenOrCreate(t.TempDir()))
	var givers sync.WaitGroup
	for i := range 20 {
		givers.Go(func() {
			must(must(Open(store.dir)).Give(snowball.Verdict{Kind: snowball.Ban, Pattern: fmt.Sprint(i)}))
		})
	}
	givers.Wait()
	if last := must(store.Undo(0)); last.Number != 20 || must(store.Undo(3)).Number != 3 || len(must(store.Verdicts()).Patterns()) != 18 {
		t.Error(last, must(store.Verdicts()))
	}
	if _, err := store.Undo(3); !errors.Is(err, ErrNoVerdict) {
		t.Errorf("got %v", err)
	}
}
