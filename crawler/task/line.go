package task

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/harvest/crawler/extract"
	"example.com/harvest/crawler/internal/visible"
	"example.com/harvest/crawler/page"
	"example.com/harvest/crawler/weburl"
)

// record is one line of a JSON Lines source.
type record struct {
	URL       string
	Title     string
	Text      *string
	Published json.RawMessage // a date, or a count of seconds or milliseconds
}

func parseRecord(line []byte, fallback string) (page.Page, error) {
	if err := checkText(line); err != nil {
		return page.Page{}, err
	}
	var r record
	err := json.Unmarshal(line, &r)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return page.Page{}, fmt.Errorf("%q must be a string", strings.ToLower(wrong.Field))
	}
	switch {
	case err != nil:
		return page.Page{}, fmt.Errorf(`each line must be one JSON object, as in {"url": "…", "text": "…"}: %w`, err)
	case r.Text == nil:
		return page.Page{}, errors.New(`the record has no "text"`)
	case len(r.URL) > weburl.MaxLength:
		return page.Page{}, errors.New(`"url" may have at most 2,048 characters`)
	}
	p := page.Page{URL: recordURL(r.URL, fallback), Title: visible.Clean(r.Title), Blocks: visible.Paragraphs(*r.Text)}
	// As on a web page, the title heads the text: it may be all that names "the company".
	if p.Title != "" && len(p.Blocks) > 0 && !strings.Contains(p.Blocks[0], p.Title) {
		p.Blocks = slices.Insert(p.Blocks, 0, p.Title)
	}
	if date := strings.Trim(string(r.Published), `"`); date != "null" {
		if p.Published, err = extract.ParseDate(strings.ReplaceAll(date, `\/`, "/")); err != nil {
			return page.Page{}, fmt.Errorf(`"published" is %q; write a date such as 2024-03-01`, date)
		}
	}
	return p, nil
}

func recordURL(given, fallback string) string {
	if given = visible.Clean(given); weburl.IsWeb(given) {
		return weburl.WithoutCredentials(given)
	}
	return cmp.Or(given, fallback)
}

// peekURL reads a line only as far as its "url".
func peekURL(line []byte) (given string) {
	fields := json.NewDecoder(bytes.NewReader(line))
	if start, _ := fields.Token(); start != json.Delim('{') {
		return ""
	}
	for fields.More() {
		key, _ := fields.Token()
		if name, _ := key.(string); strings.EqualFold(name, "url") {
			_ = fields.Decode(&given) // parseRecord says what is wrong
			break
		}
		if fields.Decode(new(json.RawMessage)) != nil {
			break
		}
	}
	return given
}
