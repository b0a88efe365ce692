package structure

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"example.com/harvest/crawler/internal/visible"
	"example.com/harvest/crawler/page"
)

var (
	siteName    = visible.First(`meta[property="og:site_name"]`)
	topHeading  = visible.First("h1")
	contactPage = regexp.MustCompile(`(?i)^(/(\w\w|\w\w-\w\w|about|about-us|company|pages))?/(contact|contacts|contact[-_]?us|imprint|impressum|legal-notice)(\.\w+|/)?$`)
	contactHead = regexp.MustCompile(`(?i)^(contact|contact us|get in touch|imprint|legal notice)$`)

	copyrightMark = regexp.MustCompile(`(?i)(copyright|©|\(c\))([\s,.:–-]|©|\(c\)|copyright|(19|20)\d\d\b|present\b|by\b)*`)
	afterHolder   = regexp.MustCompile(`(?i:\s*\ball rights.*)|\s*[|·•–—©®™(].*|\s-\s.*|,?\s(19|20)\d\d\b.*|,\s+\d.*|,? (is|are|and its|and/or|or its|an?) .*`)
	// nameEnd is a legal form, or a full stop after a whole word.
	nameEnd = regexp.MustCompile(`\b((?:Inc|Ltd|Corp)\b\.?|LLC|LLP|GmbH|Limited|(?i:plc)\b).*|(\pL{4,}|\p{Ll}{3})\.(?: .*|$)`)

	// A line of an address has a numbered street, or a postcode before or after a name.
	street   = regexp.MustCompile(`\d.* (?i:street|st|road|rd|avenue|ave|boulevard|blvd|way|drive|lane|plaza|square|parkway)\b`)
	postcode = regexp.MustCompile(`\pL[.,]? +\d{4,6}\b|\b\d{4,5} (?:[A-Z]{2} )?\p{Lu}|` + lastPostcode)
	// An address is complete at a postcode of the kind that follows its town, but lacks the town if it opens with one.
	complete = regexp.MustCompile(lastPostcode)
	townless = regexp.MustCompile(`^(?:` + lastPostcode + `)`)
	notLabel = regexp.MustCompile(`[@©\d]|://`)
)

const lastPostcode = `\b[A-Z]{2},? \d{5}\b|\b[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}\b|\b[A-Z]\d[A-Z] ?\d[A-Z]\d\b`

// Owner returns the addresses that a page gives for the owner of its site, if it names one.
func Owner(doc *goquery.Document, address string, items []page.Record) []page.Record {
	var footer []string
	var walk func(node *html.Node)
	walk = func(node *html.Node) {
		for _, element := range children(node) {
			if IsFooter(element) {
				footer = append(footer, visible.Blocks(element)...)
			} else {
				walk(element)
			}
		}
	}
	walk(doc.Get(0))
	lines := footer
	if isContactPage(doc, address) {
		lines = visible.Blocks(doc.Get(0))
	}
	fields := addresses(lines)
	if len(fields) == 0 {
		return nil
	}
	site := firstPart(visible.Clean(doc.FindMatcher(siteName).AttrOr("content", "")))
	name := cmp.Or(holder(footer), holder(lines), site, onlyOrganization(items, lines))
	if name == "" || len(name) > maxName {
		return nil
	}
	return []page.Record{{Kind: page.Owner, Subject: name, Fields: fields}}
}

// isContactPage reports whether a page is the site's own, and not that of a firm in a directory.
func isContactPage(doc *goquery.Document, address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	const shallow = 2
	headed := contactHead.MatchString(visible.Clean(doc.FindMatcher(topHeading).Text()))
	return contactPage.MatchString(u.Path) || headed && (u.Scheme == "file" || strings.Count(strings.TrimSuffix(u.Path, "/"), "/") < shallow)
}

// holder is the name in the last copyright notice: after the mark and the years, or else before them.
func holder(lines []string) string {
	const mostWords = 8
	for _, line := range slices.Backward(lines) {
		at := copyrightMark.FindStringIndex(line)
		if at == nil || !strings.ContainsAny(line[at[0]:at[1]], "©0123456789") {
			continue
		}
		for _, text := range []string{line[at[1]:], line[:at[0]]} {
			name := strings.Trim(nameEnd.ReplaceAllString(afterHolder.ReplaceAllString(text, ""), "$1$2"), " ,;:|/-")
			if strings.ContainsFunc(name, unicode.IsUpper) && strings.Count(name, " ") < mostWords {
				return name
			}
		}
	}
	return ""
}

// onlyOrganization is the one organization in the structured data, provided that the lines name it too.
func onlyOrganization(items []page.Record, lines []string) (name string) {
	for _, r := range items {
		if r.Topic == page.Organization && name != "" && r.Subject != name {
			return ""
		} else if r.Topic == page.Organization {
			name = r.Subject
		}
	}
	if !slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, name) }) {
		return ""
	}
	return name
}

// addresses returns each run of lines that looks postal. The short line before it is its label.
func addresses(lines []string) (fields []page.Field) {
	const maxLine = 200
	isPostal := func(i int) bool {
		if i >= len(lines) || len(lines[i]) > maxLine || !strings.ContainsAny(lines[i], "0123456789") {
			return false
		}
		line := copyrightMark.ReplaceAllString(lines[i], "")
		return postcode.MatchString(line) || street.MatchString(line)
	}
	isShort := func(i int) bool {
		return i >= 0 && i < len(lines) && isLabel(lines[i]) && !notLabel.MatchString(lines[i])
	}
	// goesOn is how far the next line of the same address is. A suite or a town may stand between a street and its postcode.
	goesOn := func(i int) int {
		switch {
		case complete.MatchString(lines[i]):
		case isPostal(i + 1):
			return 1
		case isPostal(i+2) && street.MatchString(lines[i]) && isLabel(lines[i+1]) && !strings.Contains(lines[i], ", "):
			return 2
		}
		return 0
	}
	for last := 0; last < len(lines); last++ {
		if !isPostal(last) {
			continue
		}
		first := last
		if townless.MatchString(lines[first]) && isShort(first-1) {
			first--
		}
		for goesOn(last) > 0 {
			last += goesOn(last)
		}
		// After some postcodes comes the country.
		if !complete.MatchString(lines[last]) && isShort(last+1) && !isPostal(last+2) {
			last++
		}
		field := page.Field{Text: strings.Join(lines[first:last+1], "\n")}
		if label, rest, ok := strings.Cut(field.Text, ": "); ok && isLabel(label) && !notLabel.MatchString(label) {
			field.Label, field.Text = label, rest
		} else if isShort(first - 1) {
			field.Label = strings.TrimSuffix(lines[first-1], ":")
		}
		if len(field.Text) <= maxValue {
			fields = append(fields, field)
		}
	}
	return fields
}
