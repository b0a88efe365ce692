package crawler

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"

	"github.com/nlnwa/gowarc/v3"

	"example.com/harvest/crawler/extract"
	"example.com/harvest/crawler/robots"
	"example.com/harvest/crawler/skip"
	"example.com/harvest/crawler/task"
	"example.com/harvest/crawler/weburl"
)

// readArchive reads the pages in a WARC file, or their text in a WET file. Links are not followed.
func (r *files) readArchive(ctx context.Context, source io.Reader) error {
	archive, err := gowarc.NewWarcFileReaderFromStream(source, 0, gowarc.WithSkipParseBlock(), gowarc.WithBufferMaxMemBytes(extract.MaxPageSize))
	if err != nil {
		return err
	}
	defer archive.Close()
	number := 0
	for record, err := range archive.Records() {
		if short, ok := errors.AsType[*gowarc.ContentLengthError](errors.Join(record.Validation...)); ok {
			err = errors.Join(short, record.Close())
		}
		if number++; err != nil {
			return fmt.Errorf("record %d is damaged, so reading stopped there: %w", number, err)
		}
		piece, err := archived(record)
		if errors.As(err, new(skip.Reason)) {
			r.skipRecord(err)
			err = nil
		} else if piece != nil {
			err = r.add(ctx, *piece, r.skipRecord)
		}
		if err = cmp.Or(err, record.Close(), ctx.Err()); err != nil {
			return err
		}
	}
	if number == 0 {
		return errors.New("the file holds no WARC record")
	}
	return nil
}

// archived cuts the page out of a record. It returns nil for a record of another kind, such as a request.
func archived(record gowarc.Record) (*task.Piece, error) {
	fields, kind := record.WarcRecord.WarcHeader(), record.WarcRecord.Type()
	u, err := weburl.Parse(targetOf(record))
	switch {
	case errors.Is(err, skip.LongURL):
		return nil, err
	case u == nil || u.Path == robots.Path || kind != gowarc.Response && kind != gowarc.Resource && kind != gowarc.Conversion:
		return nil, nil
	case fields.Has(gowarc.WarcTruncated):
		return nil, skip.Truncated
	}
	u.User = nil
	body, err := record.WarcRecord.Block().RawBytes()
	if err != nil {
		return nil, err
	}
	if kind != gowarc.Response {
		return answerPiece(u.String(), http.Header{"Content-Type": {fields.Get(gowarc.ContentType)}}, body)
	}
	response, err := http.ReadResponse(bufio.NewReader(body), nil)
	if err != nil {
		return nil, skip.Unparsable
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, nil
	}
	return answerPiece(u.String(), response.Header, response.Body)
}

func answerPiece(address string, header http.Header, source io.Reader) (*task.Piece, error) {
	body, err := readBody(address, header, source)
	if err != nil {
		return nil, err
	}
	return &task.Piece{Kind: task.Answer, URL: address, Header: header, Body: body}, nil
}

var bracketed = regexp.MustCompile(`<(https?://[^>]+)>.*` + gowarc.WarcTargetURI)

// targetOf is a record's URL. Wget writes it in angle brackets, for which gowarc moves it into a complaint.
func targetOf(record gowarc.Record) string {
	for _, complaint := range record.Validation {
		if match := bracketed.FindStringSubmatch(complaint.Error()); match != nil {
			return match[1]
		}
	}
	return record.WarcRecord.WarcHeader().Get(gowarc.WarcTargetURI)
}
