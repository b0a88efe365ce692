// Package english holds what several stages need to know about English words and the spelling of names.
package english

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Set is a set of words.
type Set map[string]bool

// Words makes a set of the space-separated words in list.
func Words(list string) Set {
	set := Set{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// Capitalized reports whether word starts with a capital letter.
func Capitalized(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

// Capitalize makes the first letter of word a capital.
func Capitalize(word string) string {
	_, size := utf8.DecodeRuneInString(word)
	return strings.ToUpper(word[:size]) + word[size:]
}

// HasCapital reports whether any letter of word is a capital, as in "eBay" and "3M".
func HasCapital(word string) bool {
	for _, r := range word {
		if 'A' <= r && r <= 'Z' || r >= utf8.RuneSelf && unicode.IsUpper(r) {
			return true
		}
	}
	return false
}

// LooksLikeParticiple reports whether word has the form of "based", "Owned" or "born".
func LooksLikeParticiple(word string) bool {
	n := len(word)
	return n > 4 && strings.EqualFold(word[n-2:], "ed") || strings.EqualFold(word, "led") || strings.EqualFold(word, "born")
}

// Plain keeps only letters and digits, in lower case and without accents,
// so that "São Paulo" and "SAO-PAULO" compare equal.
func Plain(text string) string {
	var buffer [64]byte
	plain := AppendPlain(buffer[:0], text)
	if string(plain) == text {
		return text
	}
	return string(plain)
}

// AppendPlain appends the plain form of text to dst.
func AppendPlain(dst []byte, text string) []byte {
	for i := range len(text) {
		switch c := text[i]; {
		case c >= utf8.RuneSelf:
			return append(dst, strings.Map(plainRune, norm.NFKD.String(text[i:]))...)
		case 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9':
			dst = append(dst, c|0x20)
		}
	}
	return dst
}

func plainRune(r rune) rune {
	if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
		return -1
	}
	if r = unicode.ToLower(r); r >= utf8.RuneSelf && struckLetters[r] != 0 {
		return struckLetters[r]
	}
	return r
}

// struckLetters are the accented letters that Unicode does not decompose.
var struckLetters = map[rune]rune{'ø': 'o', 'ł': 'l', 'đ': 'd', 'ı': 'i'}
