package coref

import (
	"strings"

	"example.com/harvest/coref/names"
)

// name has the fields of a [names.Name].
type name struct {
	words           []string
	core, family    string
	legal, capitals bool
}

func parseName(text string) name {
	n := names.Parse(text)
	return name{n.Words, n.Core, n.Family, n.Legal, n.Capitals}
}

func (n name) initials() []string { return names.Name{Words: n.words, Legal: n.legal}.Initials() }

// parser parses each spelling once.
type parser map[string]*name

func (p parser) parse(text string) *name {
	n := p[text]
	if n == nil {
		const maxRemembered = 200_000
		if len(p) > maxRemembered {
			clear(p)
		}
		text = strings.Clone(text) // so as not to hold on to the page
		n = new(parseName(text))
		p[text] = n
	}
	return n
}

// Key is equal for spellings that differ only in case, accents, punctuation, "The" or a legal form.
func Key(text string) string { return parseName(text).core }

// Key is the package's Key, remembered.
func (l *Linker) Key(text string) string { return l.names.parse(text).core }
