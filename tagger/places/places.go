// Package places works out which town, region or country a name means, from a gazetteer built on GeoNames.
package places

import (
	"cmp"
	"slices"
	"strings"

	"example.com/harvest/tagger/english"
)

// Level is the size of a place.
type Level uint8

// The levels, from small to large. A name that the gazetteer lacks counts as a town.
const (
	Town Level = iota
	County
	Region
	Country
	Continent
)

// Place is a resolved name. Region and Country are empty when they are unsure.
type Place struct {
	Name    string `json:"name"`
	Region  string `json:"region,omitempty"`
	Country string `json:"country,omitempty"`
	Level   Level  `json:"-"`
	// Qualified says that the text gave the region or country, as opposed to the name being famous enough.
	Qualified bool `json:"-"`
}

const (
	// dominance is how many times more people a place needs than its namesakes for the bare name to mean it.
	dominance = 10
	// metropolis is the population from which a city's name is surely not that of an unlisted town.
	metropolis = 500_000
)

// Parse resolves a name as a person types it, such as "Arlington, Virginia".
func Parse(text string) Place {
	parts := strings.Split(text, ",")
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	place, _, _ := Resolve(parts, false)
	return place
}

// Resolve reads names that commas separate, such as "Redmond", "Wash.", "Paris". It returns the place that the
// first few of them mean together, the part that names it, and the number of parts used.
// listed says that the names end in "and", so that only the gazetteer may join them.
func Resolve(parts []string, listed bool) (place Place, named, used int) {
	candidates := slices.DeleteFunc(find(parts[0]), func(e entry) bool { return e.spelling == Abbreviation })
	if len(candidates) == 0 && !continents[Key(parts[0])] {
		if town, ok := unpunctuated(parts[0]); ok {
			return town, 0, 1
		}
	}
	place = choose(parts[0], candidates)
	for used = 1; used < len(parts); used++ {
		around := find(parts[used])
		inside := slices.DeleteFunc(slices.Clone(candidates), func(e entry) bool {
			return !slices.ContainsFunc(around, e.liesIn)
		})
		outer := choose(parts[used], slices.DeleteFunc(slices.Clone(around), func(e entry) bool {
			return e.spelling == Alternative && e.Level == Town
		}))
		// What comes before "New York" or "Hong Kong" is a town of the area, unless it is a street or a part of the city.
		if i := slices.IndexFunc(around, isWiderThanItsCity); i >= 0 && outer.Level == Town && used == 1 && place.Level == Town && !place.IsBuilding() &&
			(around[i].Level == Country || len(candidates) == 0) {
			outer = around[i].Place
		}
		major := place.Level >= Region || slices.ContainsFunc(candidates, isMetropolis)
		switch {
		case len(inside) > 0:
			// "Washington, Pennsylvania" is the town, whatever else the name may be.
			candidates, place = inside, choose(parts[named], inside)
		case place.Qualified && outer.Level > Town && (place.Country == "" || place.Country == outer.Country) && place.Region == "":
			place.Region, place.Country = outer.Region, outer.Country
		case place.Qualified && outer.Level == Country && place.Country == outer.Country:
		case place.Qualified || listed || len(around) == 0 || outer.Level == Continent || major && (used+1 < len(parts) || outer.Level != Region || place.Level != Town):
			return place, named, used
		case outer.Level > Town: // a town that the gazetteer lacks
			candidates, place = nil, Place{Name: parts[named], Region: outer.Region, Country: outer.Country}
		case len(candidates) == 0 || !major && slices.ContainsFunc(around, isMetropolis): // a street or district, then its town
			candidates, place, named = around, outer, used
			continue
		default:
			return place, named, used
		}
		place.Qualified = true
	}
	return place, named, used
}

// unpunctuated reads "Tulsa Oklahoma" as "Tulsa, Oklahoma", and "Shouguang City" as "Shouguang".
func unpunctuated(name string) (Place, bool) {
	words := strings.Fields(name)
	for cut := len(words) - 1; cut > 0 && cut >= len(words)-2; cut-- {
		town, rest := strings.Join(words[:cut], " "), strings.Join(words[cut:], " ")
		around := slices.DeleteFunc(find(rest), func(e entry) bool { return e.Level <= County })
		if len(around) == 0 && rest != "City" {
			continue
		}
		inside := slices.DeleteFunc(find(town), func(e entry) bool {
			return e.spelling != Usual || e.Level != Town || rest != "City" && !slices.ContainsFunc(around, e.liesIn)
		})
		if len(inside) > 0 {
			place := choose(town, inside)
			place.Qualified = rest != "City"
			return place, true
		}
	}
	return Place{}, false
}

// isWiderThanItsCity is true of a city-state, and of a region in the one country where a town is always given with its region.
func isWiderThanItsCity(e entry) bool {
	return e.spelling == Usual && (e.Level == Country || e.Level == Region && e.Country == unitedStates)
}

func isMetropolis(e entry) bool { return e.spelling == Usual && e.population >= metropolis }

// liesIn reports whether e can be inside outer. The gazetteer places towns in regions only,
// so the same region has to do for a county, or for a city that holds a district.
func (e entry) liesIn(outer entry) bool {
	switch {
	case e.Country != outer.Country || e.Level > outer.Level:
		return false
	case outer.Level == Town:
		return e.Region == outer.Region && outer.population >= metropolis && e.population*dominance/2 < outer.population
	}
	return e.Level < outer.Level && (outer.Level == Country || e.Region == outer.Region)
}

// choose says what is sure about a name that may mean any of the candidates.
func choose(name string, candidates []entry) Place {
	if continents[Key(name)] {
		return Place{Name: name, Level: Continent}
	}
	if len(candidates) == 0 {
		return Place{Name: name}
	}
	ranked := slices.Clone(candidates)
	slices.SortStableFunc(ranked, func(a, b entry) int { return cmp.Compare(b.weight(), a.weight()) })
	best := ranked[0]
	// "New York" and "Singapore" mean the city, not the area around it.
	if i := slices.IndexFunc(ranked, func(e entry) bool {
		return e.Level == Town && e.spelling == Usual && best.Level > Town && e.liesIn(best) && e.population*dominance >= best.population
	}); i > 0 {
		best = ranked[i]
	}
	place := best.Place
	if place.Name == place.Country { // a city-state's regions are its districts
		place.Region = ""
	}
	for _, rival := range ranked {
		if rival.weight()*dominance <= best.weight() || rival.liesIn(best) && best.Level > Town || best.liesIn(rival) {
			continue
		}
		if rival.Name != place.Name && best.spelling != Usual {
			place.Name = name
		}
		if rival.Region != place.Region || rival.Country != place.Country {
			place.Region = ""
		}
		if rival.Country != place.Country {
			place.Country = ""
		}
	}
	return place
}

// weight is how likely the entry's key is to mean its place, up to a factor.
func (e entry) weight() int {
	const smallest = 1000
	if e.spelling == Alternative {
		return e.population / dominance
	}
	return max(e.population, smallest)
}

// Same reports whether two mentions may be of one place: "Paris" and "Paris, Texas" may.
func Same(a, b Place) bool {
	differ := func(x, y string) bool { return x != "" && y != "" && x != y }
	return (a.Name == b.Name || Key(a.Name) == Key(b.Name)) &&
		(!a.Qualified || !b.Qualified || !differ(a.Region, b.Region) && !differ(a.Country, b.Country))
}

// Within reports whether inner may lie inside outer, so that the two do not contradict each other.
func Within(inner, outer Place) bool {
	if Same(inner, outer) || inner.Level == Continent {
		return false
	}
	if outer.Level == Continent {
		return true
	}
	inners, outers := inner.meanings(), outer.meanings()
	if len(inners) == 0 {
		return outer.Level > Town // a town of unknown whereabouts
	}
	return slices.ContainsFunc(inners, func(e entry) bool { return slices.ContainsFunc(outers, e.liesIn) })
}

// meanings are the gazetteer's entries that agree with what is known of p.
func (p Place) meanings() []entry {
	found := slices.DeleteFunc(find(p.Name), func(e entry) bool {
		return e.spelling != Usual || p.Country != "" && e.Country != p.Country || p.Region != "" && e.Region != p.Region ||
			e.Level != p.Level && (p.Qualified || e.Level < p.Level)
	})
	if len(found) == 0 && p.Country != "" {
		return []entry{{Place: p, population: metropolis / dominance}}
	}
	return found
}

// IsLocated reports whether the gazetteer has the place, or the text says where it lies.
func (p Place) IsLocated() bool {
	return p.Level > Town || len(find(p.Name)) > 0 || p.Country != "" && !p.IsBuilding()
}

// buildings are the last words of places that are smaller than any town.
var buildings = english.Words(`Building Buildings Tower Towers Center Centre Plaza House Hall Campus Complex Factory Plant Works Park Mall Hotel Stadium
	Arena Airport Station Terminal Road Street Avenue Boulevard Drive Lane Square Way Place Wharf District Corridor Zone Estate Hospital Castle Palace`)

// IsBuilding reports whether the place is a building, a street or a quarter, and not a town of the gazetteer.
func (p Place) IsBuilding() bool {
	at := strings.LastIndexByte(p.Name, ' ')
	return at > 0 && buildings[p.Name[at+1:]] && len(find(p.Name)) == 0
}

// IsArea reports whether name is that of a continent, a country or a region.
func IsArea(name string) bool {
	return continents[Key(name)] || slices.ContainsFunc(find(name), func(e entry) bool {
		return e.Level >= Region && isMetropolis(e)
	})
}

var continents = english.Words("africa asia asiapacific europe northamerica southamerica latinamerica americas middleeast oceania")
