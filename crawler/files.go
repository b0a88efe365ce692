package crawler

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/saintfish/chardet"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/harvest/crawler/page"
)

type format int

const (
	unknownFormat format = iota
	htmlFormat
	textFormat
	linesFormat
)

var formats = map[string]format{
	".html": htmlFormat, ".htm": htmlFormat, ".xhtml": htmlFormat, ".txt": textFormat, ".jsonl": linesFormat, ".ndjson": linesFormat,
}

const knownFormats = ".html, .txt or .jsonl, gzipped or not"

func formatOf(path string) format {
	return formats[filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))]
}

// fatal marks an error that ends the whole run, as opposed to one source.
type fatal struct{ error }

// readPaths reads files and folders in order, and each file once.
func (r *run) readPaths(ctx context.Context, paths []string) error {
	done := map[string]bool{}
	for _, path := range paths {
		for _, file := range r.filesIn(path) {
			absolute, err := filepath.Abs(file)
			if err == nil && !done[absolute] {
				done[absolute] = true
				err = r.readFile(ctx, file, (&url.URL{Scheme: "file", Path: filepath.ToSlash(absolute)}).String())
			}
			if stop, ok := errors.AsType[fatal](err); ok {
				return stop.error
			} else if err != nil {
				r.fail(file, withoutPath(err))
			}
		}
	}
	return nil
}

// filesIn lists a file, or the readable files under a folder apart from hidden ones.
func (r *run) filesIn(root string) []string {
	info, err := os.Stat(root)
	if err != nil {
		if first, _, _ := strings.Cut(root, "/"); strings.Contains(strings.Trim(first, "."), ".") && formatOf(first) == unknownFormat {
			err = fmt.Errorf("%s; if this is a web address, write https://%s", withoutPath(err).Error(), root)
		}
		r.fail(root, withoutPath(err))
		return nil
	}
	if !info.IsDir() {
		return []string{root}
	}
	var files []string
	// The callback reports each error itself.
	_ = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		hidden := path != "." && strings.HasPrefix(entry.Name(), ".")
		switch {
		case err != nil:
			r.fail(filepath.Join(root, path), withoutPath(err))
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir() && formatOf(path) != unknownFormat:
			files = append(files, filepath.Join(root, path))
		}
		return nil
	})
	if len(files) == 0 {
		r.fail(root, errors.New("the folder holds no file that ends in "+knownFormats))
	}
	return files
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func (r *run) readFile(ctx context.Context, path, address string) error {
	kind := formatOf(path)
	switch {
	case ctx.Err() != nil:
		return fatal{ctx.Err()}
	case kind == unknownFormat:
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
	var p page.Page
	switch kind {
	case linesFormat:
		return r.readRecords(ctx, utf8Text(source), path, address)
	case htmlFormat:
		p, err = readHTML(source)
	default:
		p, err = ReadText(source)
	}
	if err != nil {
		return err
	}
	p.URL = address
	if err := r.deliver(p, true); err != nil {
		return fatal{err}
	}
	return nil
}

// ReadText makes a page of plain text.
func ReadText(source io.Reader) (page.Page, error) {
	body, err := readWhole(utf8Text(source))
	if err != nil {
		return page.Page{}, err
	}
	return page.Page{Blocks: textBlocks(string(body))}, checkText(body)
}

// utf8Text honours a byte-order mark. Without one, text must be UTF-8 already.
func utf8Text(source io.Reader) io.Reader {
	return transform.NewReader(source, unicode.BOMOverride(encoding.Nop.NewDecoder()))
}

func readWhole(source io.Reader) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(source, MaxPageSize+1))
	if len(body) > MaxPageSize {
		return nil, fmt.Errorf("%w; split it, or make it JSON Lines", TooLarge)
	}
	return body, err
}

func readHTML(source io.Reader) (page.Page, error) {
	body, err := readWhole(source)
	if err != nil || len(body) == 0 {
		return page.Page{}, err
	}
	detected, err := chardet.NewTextDetector().DetectBest(body)
	if err != nil {
		return page.Page{}, err
	}
	decoded, err := charset.NewReader(bytes.NewReader(body), "text/html; charset="+detected.Charset)
	if err != nil {
		return page.Page{}, err
	}
	var read reading
	err = read.html("", utf8Text(decoded))
	return read.page, err
}
