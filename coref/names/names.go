// Package names takes the name of an organization apart, into its words, its legal form and its initials.
package names

import (
	"cmp"
	"slices"
	"strings"

	"example.com/harvest/tagger/english"
	"example.com/harvest/tagger/segment"
)

// Name is a spelling taken apart.
type Name struct {
	// Words are the name's core in plain letters, without "The", "and" or a legal form.
	Words []string
	Core  string // the words joined
	// Family groups the legal forms that one company may be given: "Corp." and "Inc.", but not "AB".
	// It is empty if there is none, or one that says nothing, such as "Co.".
	Family string
	Legal  bool // has any legal form
	// Capitals says that the core is one word in capitals, which may be an acronym.
	Capitals bool
}

var (
	families = map[string]string{
		"co": "", "cos": "", "company": "", "publ": "",
		"incorporated": "inc", "corp": "inc", "corporation": "inc", "llc": "inc",
		"limited": "ltd", "plc": "ltd", "pty": "ltd", "pte": "ltd", "pvt": "ltd", "pcl": "ltd",
		"aktiengesellschaft": "ag", "se": "ag", "berhad": "bhd", "sdn": "bhd", "oy": "oyj", "aktiebolag": "ab", "sab": "sa",
	}
	// legalLinks stand between legal forms: "GmbH & Co. KG", "S.A. de C.V.", "Public Company Limited".
	legalLinks   = english.Words("and de public private")
	leadingForms = english.Words("the pt pjsc ojsc jsc oao pao ooo")
	minorWords   = english.Words("of for the de la on in at")
)

// Parse takes a spelling apart.
func Parse(text string) Name {
	type token struct{ text, plain string }
	const usualLength = 8
	tokens := make([]token, 0, usualLength)
	for _, span := range segment.Tokens(make([]segment.Span, 0, usualLength), text) {
		if plain := english.Plain(span.In(text)); plain != "" {
			tokens = append(tokens, token{span.In(text), plain})
		}
	}
	if len(tokens) > 1 && leadingForms[tokens[0].plain] {
		tokens = tokens[1:]
	}
	var n Name
	for ; len(tokens) > 1; tokens = tokens[:len(tokens)-1] {
		last, form := tokens[len(tokens)-1].text, tokens[len(tokens)-1].plain
		// A user may type "microsoft corporation", so the case of a last word is no guide.
		if english.IsLegalForm(last) || last == form && len(form) > 3 && english.IsLegalForm(strings.ToUpper(last)) {
			family, grouped := families[form]
			if !grouped {
				family = form
			}
			n.Family, n.Legal = cmp.Or(family, n.Family), true
		} else if !n.Legal || !legalLinks[form] {
			break
		}
	}
	n.Words = slices.Grow(n.Words, len(tokens))
	for _, token := range tokens {
		if strings.HasSuffix(token.text, ".com") {
			token.plain = strings.TrimSuffix(token.plain, "com")
		}
		if token.plain != "and" || len(tokens) == 1 {
			n.Words = append(n.Words, token.plain)
		}
	}
	n.Core = cmp.Or(strings.Join(n.Words, ""), text)
	n.Capitals = len(tokens) == 1 && len(n.Core) > 1 && tokens[0].text == strings.ToUpper(tokens[0].text)
	return n
}

// Initials are the acronyms that a name may go by: without its minor words, with them, and with its legal form.
func (n Name) Initials() []string {
	if len(n.Words) < 2 {
		return nil
	}
	var major, all strings.Builder
	for _, word := range n.Words {
		if all.WriteString(word[:min(1, len(word))]); !minorWords[word] {
			major.WriteString(word[:min(1, len(word))])
		}
	}
	forms := []string{major.String(), all.String()}
	if n.Legal {
		forms = append(forms, major.String()+"c") // the BBC's "Corporation"
	}
	return forms
}

// IsMinor reports whether a plain word is one that acronyms usually skip, such as "of".
func IsMinor(word string) bool { return minorWords[word] }
