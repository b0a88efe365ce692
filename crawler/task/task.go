// Package task holds the parts of a crawl that need no memory of it, and so can be done on any machine:
// requesting one URL, and reading one piece of a file.
package task

import (
	"context"
	"net/url"
	"time"

	"example.com/harvest/crawler/fetch"
	"example.com/harvest/crawler/page"
)

// Crew does tasks. Its methods are safe for concurrent use, and return when the task is done.
// What is wrong with a page is in its result; an error ends the crawl.
type Crew interface {
	// Fetch makes a request. A crawl has one at a time for each host.
	Fetch(ctx context.Context, request Request, terms Terms) (Result, error)
	// Read returns a result for each piece.
	Read(ctx context.Context, pieces []Piece) ([]Result, error)
	// Capacity is how many calls of each method are worth having under way.
	Capacity() (fetches, reads int)
}

// Request is for a page, a sitemap, a feed or a robots.txt.
type Request struct {
	URL    *url.URL
	Robots bool
	Known  page.Validators
	Wanted
}

// Wanted tells a crew whether a page is worth more work than reading it.
type Wanted struct {
	// Stored is the digest of the page that is kept already, if the crawl was told of one.
	Stored      string
	AnyLanguage bool
}

// Terms are what a request is held to.
type Terms struct {
	fetch.Trust
	// Pause is what the host is owed after a try, should a crew make another.
	Pause time.Duration
	// Deadline, unless it is zero, is when the request may no longer start.
	Deadline time.Time
	// Answered, unless it is nil, may be called once the host has answered well and only extraction is left.
	Answered func()
}

// IsLate reports whether a request may not start at a time.
func (t Terms) IsLate(at time.Time) bool { return !t.Deadline.IsZero() && at.After(t.Deadline) }

// Result is what came of a request or a piece. A piece gives only Err or Reading.
type Result struct {
	fetch.Outcome
	// Digest is that of the page in Reading, and Gist is its page.Visit.Gist if it came from the web.
	Digest string
	Gist   uint64
	// Tagged stands in for the page's blocks and records, if the crew went on to tag them. A crawl only hands it on.
	Tagged []byte
	// PackedLinks, unless it is nil, repeats the links in Reading for a frontier.PackedMemory.
	PackedLinks []byte
}

func resultOf(out fetch.Outcome) Result {
	if out.Reading == nil || out.Reading.Listing {
		return Result{Outcome: out}
	}
	return Result{Outcome: out, Digest: out.Reading.Page.Digest()}
}

// Failed is the result of a task that was not done.
func Failed(err error) Result { return Result{Outcome: fetch.Outcome{Err: err}} }
