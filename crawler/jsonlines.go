package crawler

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"example.com/harvest/crawler/extract"
	"example.com/harvest/crawler/skip"
	"example.com/harvest/crawler/task"
)

// maxBadLines is how many of a file's bad lines are named. The rest are counted.
const maxBadLines = 5

// readRecords reads JSON Lines. A bad line is reported and skipped, so that it does not cost the good ones.
func (r *files) readRecords(ctx context.Context, source io.Reader, path, address string) error {
	lines := bufio.NewScanner(source)
	lines.Buffer(make([]byte, 0, 1<<20), extract.MaxPageSize)
	number, bad := 0, 0
	for lines.Scan() {
		if number++; len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		line := number
		piece := task.Piece{Kind: task.Line, URL: address + "#" + strconv.Itoa(line), Body: bytes.Clone(lines.Bytes())}
		err := r.add(ctx, piece, func(err error) {
			if bad++; bad <= maxBadLines {
				r.fail(fmt.Sprintf("%s:%d", path, line), err)
			}
		})
		if err != nil {
			return err
		}
	}
	r.then(func() error {
		if bad > maxBadLines {
			r.fail(path, fmt.Errorf("%d more lines were skipped", bad-maxBadLines))
		}
		return nil
	})
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is %w, so reading stopped there", number+1, skip.TooLarge)
	}
	return lines.Err()
}
