package coref

import "example.com/harvest/tagger"

// Usage is a name as one page uses it.
type Usage struct {
	Person     bool
	Text, Full string
}

// Use is a usage, taken apart as far as a census needs.
type Use struct {
	Person bool
	// Legal says that the text has a legal form.
	Legal bool
	// Key and FullKey are those of the text and of the fullest name that the page gives for it.
	Text, Key, FullKey string
}

// Use takes a usage apart.
func (l *Linker) Use(usage Usage) Use {
	name := l.parse(usage.Text)
	use := Use{Person: usage.Person, Legal: name.Legal, Text: usage.Text, Key: name.Core, FullKey: name.Core}
	if usage.Full != usage.Text {
		use.FullKey = l.Key(usage.Full)
	}
	return use
}

// Uses lists the distinct names of organizations and people among a page's references.
func (l *Linker) Uses(references []Reference) []Use {
	uses, seen := make([]Use, 0, len(references)/2), make(map[Usage]bool, len(references)/2)
	for i := range references {
		r := &references[i]
		usage := Usage{r.Type == tagger.Person, r.Text, r.Full}
		if r.Form == Named && !r.Former && r.Type != tagger.Location && r.Type != tagger.Other && !seen[usage] {
			seen[usage], uses = true, append(uses, l.Use(usage))
		}
	}
	return uses
}
