package frontier

import (
	"time"

	"example.com/harvest/crawler/page"
)

const (
	// settledAfter is how many checks in a row must find nothing new before a page may rest.
	settledAfter        = 3
	leastRest, mostRest = time.Hour, 30 * day
	day                 = 24 * time.Hour
)

// rest is how long a page is left alone after a check: half as long as it has gone unchanged, as web caches reckon.
func rest(v page.Visit) time.Duration {
	if v.Quiet < settledAfter {
		return 0
	}
	return min(max(v.Checked.Sub(v.Changed)/2, leastRest), mostRest)
}

// announced reports whether a sitemap or feed says that a page has changed since it was checked.
func announced(v page.Visit, link page.Link, now time.Time) bool {
	return link.Modified.After(v.Checked) && !link.Modified.After(now)
}

func isDue(v page.Visit, link page.Link, now time.Time) bool {
	return v.IsOutdated() || announced(v, link, now) || !now.Before(v.Checked.Add(rest(v))) || now.Before(v.Checked)
}

// urgency grows with the changes that a page has probably had since it was checked.
func urgency(v page.Visit, link page.Link, depth int32, now time.Time) (rank float32, pressing bool) {
	waited := now.Sub(v.Checked)
	rank = float32(waited.Seconds()+1) / float32((v.Checked.Sub(v.Changed) + day).Seconds()) / float32(1+depth)
	if v.Extractor == 0 || announced(v, link, now) {
		const certain = 1000
		return rank + certain, true
	}
	return rank, waited >= leastRest
}

// Checked returns a visit as it stands after a check.
func Checked(v page.Visit, changed bool, now time.Time) page.Visit {
	if v.Checked, v.Quiet = now, v.Quiet+1; changed || v.Changed.IsZero() {
		v.Changed, v.Quiet = now, 0
	}
	return v
}
