package verdict

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"example.com/harvest/snowball"
)

func banks() *snowball.Table {
	bank := func(id, town, region string) snowball.Fact {
		return snowball.Fact{ID: id, Subject: "First Bank", SubjectKey: "firstbank " + id, Object: town, Region: region, Country: "United States"}
	}
	return &snowball.Table{
		Summary: snowball.Summary{
			Relation: "seat", SubjectType: "ORG", ObjectType: "LOC", Columns: [2]string{"bank", "town"}, Patterns: []snowball.Pattern{{Wording: "ORG is a … in LOC"}},
		},
		Facts: []snowball.Fact{bank("e1", "Paris", "Texas"), bank("e2", "Dayton", "Ohio")},
	}
}

func TestRequestsMeanWhatTheTableHas(t *testing.T) {
	for request, want := range map[Request]string{
		{Kind: snowball.Reject, Subject: " first  bank", Object: "paris"}:               "e1 Paris, Texas, United States",
		{Kind: snowball.Accept, Subject: "e2"}:                                          "e2 Dayton, Ohio, United States",
		{Kind: snowball.Correct, Subject: "e1", Object: "Paris, France"}:                "e1 Paris, Île-de-France, France",
		{Kind: snowball.Correct, Subject: "First Bank", Was: "Dayton", Object: "Akron"}: "e2 Akron, Ohio, United States",
		{Kind: snowball.Ban, Pattern: "org is a ... in loc"}:                            "{subject} is a … in {object}",
		{Kind: snowball.Accept, Subject: "First Bank"}:                                  "several subjects; give the id of one: e1 (First Bank, Paris), e2",
		{Kind: snowball.Correct, Subject: "e1"}:                                         "needs the right town",
		{Kind: snowball.Correct, Subject: "e1", Object: "?"}:                            "no letter or digit",
		{Kind: snowball.Merge, Subject: "e1", Other: "e2"}:                              "have one name",
		{Kind: snowball.Split, Subject: "e1", Other: "Second Bank"}:                     `no alias "Second Bank"`,
		{Kind: "approve"}: "no verdict",
	} {
		v, err := request.Resolve(banks())
		got := v.ID + " " + v.Object.String() + v.Pattern
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%+v: %s", request, got)
		}
	}
}

func TestAnyNameSurvivesYAML(t *testing.T) {
	pieces := strings.Split(`a|é|NO|null|1e3|: | #|'|"|\|[|}|,|&|*|!|%|@|—|“|漢|😀|`+"\u202e|\x7f|\u00ad", "|")
	table, random := &snowball.Table{Summary: snowball.Summary{Relation: "parent", SubjectType: "ORG", ObjectType: "PER"}}, rand.New(rand.NewPCG(1, 2))
	name := func() string {
		text := ""
		for range 4 {
			text += pieces[random.IntN(len(pieces))]
		}
		return strings.Join(strings.Fields(text+"x"), " ")
	}
	var want snowball.Verdicts
	for range 100 {
		at := time.Unix(random.Int64N(2e9), 0).UTC()
		want = append(want,
			snowball.Verdict{Kind: snowball.Correct, At: at, Relation: "parent", Subject: name(), Object: snowball.Object{Name: name()}, Was: snowball.Object{Name: name() + "y"}},
			snowball.Verdict{Kind: snowball.Merge, At: at, Subject: name(), Other: name() + "y"},
			snowball.Verdict{Kind: snowball.Ban, At: at, Relation: "parent", Pattern: "{subject} " + name() + " {object}"})
	}
	var file bytes.Buffer
	path := filepath.Join(t.TempDir(), "verdicts.yaml")
	if err := WriteYAML(&file, want); err != nil || os.WriteFile(path, file.Bytes(), 0o600) != nil {
		t.Fatal(err)
	}
	got, err := ReadYAML(path, []*snowball.Table{table})
	if err != nil || len(got) != len(want) {
		t.Fatal(err, len(got))
	}
	for i := range want {
		if !reflect.DeepEqual(got[i], want[i]) {
			t.Fatalf("got  %+v\nwant %+v", got[i], want[i])
		}
	}
}
