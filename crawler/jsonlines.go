package crawler

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/harvest/crawler/extract"
	"example.com/harvest/crawler/internal/visible"
	"example.com/harvest/crawler/page"
	"example.com/harvest/crawler/skip"
	"example.com/harvest/crawler/weburl"
)

// maxBadLines is how many of a file's bad lines are named. The rest are counted.
const maxBadLines = 5

// record is one line of a JSON Lines source.
type record struct {
	URL       string
	Title     string
	Text      *string
	Published json.RawMessage // a date, or a count of seconds or milliseconds
}

// readRecords reads JSON Lines. A bad line is reported and skipped, so that it does not cost the good ones.
func (r *files) readRecords(ctx context.Context, source io.Reader, path, address string) error {
	lines := bufio.NewScanner(source)
	lines.Buffer(make([]byte, 0, 1<<20), extract.MaxPageSize)
	number, bad := 0, 0
	for lines.Scan() {
		if number++; len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		p, err := parseRecord(lines.Bytes())
		if err != nil {
			if bad++; bad <= maxBadLines {
				r.fail(fmt.Sprintf("%s:%d", path, number), err)
			}
			continue
		}
		p.URL = cmp.Or(p.URL, fmt.Sprintf("%s#%d", address, number))
		if err := r.keep(ctx, p); err != nil {
			return err
		}
	}
	if bad > maxBadLines {
		r.fail(path, fmt.Errorf("%d more lines were skipped", bad-maxBadLines))
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is %w, so reading stopped there", number+1, skip.TooLarge)
	}
	return lines.Err()
}

func parseRecord(line []byte) (page.Page, error) {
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
	p := page.Page{URL: visible.Clean(r.URL), Title: visible.Clean(r.Title), Blocks: visible.Paragraphs(*r.Text)}
	// As on a web page, the title heads the text: it may be all that names "the company".
	if p.Title != "" && len(p.Blocks) > 0 && !strings.Contains(p.Blocks[0], p.Title) {
		p.Blocks = slices.Insert(p.Blocks, 0, p.Title)
	}
	if IsURL(p.URL) {
		p.URL = weburl.WithoutCredentials(p.URL)
	}
	if date := strings.Trim(string(r.Published), `"`); date != "null" {
		if p.Published, err = extract.ParseDate(strings.ReplaceAll(date, `\/`, "/")); err != nil {
			return page.Page{}, fmt.Errorf(`"published" is %q; write a date such as 2024-03-01`, date)
		}
	}
	return p, nil
}

func checkText(text []byte) error {
	if !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return errors.New("not UTF-8 text; save the file as UTF-8")
	}
	return nil
}
