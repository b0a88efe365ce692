// Package seeds reads and checks the YAML or CSV file that defines a relation by example.
//
//	relation: headquarters
//	subject: ORG
//	object: LOC
//	cardinality: one
//	tuples:
//	  - [Microsoft, Redmond]
//	  - {organization: Boeing, location: "Arlington, Virginia"}
//
// docs/seeds.md has the whole format.
package seeds

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"example.com/harvest/seeds/yamlfile"
)

// The places of the two names in a phrase.
const (
	SubjectSlot = "{subject}"
	ObjectSlot  = "{object}"
)

// Relation is the contents of one seed file.
type Relation struct {
	Name            string
	Subject, Object string // types, in capitals
	// Many says that a subject may have several objects.
	Many    bool
	Columns [2]string
	Tuples  []Tuple
	// Negatives are known to be false.
	Negatives []Tuple
	Phrases   []Phrase
	File      string

	typeLines [2]int
}

// Tuple is one example row.
type Tuple struct {
	Subject, Object string
	Line            int
}

// Phrase is a wording to start from, with a SubjectSlot and an ObjectSlot, or the name of a structure in brackets.
type Phrase struct {
	Text string
	Line int
}

// Structure returns the name in a phrase such as "[infobox: founder]".
func (p Phrase) Structure() (name string, ok bool) {
	name, opens := strings.CutPrefix(p.Text, "[")
	name, closes := strings.CutSuffix(name, "]")
	return name, opens && closes && !strings.Contains(name, SubjectSlot)
}

var (
	columnOfType = map[string]string{"ORG": "organization", "LOC": "location", "PER": "person"}
	typeOfWord   = map[string]string{"ORGANIZATION": "ORG", "ORGANISATION": "ORG", "LOCATION": "LOC", "PERSON": "PER"}
	// fixedColumns follow the two that a relation names.
	fixedColumns = strings.Fields("confidence region country aliases origin sources as_of first_seen last_seen url sentence id")
	slot         = regexp.MustCompile(`(?i)\{ *(subject|object) *\}`)
	identifier   = regexp.MustCompile(`^[\pL\pN][\pL\pN_ -]{0,63}$`)
)

// Load reads the seed file at path.
func Load(path string) (*Relation, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Parse(path, file)
}

// Parse reads a seed file from source: CSV if its name ends in .csv or .tsv, and else YAML.
// Errors call it by that name, and a CSV file that it refers to is looked for beside it.
func Parse(name string, source io.Reader) (*Relation, error) {
	if isCSV(name) {
		return parseCSV(name, source)
	}
	root, err := yamlfile.Parse(name, source)
	if err != nil {
		return nil, err
	}
	return build(root)
}

// TypeName is the standard spelling of a type: "ORG" for "org" or "Organization".
func TypeName(typed string) string {
	upper := strings.ToUpper(typed)
	return cmp.Or(typeOfWord[upper], upper)
}

// CheckTypes fails if the relation uses a type that is not known.
func (r *Relation) CheckTypes(known []string) error {
	for i, typ := range []string{r.Subject, r.Object} {
		if !slices.Contains(known, typ) {
			return fmt.Errorf("%s:%d: unknown type %q; use one of %s, or define it under \"types\" in harvest.yaml",
				r.File, r.typeLines[i], typ, strings.Join(known, ", "))
		}
	}
	return nil
}

func build(root *yamlfile.Node) (*Relation, error) {
	if root.Kind == yamlfile.List {
		list := *root
		list.Key = "tuples"
		root = &yamlfile.Node{Kind: yamlfile.Mapping, Items: []*yamlfile.Node{&list}, File: root.File, Line: root.Line}
	}
	fields, err := root.Fields("relation", "subject", "object", "cardinality", "columns", "tuples", "negatives", "phrases")
	if err != nil {
		return nil, err
	}
	r := &Relation{File: root.File, typeLines: [2]int{fields["subject"].Line, fields["object"].Line}}
	if err := r.readHeader(fields); err != nil {
		return nil, err
	}
	if err := r.readColumns(fields["columns"]); err != nil {
		return nil, err
	}
	var tuplesErr, negativesErr error
	r.Tuples, tuplesErr = r.readTuples(fields["tuples"])
	r.Negatives, negativesErr = r.readTuples(fields["negatives"])
	if err := errors.Join(tuplesErr, negativesErr, r.readPhrases(fields["phrases"])); err != nil {
		return nil, err
	}
	if len(r.Tuples) == 0 {
		return nil, fields["tuples"].Errorf("no tuples; under \"tuples:\", list about five such as \"- [Microsoft, Redmond]\"")
	}
	return r, r.checkAgreement()
}

func (r *Relation) readHeader(fields map[string]*yamlfile.Node) error {
	header := map[string]string{}
	for _, field := range [][2]string{{"relation", "headquarters"}, {"subject", "ORG"}, {"object", "LOC"}, {"cardinality", "one"}} {
		value, err := fields[field[0]].Value(field[1])
		if err != nil {
			return err
		}
		if !identifier.MatchString(value) {
			return fields[field[0]].Errorf("%q will not do as the %s; write a word such as %q", value, field[0], field[1])
		}
		header[field[0]] = strings.ToLower(value)
	}
	r.Name, r.Subject, r.Object = header["relation"], TypeName(header["subject"]), TypeName(header["object"])
	r.Many = header["cardinality"] == "many"
	if !r.Many && header["cardinality"] != "one" {
		return fields["cardinality"].Errorf("cardinality is %q; write \"one\" if a subject has one object, or else \"many\"", header["cardinality"])
	}
	return nil
}

func (r *Relation) readColumns(node *yamlfile.Node) error {
	r.Columns = [2]string{"subject", "object"}
	if r.Subject != r.Object {
		for i, typ := range []string{r.Subject, r.Object} {
			if name := cmp.Or(columnOfType[typ], strings.ToLower(typ)); !slices.Contains(fixedColumns, name) {
				r.Columns[i] = name
			}
		}
	}
	if node.Kind == yamlfile.Empty {
		return nil
	}
	names, err := node.Values()
	if err != nil || len(names) != 2 || strings.EqualFold(names[0].Text, names[1].Text) {
		return node.Errorf("columns takes two different names, as in \"columns: [buyer, target]\"")
	}
	for i, name := range names {
		if slices.Contains(fixedColumns, strings.ToLower(name.Text)) || !identifier.MatchString(name.Text) {
			return node.Errorf("a column cannot be called %q; use letters and digits, and none of: %s", name.Text, strings.Join(fixedColumns, ", "))
		}
		r.Columns[i] = name.Text
	}
	return nil
}

func (r *Relation) readPhrases(node *yamlfile.Node) error {
	for _, item := range node.Items {
		if item.Kind == yamlfile.List || item.Kind == yamlfile.Mapping {
			return item.Errorf("put quotes around a phrase, as in \"%s, based in %s\" or \"[infobox: founder]\"", SubjectSlot, ObjectSlot)
		}
	}
	values, err := node.Values()
	for _, value := range values {
		phrase := Phrase{slot.ReplaceAllStringFunc(value.Text, func(typed string) string { return strings.ToLower(strings.ReplaceAll(typed, " ", "")) }), value.Line}
		if _, ok := phrase.Structure(); !ok && (strings.Count(phrase.Text, SubjectSlot) != 1 || strings.Count(phrase.Text, ObjectSlot) != 1) {
			return value.Errorf("a phrase needs %s and %s once each, as in \"%[1]s, based in %[2]s\", or names a structure, as in \"[infobox: founder]\"",
				SubjectSlot, ObjectSlot)
		}
		r.Phrases = append(r.Phrases, phrase)
	}
	return err
}
