package train

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"example.com/harvest/tagger/datafile"
	"example.com/harvest/tagger/english"
	"example.com/harvest/tagger/internal/model"
	"example.com/harvest/tagger/segment"
)

const (
	// cityPopulation is where a town becomes a city, whose name a reader is likely to know.
	cityPopulation = 100_000
	// maxClusteredWords keeps the model small; rarer words are mostly typing errors.
	maxClusteredWords = 280_000
)

// nameLists are names by kind, as tokens, for swapping into sentences.
type nameLists [model.Kinds][][]string

// readLexicons reads the word clusters, vectors and gazetteers in a folder.
func readLexicons(folder string) (*model.LexiconBuilder, nameLists, error) {
	builder := model.NewLexiconBuilder()
	var names nameLists
	rows := func(file string, columns int, visit func(row []string)) error {
		return datafile.Rows(filepath.Join(folder, file), columns, visit)
	}
	list := func(file string, column int, list model.List) error {
		return rows(file, column+1, func(row []string) { builder.AddName(row[column], list) })
	}
	err := errors.Join(
		readVectors(folder, builder),
		rows("brown_clusters.tsv.gz", 2, func(row []string) { builder.SetBrown(row[0], datafile.Number(row[1])) }),
		rows("cities.tsv.gz", 4, func(row []string) {
			builder.AddName(row[0], model.Towns)
			if datafile.Number(row[3]) >= cityPopulation {
				builder.AddName(row[0], model.Cities)
			}
			if datafile.Number(row[3]) >= cityPopulation/20 {
				names[model.Location] = append(names[model.Location], words(row[0]))
			}
		}),
		rows("companies_sec.txt.gz", 1, func(row []string) {
			name := words(row[0])
			if addOrganization(builder, name); !strings.ContainsAny(row[0], `/\`) {
				names[model.Organization] = append(names[model.Organization], name)
			}
		}),
		rows("us_states.tsv", 3, func(row []string) { builder.AddName(row[2], model.Regions) }),
		list("universities.tsv.gz", 0, model.Organizations),
		list("admin1.tsv.gz", 1, model.Regions),
		list("admin2.tsv.gz", 1, model.Towns),
		list("countries.tsv", 2, model.Countries),
		list("countries.tsv", 3, model.Countries),
		list("countries.tsv", 6, model.Demonyms),
		list("demonyms.txt", 0, model.Demonyms),
		list("given_names.txt.gz", 0, model.GivenNames),
	)
	return builder, names, err
}

// addOrganization lists a name with and without its legal form.
func addOrganization(builder *model.LexiconBuilder, name []string) {
	builder.AddName(strings.Join(name, " "), model.Organizations)
	builder.AddName(strings.Join(withoutLegalForm(name), " "), model.Organizations)
}

func withoutLegalForm(name []string) []string {
	for len(name) > 1 {
		if last := name[len(name)-1]; last != "," && last != "&" && last != "." && !english.IsLegalForm(last) {
			break
		}
		name = name[:len(name)-1]
	}
	return name
}

// readVectors gives the frequent words their own vector, and the others the mean of their finest cluster.
func readVectors(folder string, builder *model.LexiconBuilder) error {
	vectors, err := datafile.Read(filepath.Join(folder, "vectors64.i8.gz"))
	if err != nil {
		return err
	}
	type cluster struct {
		sums      [model.VectorSize]int
		size, row int
	}
	clusters, rank := map[int]*cluster{}, 0
	return datafile.Lines(filepath.Join(folder, "vector_clusters.tsv.gz"), func(line string) error {
		row := strings.Split(line, "\t")
		if len(row) < 5 {
			return fmt.Errorf("%d columns where 5 are needed", len(row))
		}
		if rank++; rank > maxClusteredWords {
			return nil
		}
		fine := datafile.Number(row[4])
		if clusters[fine] == nil {
			clusters[fine] = &cluster{}
		}
		c := clusters[fine]
		at := c.row
		if len(vectors) >= model.VectorSize {
			at, c.size = builder.AddVector(vectors[:model.VectorSize]), c.size+1
			for i := range c.sums {
				c.sums[i] += int(int8(vectors[i]))
			}
			vectors = vectors[model.VectorSize:]
		} else if at == 0 {
			mean := make([]byte, model.VectorSize)
			for i, sum := range c.sums {
				mean[i] = byte(int8(sum / max(c.size, 1)))
			}
			c.row = builder.AddVector(mean)
			at = c.row
		}
		builder.SetVector(row[0], at, datafile.Number(row[2]), datafile.Number(row[3]), fine)
		return nil
	})
}

func words(text string) []string {
	var out []string
	for _, token := range segment.Tokens(nil, text) {
		out = append(out, token.In(text))
	}
	return out
}
