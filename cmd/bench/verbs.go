package main

import (
	"os"
	"path/filepath"
	"strings"

	"example.com/harvest/tagger/datafile"
)

const sentences = `Microsoft, based in Redmond, makes software. Apple, based in Cupertino, makes phones.
Netflix, based in Los Gatos, streams films. Nokia, based in Espoo, builds networks.`

// small times each verb on next to nothing, which shows what it costs to start.
func (b *bench) small() {
	check(os.WriteFile("small.txt", []byte(sentences), 0o644))
	check(os.WriteFile("small.csv", []byte("name\nAcme Corp.\nACME Corporation\nBolt Ltd\n"), 0o644))
	b.report("`--version`", b.harvest("--version"))
	b.report("`demo`", b.harvest("demo"))
	b.report("`init`", trial{args: []string{b.binary, "init", "project"}, store: "project"})
	b.report("`tag`, four sentences", b.harvest("tag", "small.txt"))
	b.report("`resolve`, three names", b.harvest("resolve", "small.csv", "--column", "name"))
	b.report("`daemon`, a second's wait and a harvest", b.harvest("daemon", "small.txt", "--schedule", "@every 1s").into("small", "").stoppedAt("harvest done"))
	b.report("`run`, four sentences", b.harvest("run", "small.txt").into("small", ""))
	b.verbs("small", "Nokia", "small.txt")
}

// verbs times what can be done with a filled store, given a name and a site that it holds.
func (b *bench) verbs(store, name, site string) {
	check(os.WriteFile("reference.csv", []byte("organization,location\nNokia,Espoo\nSiemens,Munich\nIntel,Santa Clara\n"), 0o644))
	for _, args := range [][]string{
		{"status"},
		{"explain", name},
		{"patterns"},
		{"changes"},
		{"export", "--min-confidence", "0"},
		{"export", "--min-confidence", "0", "--evidence"},
		{"export", "--min-confidence", "0", "--format", "jsonl"},
		{"export", "--min-confidence", "0", "-o", "table.xlsx"},
		{"eval", "reference.csv"},
	} {
		b.report("`"+strings.Join(args, " ")+"`", b.harvest(append(args, "--store", store)...))
	}
	b.report("`review`, until it listens", b.harvest("review", "--store", store, "--listen", "127.0.0.1:0").stoppedAt("http://"))
	b.report("`backup`", b.harvest("backup", "backup.zip", "--store", store))
	b.report("`restore`", b.harvest("restore", "backup.zip").into("again", ""))
	b.report("`forget`", b.harvest("forget", site).into("again", store))
}

// train times the verbs that learn from files.
func (b *bench) train() {
	check(os.WriteFile("names.csv", must(datafile.Read(filepath.Join(b.data, "names", "company-aliases.csv.gz"))), 0o644))
	b.report("`resolve`, 104,203 names", b.harvest("resolve", "names.csv", "--column", "name"))
	b.report("`train --epochs 1`", b.harvest("train", "--data", b.data, "--epochs", "1"))
}
