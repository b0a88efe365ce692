// Package segment cuts English text into tokens and sentences.
// It accepts any bytes, runs in linear time, and reports positions in the original text.
package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/harvest/tagger/english"
)

// Span is a half-open range: of bytes for a token, and of tokens for a sentence.
type Span struct{ Start, End int32 }

// In returns the bytes of text that the span covers.
func (s Span) In(text string) string { return text[s.Start:s.End] }

// Tokens appends the tokens of text to dst.
func Tokens(dst []Span, text string) []Span {
	for at := 0; at < len(text); {
		r, size := runeAt(text, at)
		end := at + size
		switch {
		case isGap(r):
			at = end
			continue
		case isWordRune(r):
			end = wordEnd(text, at)
		case isApostrophe(r) && at > 0 && text[at-1] != ' ':
			end += cliticLength(text[end:])
		case r == '.' || r == '-' || r == '`':
			for end < len(text) && text[end] == text[at] {
				end++
			}
		}
		if r == '\'' && end == at+1 && strings.HasPrefix(text[end:], "'") {
			end++
		}
		dst = append(dst, Span{int32(at), int32(end)})
		at = end
	}
	return dst
}

// wordEnd finds the end of the word that starts at start.
func wordEnd(text string, start int) int {
	if rest := text[start:]; strings.HasPrefix(rest, "http://") || strings.HasPrefix(rest, "https://") {
		return start + addressLength(rest)
	}
	piece, end := start, runEnd(text, start)
	for end < len(text) && text[end] != ' ' {
		mark, size := runeAt(text, end)
		next := runEnd(text, end+size)
		left, right := text[piece:end], text[end+size:next]
		if isApostrophe(mark) && right == "t" && len(left) > 1 && left[len(left)-1] == 'n' {
			return end - 1 // "does" of "doesn't"
		}
		if right == "" || !joins(left, mark, right) {
			break
		}
		piece, end = end+size, next
	}
	if rest := text[end:]; strings.HasPrefix(rest, ".") && !strings.HasPrefix(rest, "...") && isAbbreviation(text[start:end]) {
		end++
	}
	return end
}

// joins reports whether mark, between two runs of letters or digits, lies inside one word.
func joins(left string, mark rune, right string) bool {
	switch mark {
	case '.':
		if shortLegalForms[strings.ToLower(left)] && len(left) > len("co") { // "Inc.was"
			return false
		}
		// "ended.Then" and "Co.Ltd" lack a space; "Amazon.com" and "U.S" do not.
		return len(left) < 2 || len(right) < 2 || !english.Capitalized(right) || right == strings.ToUpper(right)
	case ',', ':':
		return isDigit(left[len(left)-1]) && isDigit(right[0])
	case '&', '@', '_':
		return true
	case '/':
		return len(left) == 1 && len(right) == 1
	case '-', '‐', '‑':
		return hyphenJoins(left, right)
	}
	return isApostrophe(mark) && cliticLength(right) == 0
}

var prefixes = english.Words("anti bi co counter de e ex inter mid multi neo non post pre pro re semi sub tri un vice")

// hyphenJoins keeps "Coca-Cola" and "co-founder" whole, and frees the name in "Munich-based".
func hyphenJoins(left, right string) bool {
	if prefixes[strings.ToLower(left)] && !english.Capitalized(right) {
		return true
	}
	if english.LooksLikeParticiple(right) {
		return false
	}
	if isDigit(left[0]) && isDigit(right[0]) {
		return false
	}
	return (english.HasCapital(left) || isDigit(left[0])) && (english.Capitalized(right) || isDigit(right[0]))
}

var clitics = english.Words("s S re ve ll d m")

// cliticLength is the length of the "s" or "ll" that starts text, which follows an apostrophe, or 0.
func cliticLength(text string) int {
	text = text[:min(len(text), 2+utf8.UTFMax)]
	if end := runEnd(text, 0); clitics[text[:end]] {
		return end
	}
	return 0
}

// addressLength is the length of the URL that starts text, less closing punctuation.
func addressLength(text string) int {
	if end := strings.IndexFunc(text, isGap); end >= 0 {
		text = text[:end]
	}
	return len(strings.TrimRight(text, `.,;:!?)]"'”’`))
}

func runEnd(text string, at int) int {
	for at < len(text) {
		r, size := runeAt(text, at)
		if !isWordRune(r) {
			break
		}
		// Where UTF-8 was once read as Latin-1, "ã" became "Ã£". The word is garbled, but it is one word.
		if at += size; r == 'Ã' && at+1 < len(text) && text[at] == 0xc2 && text[at+1] > 0xa0 && text[at+1] < 0xc0 {
			at += 2
		}
	}
	return at
}

func runeAt(text string, at int) (rune, int) {
	if text[at] < utf8.RuneSelf {
		return rune(text[at]), 1
	}
	return utf8.DecodeRuneInString(text[at:])
}

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || isDigit(byte(r))
	}
	const softHyphen = '\u00ad'
	return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) || r == softHyphen
}

func isGap(r rune) bool {
	if r < utf8.RuneSelf {
		return r <= ' ' || r == 0x7f
	}
	return !isWordRune(r) && (unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Cf))
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isApostrophe(r rune) bool { return r == '\'' || r == '’' }

// Pieces cuts a token from another tokenizer into at least one of ours. Only hyphenated words
// and words with a leading mark ("@name") come apart, so that tokens such as "n't" and "'s" survive.
func Pieces(token string) []Span {
	if len(token) > 2 && (strings.Contains(token[1:], "-") && token[0] != '-' || token[0] == '@' || token[0] == '#') {
		if pieces := Tokens(nil, token); len(pieces) > 0 {
			return pieces
		}
	}
	return []Span{{0, int32(len(token))}}
}
