package page

import "time"

// LinkKind is the way in which one URL leads to another. Its values are part of the store's format.
type LinkKind byte

// The kinds of link.
const (
	// Anchor is an ordinary link.
	Anchor LinkKind = 'a'
	// Listing leads to a sitemap or a feed, Part from a sitemap index to a sitemap, and Entry from those to a page.
	Listing LinkKind = 'l'
	Part    LinkKind = 'p'
	Entry   LinkKind = 'e'
	// Alias leads to the same page at another URL: by a redirect, or as the canonical or English version.
	Alias LinkKind = '='
)

// Link leads to a URL in its normal spelling.
type Link struct {
	Kind LinkKind
	URL  string
	// Text is the start of the words that the link is on.
	Text string
	// Modified is when a sitemap or a feed says that the page last changed.
	Modified time.Time
}

// Validators let a server answer that a page has not changed.
type Validators struct {
	ETag         string `json:"etag,omitempty"`
	LastModified string `json:"last_modified,omitempty"`
	// Body is a hash of the bytes, for servers that give neither.
	Body string `json:"body,omitempty"`
}

// Extractor is raised when the same bytes would give another page, so that crawls fetch their pages whole again.
const Extractor = 1

// Visit is what a crawl remembers of a URL that it has requested. Its JSON names are part of the store's format.
type Visit struct {
	Validators
	// Extractor is the version of the code that read the last answer. It is 0 while there has been none.
	Extractor int `json:"extractor,omitempty"`
	// Digest is that of the page, if the URL gave one, and Skipped says why it did not.
	Digest  string `json:"digest,omitempty"`
	Skipped string `json:"skipped,omitempty"`
	// Gist is equal for pages that differ only in numbers and dates.
	Gist    uint64    `json:"gist,omitempty"`
	Checked time.Time `json:"checked,omitzero"`
	Changed time.Time `json:"changed,omitzero"`
	// Quiet counts the checks in a row that found nothing new.
	Quiet int `json:"quiet,omitempty"`
	// Pause is the time until which the server asked to be left alone. It is kept under the URL of its robots.txt.
	Pause time.Time `json:"pause,omitzero"`
}

// IsOutdated reports whether the last answer was read by other code than would read it now.
func (v Visit) IsOutdated() bool { return v.Extractor != 0 && v.Extractor != Extractor }
