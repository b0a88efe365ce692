// Package visible gives the text that a reader sees, in HTML or plain text, as clean lines.
package visible

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// colourCodes are what text copied from a terminal carries.
var colourCodes = regexp.MustCompile(`\x1b\[[0-9;]*[A-Za-z]`)

// Clean makes text one line with single spaces, free of control and invisible characters.
func Clean(text string) string {
	plain := true
	for i := 0; i < len(text) && plain; i++ {
		plain = text[i] > ' ' && text[i] < 0x7f || text[i] == ' ' && i > 0 && i+1 < len(text) && text[i-1] != ' '
	}
	if plain {
		return text
	}
	if strings.Contains(text, "\x1b") {
		text = colourCodes.ReplaceAllString(text, "")
	}
	out := make([]byte, 0, len(text))
	for _, r := range text {
		switch {
		case r > ' ' && r < 0x7f:
			out = append(out, byte(r))
		case unicode.IsSpace(r) || unicode.IsControl(r):
			if len(out) > 0 && out[len(out)-1] != ' ' {
				out = append(out, ' ')
			}
		case !unicode.Is(unicode.Cf, r):
			out = utf8.AppendRune(out, r)
		}
	}
	return strings.TrimSuffix(string(out), " ")
}

// Paragraphs cuts plain text into its lines, and joins those that were only wrapped.
func Paragraphs(text string) []string {
	var blocks, lines []string
	endBlock := func() {
		if len(lines) > 0 {
			blocks, lines = append(blocks, strings.Join(lines, " ")), lines[:0]
		}
	}
	for line := range strings.Lines(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")) {
		line = Clean(strings.TrimSuffix(line, "\n"))
		if line == "" || len(lines) > 0 && !continues(lines[len(lines)-1], line) {
			endBlock()
		}
		if line != "" {
			lines = append(lines, line)
		}
	}
	endBlock()
	return blocks
}

// continues reports whether next goes on with the sentence that line leaves unfinished.
func continues(line, next string) bool {
	// Editors wrap at between these widths. A shorter line is a heading, and a longer one a paragraph.
	const narrowest, widest = 50, 130
	first, _ := utf8.DecodeRuneInString(next)
	if unicode.IsLower(first) {
		return true
	}
	last := line[strings.LastIndexByte(line, ' ')+1:]
	finished := strings.ContainsAny(last[len(last)-1:], `.!?:"`) && (len(last) > len("St.") || !unicode.IsUpper(rune(last[0])))
	bullet := strings.ContainsRune("-*•#", first)
	return !finished && !bullet && len(line) >= narrowest && len(line) <= widest
}
