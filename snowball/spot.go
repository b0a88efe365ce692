package snowball

import (
	"cmp"

	"example.com/harvest/coref"
	"example.com/harvest/tagger/places"
)

// spot is a place as some mention gives it, kept once for all its tuples. An object that is no place has the zero Place.
type spot struct {
	places.Place
	// entity is shared by the spots that differ only in their level, or in how they came by their region.
	entity *coref.Entity
	// unplaced says that neither the gazetteer nor the text locates it, as with a building.
	unplaced bool
}

// areaMark parts a place's name from its region and country in a key.
const areaMark = "@"

var nowhere = &spot{}

func (l *loop) spot(place places.Place) *spot {
	if place.Name == "" {
		return nowhere
	}
	s := l.spots[place]
	if s == nil {
		area := places.Place{Name: place.Name, Region: place.Region, Country: place.Country}
		if l.areas[area] == nil {
			key := cmp.Or(places.Key(place.Name), place.Name) + areaMark + places.Key(place.Region+place.Country)
			l.areas[area] = &coref.Entity{Key: key, Name: place.Name}
		}
		s = &spot{place, l.areas[area], !place.IsLocated()}
		l.spots[place] = s
	}
	return s
}

// detail ranks the mentions of one place by how much they tell.
func (s *spot) detail() int {
	return min(len(s.Region), 1) + min(len(s.Country), 1) + 3*flag(s.Qualified)
}

// within reports whether the object of inner is a place inside that of outer.
func (l *loop) within(inner, outer *tuple) bool {
	if inner.place == nowhere {
		return false
	}
	pair := [2]*spot{inner.place, outer.place}
	nested, ok := l.nesting[pair]
	if !ok {
		nested = places.Within(inner.place.Place, outer.place.Place)
		l.nesting[pair] = nested
	}
	return nested
}

func (t *tuple) unplaced() bool { return t.place.unplaced }

// compatible reports whether a subject with one object may have those of both tuples.
func (l *loop) compatible(a, b *tuple) bool { return a == b || l.within(a, b) || l.within(b, a) }
