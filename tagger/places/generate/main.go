// Command generate builds the gazetteer that package places embeds.
//
//	go run ./tagger/places/generate DATA/tagger/lexicons tagger/places/gazetteer.tsv.zst
package main

import (
	"cmp"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"

	"example.com/harvest/tagger/datafile"
	"example.com/harvest/tagger/english"
	"example.com/harvest/tagger/places"
)

const (
	// minAliased is the population from which a city's other names are kept. Below it they are mostly noise.
	minAliased = 100_000
	// countyPopulation stands in for the population of a county, which the sources lack.
	countyPopulation = 100_000
)

// withCounties are the countries where a county is part of an address.
var withCounties = english.Words("US GB IE")

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: generate LEXICONS OUTPUT")
	}
	if err := run(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func run(folder, output string) error {
	rows := map[string][][]string{}
	read := func(file string, columns int) error {
		return datafile.Rows(filepath.Join(folder, file), columns, func(row []string) { rows[file] = append(rows[file], row) })
	}
	if err := errors.Join(read("countries.tsv", 5), read("admin1.tsv.gz", 2), read("admin2.tsv.gz", 2),
		read("us_states.tsv", 3), read("cities.tsv.gz", 6), read("city_alt_names.tsv.gz", 3)); err != nil {
		return err
	}
	g := &gazetteer{areas: map[string]string{}, populations: map[string]int{}, towns: map[string]bool{}}
	for _, row := range rows["countries.tsv"] {
		g.areas[row[0]] = row[2]
	}
	for _, row := range rows["admin1.tsv.gz"] {
		g.areas[row[0]] = cmp.Or(englishNames[row[1]], strings.TrimPrefix(row[1], "State of "))
	}
	g.addTowns(rows["cities.tsv.gz"], rows["city_alt_names.tsv.gz"])
	g.addCounties(rows["admin2.tsv.gz"])
	g.addRegions(rows["admin1.tsv.gz"], rows["us_states.tsv"])
	g.addCountries(rows["countries.tsv"])

	slices.Sort(g.lines)
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression))
	if err != nil {
		return err
	}
	return os.WriteFile(output, encoder.EncodeAll([]byte(strings.Join(slices.Compact(g.lines), "")), nil), 0o644)
}

type gazetteer struct {
	lines       []string
	areas       map[string]string // "US" or "US.WA" → name
	populations map[string]int    // the same codes → the people in their towns
	towns       map[string]bool   // country code and key
}

// add files a place under each of the names. area is the code of its region, or of the country that it is.
func (g *gazetteer) add(level places.Level, name, area string, population int, spelling places.Spelling, names ...string) {
	country, region := g.areas[area[:2]], g.areas[area]
	if level == places.Country {
		region = ""
	}
	for _, other := range names {
		if key := places.Key(other); len(key) > 1 && country != "" && (spelling == places.Usual || key != places.Key(name)) {
			g.lines = append(g.lines, fmt.Sprintf("%s\t%d\t%s\t%d\t%s\t%s\t%s\n", key, level, spelling, population, name, region, country))
		}
	}
}

func (g *gazetteer) addTowns(cities, otherNames [][]string) {
	others := map[string][]string{}
	for _, row := range otherNames {
		// Short names in capitals are airport codes.
		others[row[0]] = slices.DeleteFunc(strings.Split(row[2], "|"), func(name string) bool { return name == strings.ToUpper(name) })
	}
	for _, row := range cities {
		area, population, name := row[1]+"."+row[2], datafile.Number(row[3]), row[0]
		if population >= minAliased {
			name = cmp.Or(englishNames[name], name)
			g.add(places.Town, name, area, population, places.Alternative, others[row[5]]...)
			g.add(places.Town, name, area, population, places.Usual, alsoKnownAs[name]...)
		}
		g.add(places.Town, name, area, population, places.Usual, name, row[0])
		g.populations[area] += population
		g.populations[row[1]] += population
		g.towns[row[1]+places.Key(name)] = true
	}
}

func (g *gazetteer) addCounties(rows [][]string) {
	for _, row := range rows {
		if country := row[0][:2]; withCounties[country] && !g.towns[country+places.Key(row[1])] {
			g.add(places.County, row[1], row[0][:strings.LastIndex(row[0], ".")], countyPopulation, places.Usual, row[1])
		}
	}
}

func (g *gazetteer) addRegions(regions, states [][]string) {
	short := map[string][]string{}
	for _, row := range states {
		short["US"+row[1]] = []string{row[0], row[2]}
	}
	for _, row := range regions {
		code, name := row[0], g.areas[row[0]]
		bare := strings.TrimSuffix(strings.TrimSuffix(name, " Province"), " Prefecture")
		g.add(places.Region, name, code, g.populations[code], places.Usual, name, bare, row[1])
		g.add(places.Region, name, code, g.populations[code], places.Abbreviation, slices.Concat(short[code[:2]+name], abbreviations[name])...)
	}
}

func (g *gazetteer) addCountries(rows [][]string) {
	for _, row := range rows {
		spellings := slices.DeleteFunc(strings.Split(row[4], "|"), func(name string) bool { return name == row[0] })
		g.add(places.Country, row[2], row[0], g.populations[row[0]], places.Usual, slices.Concat(row[2:4], spellings, alsoKnownAs[row[2]])...)
	}
}
