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

const unitedStates = "United States"

var (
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
