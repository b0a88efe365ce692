package patterns

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"example.com/harvest/coref"
	"example.com/harvest/crawler/page"
	"example.com/harvest/tagger"
	"example.com/harvest/tagger/english"
	"example.com/harvest/tagger/places"
)

// A value has no sentence around it, so the tagger's opinion of it alone is weak. Its place in the structure says
// where the name starts and ends; the tagger, over a whole column, and the gazetteer only say of what type it is.

const (
	// byPosition is the confidence in a name that has its type from its column or its record.
	byPosition = 0.9
	// unlistedTown is that in a town that has only its column to speak for it.
	unlistedTown = 0.3
	// minValueChance is the least probability from the tagger that speaks for a type.
	minValueChance = 0.25
	// sampleRows are enough to tell what a column holds.
	sampleRows = 60
)

var (
	asides = regexp.MustCompile(`\s*(\([^()]*\)|\[[^\[\]]*\])|[*†‡®™]+`)
	// smallWords may be in lower case inside a name.
	smallWords = english.Words("of the and for in on at de la le du des del van von der y di da do bin al")
	noValue    = english.Words("na none unknown tba tbd various yes no other total worldwide global remote online")
)

func withoutAsides(text string) string {
	if strings.ContainsAny(text, "([*†‡®™") {
		text = asides.ReplaceAllString(text, "")
	}
	return strings.TrimSpace(text)
}

// typer decides which values are names of which type.
type typer struct {
	// tagged holds the names in each line of the values, and inText those of the page's text.
	tagged map[string][]taggedName
	inText map[string]*coref.Reference
	places map[string][]places.Address
	// lenient takes any name for one of the type wanted.
	lenient bool
}

type taggedName struct {
	tagger.Name
	text string
}

func newTyper(values *tagger.Document, names []tagger.Name, references []coref.Reference, lenient bool) *typer {
	t := &typer{tagged: map[string][]taggedName{}, inText: map[string]*coref.Reference{}, places: map[string][]places.Address{}, lenient: lenient}
	for _, name := range names {
		bytes := values.Bytes(name.Span)
		rest, _, _ := strings.Cut(values.Text[bytes.End:], "\n")
		line := values.Text[strings.LastIndexByte(values.Text[:bytes.Start], '\n')+1 : int(bytes.End)+len(rest)]
		t.tagged[line] = append(t.tagged[line], taggedName{name, bytes.In(values.Text)})
	}
	for i, r := range references {
		if best := t.inText[r.Text]; r.Form == coref.Named && (best == nil || r.Confidence > best.Confidence) {
			t.inText[r.Text] = &references[i]
		}
	}
	return t
}

// chance is the best that the page's text or the value itself says for a line being of a type.
func (t *typer) chance(line string, typ tagger.Type) (chance float32) {
	if r := t.inText[line]; r != nil {
		chance = r.Chance(typ)
	}
	covered, sum := 0, float32(0)
	for _, name := range t.tagged[line] {
		covered, sum = covered+len(name.text), sum+float32(len(name.text))*name.Chance(typ)
	}
	if 2*covered > len(line) {
		chance = max(chance, sum/float32(covered))
	}
	return chance
}

func (t *typer) addresses(text string) []places.Address {
	found, ok := t.places[text]
	if !ok {
		found = places.ParseAddresses(text)
		t.places[text] = found
	}
	return found
}

func isBuiltIn(typ tagger.Type) bool { return slices.Contains(tagger.BuiltInTypes, typ) }

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return withoutAsides(line)
}

// isName reports whether a line could be one proper name, and not a figure or a phrase.
func isName(line string) bool {
	const mostWords = 10
	words, ordinary := strings.Fields(line), 0
	for _, word := range words {
		if unicode.IsLower([]rune(word)[0]) && !english.HasCapital(word) && !smallWords[word] && !english.IsLegalForm(word) {
			ordinary++
		}
	}
	return len(words) <= mostWords && strings.ContainsFunc(line, unicode.IsLetter) && !strings.ContainsAny(line, "$€£%?@:") &&
		!noValue[english.Plain(line)] && (ordinary == 0 || ordinary == 1 && len(words) != 2 && unicode.IsUpper([]rune(line)[0]) || len(words) == 1)
}

func nameArgument(text string, typ tagger.Type, confidence float32) Argument {
	text = strings.Clone(text)
	return Argument{Usage: coref.Usage{Person: typ == tagger.Person, Text: text, Full: text}, Confidence: confidence}
}

func placeArgument(address places.Address, confidence float32) Argument {
	a := nameArgument(address.Town, tagger.Location, confidence)
	a.Place = address.Place
	return a
}

// whole reads a value as one name of the type that its position calls for.
func (t *typer) whole(text string, typ tagger.Type) (Argument, bool) {
	line := firstLine(text)
	if typ == tagger.Location || !isBuiltIn(typ) {
		if found := t.values(page.Field{Text: line}, typ, true); len(found) == 1 {
			return found[0], true
		}
		return Argument{}, false
	}
	return nameArgument(line, typ, max(byPosition, t.chance(line, typ))), isName(line)
}

// subject reads the subject of a record, if it is of the type.
func (t *typer) subject(r *page.Record, typ tagger.Type) (Argument, bool) {
	line := firstLine(r.Subject)
	declared := map[string]tagger.Type{page.Organization: tagger.Organization, page.Branch: tagger.Organization, page.Person: tagger.Person}[r.Topic]
	switch {
	case r.Kind == page.Schema && isBuiltIn(typ):
		return nameArgument(line, typ, 1), declared == typ && line != ""
	case r.Kind == page.Owner && typ != tagger.Organization:
		return Argument{}, false
	case r.Kind != page.Owner && !t.lenient && !t.mayBe(line, typ):
		return Argument{}, false
	}
	return t.whole(line, typ)
}

// mayBe reports whether a name with no column around it is of a type, or at least not plainly of another.
func (t *typer) mayBe(line string, typ tagger.Type) bool {
	const plainly = 0.8
	// A headline has names, and capitalized words between or after them.
	if names := t.tagged[line]; len(names) > 1 && t.inText[line] == nil && !strings.ContainsAny(line, ",&") && !strings.Contains(line, " of ") &&
		!strings.Contains(line, names[0].text+" "+names[1].text) {
		return false
	}
	if t.chance(line, typ) >= minValueChance {
		return true
	}
	return typ == tagger.Organization && t.chance(line, tagger.Person) < plainly && t.chance(line, tagger.Location) < plainly
}

// values reads the names of a type in a field. inColumn says that its column holds that type.
func (t *typer) values(field page.Field, typ tagger.Type, inColumn bool) (found []Argument) {
	if typ == tagger.Location {
		return t.placesIn(field, inColumn)
	}
	for line := range strings.SplitSeq(field.Text, "\n") {
		line = withoutAsides(line)
		var inside []Argument
		for _, name := range t.tagged[line] {
			sharesSurname := typ == tagger.Person && !strings.Contains(name.text, " ") && strings.Contains(line, name.text+" and ")
			if name.Chance(typ) >= minValueChance && !sharesSurname {
				inside = append(inside, nameArgument(name.text, typ, name.Chance(typ)))
			}
		}
		several := len(inside) > 1 && (strings.Contains(line, ",") || strings.Contains(line, " and "))
		if isBuiltIn(typ) && !several && isName(line) && (inColumn || t.lenient || t.mayBe(line, typ)) && (typ != tagger.Person || len(inside) == 0) {
			inside = []Argument{nameArgument(line, typ, max(byPosition, t.chance(line, typ)))}
		}
		found = append(found, inside...)
	}
	return found
}

func (t *typer) placesIn(field page.Field, inColumn bool) (found []Argument) {
	if field.Locality {
		if address, ok := places.ParseLocality(field.Text); ok {
			found = append(found, placeArgument(address, 1))
		}
		return found
	}
	for _, address := range t.addresses(field.Text) {
		found = append(found, placeArgument(address, 1))
	}
	if line := firstLine(field.Text); len(found) == 0 && inColumn && isName(line) && !strings.ContainsAny(line, ",0123456789") {
		found = append(found, placeArgument(places.Address{Town: line, Place: places.Place{Name: line}}, unlistedTown))
	}
	return found
}

// postalTowns reads the towns in lines that only look like an address.
func (t *typer) postalTowns(field page.Field, typ tagger.Type) (found []Argument) {
	for _, address := range t.addresses(field.Text) {
		if typ == tagger.Location && address.IsPostal() {
			found = append(found, placeArgument(address, 1))
		}
	}
	return found
}

// columns picks those that hold names of a type.
func (t *typer) columns(all []*column, typ tagger.Type) (picked []*column) {
	for _, c := range all {
		if t.holds(c, typ) {
			picked = append(picked, c)
		}
	}
	// Codes in capitals, and towns that the tagger takes for clubs, are names only where no other column has any.
	doubtful := func(c *column) bool { return holdsCodes(c) || typ != tagger.Location && t.holds(c, tagger.Location) }
	if plain := slices.DeleteFunc(slices.Clone(picked), doubtful); len(plain) > 0 {
		return plain
	}
	return picked
}

// reaches reports whether a test holds for at least a share of a column's first cells. It stops once it cannot.
func (c *column) reaches(share float64, test func(text string) bool) bool {
	var sample []*page.Field
	for _, cell := range c.cells {
		if cell != nil && len(sample) < sampleRows {
			sample = append(sample, cell)
		}
	}
	possible := len(sample)
	for _, cell := range sample {
		if !test(cell.Text) {
			if possible--; float64(possible)/float64(len(sample)) < share {
				return false
			}
		}
	}
	return len(sample) > 0
}

func holdsCodes(c *column) bool {
	const longest, most = 12, 0.9
	return c.reaches(most, func(text string) bool { return len(text) <= longest && text == strings.ToUpper(text) })
}

func (t *typer) holds(c *column, typ tagger.Type) bool {
	const most, half = 0.6, 0.5
	tagged := func(share float64, typ tagger.Type) bool {
		return c.reaches(share, func(text string) bool { return t.chance(firstLine(text), typ) >= 0.5 })
	}
	switch typ {
	case tagger.Location:
		return c.reaches(most, func(text string) bool { return len(t.addresses(text)) > 0 })
	case tagger.Organization:
		return c.reaches(most, func(text string) bool { return isName(firstLine(text)) }) &&
			(tagged(half, typ) || !tagged(most, tagger.Person) && !t.holds(c, tagger.Location))
	default:
		return c.reaches(half, func(text string) bool { return len(t.values(page.Field{Text: text}, typ, false)) > 0 })
	}
}
