package main

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
)

func (b *bench) corpus(name string) string { return filepath.Join(b.data, "corpora", name+".jsonl.gz") }

func (b *bench) news() {
	corpus := b.corpus("news")
	prose := b.report("prose v3, tagging alone, one core", b.chore("prose", corpus).on(1))
	one := b.report("`run`, one core", b.harvest("run", corpus).into("news", "").on(1), fasterThan(prose))
	first := b.report("`run`, two cores", b.harvest("run", corpus).into("news", "").on(2), func(c cost) string {
		return fmt.Sprintf("%.1f× faster than prose by CPU, %.2f× than one core by wall", prose.cpu/c.cpu, one.wall/c.wall)
	})
	b.again("news", corpus, first)
}

func (b *bench) wikipedia() { b.firstAndAgain("wikipedia", b.corpus("wikipedia-organizations")) }

func (b *bench) sample() { b.firstAndAgain("sample", b.corpus("wikipedia-sample")) }

func (b *bench) firstAndAgain(store, corpus string) {
	b.again(store, corpus, b.report("`run`", b.harvest("run", corpus).into(store, "")))
}

// again times the harvests that follow a first.
func (b *bench) again(store, corpus string, first cost) {
	b.describe(store)
	b.chore("split", corpus, "most.jsonl.gz").once()
	b.harvest("run", "most.jsonl.gz").into("most", "").once()
	b.report("nothing changed", b.harvest("run", corpus).into("again", store), fasterThan(first))
	b.report("1% new pages", b.harvest("run", corpus).into("again", "most"), fasterThan(first))
	b.report("new seeds", b.harvest("run", corpus, "--seeds", "other.yaml").into("again", store), fasterThan(first))
	b.report("a new relation", b.harvest("run", corpus, "--seeds", "founder.yaml").into("again", store), fasterThan(first))
	b.report("a new relation beside the first", b.harvest("run", corpus, "--seeds", "seeds.yaml", "--seeds", "founder.yaml").into("again", store), fasterThan(first))
}

// describe prints what a store holds.
func (b *bench) describe(store string) {
	var status struct {
		Last      struct{ Stored int64 } `json:"last_harvest"`
		Relations []struct{ Rows, Doubtful int }
	}
	check(json.Unmarshal(must(exec.Command(b.binary, "status", "--json", "--store", store).Output()), &status))
	pages, table := status.Last.Stored, status.Relations[0]
	fmt.Printf("| its store | | | | %d pages of %d bytes; %d facts |\n", pages, bytesIn(store)/pages, table.Rows+table.Doubtful)
}

func (b *bench) tenfold() {
	corpus := b.corpus("wikipedia-organizations")
	b.chore("multiply", corpus, "tenfold.jsonl.gz").once()
	once := b.report("`run`, hq-wikipedia", b.harvest("run", corpus).into("wikipedia", ""))
	first := b.report("`run`, ten times that", b.harvest("run", "tenfold.jsonl.gz").into("tenfold", ""), func(c cost) string {
		return fmt.Sprintf("%.1f× the wall time, %.1f× the CPU", c.wall/once.wall, c.cpu/once.cpu)
	})
	b.describe("tenfold")
	b.report("nothing changed", b.harvest("run", "tenfold.jsonl.gz").into("again", "tenfold"), fasterThan(first))
	b.verbs("tenfold", "Microsoft", "https://en.wikipedia.org/wiki/Apple_Inc.")
}
