package coref

import (
	"slices"

	"example.com/harvest/coref/names"
	"example.com/harvest/tagger/english"
)

// Rulings are the user's word on which names are one entity. They outrank all that pages say.
type Rulings struct {
	// Same are groups of names for one entity each, which the first of a group names.
	Same [][]string
	// Different are groups of names of which no two are one entity.
	Different [][]string
}

// ruled holds Rulings in the form that a census looks up.
type ruled struct {
	same  map[string]*Entity // by core
	apart map[[2]string]bool // pairs of cores, both ways round
	// pinned are the spellings, in plain letters, that must stay apart from another with the same core.
	pinned map[string]*Entity
}

func (r Rulings) index() ruled {
	index := ruled{same: map[string]*Entity{}, apart: map[[2]string]bool{}, pinned: map[string]*Entity{}}
	for _, group := range r.Same {
		entity := &Entity{Key: Key(group[0]), Name: group[0], Aliases: slices.Clip(group[1:])}
		for _, name := range group {
			index.same[Key(name)] = entity
		}
	}
	for _, group := range r.Different {
		for i, name := range group {
			for _, earlier := range group[:i] {
				index.apart[[2]string{Key(name), Key(earlier)}], index.apart[[2]string{Key(earlier), Key(name)}] = true, true
				if plain := english.Plain(name); Key(name) == Key(earlier) {
					index.pinned[plain] = &Entity{Key: Key(name) + " " + plain, Name: name}
				}
			}
		}
	}
	return index
}

// entity is the one that the rulings give a name, or nil.
func (r ruled) entity(text, core string) *Entity {
	if len(r.pinned) > 0 {
		if entity := r.pinned[english.Plain(text)]; entity != nil {
			return entity
		}
	}
	return r.same[core]
}

func (r ruled) keepsApart(core, other string) bool { return r.apart[[2]string{core, other}] }

// Apart reports whether the user has ruled that two entities are different.
func (c *Census) Apart(a, b *Entity) bool {
	return c.ruled.keepsApart(c.names.parse(a.Name).Core, c.names.parse(b.Name).Core)
}

// genericWords are those of which unrelated organizations in many towns make the very same name.
var genericWords = english.Words(`first second national state federal central community citizens peoples farmers merchants commercial
	home security united city county public general memorial bank savings trust credit union loan hospital library school high church
	baptist methodist presbyterian chamber commerce of`)

// IsGeneric reports whether a name says too little to tell one organization from another: "First National Bank".
func IsGeneric(text string) bool {
	words := names.Parse(text).Words
	return len(words) > 1 && !slices.ContainsFunc(words, func(word string) bool { return !genericWords[word] })
}
