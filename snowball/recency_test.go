package snowball_test

import (
	"cmp"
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

// dated is a page with the days, counted from 2020, on which it was published (0 for unknown) and first crawled.
type dated struct {
	text               string
	published, crawled int
	// url is that of another version of the page, and dropped the day on which this version was last read.
	url     string
	dropped int
}

func day(n int) time.Time {
	if n == 0 {
		return time.Time{}
	}
	return time.Date(2020, 1, n, 0, 0, 0, 0, time.UTC)
}

func runDated(pages ...dated) *snowball.Table {
	const today = 1000
	input := snowball.Input{Relation: must(seeds.Parse("seeds.yaml", strings.NewReader(fiveSeeds))), Census: coref.NewCensus(coref.Rulings{})}
	t := tagger.New(must(tagger.BuiltIn()))
	var linker coref.Linker
	for _, text := range seedTexts {
		pages = append(pages, dated{text: text, published: 1})
	}
	for i, p := range pages {
		doc := t.Tag(p.text)
		references := linker.Link(doc, doc.Names, "")
		input.Census.Add(linker.Uses(references))
		input.Pages = append(input.Pages, snowball.Page{
			Source: snowball.Source{
				URL: cmp.Or(p.url, fmt.Sprint("page", i)), Published: day(p.published), FirstSeen: day(cmp.Or(p.crawled, 500)),
				LastSeen: day(cmp.Or(p.dropped, today)), Retained: p.dropped > 0,
			},
			Occurrences: patterns.Find(doc, references, tagger.Organization, tagger.Location),
		})
	}
	return must(snowball.Run(context.Background(), input))
}

func oldArticles(published int) (pages []dated) {
	for news := range strings.FieldsSeq("grew shrank hired merged expanded borrowed rallied slumped") {
		pages = append(pages, dated{text: "Acme Corp., which is based in Leeds, " + news + ".", published: published})
	}
	return pages
}

const inYork = "Acme Corp. is based in York."

func TestNewerPagesDecide(t *testing.T) {
	for name, c := range map[string]struct {
		old  int
		new  []dated
		want string
	}{
		"a newer article":              {100, []dated{{text: inYork, published: 400}}, "York"},
		"an older one, crawled later":  {100, []dated{{text: inYork, published: 50, crawled: 900}}, "Leeds"},
		"one of the same day":          {100, []dated{{text: inYork, published: 100}}, "Leeds"},
		"one dated in the future":      {100, []dated{{text: inYork, published: 5000}}, "Leeds"},
		"a weak one":                   {100, []dated{{text: "Acme Corp. opened a shop in York.", published: 400}}, "Leeds"},
		"one about the past":           {100, []dated{{text: "Acme Corp. was formerly based in York.", published: 400}}, "Leeds"},
		"one that names a country":     {100, []dated{{text: "Acme Corp. is based in Japan.", published: 400}}, "Leeds"},
		"a still newer one says Leeds": {100, []dated{{text: inYork, published: 300}, {text: "Acme Corp. is based in Leeds.", published: 400}}, "Leeds"},
		"a second move":                {100, []dated{{text: inYork, published: 300}, {text: "Acme Corp. is based in Bristol.", published: 400}}, "Bristol"},
		"undated, in the same crawl":   {0, []dated{{text: inYork, crawled: 510}}, "Leeds"},
		"undated, found a year later":  {0, []dated{{text: inYork, crawled: 865}}, "York"},
		"published after their crawl":  {0, []dated{{text: inYork, published: 505, crawled: 506}}, "York"},
		"published before their crawl": {0, []dated{{text: inYork, published: 100}}, "Leeds"},
		"a page that changed its word": {100, []dated{{text: "Acme Corp. is based in Leeds.", url: "about", dropped: 501}, {text: inYork, url: "about"}}, "York"},
	} {
		pages := append(oldArticles(c.old), c.new...)
		for range 2 {
			if got := found(runDated(pages...)); got != "Acme Corp.="+c.want {
				t.Errorf("%s: got %q", name, got)
			}
			slices.Reverse(pages)
		}
	}
}

func TestSentencesThatTellOfAMove(t *testing.T) {
	// The place that wins when the sentence is newer than the articles, when nothing has a date, and when it is older.
	for sentence, want := range map[string]string{
		"Acme Corp. has moved its headquarters to York.":              "York York Leeds",
		"Acme Corp. moved its headquarters from Leeds to York.":       "York York Leeds",
		"Acme Corp. is now based in York.":                            "York York Leeds",
		"Acme Corp., now headquartered in York, grew.":                "York York Leeds",
		"Acme Corp. has moved to York.":                               "York York Leeds",
		"Acme Corp. relocated to York.":                               "York Leeds Leeds",
		"Acme Corp. opened its new headquarters in York.":             "York Leeds Leeds",
		"Acme Corp. moved its headquarters to York in 1950.":          "Leeds Leeds Leeds",
		"Acme Corp. has moved a factory to York.":                     "Leeds Leeds Leeds",
		"Acme Corp. has moved its European headquarters to York.":     "Leeds Leeds Leeds",
		"Acme Corp. moved closer to its customers, and flew to York.": "Leeds Leeds Leeds",
		"Acme Corp. has not moved its headquarters to York.":          "Leeds Leeds Leeds",
		"Acme Corp. said that it may move its headquarters to York.":  "Leeds Leeds Leeds",
	} {
		var got []string
		for _, days := range [][2]int{{100, 400}, {0, 0}, {400, 100}} {
			table := runDated(append(oldArticles(days[0]), dated{text: sentence, published: days[1]})...)
			got = append(got, strings.TrimPrefix(found(table), "Acme Corp.="))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: %s", sentence, got)
		}
	}
}

func TestTheOldPlaceIsKeptAndCostsNoConfidence(t *testing.T) {
	fact := runDated(append(oldArticles(100), dated{text: inYork, published: 400})...).Facts[0]
	if fact.Confidence < 0.8 || len(fact.Rivals) != 1 || fact.Rivals[0].Object != "Leeds" || !fact.Rivals[0].Outdated {
		t.Errorf("%+v", fact)
	}
}

func TestASeedThatNewerPagesContradictIsPointedOut(t *testing.T) {
	table := runDated(dated{text: "Chicago-based Boeing grew.", published: 2}, dated{text: "Boeing is based in Seattle.", published: 400})
	if got := table.Seeds[1].Problem; got != `newer pages say "Seattle", so the seed may be out of date` || found(table) != "" {
		t.Errorf("%s; found %q", got, found(table))
	}
}

// Replaying the history gives the rows, whatever happens to them.
func TestHistoryAddsUpToTheTable(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, many := range []bool{false, true} {
		var previous *snowball.Table
		replayed := map[[2]string]bool{}
		for harvest := 1; harvest <= 200; harvest++ {
			table, rows := &snowball.Table{Summary: snowball.Summary{Many: many}}, map[[2]string]bool{}
			for _, subject := range []string{"Acme", "Bolt", "Corvane"} {
				towns := random.Perm(3)[:random.IntN(3)]
				if !many {
					towns = towns[:min(len(towns), 1)]
				}
				for _, town := range towns {
					fact := snowball.Fact{Subject: subject, SubjectKey: subject, Object: fmt.Sprint(town), ObjectKey: fmt.Sprint(town), Confidence: random.Float64()}
					if table.Facts = append(table.Facts, fact); fact.Confidence >= snowball.MinConfidence {
						rows[[2]string{subject, fact.Object}] = true
					}
				}
			}
			table.Follow(previous, day(harvest))
			for _, c := range table.LastChanges() {
				if replayed[[2]string{c.Subject, c.Object}] || c.Kind != snowball.Added && !replayed[[2]string{c.Subject, c.Was}] || many && c.Kind == snowball.Moved {
					t.Fatalf("%+v makes no sense after %v", c, replayed)
				}
				if delete(replayed, [2]string{c.Subject, c.Was}); c.Kind != snowball.Withdrawn {
					replayed[[2]string{c.Subject, c.Object}] = true
				}
			}
			if previous = table; fmt.Sprint(replayed) != fmt.Sprint(rows) || !slices.Equal(table.ChangesSince(day(harvest)), table.LastChanges()) {
				t.Fatalf("harvest %d has %v, and its history gives %v", harvest, rows, replayed)
			}
		}
	}
}

func TestAMoveLeavesThePastAlone(t *testing.T) {
	table := run("subject: PER\ntuples: [[Ann Lee, Toronto], [Bob Ray, Denver]]", "Ann Lee was born in Toronto.", "Bob Ray was born in Denver.",
		"Mary Young was born in Boston.", "Mary Young has moved to Seattle.")
	if got := found(table); got != "Mary Young=Boston" {
		t.Error(got)
	}
}
