package coref

import (
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"example.com/harvest/tagger"
	"example.com/harvest/tagger/english"
)

// Site is the registered domain of a URL. It is empty for a file or a bare host.
func Site(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	domain, _ := publicsuffix.EffectiveTLDPlusOne(parsed.Hostname())
	return domain
}

// ownerOf finds the organization on a page whose name the site's domain spells: Acme Tools on acme.com or acmetools.co.uk.
// There, "we" means it.
func (l *Linker) ownerOf(address string, named []Reference) *antecedent {
	label, _, _ := strings.Cut(Site(address), ".")
	if label = english.Plain(label); len(label) < 3 {
		return nil
	}
	var owner *antecedent
	for i := range named {
		r := &named[i]
		if n := l.parse(r.Full); r.Type == tagger.Organization && len(n.Words) > 0 &&
			(n.Core == label || owner == nil && (n.Words[0] == label || slices.Contains(n.Initials(), label))) {
			if owner = (&antecedent{Reference: r, entity: &profile{}}); n.Core == label {
				break
			}
		}
	}
	return owner
}
