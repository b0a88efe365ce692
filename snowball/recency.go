package snowball

import (
	"slices"
	"time"
)

// Where a subject has one object, newer pages overrule older ones, however many those are.

const (
	// firmShare is how firm the newer statements must be together, against the best of the older ones.
	firmShare = 0.9
	// sameNews is the gap within which two pages are published together.
	sameNews = 24 * time.Hour
	// sameCrawl is the gap within which the order of two pages tells of the crawl, and not of their age.
	sameCrawl = 30 * 24 * time.Hour
)

// withoutSuperseded drops the candidates that newer pages have overruled, unless that would be all.
func (l *loop) withoutSuperseded(candidates []choice) []choice {
	firm := slices.DeleteFunc(slices.Clone(candidates), func(c choice) bool { return !isLikely(c) })
	standing := slices.DeleteFunc(slices.Clone(candidates), func(old choice) bool {
		return slices.ContainsFunc(firm, func(c choice) bool { return l.supersedes(c.tuple, old.tuple) })
	})
	if !slices.ContainsFunc(standing, isLikely) {
		return candidates
	}
	return standing
}

// successorOf is the likeliest tuple that supersedes a seed, if any does.
func (l *loop) successorOf(seed *tuple) *tuple {
	for _, t := range l.rivals(choice{tuple: seed}) {
		if l.supersedes(t, seed) {
			return t
		}
	}
	return nil
}

// supersedes reports whether t is the later object: by the dates of their pages or, where those do not tell, by its words.
func (l *loop) supersedes(t, old *tuple) bool {
	if t.confidence < likely || l.compatible(t, old) || t.unplaced() || !old.unplaced() && t.place.Level > old.place.Level || l.isOutgrown(t) {
		return false
	}
	announced := func(s *statement, page *Source) bool { return !page.Retained && l.announces(s, old) }
	return t.isNewerThan(old) || t.outweighs(old.lastSaid(), announced) && !old.isNewerThan(t)
}

// isNewerThan reports whether pages that are newer than all that firmly state old now state t, about as firmly.
func (t *tuple) isNewerThan(old *tuple) bool {
	said := old.lastSaid()
	return t.outweighs(said, func(_ *statement, page *Source) bool { return said.precedes(page) })
}

// outweighs reports whether the statements that count are together about as firm as the best of another tuple's.
func (t *tuple) outweighs(said lastWord, counts func(*statement, *Source) bool) bool {
	fresh, spoken := 0.0, 0.0
	for _, s := range t.supporting() {
		if s.strength >= likely && !s.recounts(said.published.Year()) && slices.ContainsFunc(s.copies, func(c sourced) bool { return counts(s, c.source) }) {
			fresh, spoken = either(fresh, repeated(s.strength, spoken)), spoken+1
		}
	}
	return said.strength > 0 && fresh >= max(minWitness, firmShare*said.strength)
}

// lastWord is when a tuple was last firmly stated.
type lastWord struct {
	// strength is that of its best statement.
	strength float64
	// published is the newest publication date, and crawled the newest day on which one of the pages was found.
	published, crawled time.Time
	// dropped has the pages that have stopped stating it, and when each last did.
	dropped map[string]time.Time
}

func (t *tuple) lastSaid() lastWord {
	said, stating := lastWord{dropped: map[string]time.Time{}}, map[string]bool{}
	for _, s := range t.supporting() {
		if said.strength = max(said.strength, s.strength); s.strength < min(likely, said.strength) {
			break
		}
		for _, c := range s.copies {
			page := c.source
			said.published, said.crawled = later(said.published, page.date()), later(said.crawled, page.FirstSeen)
			if page.Retained {
				said.dropped[page.URL] = later(said.dropped[page.URL], page.LastSeen)
			} else {
				stating[page.URL] = true
			}
		}
	}
	for url := range stating {
		delete(said.dropped, url)
	}
	return said
}

// precedes reports whether a page's present text is newer: by publication date first, and by crawl date second.
func (w lastWord) precedes(page *Source) bool {
	dropped, rewritten := w.dropped[page.URL]
	switch published := page.date(); {
	case page.Retained:
		return false
	case rewritten && !dropped.Before(w.published): // the page was seen to change its word, whatever date it shows
		return true
	case !published.IsZero() && !w.published.IsZero():
		return published.Sub(w.published) >= sameNews
	case !published.IsZero(): // a page is no newer than the day on which it was crawled
		return !w.crawled.IsZero() && published.Sub(w.crawled) >= sameNews
	}
	return !w.crawled.IsZero() && page.FirstSeen.Sub(w.crawled) > sameCrawl
}

// date is the publication date, unless the page was read before it.
func (s *Source) date() time.Time {
	if !s.LastSeen.IsZero() && s.Published.Sub(s.LastSeen) > sameNews {
		return time.Time{}
	}
	return s.Published
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
