package task

import (
	"bytes"
	"errors"
	"net/http"
	"unicode/utf8"

	"example.com/harvest/crawler/extract"
	"example.com/harvest/crawler/internal/visible"
	"example.com/harvest/crawler/page"
)

// Kind is the way in which a piece is read.
type Kind int

// The kinds of piece.
const (
	// Answer is a body that a server once sent, with its header.
	Answer Kind = iota
	// Saved is an HTML file.
	Saved
	// Text is plain UTF-8.
	Text
	// Line is a line of JSON Lines.
	Line
)

// Piece is the bytes of one page in a local file.
type Piece struct {
	Kind Kind
	// URL is the page's, unless it is a line that names another.
	URL    string
	Header http.Header
	Body   []byte
	Wanted
}

// PageURL is the URL that the page will have, found without reading all of it.
func (p Piece) PageURL() string {
	if p.Kind == Line {
		return recordURL(peekURL(p.Body), p.URL)
	}
	return p.URL
}

func (p Piece) read() (*extract.Reading, error) {
	if p.Kind == Answer || p.Kind == Saved {
		return p.extract()
	}
	var read extract.Reading
	var err error
	if p.Kind == Line {
		read.Page, err = parseRecord(p.Body, p.URL)
	} else {
		read.Page, err = ParseText(p.Body, p.URL)
	}
	if err != nil {
		return nil, err
	}
	return &read, nil
}

func (p Piece) extract() (*extract.Reading, error) {
	read, err := extract.Read(p.URL, p.Header, bytes.NewReader(p.Body))
	if err != nil {
		return nil, err
	}
	if read.Links = nil; p.Kind == Saved { // a file's links are not followed
		if read.Listing {
			return nil, errors.New("a sitemap or feed is read from its URL, and not from a file")
		}
		read.NoIndex = false // whoever saved the page has chosen it
	}
	return read, nil
}

// ParseText makes a page of plain text.
func ParseText(text []byte, address string) (page.Page, error) {
	return page.Page{URL: address, Blocks: visible.Paragraphs(string(text))}, checkText(text)
}

func checkText(text []byte) error {
	if !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return errors.New("not UTF-8 text; save the file as UTF-8")
	}
	return nil
}
