package task

import (
	"context"
	"runtime"
	"time"

	"example.com/harvest/crawler/fetch"
	"example.com/harvest/crawler/frontier"
	"example.com/harvest/crawler/skip"
)

// Hosts is how many hosts one process asks at once.
const Hosts = 64

// Local is the crew of this process.
type Local struct{ fetcher *fetch.Fetcher }

// NewLocal returns a crew whose requests end with ctx.
func NewLocal(ctx context.Context) *Local { return &Local{fetch.New(ctx)} }

// Close drops the idle connections.
func (l *Local) Close() { l.fetcher.Close() }

// Capacity implements Crew.
func (l *Local) Capacity() (fetches, reads int) { return Hosts, runtime.GOMAXPROCS(0) }

// Fetch implements Crew.
func (l *Local) Fetch(_ context.Context, request Request, terms Terms) (Result, error) {
	switch {
	case terms.IsLate(time.Now()):
		return Failed(skip.OverTimeLimit), nil
	case request.Robots:
		return resultOf(l.fetcher.Robots(request.URL, terms.Trust)), nil
	}
	result := resultOf(l.fetcher.Page(request.URL, terms.Trust, request.Known, terms.Answered))
	if result.Reading != nil {
		result.Gist = frontier.GistOf(result.Reading.Page.Blocks)
	}
	return result, nil
}

// Read implements Crew.
func (l *Local) Read(_ context.Context, pieces []Piece) ([]Result, error) {
	results := make([]Result, len(pieces))
	for i, piece := range pieces {
		reading, err := piece.read()
		results[i] = resultOf(fetch.Outcome{Reading: reading, Err: err})
	}
	return results, nil
}
