package snowball

import (
	"fmt"
	"slices"
	"strings"

	"example.com/harvest/coref"
	"example.com/harvest/coref/names"
)

func (l *loop) ruledAliases(f *Fact) (ruled []string) {
	for _, alias := range f.Aliases {
		if l.Census.IsRuled(alias) && coref.Key(alias) != coref.Key(f.Subject) {
			ruled = append(ruled, alias)
		}
	}
	return ruled
}

// WhyAlias says why one of its aliases was taken to mean the fact's subject.
func (f *Fact) WhyAlias(alias string) string {
	own, other := names.Parse(f.Subject), names.Parse(alias)
	switch {
	case slices.Contains(f.Ruled, alias):
		return "you said that they are one"
	case own.Core == other.Core:
		return "differs only in case, punctuation or legal form"
	case slices.Contains(f.Joined, alias):
		return fmt.Sprintf("a similar name, also placed in %s", f.Object)
	case slices.Contains(own.Initials(), other.Core):
		return "its initials, on a page that gives the full name"
	case len(other.Core) > len(own.Core) && strings.Contains(other.Core, own.Core):
		return "the full name, on a page that also uses the short one"
	}
	return "short for it, on a page that gives the full name"
}
