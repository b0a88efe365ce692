package resolve

import (
	"context"
	"errors"
	"fmt"
	"math/rand"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/quick"
)

func mustResolve(tb testing.TB, records []Record, options Options) []Cluster {
	tb.Helper()
	clusters, err := Resolve(tb.Context(), records, options)
	if err != nil {
		tb.Fatal(err)
	}
	return clusters
}

func groupsOf(clusters []Cluster) [][]int {
	var groups [][]int
	for _, c := range clusters {
		groups = append(groups, c.Records)
	}
	slices.SortFunc(groups, slices.Compare)
	return groups
}

func expect(t *testing.T, records []Record, options Options, want string) {
	t.Helper()
	if got := fmt.Sprint(groupsOf(mustResolve(t, records, options))); got != want {
		t.Errorf("%v: got %s, want %s", records, got, want)
	}
}

func TestSpellingsOfOneName(t *testing.T) {
	for _, pair := range [][]string{
		{"IBM", "I.B.M."},
		{"IBM", "International Business Machines Corp."},
		{"Boeing", "The Boeing Company"},
		{"Nestlé S.A.", "NESTLE SA"},
		{"Delta Air Lines", "Delta Airlines, Inc."},
		{"Univ. of Michigan", "University of Michigan"},
		{"Uber", "Uber Technologies"},
		{"Hewlett-Packard", "Hewlett Pakcard Co."},
	} {
		expect(t, Names(pair...), Options{}, "[[0 1]]")
		expect(t, Names(pair...), Options{Strict: true}, "[[0 1]]")
	}
}

func TestLookalikesStayApart(t *testing.T) {
	for _, pair := range [][]string{
		{"Boeing", "Boeing Australia"},
		{"Delta Air Lines", "Delta Dental"},
		{"University of Michigan", "Michigan State University"},
		{"Ohio State University", "University of Ohio"},
		{"General Motors", "General Mills"},
		{"Bank of America", "Bank of Montreal"},
		{"Harlow Growth Fund II", "Harlow Growth Fund III"},
		{"Harlow1124 Inc.", "Harlow124 Inc."},
		{"", ""},
		{"-", "?"},
	} {
		expect(t, Names(pair...), Options{}, "[[0] [1]]")
	}
	expect(t, Names("Boeing", "Boeing Co.", "Boeing Corp.", "Boeing Australia", "Boeing Australia Ltd"), Options{}, "[[0 1 2] [3 4]]")
}

func TestStrictKeepsSubsidiariesApart(t *testing.T) {
	for _, pair := range [][]string{
		{"Siemens AG", "Siemens Energy AG"}, {"Apple Inc.", "Apple Hospitality REIT"}, {"Genovis AB", "Genovis Inc."},
	} {
		expect(t, Names(pair...), Options{Strict: true, Threshold: 0.01}, "[[0] [1]]")
	}
}

func TestPlaces(t *testing.T) {
	banks := Names("First National Bank", "First National Bank", "First National Bank", "First National Bank Inc.")
	banks[0].Place, banks[1].Place, banks[3].Place = "Omaha", "Tulsa", "Omaha"
	banks[1].Weight = 5
	expect(t, banks, Options{}, "[[0 3] [1 2]]")

	pair := Names("Harlow Valves", "Harlow Valves and Pumps")
	alone, _ := Link(t.Context(), pair[:1], pair[1:], Options{Threshold: 0.01})
	above := Options{Threshold: alone[0].Score + 0.001}
	expect(t, pair, above, "[[0] [1]]")
	pair[0].Place, pair[1].Place = "Leeds", "Leeds"
	expect(t, pair, above, "[[0 1]]")
}

func TestConstraints(t *testing.T) {
	expect(t, Names("Google", "Alphabet", "Alphabet Inc."), Options{MustLink: [][2]int{{0, 1}, {1, 2}}}, "[[0 1 2]]")
	expect(t, Names("Merck", "Merck"), Options{CannotLink: [][2]int{{0, 1}}}, "[[0] [1]]")
	expect(t, Names("Acme", "Bolt", "Core"), Options{MustLink: [][2]int{{0, 1}, {1, 2}}, CannotLink: [][2]int{{0, 2}}}, "[[0 1] [2]]")
}

func TestCanonicalIsFullAndAttested(t *testing.T) {
	for want, spellings := range map[string][]string{
		"International Business Machines": {"IBM", "IBM", "IBM", "International Business Machines"},
		"Nokia Oyj":                       {"NOKIA OYJ", "Nokia", "Nokia Oyj"},
		"Hewlett-Packard":                 {"Hewlett-Packard", "Hewlett-Packard", "Hewlett-Packardd"},
	} {
		if got := mustResolve(t, Names(spellings...), Options{}); len(got) != 1 || got[0].Name != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestLinkPrefersTheSameSpelling(t *testing.T) {
	got, err := Link(t.Context(), Names("Nokia", "NOKIA", "nokia", ""), Names("NOKIA", "Nokia", ""), Options{})
	if want := []Match{{1, 1}, {0, 1}, {0, 1}, {-1, 0}}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestLearnsThatBranchesAreOneEntity(t *testing.T) {
	var labelled Labelled
	for i, name := range generatedNames(1, 60) {
		stem := fmt.Sprint(strings.Fields(name)[0], string(rune('a'+i%26)))
		labelled.Records = append(labelled.Records, Names(stem+" Bank", stem+" Bank Canada")...)
		labelled.Entities = append(labelled.Entities, stem, stem)
	}
	model, err := Learn(t.Context(), labelled)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, Names("Harlow Bank", "Harlow Bank Canada", "Nokia Bank"), Options{Model: model}, "[[0 1] [2]]")
	if _, err := Learn(t.Context(), Labelled{Names("Acme"), []string{"1"}}); !errors.Is(err, ErrNothingToLearn) {
		t.Errorf("from one record: %v", err)
	}
}

func TestTrainingRepeatsItself(t *testing.T) {
	list := Labelled{Records: Names(generatedNames(1, 60)...)}
	for _, r := range list.Records {
		list.Entities = append(list.Entities, strings.ToLower(r.name()[:4]))
	}
	first, err := Train(t.Context(), []Labelled{list})
	if err != nil {
		t.Fatal(err)
	}
	second, _ := Train(t.Context(), []Labelled{list})
	if !slices.Equal(first.Network, second.Network) {
		t.Error("two runs gave different weights")
	}
}

func TestDefaultModelFitsTheFeatures(t *testing.T) {
	c, _ := collect(t.Context(), Names("Acme", "Acme Tools"), Options{Model: Default()})
	compared := c.compare(pair{0, 1})
	if got, want := len(Default().Network)-1, len(compared.features(nil)); got != want {
		t.Errorf("the model has %d inputs for %d features; train it again", got, want)
	}
}

func TestOrderAndCoresMakeNoDifference(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	describe := func(names []string, cores int) (lines []string) {
		runtime.GOMAXPROCS(cores)
		for _, c := range mustResolve(t, Names(names...), Options{}) {
			var members []string
			for _, r := range c.Records {
				members = append(members, names[r])
			}
			slices.Sort(members)
			lines = append(lines, fmt.Sprint(c.Name, members))
		}
		return lines
	}
	holds := func(seed int64) bool {
		names := generatedNames(seed, 600)
		want := describe(names, 1)
		rand.New(rand.NewSource(seed)).Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		return slices.Equal(describe(names, 4), want)
	}
	if err := quick.Check(holds, &quick.Config{MaxCount: 4, Rand: rand.New(rand.NewSource(1))}); err != nil {
		t.Error(err)
	}
}

func TestAnyTextLandsInOneCluster(t *testing.T) {
	holds := func(texts []string, raw []byte) bool {
		texts = append(texts, string(raw), "Acme .com", ".com Acme", ".com", "and and", "A & B", "The", "Inc.", "ﬁ ½")
		all := slices.Concat(groupsOf(mustResolve(t, Names(texts...), Options{}))...)
		slices.Sort(all)
		return len(all) == len(texts) && len(slices.Compact(all)) == len(texts)
	}
	if err := quick.Check(holds, &quick.Config{MaxCount: 30, Rand: rand.New(rand.NewSource(1))}); err != nil {
		t.Error(err)
	}
}

func TestStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Resolve(ctx, Names("Acme"), Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAnOffshootIsNotItsParent(t *testing.T) {
	clusters, err := Resolve(t.Context(), Names("Apple Inc.", "Apple Hospitality REIT", "Siemens AG", "Siemens Energy AG"), Options{})
	if err != nil || len(clusters) != 4 {
		t.Errorf("%v, %v", clusters, err)
	}
}
