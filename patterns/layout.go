package patterns

import (
	"net/url"
	"slices"
	"strings"

	"example.com/harvest/coref"
	"example.com/harvest/crawler/page"
	"example.com/harvest/tagger"
)

// Where a subject can have one object but a record gives it several, the first is the likeliest, and none is sure.
const firstOfSeveral, laterOfSeveral = 0.5, 0.25

// Structure is what a page states by its layout. It knows no relation.
type Structure struct {
	Records []page.Record
	// Values are the distinct lines of the records, tagged.
	Values *tagger.Document
}

// NewStructure tags the values of a page's records. It returns nil if there are none.
func NewStructure(t *tagger.Tagger, records []page.Record) *Structure {
	if len(records) == 0 {
		return nil
	}
	var lines []string
	seen := map[string]bool{"": true}
	add := func(text string) {
		for line := range strings.SplitSeq(text, "\n") {
			if line = withoutAsides(line); !seen[line] {
				seen[line], lines = true, append(lines, line)
			}
		}
	}
	for _, r := range records {
		add(r.Subject)
		for _, field := range r.Fields {
			add(field.Text)
		}
	}
	return &Structure{records, t.Tag(strings.Join(lines, "\n"))}
}

// Layouts finds the occurrences in one page's structure, as DIPRE's wrappers do (Brin, 1998). Each has one reading,
// whose 5-tuple names the structure, so the loop learns which structures state its relation as it learns wordings.
type Layouts struct {
	records []page.Record
	typer   *typer
	site    string
}

// NewLayouts prepares a structure. names are those of its values, with any overlay applied, and references those of
// the page's text. retained says that the records are evidence from an earlier version, cut off from their columns.
func NewLayouts(s *Structure, names []tagger.Name, references []coref.Reference, address string, retained bool) *Layouts {
	l := &Layouts{records: s.Records, typer: newTyper(s.Values, names, references, retained)}
	if u, err := url.Parse(address); err == nil {
		l.site = strings.TrimPrefix(u.Hostname(), "www.")
	}
	return l
}

// Find returns the occurrences of a subject and an object of the given types. many says that a subject may have several objects.
func (l *Layouts) Find(subject, object tagger.Type, many bool) []Occurrence {
	f := finder{Layouts: l, subject: subject, object: object, many: many}
	groups := map[int][]*page.Record{}
	var order []int
	for i := range l.records {
		if r := &l.records[i]; r.Subject != "" {
			f.about(r)
		} else if groups[r.Group] = append(groups[r.Group], r); len(groups[r.Group]) == 1 {
			order = append(order, r.Group)
		}
	}
	f.flush(false)
	for _, group := range order {
		f.rows(groups[group])
	}
	return f.found
}

// finder collects the occurrences for one relation.
type finder struct {
	*Layouts
	subject, object tagger.Type
	many            bool
	// pending wait to be compared with others of their structure.
	pending, found []Occurrence
}

// about pairs the subject of a record with each of its fields.
func (f *finder) about(r *page.Record) {
	subject, ok := f.typer.subject(r, f.subject)
	if !ok {
		return
	}
	for _, field := range r.Fields {
		objects := f.typer.values(field, f.object, false)
		if r.Kind == page.Owner {
			objects = f.typer.postalTowns(field, f.object)
		}
		for _, object := range objects {
			f.add(subject, object, quote(r, field), recordNames(r, field)...)
		}
	}
}

// rows pairs each column that holds subjects with each that holds objects.
func (f *finder) rows(rows []*page.Record) {
	const mostSubjectColumns = 4
	columns := columnsOf(rows)
	subjects, objects := f.typer.columns(columns, f.subject), f.typer.columns(columns, f.object)
	if f.typer.lenient && len(columns) == 2 { // as Excerpts left them
		subjects, objects = columns[:1], columns[1:]
	}
	for _, from := range subjects[:min(len(subjects), mostSubjectColumns)] {
		for _, to := range objects {
			if from == to {
				continue
			}
			name := columnsName(rows[0], from.head, to.head, f.site)
			for i, row := range rows {
				if from.cells[i] == nil || to.cells[i] == nil {
					continue
				}
				if subject, ok := f.typer.whole(from.cells[i].Text, f.subject); ok {
					for _, object := range f.typer.values(*to.cells[i], f.object, true) {
						f.add(subject, object, quote(row, *from.cells[i], *to.cells[i]), name)
					}
				}
			}
			f.flush(true)
		}
	}
}

func (f *finder) add(subject, object Argument, sentence string, names ...string) {
	if subject.Text == object.Text && f.object != tagger.Location {
		return
	}
	o := Occurrence{Subject: subject, Object: object, Sentence: sentence}
	for _, name := range names {
		o.Readings = append(o.Readings, Reading{layoutTuple(name, f.many), 1})
	}
	f.pending = append(f.pending, o)
}

// flush keeps the pending occurrences. Where subjects have one object, a structure that gives one several says little
// of it, and a column that does so to many is about something else, whatever the seeds happen to say.
func (f *finder) flush(column bool) {
	type key struct{ subject, structure string }
	objects := map[key][]string{}
	keyOf := func(o *Occurrence, r Reading) key { return key{coref.Key(o.Subject.Text), r.Middle} }
	pending, several := f.pending, 0
	f.pending = nil
	for i := 0; i < len(pending) && !f.many; i++ {
		for _, r := range pending[i].Readings {
			const enough = 3
			k, object := keyOf(&pending[i], r), objectKey(pending[i].Object)
			if len(objects[k]) < enough && !slices.Contains(objects[k], object) {
				if objects[k] = append(objects[k], object); len(objects[k]) == 2 {
					several++
				}
			}
		}
	}
	if column && several > 1 && 3*several > len(objects) {
		return
	}
	for i := range pending {
		for j, r := range pending[i].Readings {
			if rivals := objects[keyOf(&pending[i], r)]; len(rivals) > 1 && rivals[0] == objectKey(pending[i].Object) {
				pending[i].Readings[j].Link = firstOfSeveral
			} else if len(rivals) > 1 {
				pending[i].Readings[j].Link = laterOfSeveral
			}
		}
	}
	f.found = append(f.found, pending...)
}

func objectKey(a Argument) string {
	if a.Place.Name != "" {
		return a.Place.Name
	}
	return coref.Key(a.Text)
}

// column is the fields that have one label or slot, by row. A row may have none.
type column struct {
	head  page.Field
	cells []*page.Field
}

func columnsOf(rows []*page.Record) (columns []*column) {
	const mostColumns = 64
	byHead := map[page.Field]*column{}
	for i, row := range rows {
		for j, field := range row.Fields {
			head := page.Field{Label: field.Label, Slot: field.Slot}
			if byHead[head] == nil && len(columns) < mostColumns {
				byHead[head] = &column{head, make([]*page.Field, len(rows))}
				columns = append(columns, byHead[head])
			}
			if c := byHead[head]; c != nil {
				c.cells[i] = &row.Fields[j]
			}
		}
	}
	return columns
}
