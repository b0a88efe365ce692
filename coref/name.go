package coref

import (
	"cmp"
	"strings"

	"example.com/harvest/tagger/english"
	"example.com/harvest/tagger/segment"
)

// name is a spelling taken apart.
type name struct {
	// words are the name's core in plain letters, without "The", "and" or a legal form.
	words []string
	core  string // the words joined
	// family groups the legal forms that one company may be given: "Corp." and "Inc.", but not "AB".
	// It is empty if there is none, or one that says nothing, such as "Co.".
	family string
	legal  bool // has any legal form
	// capitals says that the core is one word in capitals, which may be an acronym.
	capitals bool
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

func parseName(text string) name {
	var tokens []string
	for _, token := range segment.Tokens(nil, text) {
		if word := token.In(text); english.Plain(word) != "" {
			tokens = append(tokens, word)
		}
	}
	if len(tokens) > 1 && leadingForms[english.Plain(tokens[0])] {
		tokens = tokens[1:]
	}
	var n name
	for ; len(tokens) > 1; tokens = tokens[:len(tokens)-1] {
		last := tokens[len(tokens)-1]
		form := english.Plain(last)
		// A user may type "microsoft corporation", so the case of a last word is no guide.
		if english.IsLegalForm(last) || last == form && len(form) > 3 && english.IsLegalForm(strings.ToUpper(last)) {
			family, grouped := families[form]
			if !grouped {
				family = form
			}
			n.family, n.legal = cmp.Or(family, n.family), true
		} else if !n.legal || !legalLinks[form] {
			break
		}
	}
	for _, token := range tokens {
		if word := english.Plain(strings.TrimSuffix(token, ".com")); word != "and" || len(tokens) == 1 {
			n.words = append(n.words, word)
		}
	}
	n.core = cmp.Or(strings.Join(n.words, ""), text)
	n.capitals = len(tokens) == 1 && len(n.core) > 1 && tokens[0] == strings.ToUpper(tokens[0])
	return n
}

// initials are the acronyms that a name may go by: without its minor words, with them, and with its legal form.
func (n name) initials() []string {
	if len(n.words) < 2 {
		return nil
	}
	var major, all strings.Builder
	for _, word := range n.words {
		if all.WriteString(word[:min(1, len(word))]); !minorWords[word] {
			major.WriteString(word[:min(1, len(word))])
		}
	}
	forms := []string{major.String(), all.String()}
	if n.legal {
		forms = append(forms, major.String()+"c") // the BBC's "Corporation"
	}
	return forms
}

// parser parses each spelling once.
type parser map[string]*name

func (p parser) parse(text string) *name {
	n := p[text]
	if n == nil {
		const maxRemembered = 200_000
		if len(p) > maxRemembered {
			clear(p)
		}
		text = strings.Clone(text) // so as not to hold on to the page
		n = new(parseName(text))
		p[text] = n
	}
	return n
}

// Key is equal for spellings that differ only in case, accents, punctuation, "The" or a legal form.
func Key(text string) string { return parseName(text).core }

// Key is the package's Key, remembered.
func (l *Linker) Key(text string) string { return l.names.parse(text).core }
