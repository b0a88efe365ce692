package places

import (
	"regexp"
	"slices"
	"strings"

	"example.com/harvest/tagger/english"
)

var (
	aside     = regexp.MustCompile(`\s*(\([^()]*\)|\[[^\[\]]*\])`)
	partBreak = regexp.MustCompile(`[,;|•·\n/]|\s[-–—]\s`)
	// postcode matches those of Britain and Ireland, Canada, the Netherlands, and the many that are digits.
	postcode = regexp.MustCompile(`\b[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}\b|\b[A-Z]\d[\dW] [A-Z\d]{4}\b|\b[A-Z]\d[A-Z] ?\d[A-Z]\d\b|^\d{4} ?[A-Z]{2}\b|` +
		`(〒 ?|\b[A-Z]{1,2}-|\b)(\d{4,6}(-\d{3,4})?|\d{2,3}-\d{3,4}|\d{3} \d{2,3})\b`)
	streetWords = english.Words(`street st road rd avenue ave boulevard blvd way drive dr lane ln plaza square sq parkway pkwy highway hwy court ct
		place pl circle terrace trail loop broadway suite ste floor fl unit building bldg tower house centre center campus box`)
)

// part is a stretch of an address between commas or line breaks.
type part struct {
	text, postcode string
	street         bool
	// opens says that something stronger than a comma comes before it.
	opens bool
}

func split(text string) (parts []part) {
	if strings.ContainsAny(text, "([") {
		text = aside.ReplaceAllString(text, "")
	}
	text = strings.ReplaceAll(text, "\n,", ",")
	start, opens := 0, true
	for _, gap := range append(partBreak.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		if piece := strings.TrimSpace(text[start:gap[0]]); piece != "" {
			pieces := []string{piece}
			if len(findKey(Key(piece))) == 0 { // not "Trinidad and Tobago"
				pieces = strings.Split(piece, " and ")
			}
			for i, piece := range pieces {
				first := len(parts)
				parts = append(parts, splitPiece(piece)...)
				parts[first].opens = opens || i > 0
			}
		}
		start, opens = gap[1], text[gap[0]:gap[1]] != ","
	}
	return parts
}

// splitPiece parts what no comma does: "5 Main St Springfield IL 62701".
func splitPiece(piece string) []part {
	words := strings.Fields(piece)
	if len(findKey(Key(piece))) > 0 && !hasDigit(piece) {
		return []part{{text: cleanName(piece)}}
	}
	for i, word := range slices.Backward(words) {
		// "St" starts the name of a town as often as it ends that of a street.
		word = english.Plain(word)
		if !streetWords[word] || i == 0 && !hasDigit(piece) || (word == "st" || word == "ste" || word == "fl" || word == "ct") && isPlace(words, i) {
			continue
		}
		end := i + 1
		for end < len(words) && (hasDigit(words[end]) || len(english.Plain(words[end])) <= 2 && !isPlace(words, end)) {
			end++
		}
		street := part{text: strings.Join(words[:end], " "), street: true}
		if end == len(words) || len(find(withoutPostcode(words[end:])[0].text)) == 0 {
			return []part{{text: piece, street: true}}
		}
		return append([]part{street}, withoutPostcode(words[end:])...)
	}
	return withoutPostcode(words)
}

// isPlace reports whether the words from one on are a town, or a state with its postcode.
func isPlace(words []string, from int) bool {
	rest := withoutPostcode(words[from:])
	return len(find(rest[0].text)) > 0 && (len(rest[0].text) > 2 || rest[len(rest)-1].postcode != "")
}

// withoutPostcode takes the postcode out of "Redmond WA 98052 USA" or "80333 Munich", and parts the names around it.
func withoutPostcode(words []string) []part {
	text := strings.Join(words, " ")
	var at []int
	if hasDigit(text) {
		at = postcode.FindStringIndex(text)
	}
	if at == nil {
		return apart(text)
	}
	before, after := strings.Trim(text[:at[0]], " -"), strings.Trim(text[at[1]:], " -.")
	if before == "" && after != "" && len(find(cleanName(after))) == 0 && len(strings.Fields(after)) > 1 {
		return []part{{text: text, street: true}} // a house number
	}
	var parts []part
	for _, side := range []string{before, after} {
		if side != "" {
			parts = append(parts, apart(side)...)
		}
	}
	if len(parts) == 0 {
		parts = []part{{}}
	}
	parts[len(parts)-1].postcode = strings.TrimLeft(text[at[0]:at[1]], "〒 ")
	return parts
}

// apart cuts a region or a country off the end of a name: "Redmond WA".
func apart(text string) []part {
	words := strings.Fields(text)
	const longestArea, mostWords = 3, 8
	if len(words) <= mostWords && len(find(cleanName(text))) == 0 {
		for i := max(1, len(words)-longestArea); i < len(words); i++ {
			before, area := strings.Join(words[:i], " "), strings.Join(words[i:], " ")
			if !slices.ContainsFunc(findKey(Key(area)), func(e entry) bool { return e.Level > County }) {
				continue
			}
			parts := append(apart(before), part{text: area})
			if town := parts[0].text; startsTown([]string{town, parts[1].text}) || len(area) == 2 && area == strings.ToUpper(area) && !hasDigit(before) {
				return parts
			}
		}
	}
	if n := len(words); n > 1 && len(words[n-1]) <= 2 && hasDigit(words[n-1]) && isLarge(strings.Join(words[:n-1], " ")) { // "Dublin 2"
		return []part{{text: strings.Join(words[:n-1], " ")}}
	}
	return []part{{text: cleanName(text), street: hasDigit(text)}}
}

func isLarge(name string) bool { return slices.ContainsFunc(find(name), isMetropolis) }

// cleanName drops a closing full stop and the Japanese and Korean endings for "city".
func cleanName(name string) string {
	if strings.Count(name, ".") == 1 && len(name) > len("Calif.") {
		name = strings.TrimSuffix(name, ".")
	}
	return strings.TrimSuffix(strings.TrimSuffix(name, "-shi"), "-si")
}
