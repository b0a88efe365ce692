package crawler

import (
	"context"
	"fmt"

	"github.com/cespare/xxhash/v2"

	"example.com/harvest/crawler/task"
)

// Kept tells which page a piece of a file gave when it was last read.
type Kept struct {
	URL  string
	Part int
}

// prints are hashes of all that a piece's page depends on. A line that names its own URL does not depend on its place in the file.
type prints struct{ anywhere, here uint64 }

func (r *files) printsOf(piece task.Piece) prints {
	anywhere := xxhash.Sum64(piece.Body) + xxhash.Sum64String(fmt.Sprint(piece.Kind, piece.Header, r.options.AnyLanguage))
	return prints{anywhere, anywhere + xxhash.Sum64String(piece.URL)}
}

func (p prints) of(piece task.Piece, address string) uint64 {
	if piece.Kind == task.Line && address != piece.URL {
		return p.anywhere
	}
	return p.here
}

// recognize settles a piece without reading it, if its page is kept already. It reports whether it will.
func (r *files) recognize(ctx context.Context, piece task.Piece, p prints, refuse func(error)) bool {
	if r.options.Known == nil {
		return false
	}
	kept, ok := r.options.Known(p.here)
	if !ok {
		if kept, ok = r.options.Known(p.anywhere); !ok {
			return false
		}
	}
	r.expect(kept.URL)
	r.then(func() error {
		d := Delivery{Unchanged: true, Done: func() error { return nil }}
		if d.URL, d.Part = kept.URL, r.number(kept.URL, true, kept.URL); d.Part == kept.Part {
			return r.deliver(Files, d)
		}
		// The records that share its URL have shifted.
		results, err := r.crew.Read(ctx, []task.Piece{piece})
		if err != nil {
			return err
		}
		read, ok := r.delivery(results[0], piece, refuse)
		if read.Part, read.Print = d.Part, p.of(piece, read.URL); !ok {
			return nil
		}
		return r.deliver(Files, read)
	})
	return true
}
