package structure

import (
	"cmp"
	"slices"
	"strings"

	"example.com/harvest/crawler/page"
)

// group is the rows of one table or list.
type group struct {
	kind page.Kind
	// topic is its caption or heading, and title that of the page.
	topic, title string
	rows         [][]page.Field
}

// add keeps a row that could relate a name to something.
func (g *group) add(fields []page.Field) {
	if len(fields) > 1 && slices.ContainsFunc(fields, func(f page.Field) bool { return hasLetter(f.Text) }) {
		g.rows = append(g.rows, fields)
	}
}

// end keeps a group, and returns an empty one like it.
func (l *layout) end(g group) group {
	if len(g.rows) > 0 {
		l.groups = append(l.groups, g)
	}
	g.rows = nil
	return g
}

func (g *group) shape() string {
	shape := []string{string(g.kind), g.title}
	for _, field := range g.rows[0] {
		shape = append(shape, field.Label+field.Slot)
	}
	return strings.Join(shape, "\n")
}

// rows returns the records of all groups. Those that are only sections of one long list become one group.
func (l *layout) rows() (records []page.Record) {
	alike := map[string][]int{}
	for i := range l.groups {
		alike[l.groups[i].shape()] = append(alike[l.groups[i].shape()], i)
	}
	sections := map[string]bool{}
	for shape, members := range alike {
		sections[shape] = l.areSections(members)
	}
	for i, g := range l.groups {
		if sections[g.shape()] {
			i, g.topic = alike[g.shape()][0], ""
		}
		topic, _, _ := strings.Cut(cmp.Or(g.topic, g.title), "\n")
		for _, fields := range g.rows {
			records = append(records, page.Record{Kind: g.kind, Group: i, Topic: topic, Fields: fields})
		}
	}
	return records
}

// areSections reports whether groups of one shape divide their subjects among them, as by letter or by trade.
// Two groups, or groups that repeat a subject, more likely say different things.
func (l *layout) areSections(members []int) bool {
	const least = 3
	groupOf := map[string]int{}
	for _, i := range members {
		for _, row := range l.groups[i].rows {
			name := row[slices.IndexFunc(row, func(f page.Field) bool { return hasLetter(f.Text) })].Text
			if earlier, ok := groupOf[name]; ok && earlier != i {
				return false
			}
			groupOf[name] = i
		}
	}
	return len(members) >= least
}
