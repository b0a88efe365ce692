// Command train makes the default model of package resolve from the train splits of four sets of names.
//
//	go run ./coref/resolve/train DATA/names > model.json
//	go run ./coref/resolve/train -report thresholds|measures DATA/names
//
// A report holds out a quarter of the entities in those splits, and prints pairwise F1 on them.
// The one on measures trains many models, so it learns from only an eighth of each large set.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"hash/crc32"
	"log"
	"os"
	"slices"

	"example.com/harvest/coref/resolve"
	"example.com/harvest/coref/resolve/internal/namesets"
)

var sets = []string{"company-aliases", "business", "sec-former-names", "ror-aliases"}

func main() {
	report := flag.String("report", "", "print held-out F1 by `thresholds` or measures, and no model")
	flag.Parse()
	if flag.NArg() != 1 || !slices.Contains([]string{"", "thresholds", "measures"}, *report) {
		log.Fatal("usage: train [-report thresholds|measures] FOLDER")
	}
	if err := run(context.Background(), flag.Arg(0), *report); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, folder, report string) error {
	var lists, heldOut []resolve.Labelled
	for _, set := range sets {
		names, labels, err := namesets.Read(folder, set, "train")
		if err != nil {
			return err
		}
		kept, held := entities{}, resolve.Labelled{}
		for i, label := range labels {
			kept[label] = append(kept[label], names[i])
		}
		for _, label := range labels {
			// Whole families are held out, or the hardest pairs would be split between the two sides.
			if report == "" || kept[label] == nil {
				continue
			}
			eighth := crc32.ChecksumIEEE([]byte(kept.family(label))) % 8
			if eighth%4 == 0 {
				add(&held, label, kept[label]...)
			}
			if eighth%4 == 0 || report == "measures" && eighth != 1 && len(labels) > 10_000 {
				delete(kept, label)
			}
		}
		lists, heldOut = append(lists, kept.deal()...), append(heldOut, held)
	}
	if report == "measures" {
		return printMeasures(ctx, lists, heldOut)
	}
	model, err := resolve.Train(ctx, lists)
	if err != nil {
		return err
	}
	if report == "thresholds" {
		return printThresholds(ctx, model, heldOut)
	}
	return json.NewEncoder(os.Stdout).Encode(model)
}

func printMeasures(ctx context.Context, lists, heldOut []resolve.Labelled) error {
	worths, err := resolve.Ablate(ctx, lists, heldOut)
	fmt.Println("measure, alone, without")
	for _, w := range worths {
		fmt.Printf("%s, %.3f, %.3f\n", w.Measure, w.Alone, w.Without)
	}
	return err
}

func printThresholds(ctx context.Context, model *resolve.Model, heldOut []resolve.Labelled) error {
	fmt.Println("threshold", sets)
	for _, threshold := range []float64{0.3, 0.4, 0.5, 0.6, 0.7} {
		var scores []float64
		for _, list := range heldOut {
			clusters, err := resolve.Resolve(ctx, list.Records, resolve.Options{Model: model, Threshold: threshold})
			if err != nil {
				return err
			}
			var groups [][]int
			for _, cluster := range clusters {
				groups = append(groups, cluster.Records)
			}
			scores = append(scores, namesets.F1(groups, list.Entities))
		}
		fmt.Printf("%.2f %.3f\n", threshold, scores)
	}
	return nil
}
