package patterns

import (
	"iter"
	"net/url"

	"example.com/harvest/coref"
)

// DoubtChains is for relations whose subjects have one object. It weakens a structure that gives one subject another
// object on page after page of a site, as the pages of a chain's shops do. The home page keeps its say.
// pages yields the URL and the occurrences of each page.
func DoubtChains(pages iter.Seq2[string, []Occurrence]) {
	// Two objects may be a move that not all pages show yet.
	const least = 3
	type key struct{ site, subject, structure string }
	each := func(visit func(k key, home bool, o *Occurrence, r *Reading)) {
		for address, occurrences := range pages {
			for i := range occurrences {
				for j, r := range occurrences[i].Readings {
					if !r.HoldsAcrossSites() {
						break
					}
					if u, err := url.Parse(address); err == nil && u.Host != "" {
						visit(key{u.Host, coref.Key(occurrences[i].Subject.Text), r.Middle}, len(u.RequestURI()) == 1, &occurrences[i], &occurrences[i].Readings[j])
					}
				}
			}
		}
	}
	objects := map[key]map[string]bool{}
	each(func(k key, _ bool, o *Occurrence, _ *Reading) {
		if objects[k] == nil {
			objects[k] = map[string]bool{}
		}
		objects[k][objectKey(o.Object)] = true
	})
	each(func(k key, home bool, _ *Occurrence, r *Reading) {
		if len(objects[k]) >= least && !home {
			r.Link = min(r.Link, laterOfSeveral)
		}
	})
}
