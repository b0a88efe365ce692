package snowball_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/harvest/coref"
	"example.com/harvest/patterns"
	"example.com/harvest/seeds"
	"example.com/harvest/snowball"
	"example.com/harvest/tagger"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// run harvests texts, each a page. A text that starts with "~" is one that its page no longer has,
// and one may start with its URL.
func run(seedFile string, texts ...string) *snowball.Table {
	return must(snowball.Run(context.Background(), inputOf(seedFile, texts...)))
}

func inputOf(seedFile string, texts ...string) snowball.Input {
	return ruledInput(coref.Rulings{}, seedFile, texts...)
}

func ruledInput(rulings coref.Rulings, seedFile string, texts ...string) snowball.Input {
	relation := must(seeds.Parse("seeds.yaml", strings.NewReader(seedFile)))
	input := snowball.Input{Relation: relation, Census: coref.NewCensus(rulings), Similarity: must(tagger.BuiltIn()).Similarity}
	t, lookout := tagger.New(must(tagger.BuiltIn())), snowball.NewLookout(relation)
	var linker coref.Linker
	for i, text := range texts {
		text, retained := strings.CutPrefix(text, "~")
		url := fmt.Sprint("page", i)
		if strings.HasPrefix(text, "https://") {
			url, text, _ = strings.Cut(text, " ")
		}
		doc := t.Tag(text)
		references := linker.Link(doc, doc.Names, "")
		input.Census.Add(linker.Uses(references))
		input.Pages = append(input.Pages, snowball.Page{
			Source:      snowball.Source{URL: url, Retained: retained},
			Occurrences: patterns.Find(doc, references, tagger.Type(relation.Subject), tagger.Type(relation.Object)),
			Sightings:   lookout.Sightings(&linker, references),
		})
	}
	return input
}

// found lists the harvested rows.
func found(table *snowball.Table) string {
	var rows []string
	for _, fact := range table.Facts {
		if fact.Origin == snowball.Harvested && fact.Confidence >= snowball.MinConfidence {
			rows = append(rows, fact.Subject+"="+fact.Object)
		}
	}
	return strings.Join(rows, "; ")
}

const fiveSeeds = "[[Microsoft, Redmond], [Boeing, Chicago], [Intel, Santa Clara], [Siemens, Munich], [IBM, Armonk]]"

var seedTexts = []string{
	"Microsoft is based in Redmond.", "Boeing is based in Chicago.", "Intel is based in Santa Clara.", "Siemens is based in Munich.",
	"IBM has its headquarters in Armonk.",
}

func withSeeds(texts ...string) *snowball.Table {
	return run(fiveSeeds, slices.Concat(seedTexts, texts)...)
}

func Example() {
	table := run("[[Microsoft, Redmond], [Boeing, Chicago]]",
		"Microsoft is based in Redmond.", "Chicago-based Boeing makes jets.", "Acme Corp., based in Leeds, opened a shop in York.")
	fmt.Println(found(table), "from", table.Patterns[0].Wording)
	// Output: Acme Corp.=Leeds from ORG based in LOC
}

func TestWhatIsHarvested(t *testing.T) {
	for name, c := range map[string][]string{
		"the common wording":       {"Acme Corp.=Leeds", "Acme Corp. is based in Leeds."},
		"one seed's wording":       {"Acme Corp.=Leeds", "Acme Corp. has its headquarters in Leeds."},
		"no other wording":         {"", "Acme Corp. opened a shop in Leeds.", "Acme Corp. is not based in York."},
		"the town over its region": {"Acme Corp.=Dayton", "Acme Corp. is based in Ohio.", "Ohio-based Acme Corp. grew.", "Acme Corp. is based in Dayton, Ohio."},
		"the better supported":     {"Acme Corp.=York", "Acme Corp. is based in Leeds.", "Acme Corp. is based in York.", "York-based Acme Corp. grew."},
		"current over withdrawn":   {"Acme Corp.=York", "~Acme Corp. is based in Leeds.", "~Leeds-based Acme Corp. grew.", "Acme Corp. is based in York."},
		"withdrawn but unopposed":  {"Acme Corp.=Leeds", "~Acme Corp. is based in Leeds."},
		"a seed over the text":     {"", "Boeing is based in Seattle."},
	} {
		if got := found(withSeeds(c[1:]...)); got != c[0] {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestPromotedTuplesTeachNewPatterns(t *testing.T) {
	texts := []string{"Zenith Corp. is domiciled in Oslo."}
	for i, town := range strings.Fields("Leeds York Lyon Turin Porto Basel Ghent Malmö") {
		name := fmt.Sprintf("%crell Corp.", "ABDFGKMP"[i])
		texts = append(texts, name+" is based in "+town+".", name+" is domiciled in "+town+".")
	}
	if table := withSeeds(texts...); !strings.Contains(found(table), "Zenith Corp.=Oslo") || table.Rounds < 2 || table.Rounds > 4 {
		t.Errorf("%d rounds: %s", table.Rounds, found(table))
	}
}

func TestAWordingThatSeedsContradictIsDropped(t *testing.T) {
	table := withSeeds("Microsoft opened a shop in Redmond.", "Boeing opened a shop in Chicago.", "Microsoft opened a shop in Tokyo.",
		"Intel opened a shop in Lima.", "Siemens opened a shop in Oslo.", "IBM opened a shop in Cairo.", "Acme Corp. opened a shop in Leeds.")
	if got := found(table); got != "" {
		t.Error(got)
	}
}

func TestSpellingsPoolTheirEvidence(t *testing.T) {
	table := withSeeds("Acme Corp. is based in Leeds.", "Acme Corporation, based in Leeds, grew.", "Leeds-based Acme fell.", "Leeds-based Acme fell.")
	fact, once := table.Facts[0], withSeeds("Acme Corp. is based in Leeds.").Facts[0]
	if found(table) != "Acme Corporation=Leeds" || fact.Sources() != 4 || fmt.Sprint(fact.Aliases) != "[Acme Corp. Acme]" ||
		fact.Country != "United Kingdom" || fact.Confidence <= once.Confidence {
		t.Errorf("%+v", fact)
	}
}

func TestPlacesJoinAndSplitNames(t *testing.T) {
	for want, texts := range map[string][]string{
		"First National Bank=Omaha; First National Bank=Pittsburgh":        {"First National Bank is based in Omaha.", "First National Bank is based in Pittsburgh."},
		"Velmora Robotics Holdings Inc.=Leeds":                             {"Velmora Robotics Holdings Inc. is based in Leeds.", "Velmora Robotics Inc. is based in Leeds."},
		"Velmora Robotics Inc.=York; Velmora Robotics Holdings Inc.=Leeds": {"Velmora Robotics Holdings Inc. is based in Leeds.", "Velmora Robotics Inc. is based in York."},
		"Velmora Dental Inc.=Leeds; Velmora Robotics Inc.=Leeds":           {"Velmora Dental Inc. is based in Leeds.", "Velmora Robotics Inc. is based in Leeds."},
	} {
		table := withSeeds(texts...)
		table.Follow(nil, time.Time{})
		ids := map[string]bool{}
		for _, fact := range table.Facts {
			ids[fact.ID] = true
		}
		if got := found(table); got != want || len(ids) != len(table.Facts) {
			t.Errorf("got  %s, with %d ids\nwant %s", got, len(ids), want)
		}
	}
}

func TestACopiedSentenceCountsOnce(t *testing.T) {
	const text = "Acme Corp. has its headquarters in Leeds."
	if once, thrice := withSeeds(text).Facts[0], withSeeds(text, text, text).Facts[0]; once.Confidence != thrice.Confidence {
		t.Errorf("%v became %v", once.Confidence, thrice.Confidence)
	}
}

func TestNegativeSeedIsNeverARow(t *testing.T) {
	table := run("tuples: "+fiveSeeds+"\nnegatives: [[Acme, Leeds]]", append(seedTexts, "Acme Corp. is based in Leeds.", "Bolt Ltd is based in York.")...)
	if got := found(table); got != "Bolt Ltd=York" {
		t.Error(got)
	}
}

func TestOtherRelations(t *testing.T) {
	founders := run("object: PER\ncardinality: many\ntuples: [[Microsoft, Bill Gates], [Oracle, Larry Ellison]]",
		"Microsoft was founded by Bill Gates.", "Oracle was founded in 1977 by Larry Ellison.",
		"Acme Corp. was founded by Ann Lee and Bob Ray. It was sued by Cy Young.")
	if got := found(founders); got != "Acme Corp.=Ann Lee; Acme Corp.=Bob Ray" {
		t.Error(got)
	}
	// The subject comes second here, and the order of two names of one type must be kept.
	owners := run("object: ORG\ntuples: [[Pixar, Disney], [GitHub, Microsoft]]", "Disney bought Pixar Inc.", "Microsoft bought GitHub Inc.", "Acme Corp. bought Bolt Ltd.")
	if got := found(owners); got != "Bolt Ltd.=Acme Corp." {
		t.Error(got)
	}
}

func TestSeedReports(t *testing.T) {
	table := run("[[Microsoft, Redmond], [Zorp, Leeds], [Intel, Munich], [Chicago, Ann Lee], [Siemens, Munich], [IBM, Armonk], [Sony, Tokyo]]",
		"Microsoft is based in Redmond.", "Siemens is based in Munich.", "IBM is based in Armonk.", "Sony is based in Tokyo.",
		"Intel is based in Santa Clara.", "Ann Lee lives in Chicago, not in Leeds.")
	for i, want := range []string{
		"", `"Zorp" never occurs`, `both names occur, but no sentence ties them together; the text says "Santa Clara"`,
		`"Chicago" occurs as LOC, not as ORG, and "Ann Lee" occurs as PER, not as LOC`,
	} {
		if got := table.Seeds[i].Problem; got != want {
			t.Errorf("seed %d: %s", i, got)
		}
	}
}

func TestOrderOfPagesDoesNotChangeTheRows(t *testing.T) {
	texts := append(slices.Clone(seedTexts), "Acme Corp. is based in Leeds.", "York-based Acme grew.", "York-based Acme Corp. fell.",
		"Bolt Ltd has its headquarters in Paris.", "Bolt is based in Paris, Texas.", "Boeing opened a shop in Lima.")
	rows := func() (out string) {
		for _, f := range run(fiveSeeds, texts...).Facts {
			out += fmt.Sprintln(f.Subject, f.Object, f.Region, f.Confidence, f.Aliases)
		}
		return out
	}
	random, want := rand.New(rand.NewPCG(23, 24)), rows()
	for range 20 {
		random.Shuffle(len(texts), func(i, j int) { texts[i], texts[j] = texts[j], texts[i] })
		if got := rows(); got != want {
			t.Fatalf("got\n%swant\n%s", got, want)
		}
	}
}

func TestIdentityOutlastsARename(t *testing.T) {
	day := func(n int) time.Time { return time.Date(2026, 1, n, 0, 0, 0, 0, time.UTC) }
	first := withSeeds("Acmora is based in Leeds.")
	first.Follow(nil, day(1))
	second := withSeeds("Acmora is based in Leeds.", "Acmora Tools Inc. grew. Acmora said so.", "Bolt Ltd is based in York.")
	second.Follow(first, day(2))
	before, after := first.Facts[0], second.Facts[0]
	if before.Subject != "Acmora" || after.Subject != "Acmora Tools Inc." || after.ID != before.ID || after.FirstSeen != day(1) || first.Added != 6 || second.Added != 1 {
		t.Errorf("%+v\n%+v\nadded %d and %d", before, after, first.Added, second.Added)
	}
}
