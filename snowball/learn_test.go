package snowball_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/harvest/snowball"
)

var towns = strings.Fields("Toronto Denver Lyon Turin Porto Basel Ghent Osaka Seattle Hamburg Madrid Boston")

// firms writes each sentence for twelve made-up firms. FIRM is the firm, HERE its town, and THERE another.
func firms(sentences ...string) (texts []string) {
	for i, town := range towns {
		fill := strings.NewReplacer("FIRM", fmt.Sprintf("%crell Corp.", "ABDFGKMPTVWZ"[i]), "THERE", towns[(i+1)%len(towns)], "HERE", town)
		for _, sentence := range sentences {
			texts = append(texts, fill.Replace(sentence))
		}
	}
	return texts
}

func factOf(t *testing.T, table *snowball.Table, subject string) snowball.Fact {
	t.Helper()
	at := slices.IndexFunc(table.Facts, func(f snowball.Fact) bool { return f.Subject == subject })
	if at < 0 {
		t.Fatalf("no fact about %s, only %s", subject, found(table))
	}
	return table.Facts[at]
}

func TestKinOfASeedsWordingNeedNoSeed(t *testing.T) {
	const seeds = "object: PER\ncardinality: many\ntuples: [[Microsoft, Bill Gates], [Oracle, Larry Ellison]]"
	for text, want := range map[string]bool{
		"Ann Lee founded Acme Corp.":                      true,
		"Acme Corp. co-founder Ann Lee spoke.":            true,
		"Ann Lee is a founding partner of Acme Corp.":     true,
		"Acme Corp. was established by Ann Lee.":          true,
		"Acme Corp. was acquired by Ann Lee.":             false,
		"Ann Lee is a partner of Acme Corp.":              false,
		"Ann Lee, who plans to found Acme Corp., is ill.": false,
	} {
		table := run(seeds, "Microsoft was founded by Bill Gates.", "Oracle was founded by Larry Ellison.", text)
		if got := found(table); (got == "Acme Corp.=Ann Lee") != want {
			t.Errorf("%s: %q", text, got)
		}
	}
}

func TestALikeWordIsNotEnough(t *testing.T) {
	table := run("subject: PER\ntuples: [[Ann Lee, Toronto], [Bob Ray, Denver]]", "Ann Lee was born in Toronto.", "Bob Ray was born in Denver.",
		"Ann Lee died in Toronto.", "Mary Young died in Boston.")
	if got := found(table); got != "" {
		t.Error(got)
	}
}

func TestALeadCanChangeTheMeaning(t *testing.T) {
	chiefs := run("object: PER\ntuples: [[Microsoft, Ann Lee], [Oracle, Bob Ray]]", "Ann Lee is the president of Microsoft.", "Oracle president Bob Ray spoke.",
		"Mary Young is the new president of Acme Corp.", "John Hill is the vice president of Bolt Ltd.")
	if got := found(chiefs); got != "Acme Corp.=Mary Young" {
		t.Error(got)
	}
	if got := found(withSeeds("Acme Corp. has its European headquarters in Dublin.", "Bolt Ltd has its global headquarters in Denver.")); got != "Bolt Ltd=Denver" {
		t.Error(got)
	}
}

func TestAWrongSeedDoesNotSinkTheTableAndIsPointedOut(t *testing.T) {
	texts := slices.Concat(seedTexts, firms("FIRM is based in HERE.", "FIRM opened a shop in THERE."), []string{"Sony opened a shop in Lima.", "Zenith Corp. opened a shop in Oslo."})
	table := run("[[Microsoft, Redmond], [Boeing, Chicago], [Intel, Santa Clara], [Siemens, Munich], [Sony, Lima]]", texts...)
	if got := found(table); strings.Count(got, "Corp.=") != len(towns) || !strings.Contains(got, "Arell Corp.=Toronto") {
		t.Error(got)
	}
	for i, seed := range table.Seeds {
		if strings.Contains(seed.Problem, "check that it is right") != (i == 4) {
			t.Errorf("%+v", seed)
		}
	}
}

func TestNoPatternVouchesForItself(t *testing.T) {
	table := withSeeds(append(firms("FIRM sells in HERE.", "FIRM, which sells in HERE, grew."), "Microsoft sells in Redmond.")...)
	if got := found(table); got != "" {
		t.Error(got)
	}
}

func TestAStoryAboutAPairTeachesLittle(t *testing.T) {
	texts := []string{"Ann Lee married Bob Ray.", "Mary Young married John Hill.", "Kate Moore asked Paul Stone."}
	for family := range strings.FieldsSeq("Adams Baker Clark Davis Evans Foster Green Harris") {
		for verb := range strings.FieldsSeq("married asked told met helped followed called visited thanked warned saw left") {
			texts = append(texts, fmt.Sprintf("Alice %s %s George %s.", family, verb, family))
		}
	}
	got := found(run("subject: PER\nobject: PER\ncardinality: many\ntuples: [[Ann Lee, Bob Ray], [Mary Young, John Hill]]", texts...))
	if strings.Contains(got, "Kate") || !strings.Contains(got, "Alice Adams=George Adams") {
		t.Error(got)
	}
}

func TestNegativeSeedsCountAgainstAPattern(t *testing.T) {
	texts := append(slices.Clone(seedTexts), "Sony is listed in Tokyo.", "Acme Corp. is listed in Toronto.", "Bolt Ltd is listed in Denver.")
	const seeds = "tuples: [[Microsoft, Redmond], [Boeing, Chicago], [Sony, Tokyo]]"
	if got := found(run(seeds, texts...)); !strings.Contains(got, "Bolt") {
		t.Error("without a negative:", got)
	}
	if got := found(run(seeds+"\nnegatives: [[Acme, Toronto]]", texts...)); strings.Contains(got, "Bolt") {
		t.Error("with one:", got)
	}
}

func TestRelationsCompeteForAPattern(t *testing.T) {
	texts := slices.Concat(seedTexts, firms("FIRM is based in HERE.", "FIRM is taxed in HERE."),
		[]string{"Sony is taxed in Dublin.", "Nokia is taxed in Zug.", "Zenith Corp. is taxed in Oslo."})
	const taxes = "relation: taxes\ntuples: [[Sony, Dublin], [Nokia, Zug]]"
	if got := found(run(fiveSeeds, texts...)); !strings.Contains(got, "Zenith") {
		t.Error("alone:", got)
	}
	tables := must(snowball.RunTogether(context.Background(), inputOf(fiveSeeds, texts...), inputOf(taxes, texts...)))
	if strings.Contains(found(tables[0]), "Zenith") || !strings.Contains(found(tables[1]), "Zenith") {
		t.Errorf("%s\n%s", found(tables[0]), found(tables[1]))
	}
	twins := must(snowball.RunTogether(context.Background(), inputOf(fiveSeeds, texts...), inputOf("[[Intel, Santa Clara], [Boeing, Chicago]]", texts...)))
	if !strings.Contains(found(twins[1]), "Zenith") {
		t.Error("two seed files for one relation:", found(twins[1]))
	}
}

func TestTheLoopStopsWhenItTurnsOnTheSeeds(t *testing.T) {
	// Promoted tuples make "taxed in" look right, and it would then outvote three seeds of four.
	texts := slices.Concat(seedTexts[:4], firms("FIRM is based in HERE.", "FIRM is taxed in HERE.", "They say that FIRM is taxed in HERE.", "FIRM, taxed in HERE, grew."))
	for i := range 60 {
		texts = append(texts, fmt.Sprintf("Firm%d Corp. is based in Oslo.", i), fmt.Sprintf("Firm%d Corp. is taxed in Oslo.", i))
	}
	for _, name := range []string{"Microsoft", "Boeing", "Intel"} {
		texts = append(texts, "https://a.example/ "+name+" is taxed in Dublin.", "https://b.example/ Dublin-taxed "+name+" grew.")
	}
	table := run(fiveSeeds, append(texts, "Zenith Corp. is taxed in Lima.")...)
	if !table.Strayed || strings.Contains(found(table), "Zenith") || !strings.Contains(found(table), "Arell Corp.=Toronto") {
		t.Errorf("strayed %v: %s", table.Strayed, found(table))
	}
}

func TestIndependentSitesCountForMore(t *testing.T) {
	confidence := func(first, second string) float64 {
		return factOf(t, withSeeds(first+" Acme Corp. grew. It is based in Denver.", second), "Acme Corp.").Confidence
	}
	const other = " Acme Corp. fell. The firm is now based in Denver."
	copied := confidence("https://a.example/1", "https://b.example/2 Acme Corp. fell. IT is based in  Denver. [3]")
	oneSite, twoSites := confidence("https://a.example/1", "https://news.a.example/2"+other), confidence("https://a.example/1", "https://b.example/2"+other)
	if copied >= oneSite || oneSite >= twoSites {
		t.Errorf("copied %v, one site %v, two sites %v", copied, oneSite, twoSites)
	}
}

func TestRivalsAreKept(t *testing.T) {
	table := withSeeds("Acme Corp. is based in Denver.", "Denver-based Acme Corp. grew.", "Acme Corp. is based in Boston.", "Acme Corp. is based in Colorado.", "Boeing is based in Seattle.")
	for subject, want := range map[string]string{"Acme Corp.": "Boston: Acme Corp. is based in Boston.", "Boeing": "Seattle: Boeing is based in Seattle."} {
		if rivals := factOf(t, table, subject).Rivals; len(rivals) != 1 || rivals[0].Object+": "+rivals[0].Evidence.Sentence != want {
			t.Errorf("%s: %+v", subject, rivals)
		}
	}
}

func TestWhichObjectWins(t *testing.T) {
	for name, c := range map[string][]string{
		"the present over the past":  {"Acme Corp.=Boston", "Acme Corp. is based in Denver.", "Denver-based Acme Corp. grew.", "Acme Corp., formerly based in Denver, is now based in Boston."},
		"no building for a town":     {"", "Acme Corp. is based in the Harbour Tower."},
		"none of a long list":        {"", "Acme Corp. is based in Denver, Boston, Seattle and Chicago."},
		"the firm that it fits":      {"Bolt Ltd=Denver", "Bolt Ltd is based in Denver.", "Bolt Ltd sued Acme Corp. Acme Corp. grew. Shares of the Denver-based company rose."},
		"not one of several":         {"", "Rebels attacked an Acme Corp. base in Somalia."},
		"no teaser":                  {"", "Acme Corp. sued Bolt Ltd. Cog Inc. sued Dunmore Inc. Fans love the Denver-based company.", "Elm Corp. sued Fir Ltd. Gum Inc. sued Holly Inc. Fans love the Denver-based company."},
		"no person for their office": {"", "Prices rose, said Leo Hu, the firm's Boston-based manager."},
	} {
		if got := found(withSeeds(c[1:]...)); got != c[0] {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
