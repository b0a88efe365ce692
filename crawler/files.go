package crawler

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/harvest/crawler/extract"
	"example.com/harvest/crawler/page"
	"example.com/harvest/crawler/skip"
	"example.com/harvest/crawler/task"
)

type format int

const (
	unknownFormat format = iota
	htmlFormat
	textFormat
	linesFormat
	archiveFormat
)

var formats = map[string]format{
	".html": htmlFormat, ".htm": htmlFormat, ".xhtml": htmlFormat, ".txt": textFormat, ".jsonl": linesFormat, ".ndjson": linesFormat,
	".warc": archiveFormat, ".wet": archiveFormat,
}

const knownFormats = ".html, .txt, .jsonl, .warc or .wet, gzipped or not"

func formatOf(path string) format {
	return formats[filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))]
}

// read reads files and folders in order, and each file once.
func (r *files) read(ctx context.Context, paths []string) error {
	done := map[string]bool{}
	for _, path := range paths {
		for _, file := range r.filesIn(path) {
			absolute, err := filepath.Abs(file)
			if err == nil && !done[absolute] {
				done[absolute] = true
				err = r.readFile(ctx, file, (&url.URL{Scheme: "file", Path: filepath.ToSlash(absolute)}).String())
			}
			if ctx.Err() != nil {
				return ctx.Err()
			} else if err != nil {
				r.failInTurn(file, withoutPath(err))
			}
		}
	}
	return nil
}

// filesIn lists a file, or the readable files under a folder apart from hidden ones.
func (r *files) filesIn(root string) []string {
	info, err := os.Stat(root)
	if err != nil {
		if first, _, _ := strings.Cut(root, "/"); strings.Contains(strings.Trim(first, "."), ".") && formatOf(first) == unknownFormat {
			err = fmt.Errorf("%s; if this is a web address, write https://%s", withoutPath(err).Error(), root)
		}
		r.failInTurn(root, withoutPath(err))
		return nil
	}
	if !info.IsDir() {
		return []string{root}
	}
	var found []string
	// The callback reports each error itself.
	_ = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		hidden := path != "." && strings.HasPrefix(entry.Name(), ".")
		switch {
		case err != nil:
			r.failInTurn(filepath.Join(root, path), withoutPath(err))
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir() && formatOf(path) != unknownFormat:
			found = append(found, filepath.Join(root, path))
		}
		return nil
	})
	if len(found) == 0 {
		r.failInTurn(root, errors.New("the folder holds no file that ends in "+knownFormats))
	}
	return found
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func (r *files) readFile(ctx context.Context, path, address string) error {
	kind := formatOf(path)
	if kind == unknownFormat {
		return errors.New("not a kind of file that can be read; the name must end in " + knownFormats)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	var source io.Reader = file
	if strings.EqualFold(filepath.Ext(path), ".gz") {
		if source, err = gzip.NewReader(file); err != nil {
			return fmt.Errorf("not a gzip file: %w", err)
		}
	}
	switch kind {
	case linesFormat:
		return r.readRecords(ctx, utf8Text(source), path, address)
	case archiveFormat:
		return r.readArchive(ctx, source)
	}
	piece := task.Piece{Kind: task.Text, URL: address}
	if kind == htmlFormat {
		piece.Kind, piece.Header = task.Saved, http.Header{"Content-Type": {"text/html"}}
		piece.Body, err = readBody(address, piece.Header, source)
	} else {
		piece.Body, err = readText(source)
	}
	if err != nil {
		return err
	}
	return r.add(ctx, piece, func(err error) { r.fail(path, err) })
}

// readBody reads as much as package extract would. Its errors wrap a skip.Reason.
func readBody(address string, header http.Header, source io.Reader) ([]byte, error) {
	limit, past, err := extract.SizeLimit(address, header)
	if err != nil {
		return nil, err
	}
	switch body, err := io.ReadAll(io.LimitReader(source, limit+1)); {
	case int64(len(body)) > limit:
		return nil, past
	case err != nil:
		return nil, fmt.Errorf("%w: %w", skip.Unparsable, err)
	default:
		return body, nil
	}
}

// ReadText makes a page of plain text.
func ReadText(source io.Reader) (page.Page, error) {
	body, err := readText(source)
	if err != nil {
		return page.Page{}, err
	}
	return task.ParseText(body, "")
}

// utf8Text honours a byte-order mark. Without one, text must be UTF-8 already.
func utf8Text(source io.Reader) io.Reader {
	return transform.NewReader(source, unicode.BOMOverride(encoding.Nop.NewDecoder()))
}

func readText(source io.Reader) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(utf8Text(source), extract.MaxPageSize+1))
	if len(body) > extract.MaxPageSize {
		return nil, fmt.Errorf("%w; split it, or make it JSON Lines", skip.TooLarge)
	}
	return body, err
}
