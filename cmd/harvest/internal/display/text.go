// Package display writes for people: progress, summaries and aligned tables.
package display

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/dustin/go-humanize"
	"golang.org/x/term"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

// Safe replaces the characters with which text could command a terminal or reorder what it shows. Line breaks stay.
func Safe(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\t' || r == '\r' {
			return ' '
		}
		return harmless(r)
	}, text)
}

func harmless(r rune) rune {
	if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
		return unicode.ReplacementChar
	}
	return r
}

// Guard returns w or, if it is a terminal, a writer that replaces what could command it. Data for a file or a pipe stays exact.
func Guard(w io.Writer) io.Writer {
	if !IsTerminal(w) {
		return w
	}
	return guarded(w)
}

func guarded(w io.Writer) io.Writer {
	return transform.NewWriter(w, transform.Chain(runes.Remove(runes.Predicate(func(r rune) bool { return r == '\r' })), runes.Map(harmless)))
}

// IsTerminal reports whether w is a terminal.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Count writes "1 page" or "2,000 pages".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return humanize.Comma(int64(n)) + " " + noun
}

// OrDash fills an empty cell.
func OrDash(text string) string { return cmp.Or(text, "-") }

// Wrote tells of the files that were written.
func Wrote(log io.Writer, paths []string) {
	for _, path := range paths {
		fmt.Fprintf(log, "Wrote %s.\n", Safe(path))
	}
}

// Shorten cuts text to at most width characters.
func Shorten(text string, width int) string {
	if characters := []rune(text); len(characters) > width {
		return string(characters[:width-1]) + "…"
	}
	return text
}

// Table writes rows in aligned columns.
func Table(w io.Writer, rows [][]string) error {
	aligned := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, text := range row {
			cells[i] = strings.ReplaceAll(Safe(text), "\n", " ")
		}
		fmt.Fprintln(aligned, strings.Join(cells, "\t"))
	}
	return aligned.Flush()
}
