package crawler

import (
	"cmp"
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
	"example.com/harvest/crawler/internal/visible"
	"example.com/harvest/crawler/page"
	"example.com/harvest/crawler/skip"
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

// files reads local sources.
type files struct {
	*run
	// parts counts the pages that have had each URL.
	parts map[string]int
}

// fatal marks an error that ends the whole run, as opposed to one source.
type fatal struct{ error }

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
func (r *files) filesIn(root string) []string {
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
	var found []string
	// The callback reports each error itself.
	_ = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		hidden := path != "." && strings.HasPrefix(entry.Name(), ".")
		switch {
		case err != nil:
			r.fail(filepath.Join(root, path), withoutPath(err))
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir() && formatOf(path) != unknownFormat:
			found = append(found, filepath.Join(root, path))
		}
		return nil
	})
	if len(found) == 0 {
		r.fail(root, errors.New("the folder holds no file that ends in "+knownFormats))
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
	switch kind {
	case linesFormat:
		return r.readRecords(ctx, utf8Text(source), path, address)
	case archiveFormat:
		return r.readArchive(ctx, source)
	case htmlFormat:
		read, err := extract.Read(address, http.Header{"Content-Type": {"text/html"}}, source)
		if err == nil && read.Listing {
			err = errors.New("a sitemap or feed is read from its URL, and not from a file")
		}
		if err != nil {
			return err
		}
		read.NoIndex = false // whoever saved the page has chosen it
		return r.offer(ctx, read)
	default:
		p, err := ReadText(source)
		if err != nil {
			return err
		}
		p.URL = address
		return r.keep(ctx, p)
	}
}

// offer keeps a page, or counts the reason not to.
func (r *files) offer(ctx context.Context, read *extract.Reading) error {
	if reason, refused := errors.AsType[skip.Reason](read.Objection(r.options.AnyLanguage)); refused {
		r.Skip(Files, reason, 1)
		return nil
	}
	return r.keep(ctx, read.Page)
}

// keep delivers a page. Records that repeat a URL become further parts, so that none replaces another.
func (r *files) keep(ctx context.Context, p page.Page) error {
	p.Part = r.parts[p.URL]
	r.parts[p.URL]++
	if err := cmp.Or(ctx.Err(), r.deliver(Files, Delivery{Page: p, Done: func() error { return nil }})); err != nil {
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
	return page.Page{Blocks: visible.Paragraphs(string(body))}, checkText(body)
}

// utf8Text honours a byte-order mark. Without one, text must be UTF-8 already.
func utf8Text(source io.Reader) io.Reader {
	return transform.NewReader(source, unicode.BOMOverride(encoding.Nop.NewDecoder()))
}

func readWhole(source io.Reader) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(source, extract.MaxPageSize+1))
	if len(body) > extract.MaxPageSize {
		return nil, fmt.Errorf("%w; split it, or make it JSON Lines", skip.TooLarge)
	}
	return body, err
}
