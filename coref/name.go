package coref

import (
	"strings"

	"example.com/harvest/coref/names"
)

// parser parses each spelling once.
type parser map[string]*names.Name

func (p parser) parse(text string) *names.Name {
	n := p[text]
	if n == nil {
		const maxRemembered = 20_000
		if len(p) > maxRemembered {
			clear(p)
		}
		text = strings.Clone(text) // so as not to hold on to the page
		n = new(names.Parse(text))
		p[text] = n
	}
	return n
}

// Key is equal for spellings that differ only in case, accents, punctuation, "The" or a legal form.
func Key(text string) string { return names.Parse(text).Core }

// Key is the package's Key, remembered.
func (l *Linker) Key(text string) string { return l.parse(text).Core }

func (l *Linker) parse(text string) *names.Name {
	if l.names == nil {
		l.names = parser{}
	}
	return l.names.parse(text)
}
