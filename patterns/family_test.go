package patterns

import (
	"maps"
	"math"
	"math/rand/v2"
	"testing"

	"example.com/harvest/patterns/internal/grammar"
)

func worded(form grammar.Form, reversed bool, middle string) FiveTuple {
	return FiveTuple{Tags: Tags{Reversed: reversed}, Middle: middle, Form: form}
}

func TestKinship(t *testing.T) {
	ownedBy, past := worded(grammar.Verb, false, "owned by"), worded(grammar.Verb, false, "owned by")
	past.Attachment = Past
	for other, want := range map[FiveTuple]float64{
		worded(grammar.Verb, true, "owns"):         1,
		worded(grammar.Noun, true, "owner of"):     1,
		worded(grammar.Noun, true, "owners at"):    1,
		worded(grammar.Verb, false, "owned with"):  0.8,
		worded(grammar.Verb, false, "owns"):        0, // the other way round
		worded(grammar.Noun, false, "owner of"):    0,
		worded(grammar.Verb, false, "owned in"):    0,
		worded(grammar.Verb, false, "managed by"):  0,
		worded(grammar.Owned, true, "owner since"): 0.4,
		past: 0.1,
	} {
		if got := ownedBy.Family().Kinship(other.Family(), true); math.Abs(got-want) > 1e-9 {
			t.Errorf("%s: %v, want %v", other.Format("S", "O"), got, want)
		}
	}
	if ownedBy.Family() != worded(grammar.Verb, true, "owns").Family() || worded(grammar.Verb, false, "led by").Family() != worded(grammar.Verb, true, "leads").Family() {
		t.Error("the active and the passive are two families")
	}
}

func TestMatch(t *testing.T) {
	owned := FiveTuple{Middle: "owned by"}
	pattern := Cluster([]FiveTuple{owned})[0]
	// The weights are 1, 0.15, 0.08 and 0.08, so the squared length is 1.0353.
	for tuple, want := range map[FiveTuple]float64{
		owned:                                 1,
		{Middle: "owned by", Right: "."}:      1.0289 / 1.0353,
		{Middle: "owned by", Lead: "jointly"}: 1.0128 / 1.0353,
		{Middle: "owned in"}:                  0,
		{Middle: "sued by"}:                   0,
		{Middle: "owned by", Tags: Tags{Reversed: true}}:   0,
		{Middle: "owned by", Tags: Tags{Attachment: Past}}: 0,
	} {
		if got := pattern.Match(tuple); math.Abs(got-want) > 1e-9 {
			t.Errorf("%+v matches %.4f, want %.4f", tuple, got, want)
		}
	}
}

func TestEveryTupleMatchesTheCentroidOfItsFamily(t *testing.T) {
	random := rand.New(rand.NewPCG(17, 18))
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	tuples := make([]FiveTuple, 300)
	for i := range tuples {
		tuples[i] = FiveTuple{
			Tags: Tags{Reversed: random.IntN(2) == 0}, Middle: pick("owned", "owns", "made") + pick(" by", " in"),
			Left: pick("", "of", ","), Right: pick("", ".", "and"), Lead: pick("", "firm"),
		}
	}
	centroids := Cluster(tuples)
	if len(centroids) != 8 {
		t.Errorf("%d centroids for 8 families", len(centroids))
	}
	for _, tuple := range tuples {
		for _, c := range centroids {
			if match, own := c.Match(tuple), c.Wording.Family() == tuple.Family(); own && (match < 0.97 || match > 1) || !own && match != 0 {
				t.Fatalf("%+v matches %+v at %v", tuple, c.Wording, match)
			}
		}
	}
}

func TestParaphrasesHoldBothWaysAndInEitherOrderOfTheTypes(t *testing.T) {
	if len(paraphrases()) == 0 {
		t.Fatal("no paraphrases")
	}
	for key, kin := range paraphrases() {
		flipped := key
		flipped.subject, flipped.object, flipped.Reversed = key.object, key.subject, !key.Reversed
		for family, kinship := range kin {
			if back := paraphrases()[typedFamily{key.subject, key.object, family}][key.Family]; back != kinship || kinship < 0.5 || kinship > 1 || len(paraphrases()[flipped]) != len(kin) {
				t.Errorf("%+v and %+v: %v, and %v back", key, family, kinship, back)
			}
		}
	}
	if got := maps.Collect(Paraphrases(org, "PRODUCT", worded(grammar.Verb, false, "based in"))); len(got) != 0 {
		t.Errorf("a user's type has %v", got)
	}
}
