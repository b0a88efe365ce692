package patterns

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"example.com/harvest/crawler/page"
	"example.com/harvest/tagger/english"
)

// A structure's name is all that its pattern is. Equal names are one pattern, on whatever site:
//
//	table: name | head office
//	table: name | city, under branches on example.org
//	list: heading | town, under members on example.org
//	infobox: founder
//	schema.org: organization address
//	site owner: address

// These words say what a column holds, but not how that relates to the rest of the row.
var (
	nameWords = english.Words(nameList)
	typeWords = english.Words(nameList + " location place address city town state province region country and or")
)

const nameList = "name company firm business organization organisation entity person"

// layoutTuple is the 5-tuple of a name. Where subjects have many objects, "Authors" is "Author" with more of them.
func layoutTuple(name string, many bool) FiveTuple {
	if many && !strings.HasSuffix(name, "ss") && !strings.HasSuffix(name, "ies") && !strings.Contains(name, ", under ") {
		name = strings.TrimSuffix(name, "s")
	}

	return FiveTuple{Tags: Tags{Attachment: Layout}, Middle: name}
}

// HoldsAcrossSites reports whether a 5-tuple is a structure that all sites use in one sense. Each site has it only of
// its own subject, so a seed can confirm it once at most, and that it matches few seeds is nothing against it.
func (t FiveTuple) HoldsAcrossSites() bool {
	return t.Attachment == Layout && (strings.HasPrefix(t.Middle, string(page.Schema)) || strings.HasPrefix(t.Middle, string(page.Owner)))
}

// FromLayoutName returns the 5-tuple of a structure that the user names as a pattern shows it, without the brackets.
// many is as for Find.
func FromLayoutName(name string, many bool) (FiveTuple, error) {
	kinds := []page.Kind{page.Table, page.List, page.Infobox, page.Schema, page.Owner}
	kind, rest, _ := strings.Cut(strings.ToLower(strings.Join(strings.Fields(name), " ")), ":")
	kind, rest = strings.TrimSpace(kind), strings.TrimSpace(rest)
	if !slices.Contains(kinds, page.Kind(kind)) || rest == "" {
		return FiveTuple{}, errors.New("a structure is named as 'harvest patterns' shows it, and starts with table, list, infobox, schema.org or site owner, and a colon")
	}
	if kind == string(page.Table) || kind == string(page.List) {
		from, to, ok := strings.Cut(rest, "|")
		if !ok {
			return FiveTuple{}, fmt.Errorf("name the subject's column and then the object's, as in \"[%s: name | head office]\"", kind)
		}
		to, topic, under := strings.Cut(to, ", under ")
		if rest = columnPair(from, to); under {
			rest += ", under " + topic
		}
	} else if kind == string(page.Infobox) {
		rest = objectLabel(rest)
	}
	return layoutTuple(kind+": "+rest, many), nil
}

// plainLabel keeps the words of a label, in lower case.
func plainLabel(label string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(withoutAsides(label)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), " ")
}

// objectLabel makes one of "Plant" and "Plant location".
func objectLabel(label string) string { return strings.TrimSuffix(plainLabel(label), " location") }

// columnPair also makes one of "Company", "Name" and "Company name", so that more tables share a pattern.
func columnPair(from, to string) string {
	if from = plainLabel(from); hasOnly(from, nameWords) {
		from = "name"
	}
	return from + " | " + objectLabel(to)
}

// recordNames are the structures that tie a field to the subject of its record.
func recordNames(r *page.Record, field page.Field) []string {
	switch kind := string(r.Kind) + ": "; r.Kind {
	case page.Schema:
		return []string{kind + r.Topic + " " + field.Label}
	case page.Owner:
		if label := plainLabel(field.Label); label != "" && label != "address" {
			return []string{kind + "address", kind + label}
		}
		return []string{kind + "address"}
	default:
		return []string{kind + objectLabel(field.Label)}
	}
}

// columnsName names two columns. Headers that do not say how the two relate mean what the heading above them
// does, and only on their own site.
func columnsName(row *page.Record, from, to page.Field, site string) string {
	name := string(row.Kind) + ": " + columnPair(from.Label+from.Slot, to.Label+to.Slot)
	if !hasOnly(to.Label, typeWords) {
		return name
	}
	// Numbers and single letters only count the pages of one list.
	topic := slices.DeleteFunc(strings.Fields(plainLabel(row.Topic)), func(word string) bool {
		return len(word) == 1 || word == "page" || unicode.IsDigit(rune(word[0]))
	})
	name += ", under " + cmp.Or(strings.Join(topic, " "), "no heading")
	if site != "" {
		name += " on " + site
	}
	return name
}

func hasOnly(label string, words english.Set) bool {
	return !slices.ContainsFunc(strings.Fields(plainLabel(label)), func(word string) bool { return !words[word] })
}

var lineBreak = regexp.MustCompile(`,?\n[,\s]*`)

// quote shows fields of a record as evidence. It leaves the others out, so that a change in them makes no new evidence.
func quote(r *page.Record, fields ...page.Field) string {
	var parts []string
	for _, field := range fields {
		text := field.Text
		if strings.Contains(text, "\n") {
			text = lineBreak.ReplaceAllString(text, ", ")
		}
		parts = append(parts, strings.TrimPrefix(field.Label+": "+text, ": "))
	}
	text := strings.Join(parts, " | ")
	switch {
	case r.Kind == page.Schema || r.Kind == page.Owner:
		return fmt.Sprintf("%s (%s) — %s", r.Subject, r.Kind, text)
	case r.Subject != "":
		return r.Subject + " — " + text
	case r.Topic != "" && hasOnly(fields[len(fields)-1].Label, typeWords):
		return r.Topic + " — " + text
	}
	return text
}

// Excerpts returns a record for each of the sentences of evidence that the structure has, with just the fields quoted.
func (s *Structure) Excerpts(sentences map[string]bool) map[string]page.Record {
	excerpts := map[string]page.Record{}
	if s == nil {
		return excerpts
	}
	for _, r := range s.Records {
		try := func(fields ...page.Field) {
			if text := quote(&r, fields...); sentences[text] {
				excerpts[text] = page.Record{Kind: r.Kind, Topic: r.Topic, Subject: r.Subject, Fields: fields}
			}
		}
		for i, first := range r.Fields {
			if r.Subject != "" {
				try(first)
				continue
			}
			for j, second := range r.Fields {
				if i != j && strings.ContainsFunc(first.Text, unicode.IsLetter) {
					try(first, second)
				}
			}
		}
	}
	return excerpts
}
