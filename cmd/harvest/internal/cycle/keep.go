package cycle

import (
	"cmp"
	"strconv"

	"example.com/harvest/crawler"
	"example.com/harvest/crawler/page"
	"example.com/harvest/patterns"
	"example.com/harvest/snowball"
	"example.com/harvest/storage"
	"example.com/harvest/tagger"
)

// Tag makes all that is stored of a page's text, here or on a worker.
func Tag(t *tagger.Tagger, p page.Page) storage.Content {
	return storage.Content{Document: t.Tag(p.Text()), Structure: patterns.NewStructure(t, p.Records)}
}

func recordOf(url string, part int) storage.Record {
	if part == 0 {
		return storage.Record{URL: url}
	}
	return storage.Record{URL: url, Part: strconv.Itoa(part)}
}

// keep saves one page, and returns the counter that it belongs to.
func (h *harvest) keep(t *tagger.Tagger, d crawler.Delivery, cited func() citations) (*int, error) {
	record := recordOf(d.URL, d.Part)
	old, found, err := h.pages.Record(record)
	old.FirstSeen = cmp.Or(old.FirstSeen, old.LastSeen, h.Started)
	switch {
	case err != nil || d.Unchanged && !found:
		return &h.Unchanged, err
	case d.Unchanged || found && old.Digest == d.Digest:
		if old.LastSeen = h.Started; !d.Unchanged {
			old.Canonical, old.Print = d.Canonical, storedPrint(d.Print)
		}
		return &h.Unchanged, h.pages.Put(storage.Entry{Record: old})
	}
	record.Canonical, record.Title, record.Published, record.Digest = d.Canonical, d.Title, d.Published.UTC(), d.Digest
	record.Model, record.FirstSeen, record.LastSeen, record.Structured = h.model.ID(), old.FirstSeen, h.Started, old.Structured
	if record.Print = storedPrint(d.Print); !found {
		return &h.New, h.put(t, d, record, old, nil)
	}
	return &h.Changed, h.put(t, d, record, old, cited()[d.URL])
}

// put stores a page's content, after the evidence that only its old version has.
func (h *harvest) put(t *tagger.Tagger, d crawler.Delivery, record, old storage.Record, cited []*snowball.Evidence) (err error) {
	entry := storage.Entry{Record: record}
	switch {
	case d.Tagged == nil:
		entry.Content = Tag(t, d.Page)
	case len(cited) == 0:
		return h.pages.PutPacked(record, d.Tagged)
	default:
		if entry.Content, err = storage.Packed(d.Tagged).Unpack(); err != nil {
			return err
		}
	}
	retained, err := h.retain(t, old, entry.Content, cited)
	if err != nil {
		return err
	}
	return h.pages.Put(append(retained, entry)...)
}
