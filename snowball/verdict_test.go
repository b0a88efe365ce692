package snowball_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/harvest/coref"
	"example.com/harvest/snowball"
)

var harvestTime = time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)

// taught is the harvest that follows previous, of the seed texts and these, with the verdicts heard.
func taught(previous *snowball.Table, verdicts snowball.Verdicts, seedFile string, texts ...string) *snowball.Table {
	input := ruledInput(verdicts.Over(coref.Rulings{}), seedFile, slices.Concat(seedTexts, texts)...)
	input.Verdicts = verdicts
	table := must(snowball.Run(context.Background(), input))
	if previous != nil {
		previous = previous.Reviewed(verdicts, harvestTime)
	}
	table.Follow(previous, harvestTime, verdicts...)
	return table
}

// ruling reads "accept Acme=Leeds", "correct Acme=Leeds>York", "merge A=B" or "ban WORDING", as given on the table.
func ruling(table *snowball.Table, text string) snowball.Verdict {
	kind, rest, _ := strings.Cut(text, " ")
	subject, object, _ := strings.Cut(rest, "=")
	v := snowball.Verdict{Kind: snowball.VerdictKind(kind), At: harvestTime, Subject: subject}
	if subjects := table.Find(subject); len(subjects) > 0 {
		v.ID, v.Joined = subjects[0][0].ID, subjects[0][0].Joined
	}
	switch was, is, corrects := strings.Cut(object, ">"); {
	case v.Kind == snowball.Ban || v.Kind == snowball.Trust:
		v.Subject, v.Pattern = "", table.Slotted(rest)
	case v.Kind == snowball.Merge || v.Kind == snowball.Split:
		v.Other = object
	case corrects:
		v.Was, v.Object = table.ParseObject(was), table.ParseObject(is)
	default:
		v.Object = table.ParseObject(object)
	}
	return v
}

func rulings(table *snowball.Table, texts ...string) (verdicts snowball.Verdicts) {
	for i, text := range texts {
		verdicts = append(verdicts, ruling(table.Reviewed(verdicts, harvestTime), text))
		verdicts[i].Number = i + 1
	}
	return verdicts
}

// rowsOf lists the rows that are no seeds, with "!" after a reviewed one.
func rowsOf(table *snowball.Table) string {
	var rows []string
	for _, f := range table.Facts {
		if f.Origin != snowball.Seed && f.Confidence >= snowball.MinConfidence {
			rows = append(rows, f.Subject+"="+f.Object+map[snowball.Origin]string{snowball.Reviewed: "!"}[f.Origin])
		}
	}
	return strings.Join(rows, "; ")
}

var reviewTexts = []string{
	"Acme Corp. is based in Leeds.", "Acme Corp., based in Leeds, grew.", "Acme Corp. is based in Oslo.",
	"Bolt Ltd has its headquarters in Lyon.", "Corvane Inc. is based in Turin.", "Dunmore Systems Inc. is based in Turin.",
}

func TestVerdictsShowAtOnceAndOutlastTheNextHarvest(t *testing.T) {
	const rest = "; Bolt Ltd=Lyon; Corvane Inc.=Turin; Dunmore Systems Inc.=Turin"
	first := taught(nil, nil, fiveSeeds, reviewTexts...)
	for given, want := range map[string]string{
		"accept Acme Corp.=Leeds":                                                         "Acme Corp.=Leeds!" + rest,
		"accept Acme Corp.=Oslo":                                                          "Acme Corp.=Oslo!" + rest,
		"reject Acme Corp.=Leeds":                                                         "Acme Corp.=Oslo" + rest,
		"reject Acme Corp.=Leeds|reject Acme Corp.=Oslo":                                  rest[2:],
		"correct Acme Corp.=Leeds>Porto":                                                  "Acme Corp.=Porto!" + rest,
		"accept Acme Corp.=Leeds|reject Acme Corp.=Leeds":                                 "Acme Corp.=Oslo" + rest,
		"reject Acme Corp.=Leeds|accept Acme Corp.=Leeds":                                 "Acme Corp.=Leeds!" + rest,
		"accept Zephyr Labs=Ghent":                                                        "Acme Corp.=Leeds" + rest + "; Zephyr Labs=Ghent!",
		"correct Boeing=Chicago>Arlington, Virginia":                                      "Acme Corp.=Leeds; Boeing=Arlington!" + rest,
		"merge Corvane Inc.=Dunmore Systems Inc.":                                         "Acme Corp.=Leeds; Bolt Ltd=Lyon; Corvane Inc.=Turin",
		"ban ORG's headquarters in LOC":                                                   "Acme Corp.=Leeds; Corvane Inc.=Turin; Dunmore Systems Inc.=Turin",
		"accept Bolt Ltd=Lyon|ban ORG's headquarters in LOC":                              "Acme Corp.=Leeds; Bolt Ltd=Lyon!; Corvane Inc.=Turin; Dunmore Systems Inc.=Turin",
		"ban ORG based in LOC|trust ORG based in LOC":                                     "Acme Corp.=Leeds" + rest,
		"merge Corvane Inc.=Dunmore Systems Inc.|split Corvane Inc.=Dunmore Systems Inc.": "Acme Corp.=Leeds" + rest,
	} {
		verdicts := rulings(first, strings.Split(given, "|")...)
		if got := rowsOf(first.Reviewed(verdicts, harvestTime)); got != want {
			t.Errorf("%s, at once: %s", given, got)
		}
		next := taught(first, verdicts, fiveSeeds, reviewTexts...)
		if got := rowsOf(next); got != want || next.Added+next.Moved+next.Withdrawn > 0 || !next.Heeds(verdicts) {
			t.Errorf("%s, after a harvest: %s, with the changes %v", given, got, next.LastChanges())
		}
	}
}

func TestRejectingASeedOverrulesIt(t *testing.T) {
	first := taught(nil, nil, fiveSeeds)
	next := taught(first, rulings(first, "reject Boeing=Chicago"), fiveSeeds)
	if len(next.Find("Boeing")) > 0 || next.Seeds[1].Problem != "a verdict overrules it" {
		t.Errorf("%v, %v", next.Facts, next.Seeds)
	}
}

func TestUndoneAcceptanceGivesBackTheConfidenceOfTheText(t *testing.T) {
	first := taught(nil, nil, fiveSeeds, reviewTexts...)
	next := taught(first, rulings(first, "accept Bolt Ltd=Lyon", "accept Zephyr Labs=Ghent"), fiveSeeds, reviewTexts...)
	if undone := next.Reviewed(nil, harvestTime); rowsOf(undone) != rowsOf(first) || undone.Rows != first.Rows {
		t.Error(rowsOf(undone))
	}
}

func TestVerdictFollowsItsSubjectToANewName(t *testing.T) {
	texts := []string{"Acme is based in Dayton.", "Nokia is based in Leeds."}
	first := taught(nil, nil, fiveSeeds, texts...)
	verdicts := rulings(first, "correct Acme=Dayton>Akron", "reject Nokia=Leeds")
	for range 3 {
		texts = append(texts, "Acme Systems Inc. grew. Acme is based in Dayton.", "Nokia Mining Corp. is based in Leeds. Nokia grew.")
	}
	next := taught(first, verdicts, fiveSeeds, texts...)
	if got := rowsOf(next); rowsOf(first) != "Acme=Dayton; Nokia=Leeds" || got != "Acme Systems Inc.=Akron!" || next.Find("acme")[0][0].ID != verdicts[0].ID {
		t.Error(got)
	}
}

func TestSplitTakesTheEvidenceThatUsesTheName(t *testing.T) {
	texts := []string{"Genovis AB is based in Lund.", "Genovis AB, based in Lund, grew.", "Genovis Holding AB is based in Lund."}
	first := taught(nil, nil, fiveSeeds, texts...)
	fact := first.Find("Genovis AB")[0][0]
	other := append(without(append(fact.Aliases, fact.Subject), fact.Subject), "")[0]
	if why := fact.WhyAlias(other); why != "a similar name, also placed in Lund" {
		t.Fatalf("%q: %s", other, why)
	}
	rejected := rulings(first, "reject "+fact.Subject+"=Lund")
	if got := rowsOf(taught(first, rejected, fiveSeeds, texts...)); got != "" {
		t.Errorf("the rejected row is back: %s", got)
	}
	verdicts := rulings(first, "split "+fact.Subject+"="+other)
	for _, table := range []*snowball.Table{first.Reviewed(verdicts, harvestTime), taught(first, verdicts, fiveSeeds, texts...)} {
		if got := rowsOf(table); got != "Genovis AB=Lund; Genovis Holding AB=Lund" || len(table.Find("Genovis Holding AB")[0][0].Evidence) != 1 {
			t.Error(got)
		}
	}
}

func without(names []string, name string) []string {
	return slices.DeleteFunc(names, func(other string) bool { return other == name })
}

func TestVerdictsTeachWordings(t *testing.T) {
	texts := []string{"Acme Corp. is moored in Leeds.", "Bolt Ltd is moored in Lyon.", "Corvane Inc. is moored in Turin."}
	first := taught(nil, nil, fiveSeeds, texts...)
	if got := rowsOf(first); got != "" {
		t.Fatal(got)
	}
	for given, want := range map[string]string{
		"trust ORG moored in LOC":                      "Acme Corp.=Leeds; Bolt Ltd=Lyon; Corvane Inc.=Turin",
		"accept Acme Corp.=Leeds|accept Bolt Ltd=Lyon": "Acme Corp.=Leeds!; Bolt Ltd=Lyon!; Corvane Inc.=Turin",
	} {
		if got := rowsOf(taught(first, rulings(first, strings.Split(given, "|")...), fiveSeeds, texts...)); got != want {
			t.Errorf("%s: %s", given, got)
		}
	}
}

func TestRejectingTheWrongRowsLeavesTheRestOfTheirWording(t *testing.T) {
	var texts, rejections []string
	for i, firm := range strings.Fields("Acme Bolt Corvane Dunmore Elkhorn Fjellstad Galvani Ironbark Juniper Kestrel Halden") {
		if texts = append(texts, firm+" Corp. is based in Leeds."); i < 5 {
			rejections = append(rejections, "reject "+firm+" Corp.=Leeds")
		}
	}
	first := taught(nil, nil, fiveSeeds, texts...)
	next := taught(first, rulings(first, rejections...), fiveSeeds, texts...)
	if rows := rowsOf(next); strings.Count(rows, "=Leeds") != len(texts)-len(rejections) {
		t.Errorf("the rejections have left %q", rows)
	}
}

func TestPatternsNameTheirSeeds(t *testing.T) {
	table := taught(nil, nil, fiveSeeds)
	at := slices.IndexFunc(table.Patterns, func(p snowball.Pattern) bool { return p.Wording == "ORG's headquarters in LOC" })
	if got := table.Patterns[at].Seeds; !slices.Equal(got, []string{"IBM → Armonk"}) {
		t.Error(got)
	}
}

// Whatever the verdicts, the table stays whole, its source stays as it was, and the last word on a fact holds.
func TestAnyVerdictsLeaveASoundTable(t *testing.T) {
	subjects := []string{"Acme Corp.", "Bolt Ltd", "Corvane Inc.", "Dunmore Systems Inc.", "Boeing", "Zephyr Labs"}
	towns := []string{"Leeds", "Oslo", "Lyon", "Turin", "Ghent"}
	for _, seedFile := range []string{fiveSeeds, "cardinality: many\ntuples: " + fiveSeeds} {
		first := taught(nil, nil, seedFile, reviewTexts...)
		snapshot := func() string { return string(must(json.Marshal([]any{first.Summary, first.Facts, first.History}))) }
		before := snapshot()
		for seed := range uint64(150) {
			random := rand.New(rand.NewPCG(seed, 0))
			pick := func(from []string) string { return from[random.IntN(len(from))] }
			var given []string
			for range random.IntN(7) {
				subject := pick(subjects)
				other := pick(without(slices.Clone(subjects), subject))
				given = append(given, pick([]string{
					"accept " + subject + "=" + pick(towns), "reject " + subject + "=" + pick(towns), "merge " + subject + "=" + other,
					"split " + subject + "=" + other, "ban " + first.Patterns[random.IntN(len(first.Patterns))].Wording,
				}))
			}
			subject, town, accepts := pick(subjects), pick(towns), random.IntN(2)
			given = append(given, []string{"reject ", "accept "}[accepts]+subject+"="+town)
			verdicts := rulings(first, given...)
			for when, table := range map[string]*snowball.Table{
				"at once": first.Reviewed(verdicts, harvestTime), "after a harvest": taught(first, verdicts, seedFile, reviewTexts...),
			} {
				has := slices.ContainsFunc(slices.Concat(table.Find(subject)...), func(f *snowball.Fact) bool { return f.Object == town })
				if fault := unsound(table); fault != "" || has != (accepts == 1) {
					t.Errorf("%q, %s: %s %s", given, when, fault, rowsOf(table))
				}
			}
		}
		if snapshot() != before {
			t.Error("reviewing changed the stored table")
		}
	}
}

func unsound(table *snowball.Table) string {
	seen, rows := map[string]bool{}, 0
	for i, f := range table.Facts {
		key := f.ID
		if table.Many {
			key += f.Object
		}
		switch {
		case f.ID == "" || f.Subject == "" || seen[key] && f.Origin != snowball.Seed:
			return fmt.Sprint("doubled or nameless: ", f)
		case f.Origin == snowball.Harvested && len(f.Evidence) == 0:
			return fmt.Sprint("no evidence: ", f)
		case i > 0 && table.Facts[i-1].SubjectKey > f.SubjectKey:
			return "out of order"
		case f.Confidence >= snowball.MinConfidence:
			rows++
		}
		seen[key] = true
	}
	if rows != table.Rows || len(table.Facts)-rows != table.Doubtful {
		return "miscounted"
	}
	return ""
}

func TestQueueAsksFirstWhatSettlesMost(t *testing.T) {
	table := &snowball.Table{Summary: snowball.Summary{
		Patterns:  []snowball.Pattern{{Wording: "sure", Confidence: 0.95, Meant: 1}, {Wording: "shaky", Confidence: 0.6, Meant: 0.5}},
		Prospects: []snowball.Prospect{{Pattern: snowball.Pattern{Wording: "unused", Meant: 0.1}, Tuples: 20}},
	}}
	for i, wording := range strings.Fields("sure sure sure sure sure sure sure shaky shaky shaky shaky shaky shaky") {
		table.Facts = append(table.Facts, snowball.Fact{
			ID: fmt.Sprint(i), Subject: wording + " fact", Origin: snowball.Harvested,
			Confidence: table.Patterns[i/7].Confidence, Evidence: []snowball.Evidence{{Pattern: wording}},
		})
	}
	table.Facts[0].Origin = snowball.Reviewed
	var asked []string
	questions := table.Questions()
	for _, q := range questions {
		if q.Fact != nil {
			asked = append(asked, q.Fact.Subject)
		} else {
			asked = append(asked, fmt.Sprint(q.Pattern.Wording, " ", q.Worth))
		}
	}
	// Six rows, each wrong by half; twenty tuples, each right by a tenth.
	if got := strings.Join(slices.Compact(asked), ", "); got != "shaky 3, unused 2, shaky fact, sure fact" || len(questions) != 14 {
		t.Error(got, len(questions))
	}
}
