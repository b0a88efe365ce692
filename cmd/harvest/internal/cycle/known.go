package cycle

import (
	"strconv"
	"sync"

	"github.com/cespare/xxhash/v2"

	"example.com/harvest/crawler"
	"example.com/harvest/storage"
)

// known lets the crawl pass over the pieces of files whose pages are stored.
func (h *harvest) known() func(sum uint64) (crawler.Kept, bool) {
	byPrint := sync.OnceValue(func() map[uint64]crawler.Kept {
		kept := map[uint64]crawler.Kept{}
		_ = h.pages.Records(func(r storage.Record) { // the survey meets the same error
			if part, _ := strconv.Atoi(r.Part); r.Print != 0 && !r.Retained() {
				kept[r.Print] = crawler.Kept{URL: r.URL, Part: part}
			}
		})
		return kept
	})
	return func(sum uint64) (crawler.Kept, bool) {
		kept, ok := byPrint()[storedPrint(sum)]
		return kept, ok
	}
}

// storedPrint holds for this program only, as another may read the same bytes otherwise. A page from the web has none.
func storedPrint(sum uint64) uint64 {
	if sum == 0 {
		return 0
	}
	return sum ^ xxhash.Sum64String(program())
}
