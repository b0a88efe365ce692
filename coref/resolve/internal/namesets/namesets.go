// Package namesets reads the public sets of labelled names, and scores clusters against them.
package namesets

import (
	"compress/gzip"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// Read returns the names in one split of a set, and the entity of each. No two sets have an entity in common.
func Read(folder, set, split string) (names, entities []string, err error) {
	file, err := os.Open(filepath.Join(folder, set+".csv.gz"))
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err != nil {
		return nil, nil, err
	}
	rows, err := csv.NewReader(text).ReadAll()
	if err != nil || len(rows) == 0 {
		return nil, nil, fmt.Errorf("%s is not a table: %w", file.Name(), err)
	}
	name, cluster, part := slices.Index(rows[0], "name"), slices.Index(rows[0], "cluster"), slices.Index(rows[0], "split")
	if min(name, cluster, part) < 0 {
		return nil, nil, fmt.Errorf("%s needs the columns name, cluster and split", file.Name())
	}
	for _, row := range rows[1:] {
		if row[part] == split {
			names, entities = append(names, row[name]), append(entities, set+" "+row[cluster])
		}
	}
	return names, entities, nil
}

// F1 scores the pairs of records that clusters put together against the pairs that have one entity.
func F1(clusters [][]int, entities []string) float64 {
	var both, found, wanted int
	everywhere := map[string]int{}
	for _, records := range clusters {
		here := map[string]int{}
		for before, r := range records {
			entity := entities[r]
			both, found, wanted = both+here[entity], found+before, wanted+everywhere[entity]
			here[entity]++
			everywhere[entity]++
		}
	}
	return 2 * float64(both) / float64(max(found+wanted, 1))
}
