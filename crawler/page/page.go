// Package page holds the plain value that the crawler hands to every later stage.
package page

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"time"
)

// Page is the readable part of one web page, file or JSON Lines record.
type Page struct {
	URL string
	// Part tells apart the records of one harvest that share a URL. The first is 0.
	Part      int
	Title     string
	Published time.Time // zero when the page gives no date
	// Blocks are paragraphs, headings and list items. None holds a line break.
	Blocks []string
}

// Text is the blocks, one a line.
func (p Page) Text() string { return strings.Join(p.Blocks, "\n") }

// Digest changes whenever the page's content does.
func (p Page) Digest() string {
	sum := sha256.Sum256([]byte(p.Title + "\n" + p.Published.UTC().Format(time.RFC3339) + "\n" + p.Text()))
	return hex.EncodeToString(sum[:16])
}
