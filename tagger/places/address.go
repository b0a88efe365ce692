package places

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"example.com/harvest/tagger/english"
)

// Address is a postal address in its fields, or a place alone.
type Address struct {
	// Street is all that comes before the town: the building, the street and the district.
	Street string
	// Town is the place's name as it was written. It names a region or a country if the address has no town.
	Town     string
	Postcode string
	Place
}

var (
	aside     = regexp.MustCompile(`\s*(\([^()]*\)|\[[^\[\]]*\])`)
	partBreak = regexp.MustCompile(`[,;|•·\n/]|\s[-–—]\s`)
	// postcode matches those of Britain and Ireland, Canada, the Netherlands, and the many that are digits.
	postcode = regexp.MustCompile(`\b[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}\b|\b[A-Z]\d[\dW] [A-Z\d]{4}\b|\b[A-Z]\d[A-Z] ?\d[A-Z]\d\b|^\d{4} ?[A-Z]{2}\b|` +
		`(〒 ?|\b[A-Z]{1,2}-|\b)(\d{4,6}(-\d{3,4})?|\d{2,3}-\d{3,4}|\d{3} \d{2,3})\b`)
	streetWords = english.Words(`street st road rd avenue ave boulevard blvd way drive dr lane ln plaza square sq parkway pkwy highway hwy court ct
		place pl circle terrace trail loop broadway suite ste floor fl unit building bldg tower house centre center campus box`)
	// districts lie in a town, and counties around one.
	district = regexp.MustCompile(`(?i)(-ku|-gu|-dong|-chome|-cho| district| ward| county)$`)
	// linking words may be in lower case inside the name of a town.
	linking = english.Words("and of the on upon in am an der de del la le les sur en do da dos di du")
)

// IsPostal reports whether an address is more than a town's name near a number, as "2023 Gala" is.
func (a Address) IsPostal() bool {
	const year = len("2023")
	hasStreet := slices.ContainsFunc(strings.Fields(a.Street), func(word string) bool { return streetWords[english.Plain(word)] })
	return a.Level == Town && (a.Postcode != "" || hasDigit(a.Street)) && (a.Qualified || hasStreet || len(a.Postcode) > year)
}

// part is a stretch of an address between commas or line breaks.
type part struct {
	text, postcode string
	street         bool
	// opens says that something stronger than a comma comes before it.
	opens bool
}

// ParseAddresses splits text that holds nothing but places or postal addresses, such as a cell of a table.
// "One Microsoft Way, Redmond, WA 98052" gives Redmond. A town that the gazetteer lacks needs its region or country.
func ParseAddresses(text string) []Address {
	parts := split(text)
	var found []Address
	for start, at := 0, 0; at < len(parts); {
		address, named, used := resolveAt(parts, at)
		if used == 0 {
			at++
			continue
		}
		var street []string
		for _, p := range parts[start : at+named] {
			street = append(street, p.text)
		}
		for _, p := range parts[start : at+used] {
			if p.postcode != "" {
				address.Postcode = p.postcode
			}
		}
		address.Street = strings.Trim(strings.Join(street, ", "), ", ")
		// What is left of an address may only repeat its town, or add its region or country.
		repeats := func(a Address) bool {
			return Same(a.Place, address.Place) || Within(a.Place, address.Place) || a.Level < address.Level && !parts[at].opens
		}
		if !slices.ContainsFunc(found, repeats) {
			found = append(found, address)
		}
		start, at = at+used, at+used
	}
	return found
}

// resolveAt reads the place that starts at a part. used is 0 if none does.
func resolveAt(parts []part, at int) (address Address, named, used int) {
	var names []string
	var places []int
	for i := at; i < len(parts) && !parts[i].street; i++ {
		// A county between a town and its region adds nothing, and the gazetteer may lack it.
		if parts[i].text != "" && (i == at || !district.MatchString(parts[i].text)) {
			names, places = append(names, parts[i].text), append(places, i-at)
		}
	}
	const mostNames = 6
	names = names[:min(len(names), mostNames)]
	if len(names) == 0 || places[0] != 0 || !looksLikeName(names[0]) || district.MatchString(names[0]) && len(names) > 1 && startsTown(names[1:]) {
		return Address{}, 0, 0
	}
	place, named, used := resolveLoosely(names)
	// Where there is no street, "Leeds; Oslo" is two towns, and not a district and its city.
	if named > 0 && len(find(names[0])) > 0 && (at == 0 || !parts[at-1].street) && (!place.Qualified || parts[at+places[1]].opens) {
		return Address{Town: names[0], Place: Parse(names[0])}, 0, 1
	}
	// After a town that the gazetteer lacks, "New York" is the state.
	if at := slices.IndexFunc(find(names[named]), isState); named == 1 && used == 2 && at >= 0 && len(find(names[0])) == 0 {
		state := find(names[named])[at]
		place, named = Place{Name: names[0], Region: state.Region, Country: state.Country, Qualified: true}, 0
	}
	known := slices.ContainsFunc(find(names[named]), func(e entry) bool { return e.spelling != Abbreviation })
	end := at + places[used-1] + 1
	const shortestTown = 3
	switch {
	case !known && (!place.Qualified || len(names[named]) < shortestTown || startsTown(names[named+1:]) && place.Country != unitedStates):
		return Address{}, 0, 0
	case !place.Qualified && end < len(parts) && !parts[end].opens && (parts[end].street || len(names) > used && startsTown(names[used:])):
		return Address{}, 0, 0 // a building or a quarter that shares its name with a town
	}
	for end < len(parts) && parts[end].text == "" {
		end++
	}
	return Address{Town: names[named], Place: place}, places[named], end - at
}

// resolveLoosely is Resolve for names that are known to be one address, where the gazetteer does not confirm them
// as written: the last may be a country's code ("Berlin, DE"), and the second a county that it places otherwise.
func resolveLoosely(names []string) (place Place, named, used int) {
	confirmed := func(p Place) bool {
		return p.Qualified && slices.ContainsFunc(find(p.Name), func(e entry) bool { return e.Country == p.Country && (p.Region == "" || e.Region == p.Region) })
	}
	place, named, used = Resolve(names, false)
	if confirmed(place) || len(names) < 2 {
		return place, named, used
	}
	spelled := slices.Clone(names)
	if last := len(names) - 1; len(names[last]) == 2 {
		if region, err := language.ParseRegion(names[last]); err == nil {
			spelled[last] = display.English.Regions().Name(region)
		}
	}
	if other, otherNamed, otherUsed := Resolve(spelled, false); confirmed(other) {
		return other, otherNamed, otherUsed
	}
	if len(names) > 2 && !startsTown(names[1:]) {
		if other, otherNamed, otherUsed := Resolve(slices.Delete(spelled, 1, 2), false); confirmed(other) && otherNamed == 0 {
			return other, 0, otherUsed + 1
		}
	}
	return place, named, used
}

// isState reports whether an entry is a region of the one country where addresses name no county or city after a town.
func isState(e entry) bool { return e.Level == Region && e.Country == unitedStates }

const unitedStates = "United States"

// startsTown reports whether names begin with a known town and what it lies in.
func startsTown(names []string) bool {
	if len(names) == 0 {
		return false
	}
	place, named, _ := Resolve(names, false)
	return place.Level == Town && place.Qualified && len(find(names[named])) > 0
}

func looksLikeName(text string) bool {
	const mostWords = 5
	words := strings.Fields(text)
	return len(words) > 0 && len(words) <= mostWords && english.HasCapital(words[0]) && !english.IsLegalForm(words[len(words)-1]) &&
		!slices.ContainsFunc(words, func(word string) bool { return !english.HasCapital(word) && !linking[word] || hasDigit(word) })
}

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

func split(text string) (parts []part) {
	text = strings.ReplaceAll(aside.ReplaceAllString(text, ""), "\n,", ",")
	start, opens := 0, true
	for _, gap := range append(partBreak.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		if piece := strings.TrimSpace(text[start:gap[0]]); piece != "" {
			pieces := []string{piece}
			if len(findKey(Key(piece))) == 0 { // not "Trinidad and Tobago"
				pieces = strings.Split(piece, " and ")
			}
			for i, piece := range pieces {
				first := len(parts)
				parts = append(parts, splitPiece(piece)...)
				parts[first].opens = opens || i > 0
			}
		}
		start, opens = gap[1], text[gap[0]:gap[1]] != ","
	}
	return parts
}

// splitPiece parts what no comma does: "5 Main St Springfield IL 62701".
func splitPiece(piece string) []part {
	words := strings.Fields(piece)
	if len(findKey(Key(piece))) > 0 && !hasDigit(piece) {
		return []part{{text: cleanName(piece)}}
	}
	for i, word := range slices.Backward(words) {
		// "St" starts the name of a town as often as it ends that of a street.
		word = english.Plain(word)
		if !streetWords[word] || i == 0 && !hasDigit(piece) || (word == "st" || word == "ste" || word == "fl" || word == "ct") && isPlace(words, i) {
			continue
		}
		end := i + 1
		for end < len(words) && (hasDigit(words[end]) || len(english.Plain(words[end])) <= 2 && !isPlace(words, end)) {
			end++
		}
		street := part{text: strings.Join(words[:end], " "), street: true}
		if end == len(words) || len(find(withoutPostcode(words[end:])[0].text)) == 0 {
			return []part{{text: piece, street: true}}
		}
		return append([]part{street}, withoutPostcode(words[end:])...)
	}
	return withoutPostcode(words)
}

// isPlace reports whether the words from one on are a town, or a state with its postcode.
func isPlace(words []string, from int) bool {
	rest := withoutPostcode(words[from:])
	return len(find(rest[0].text)) > 0 && (len(rest[0].text) > 2 || rest[len(rest)-1].postcode != "")
}

// withoutPostcode takes the postcode out of "Redmond WA 98052 USA" or "80333 Munich", and parts the names around it.
func withoutPostcode(words []string) []part {
	text := strings.Join(words, " ")
	at := postcode.FindStringIndex(text)
	if at == nil {
		return apart(text)
	}
	before, after := strings.Trim(text[:at[0]], " -"), strings.Trim(text[at[1]:], " -.")
	if before == "" && after != "" && len(find(cleanName(after))) == 0 && len(strings.Fields(after)) > 1 {
		return []part{{text: text, street: true}} // a house number
	}
	var parts []part
	for _, side := range []string{before, after} {
		if side != "" {
			parts = append(parts, apart(side)...)
		}
	}
	if len(parts) == 0 {
		parts = []part{{}}
	}
	parts[len(parts)-1].postcode = strings.TrimLeft(text[at[0]:at[1]], "〒 ")
	return parts
}

// apart cuts a region or a country off the end of a name: "Redmond WA".
func apart(text string) []part {
	words := strings.Fields(text)
	const longestArea, mostWords = 3, 8
	if len(words) <= mostWords && len(find(cleanName(text))) == 0 {
		for i := max(1, len(words)-longestArea); i < len(words); i++ {
			before, area := strings.Join(words[:i], " "), strings.Join(words[i:], " ")
			if !slices.ContainsFunc(findKey(Key(area)), func(e entry) bool { return e.Level > County }) {
				continue
			}
			parts := append(apart(before), part{text: area})
			if town := parts[0].text; startsTown([]string{town, parts[1].text}) || len(area) == 2 && area == strings.ToUpper(area) && !hasDigit(before) {
				return parts
			}
		}
	}
	if n := len(words); n > 1 && len(words[n-1]) <= 2 && hasDigit(words[n-1]) && isLarge(strings.Join(words[:n-1], " ")) { // "Dublin 2"
		return []part{{text: strings.Join(words[:n-1], " ")}}
	}
	return []part{{text: cleanName(text), street: hasDigit(text)}}
}

func isLarge(name string) bool { return slices.ContainsFunc(find(name), isMetropolis) }

// cleanName drops a closing full stop and the Japanese and Korean endings for "city".
func cleanName(name string) string {
	if strings.Count(name, ".") == 1 && len(name) > len("Calif.") {
		name = strings.TrimSuffix(name, ".")
	}
	return strings.TrimSuffix(strings.TrimSuffix(name, "-shi"), "-si")
}

// ParseLocality reads a town that is known to be one, with any region and country after it.
// So a name that the gazetteer lacks is taken as it is.
func ParseLocality(text string) (Address, bool) {
	town, _, _ := strings.Cut(text, ",")
	found := ParseAddresses(text)
	if len(found) > 0 && (strings.Contains(town, found[0].Town) || hasDigit(town) || district.MatchString(town)) {
		return found[0], true
	}
	if town = strings.TrimSpace(town); town == "" || hasDigit(town) {
		return Address{}, false
	}
	place := Parse(text)
	if !Same(place, Parse(town)) {
		place = Place{Name: town, Region: place.Region, Country: place.Country, Qualified: place.Qualified}
	}
	return Address{Town: town, Place: place}, true
}
