package cycle

import (
	"context"
	"sync"
	"time"

	"example.com/harvest/crawler"
	"example.com/harvest/crawler/frontier"
	"example.com/harvest/crawler/skip"
	"example.com/harvest/snowball"
	"example.com/harvest/storage"
	"example.com/harvest/tagger"
)

// flushEvery bounds the fetching that a kill can waste on a slow crawl.
const flushEvery = 10 * time.Second

// ingest reads the sources, and tags and stores the pages that are new or changed.
func (h *harvest) ingest(ctx context.Context) error {
	var mu sync.Mutex
	flushed, cited := time.Now(), sync.OnceValue(h.citations)
	read := func(ctx context.Context, send func(crawler.Delivery) error) error {
		options := h.Crawl
		options.Known = h.known()
		if options.Leads = h.leads(); h.Workers != nil && len(h.Sources) > 0 {
			crew, dismiss, err := h.Workers(ctx, h.model.ID())
			if err != nil {
				return err
			}
			defer dismiss()
			if options.Crew = crew; len(h.previous) > 0 { // a first harvest is spared a look-up for each page
				options.Stored = h.storedDigest
			}
		}
		report, err := crawler.Resume(ctx, h.pages, h.Sources, options, send)
		h.account(report)
		return err
	}
	err := spread(ctx, read, func() func(crawler.Delivery) error {
		t := tagger.New(h.model)
		return func(d crawler.Delivery) error {
			counter, err := h.keep(t, d, cited)
			if err == nil {
				err = d.Done()
			}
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

// leads tells the crawl what the relations are about, and where they have found facts.
func (h *harvest) leads() (leads frontier.Leads) {
	for _, r := range h.relations {
		leads.Words = append(leads.Words, r.Name)
		for _, seed := range r.Tuples {
			leads.Words = append(leads.Words, seed.Subject)
		}
		if table := h.previous[r.Name]; table != nil {
			for _, fact := range table.Facts {
				if fact.Confidence >= snowball.MinConfidence && len(fact.Evidence) > 0 {
					leads.Pages = append(leads.Pages, fact.Evidence[0].URL)
				}
			}
		}
	}
	return leads
}

func (h *harvest) account(report crawler.Report) {
	byName := func(skipped map[skip.Reason]int) map[string]int {
		counts := map[string]int{}
		for reason, count := range skipped {
			counts[string(reason)] = count
		}
		return counts
	}
	for _, failure := range report.Failures {
		h.Failures = append(h.Failures, failure.Error())
	}
	h.Skipped, h.Hosts = byName(report.Skipped()), map[string]storage.HostCounts{}
	for site, counts := range report.Sites {
		h.Hosts[site] = storage.HostCounts{Read: counts.Read, Resting: counts.Resting, Skipped: byName(counts.Skipped)}
		h.Resting += counts.Resting
	}
}
