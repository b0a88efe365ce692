package structure

import (
	"cmp"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"example.com/harvest/crawler/internal/visible"
	"example.com/harvest/crawler/page"
)

var (
	// organizationType matches schema.org's Organization and its subtypes.
	organizationType = regexp.MustCompile(`(organization|corporation|business|store|shop|agency|agent|company|school|university|clinic|` +
		`contractor|dealer|salon|station|establishment|team|group|union|club|.service|rental|repair)$|^(airline|attorney|bakery|barorpub|brewery|childcare|` +
		`consortium|cooperative|dentist|distillery|drycleaningorlaundry|electrician|exercisegym|florist|hospital|hostel|hotel|housepainter|library|` +
		`librarysystem|locksmith|motel|ngo|notary|optician|pharmacy|physician|plumber|politicalparty|resort|restaurant|selfstorage|winery)$`)
	// branchProperties lead from an organization to one of its sites or parts.
	branchProperties = visible.Set("department location haspos suborganization containsplace availableatorfrom")
	// unreadProperties hold no name.
	unreadProperties = visible.Set(`name legalname alternatename description articlebody text headline keywords url sameas image logo email telephone
		faxnumber pricerange openinghours inlanguage contactpoint potentialaction slogan knowsabout caption`)
	// pageParts are the classes that describe the page itself.
	pageParts = regexp.MustCompile(`(page|website|listitem|list|object|question|answer|navigationelement|action|step|rating|offer|address|propertyvalue)$`)
)

// schema turns items into records.
type schema struct {
	// byID joins the descriptions of an item that others only point to.
	byID    map[string]item
	records []page.Record
}

// Items returns a record for each named thing in a page's JSON-LD and microdata.
// A property belongs to the item that has it, so a publisher's address is only ever the publisher's.
func Items(doc *goquery.Document) []page.Record {
	s, items := &schema{byID: map[string]item{}}, marked(doc)
	branches := map[string]bool{}
	eachItem(items, "", func(it item, property string) {
		if id := it.text("@id"); id != "" {
			if branches[id] = branches[id] || branchProperties[property]; len(it) > len(s.byID[id]) {
				s.byID[id] = it
			}
		}
	})
	eachItem(items, "", func(it item, property string) { s.record(it, branchProperties[property] || branches[it.text("@id")]) })
	return s.records
}

func eachItem(values []any, property string, visit func(it item, property string)) {
	for _, v := range values {
		if it, ok := v.(item); ok {
			visit(it, property)
			for _, key := range slices.Sorted(maps.Keys(it)) {
				eachItem(it[key], key, visit)
			}
		}
	}
}

// text is the first value of a property, or its name if it is an item.
func (it item) text(property string) string {
	for _, v := range it[property] {
		text, ok := v.(string)
		if inner, nested := v.(item); !ok && nested {
			text = inner.text("name")
		}
		if text = visible.Clean(text); text != "" {
			return text
		}
	}
	return ""
}

func (it item) name() string { return firstPart(cmp.Or(it.text("name"), it.text("legalname"))) }

func (it item) class(branch bool) (class string) {
	for _, v := range it["@type"] {
		kind, _ := v.(string)
		if kind = term(kind); !organizationType.MatchString(kind) || kind == "productgroup" {
			class = cmp.Or(class, kind)
			continue
		}
		// A corporation with a parent is a subsidiary, but a shop with one is an outlet.
		outlet := len(it["parentorganization"]) > 0 && !strings.HasSuffix(kind, "organization") && kind != "corporation"
		if branch || outlet || len(it["branchof"])+len(it["branchcode"]) > 0 {
			return page.Branch
		}
		return page.Organization
	}
	return class
}

func (s *schema) record(it item, branch bool) {
	r := page.Record{Kind: page.Schema, Topic: it.class(branch), Subject: it.name()}
	if r.Subject == "" || len(r.Subject) > maxName || r.Topic == "" || pageParts.MatchString(r.Topic) {
		return
	}
	for _, property := range slices.Sorted(maps.Keys(it)) {
		if strings.HasPrefix(property, "@") || unreadProperties[property] {
			continue
		}
		for _, v := range it[property] {
			if field := s.field(v); field.Text != "" && len(field.Text) <= maxValue && !strings.Contains(field.Text, "://") {
				field.Label = visible.Clean(property)
				r.Fields = append(r.Fields, field)
			}
		}
	}
	// Microdata often puts the parts of an address straight on their owner.
	if field := it.postal(); field.Locality {
		field.Label = "address"
		r.Fields = append(slices.DeleteFunc(r.Fields, func(f page.Field) bool { return strings.HasPrefix(f.Label, "address") }), field)
	}
	const recent = 20
	if !slices.ContainsFunc(s.records[max(0, len(s.records)-recent):], func(other page.Record) bool { return reflect.DeepEqual(r, other) }) {
		s.records = append(s.records, r)
	}
}

func (s *schema) resolved(it item) item {
	if whole := s.byID[it.text("@id")]; len(whole) > len(it) {
		return whole
	}
	return it
}

// field gives a value as text: an address, a place's address, or a name.
func (s *schema) field(v any) page.Field {
	it, ok := v.(item)
	if !ok {
		text, _ := v.(string)
		var lines []string
		for line := range strings.Lines(text) {
			lines = append(lines, visible.Clean(line))
		}
		return page.Field{Text: strings.TrimSpace(strings.Join(lines, "\n"))}
	}
	it = s.resolved(it)
	if addresses := it["address"]; len(addresses) > 0 && it.class(false) == "place" {
		if inner, ok := addresses[0].(item); ok {
			return s.resolved(inner).postal()
		}
		return s.field(addresses[0])
	}
	if class := it.class(false); class == "" || strings.HasSuffix(class, "address") {
		return cmp.Or(it.postal(), page.Field{Text: it.name()})
	}
	return page.Field{Text: it.name()}
}

// postal joins the parts of an address. With a town named as such, the street could only mislead.
func (it item) postal() page.Field {
	town := it.text("addresslocality")
	if town+it.text("streetaddress")+it.text("addressregion") == "" {
		return page.Field{} // a country alone is a form's default
	}
	country := it.text("addresscountry")
	if region, err := language.ParseRegion(country); err == nil { // "DE" is not Delaware here
		country = cmp.Or(display.English.Regions().Name(region), country)
	}
	parts := []string{cmp.Or(town, it.text("streetaddress")), it.text("addressregion"), country}
	return page.Field{Text: strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", "), Locality: town != ""}
}
