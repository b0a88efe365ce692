package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/harvest/snowball"
	"example.com/harvest/storage"
)

// derived is all that a harvest made of a relation, apart from what depends on earlier harvests.
func derived(t *testing.T, store, relation string) string {
	t.Helper()
	_, tables, err := must(storage.Open(store)).Read(storage.All)
	check(t, err)
	table := tables[slices.IndexFunc(tables, func(table *snowball.Table) bool { return table.Relation == relation })]
	text := string(must(json.Marshal([]any{table.Seeds, table.Patterns})))
	for _, f := range table.Facts {
		text += fmt.Sprintln(f.Subject, f.Object, f.Confidence, f.Aliases)
		for _, e := range f.Evidence {
			text += fmt.Sprintln("  ", e.URL, e.Sentence, e.SubjectText, e.ObjectText, e.Pattern)
		}
	}
	return text
}

// Whatever a harvest keeps for the next must never show in a table.
func TestAFilledStoreGivesTheTableOfANewOne(t *testing.T) {
	inProject(t)
	random := rand.New(rand.NewPCG(9, 9))
	firms := []string{"Microsoft", "Siemens AG", "Jordan", "Morgan Lee", "Bolt Ltd", "Corvane Inc.", "New Leaf", "Nokia"}
	towns := []string{"Redmond", "Munich", "Leeds", "New York", "Chase", "Oslo", "Victoria", "Espoo"}
	people := []string{"Bill Gates", "Ann Lee", "Victoria", "Jo Park", "Chase", "Al Roe", "Eva Lind", "Max Orr"}
	var lines []string
	var seedFiles [2]string
	for step := range 14 {
		// Lines come in anywhere, and some share a URL, so that the parts of others shift.
		for range 1 + 12*(1-min(step, 1)) {
			n := random.IntN(len(firms))
			text := fmt.Sprintf("%s, based in %s, grew. The company was founded by %s. It makes product %d.", firms[n], towns[n], people[n], len(lines))
			lines = slices.Insert(lines, random.IntN(len(lines)+1), fmt.Sprintf(`{"url": "u%d", "text": %q}`, n, text))
		}
		put(t, "pages.jsonl", strings.Join(lines, "\n"))
		put(t, "list.html", "<table><tr><th>Company<th>Seat<tr><td>Jordan<td>Leeds<tr><td>Siemens<td>Munich<tr><td>New Leaf<td>Victoria<tr><td>Nokia<td>Espoo</table>")
		for i, objects := range [][]string{towns, people} {
			if step == 0 || random.IntN(2) == 0 {
				seedFiles[i] = []string{"relation: seat\n", "relation: founder\nobject: PER\ncardinality: many\n"}[i] + "tuples:\n"
				for _, n := range random.Perm(len(firms))[:4] {
					seedFiles[i] += fmt.Sprintf("- [%s, %s]\n", firms[n], objects[n])
				}
			}
			put(t, []string{"seat.yaml", "founder.yaml"}[i], seedFiles[i])
		}
		relations := [][]string{{"seat"}, {"founder"}, {"seat", "founder"}, {"founder", "seat"}}[random.IntN(4)]
		check(t, os.RemoveAll("new"))
		for _, store := range []string{"filled", "new"} {
			args := []string{"run", "pages.jsonl", "list.html", "--store", store}
			for _, relation := range relations {
				args = append(args, "--seeds", relation+".yaml")
			}
			var messages strings.Builder
			if status := execute(t.Context(), args, nil, &messages, &messages); status != 0 && status != exitIncomplete {
				t.Fatal(&messages)
			}
		}
		for _, relation := range relations {
			if filled, fresh := derived(t, "filled", relation), derived(t, "new", relation); filled != fresh {
				t.Fatalf("step %d, %s:\n%s\nbut a new store gives\n%s", step, relation, filled, fresh)
			}
		}
	}
}
