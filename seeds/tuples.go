package seeds

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"example.com/harvest/seeds/yamlfile"
)

// maxErrors keeps the report on a file that is wrong throughout to a screen.
const maxErrors = 10

// readTuples reads a list of tuples, without blank rows and repeats.
func (r *Relation) readTuples(list *yamlfile.Node) ([]Tuple, error) {
	if list.Kind == yamlfile.Text && isCSV(list.Text) {
		var err error
		if list, err = r.readNamedCSV(list); err != nil {
			return nil, err
		}
	}
	if list.Kind != yamlfile.List && list.Kind != yamlfile.Empty {
		return nil, list.Errorf("%s takes a list; start each line with a dash, as in \"- [Microsoft, Redmond]\"", list.Key)
	}
	var tuples []Tuple
	var errs []error
	seen := map[[2]string]bool{}
	for _, item := range list.Items {
		if item.Kind == yamlfile.Empty || len(errs) == maxErrors {
			continue
		}
		tuple, err := r.readTuple(item)
		if err != nil {
			errs = append(errs, err)
		} else if !seen[tuple.key()] {
			seen[tuple.key()], tuples = true, append(tuples, tuple)
		}
	}
	return tuples, errors.Join(errs...)
}

// readNamedCSV reads the file in "tuples: rows.csv". Its header may put the two columns in either order.
func (r *Relation) readNamedCSV(named *yamlfile.Node) (*yamlfile.Node, error) {
	path := named.Text
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(r.File), path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, named.Errorf("%s", err) // not wrapped, as it is not the seed file that is missing
	}
	defer file.Close()
	header, list, err := readCSV(path, file, r.Columns)
	if firstType, _ := headingType(header[0]); err == nil && (r.column(header[0]) == 1 || firstType == r.Object && r.Object != r.Subject) {
		swapColumns(list)
	}
	return list, err
}

func (t Tuple) key() [2]string {
	return [2]string{strings.ToLower(t.Subject), strings.ToLower(t.Object)}
}

func (r *Relation) readTuple(item *yamlfile.Node) (Tuple, error) {
	names := item.Items
	if item.Kind == yamlfile.List {
		names = atSemicolon(names)
	}
	if item.Kind == yamlfile.Mapping {
		var err error
		if names, err = r.byColumn(item); err != nil {
			return Tuple{}, err
		}
	}
	if len(names) > 2 {
		return Tuple{}, item.Errorf("a tuple has two names, and this has %d; put quotes around a name with a comma, as in [Boeing, \"Arlington, Virginia\"]", len(names))
	}
	if len(names) < 2 {
		return Tuple{}, item.Errorf("a tuple is two names in brackets with a comma between them, as in \"- [Microsoft, Redmond]\"")
	}
	var texts [2]string
	for i, name := range names {
		// A word processor's curly quotes are not quotes to YAML.
		texts[i] = strings.Join(strings.Fields(strings.Trim(name.Text, "“”")), " ")
		if !strings.ContainsFunc(texts[i], func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
			return Tuple{}, item.Errorf("the %s is missing; write a name, in quotes if it has a colon or brackets", r.Columns[i])
		}
	}
	return Tuple{Subject: texts[0], Object: texts[1], Line: item.Line}, nil
}

// atSemicolon parts [Boeing; Arlington, Virginia] where its author did, and not where YAML does.
func atSemicolon(names []*yamlfile.Node) []*yamlfile.Node {
	var texts []string
	for _, name := range names {
		if name.Quoted || name.Kind != yamlfile.Text {
			return names
		}
		texts = append(texts, name.Text)
	}
	parts := strings.Split(strings.Join(texts, ", "), ";")
	if len(parts) != 2 {
		return names
	}
	return []*yamlfile.Node{{Text: strings.Trim(parts[0], ` "`)}, {Text: strings.Trim(parts[1], ` "`)}}
}

// column returns 0 or 1 for a name of the subject's or the object's column, and else -1.
func (r *Relation) column(name string) int {
	is := func(other string) bool { return strings.EqualFold(other, name) }
	column := slices.IndexFunc(r.Columns[:], is)
	if column < 0 {
		column = slices.IndexFunc([]string{"subject", "object"}, is)
	}
	if column < 0 && r.Subject != r.Object {
		column = slices.Index([]string{r.Subject, r.Object}, TypeName(name))
	}
	return column
}

// byColumn orders the values of a tuple such as {location: Redmond, organization: Microsoft}.
func (r *Relation) byColumn(item *yamlfile.Node) ([]*yamlfile.Node, error) {
	names := []*yamlfile.Node{{}, {}}
	for _, value := range item.Items {
		switch column := r.column(value.Key); {
		case column >= 0:
			names[column] = value
		case value.Kind == yamlfile.Empty:
			return nil, value.Errorf("%q stands alone; put quotes around a name with a comma, as in \"Arlington, Virginia\"", value.Key)
		case len(item.Items) == 1:
			return nil, value.Errorf("write this tuple as [%s, %s]", value.Key, value.Text)
		default:
			return nil, value.Errorf("unknown column %q; %s", value.Key, yamlfile.Suggest(value.Key, r.Columns[:]))
		}
	}
	return names, nil
}

// checkAgreement fails if the file contradicts itself.
func (r *Relation) checkAgreement() error {
	lines, bySubject := map[[2]string]int{}, map[string]Tuple{}
	for _, tuple := range r.Tuples {
		key := tuple.key()
		if other, ok := bySubject[key[0]]; ok && !r.Many {
			return fmt.Errorf("%s:%d: %q already has the %s %q on line %d; remove one, or write \"cardinality: many\"",
				r.File, tuple.Line, tuple.Subject, r.Columns[1], other.Object, other.Line)
		}
		lines[key], bySubject[key[0]] = tuple.Line, tuple
	}
	for _, negative := range r.Negatives {
		if line, ok := lines[negative.key()]; ok {
			return fmt.Errorf("%s:%d: this negative is also a tuple, on line %d; remove one", r.File, negative.Line, line)
		}
	}
	return nil
}
