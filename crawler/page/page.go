// Package page holds the plain values that the crawler hands to every later stage, and those that it has stored.
package page

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
	"time"
)

// Page is the readable part of one web page, file or JSON Lines record.
type Page struct {
	URL string
	// Part tells apart the records of one harvest that share a URL. The first is 0.
	Part int
	// Canonical is another URL on its site, of which the page says that it is a copy.
	Canonical string
	Title     string
	Published time.Time // zero when the page gives no date
	// Blocks are paragraphs, headings and list items. None holds a line break.
	Blocks []string
	// Records are what the page states by its layout or in structured data.
	Records []Record
}

// Text is the blocks, one a line.
func (p Page) Text() string { return strings.Join(p.Blocks, "\n") }

// Digest changes whenever the page's content does.
func (p Page) Digest() string {
	sum := sha256.New()
	fmt.Fprint(sum, p.Title, "\n", p.Published.UTC().Format(time.RFC3339), "\n", p.Text())
	for _, r := range p.Records {
		fmt.Fprintf(sum, "\n%v", r)
	}
	return hex.EncodeToString(sum.Sum(nil)[:16])
}
