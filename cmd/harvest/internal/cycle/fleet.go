package cycle

import (
	"context"

	"example.com/harvest/crawler/task"
)

// Workers gathers the crew of one harvest, which must have the model with this id.
type Workers func(ctx context.Context, model string) (crew task.Crew, dismiss func(), err error)

// storedDigest lets a worker leave a page untagged if it is stored as it is.
func (h *harvest) storedDigest(url string, part int) string {
	record, _, _ := h.pages.Record(recordOf(url, part)) // keep meets the same error
	return record.Digest
}
