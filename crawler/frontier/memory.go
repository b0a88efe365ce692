package frontier

import (
	"sync"

	"example.com/harvest/crawler/page"
)

// Memory keeps the graph of a crawl between harvests. It must be safe for concurrent use, show each write to
// later reads, and lose none while keeping a later one. A URL that it lacks has a zero visit and no links.
type Memory interface {
	Visit(url string) (page.Visit, error)
	PutVisit(url string, visit page.Visit) error
	Links(url string) ([]page.Link, error)
	PutLinks(url string, links []page.Link) error
}

// PackedMemory is a Memory that also takes links which are in its own encoding already.
type PackedMemory interface {
	PutPackedLinks(url string, packed []byte) error
}

// InMemory is a Memory that lasts as long as the process. The zero value is ready.
type InMemory struct{ visits, links sync.Map }

func load[T any](from *sync.Map, url string) T {
	stored, _ := from.Load(url)
	value, _ := stored.(T)
	return value
}

// Visit implements Memory.
func (m *InMemory) Visit(url string) (page.Visit, error) {
	return load[page.Visit](&m.visits, url), nil
}

// Links implements Memory.
func (m *InMemory) Links(url string) ([]page.Link, error) {
	return load[[]page.Link](&m.links, url), nil
}

// PutVisit implements Memory.
func (m *InMemory) PutVisit(url string, visit page.Visit) error {
	m.visits.Store(url, visit)
	return nil
}

// PutLinks implements Memory.
func (m *InMemory) PutLinks(url string, links []page.Link) error {
	m.links.Store(url, links)
	return nil
}
