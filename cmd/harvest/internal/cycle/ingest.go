package cycle

import (
	"context"
	"strconv"
	"sync"
	"time"

	"example.com/harvest/crawler"
	"example.com/harvest/crawler/page"
	"example.com/harvest/storage"
	"example.com/harvest/tagger"
)

// flushEvery bounds the fetching that a kill can waste on a slow crawl.
const flushEvery = 10 * time.Second

// ingest reads the sources, and tags and stores the pages that are new or changed.
func (h *harvest) ingest(ctx context.Context) error {
	var mu sync.Mutex
	flushed, cited := time.Now(), sync.OnceValue(h.citations)
	read := func(ctx context.Context, send func(page.Page) error) error {
		report, err := crawler.Read(ctx, h.Sources, h.Crawl, send)
		for _, failure := range report.Failures {
			h.Failures = append(h.Failures, failure.Error())
		}
		h.Skipped = map[string]int{}
		for reason, count := range report.Skipped {
			h.Skipped[string(reason)] = count
		}
		return err
	}
	err := spread(ctx, read, func() func(page.Page) error {
		t := tagger.New(h.model)
		return func(p page.Page) error {
			counter, err := h.store(t, p, cited)
			if err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			*counter++
			h.Read++
			h.progress("reading", h.Read)
			if time.Since(flushed) < flushEvery {
				return nil
			}
			flushed = time.Now()
			return h.pages.Flush()
		}
	})
	if err != nil {
		return err
	}
	h.Tagged = h.New + h.Changed
	return h.pages.Flush()
}

// store saves one page, and returns the counter that it belongs to.
func (h *harvest) store(t *tagger.Tagger, p page.Page, cited func() citations) (*int, error) {
	record := storage.Record{URL: p.URL, Title: p.Title, Published: p.Published.UTC(), Digest: p.Digest(), Model: h.model.ID(), LastSeen: h.Started}
	if p.Part > 0 {
		record.Part = strconv.Itoa(p.Part)
	}
	old, found, err := h.pages.Record(record)
	switch {
	case err != nil:
		return nil, err
	case !found:
		return &h.New, h.pages.Put(storage.Entry{Record: record, Document: t.Tag(p.Text())})
	case old.Digest == record.Digest:
		old.LastSeen = h.Started
		return &h.Unchanged, h.pages.Put(storage.Entry{Record: old})
	}
	entry := storage.Entry{Record: record, Document: t.Tag(p.Text())}
	retained, err := h.retain(old, entry.Document, cited()[p.URL])
	if err != nil {
		return nil, err
	}
	return &h.Changed, h.pages.Put(append(retained, entry)...)
}
