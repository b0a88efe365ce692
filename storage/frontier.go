package storage

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/dgraph-io/badger/v4"
	"github.com/klauspost/compress/zstd"

	"example.com/harvest/crawler/page"
)

// The frontier shares the pages database and its batch, so that a visit is never durable before its page:
//
//	v/URL   a page.Visit, as JSON
//	l/URL   its links, packed with zstd. For each: the kind as a byte, then as varints and strings
//	        (a length, then the bytes) the Unix time of its last change or 0, the URL and the text
const (
	visitPrefix = "v/"
	linksPrefix = "l/"
)

var errDamagedFrontier = errors.New("the stored frontier is damaged")

// Visit returns what is remembered of a URL, which is the zero value if it was never requested.
func (p *Pages) Visit(url string) (visit page.Visit, err error) {
	err = p.getLatest(visitPrefix, url, func(value []byte) error { return json.Unmarshal(value, &visit) })
	return visit, err
}

// PutVisit remembers a visit.
func (p *Pages) PutVisit(url string, visit page.Visit) error {
	value, err := json.Marshal(visit)
	if err != nil {
		return err
	}
	return p.write(pair{[]byte(visitPrefix + url), value})
}

// Links returns the links that are remembered of a URL.
func (p *Pages) Links(url string) (links []page.Link, err error) {
	err = p.getLatest(linksPrefix, url, func(value []byte) (err error) {
		links, err = UnpackLinks(value)
		return err
	})
	return links, err
}

// PutLinks replaces the links of a URL.
func (p *Pages) PutLinks(url string, links []page.Link) error {
	return p.PutPackedLinks(url, PackLinks(links))
}

// PutPackedLinks is PutLinks for what PackLinks gave.
func (p *Pages) PutPackedLinks(url string, packed []byte) error {
	return p.write(pair{[]byte(linksPrefix + url), packed})
}

// PackLinks encodes links as they are stored, which another process may do.
func PackLinks(links []page.Link) (value []byte) {
	for _, link := range links {
		modified := uint64(max(0, link.Modified.Unix()))
		value = appendText(appendText(binary.AppendUvarint(append(value, byte(link.Kind)), modified), link.URL), link.Text)
	}
	if value != nil {
		value = zstd.EncodeTo(nil, value)
	}
	return value
}

// UnpackLinks decodes what PackLinks gave.
func UnpackLinks(packed []byte) (links []page.Link, err error) {
	value, err := zstd.DecodeTo(nil, packed)
	if err != nil {
		return nil, errDamagedFrontier
	}
	for d := (decoder{in: value}); len(d.in) > 0; {
		link := page.Link{Kind: page.LinkKind(d.in[0])}
		modified, size := binary.Uvarint(d.in[1:])
		if size <= 0 {
			return nil, errDamagedFrontier
		}
		if d.in = d.in[1+size:]; modified > 0 {
			link.Modified = time.Unix(int64(modified), 0).UTC()
		}
		if link.URL, link.Text = d.text(), d.text(); d.damaged {
			return nil, errDamagedFrontier
		}
		links = append(links, link)
	}
	return links, nil
}

// getLatest reads through the batch, and does nothing if the key is missing.
func (p *Pages) getLatest(prefix, url string, read func(value []byte) error) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	item, err := p.batch.Get([]byte(prefix + url))
	if err == nil {
		err = item.Value(read)
	}
	if err != nil && !errors.Is(err, badger.ErrKeyNotFound) {
		return fmt.Errorf("%s: %w", url, err)
	}
	p.entries++ // a transaction keeps a note of each read, too
	return p.commitIfFull()
}
