package crawler

import (
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"example.com/harvest/crawler/skip"
	"example.com/harvest/crawler/task"
)

const (
	// A batch goes to the crew once it has this many bytes or entries.
	batchBytes, batchEntries = 256 << 10, 256
	// aheadBytes bounds what has been read from files and not yet delivered.
	aheadBytes = 64 << 20
)

// files reads local sources. One goroutine cuts them into pieces, the crew reads those in batches, and another
// goroutine settles the results in the order of the files, on which the numbers of parts depend.
type files struct {
	*run
	group   *errgroup.Group
	filling *batch
	sent    chan *batch
	room    *semaphore.Weighted

	// parts counts the pages that have had each URL, and expected the pieces with the crew that will add to them.
	counting        sync.Mutex
	parts, expected map[string]int
}

type batch struct {
	pieces []task.Piece
	bytes  int64
	// steps settle the pieces, and report the failures that came between them.
	steps   []func() error
	results []task.Result
	done    chan struct{}
}

func (b *batch) weight() int64 { return min(b.bytes, aheadBytes) }

func (r *run) readFiles(ctx context.Context, paths []string) error {
	_, reads := r.crew.Capacity()
	group, ctx := errgroup.WithContext(ctx)
	f := &files{
		run: r, group: group, filling: &batch{}, sent: make(chan *batch, reads), room: semaphore.NewWeighted(aheadBytes),
		parts: map[string]int{}, expected: map[string]int{},
	}
	group.Go(func() error {
		defer close(f.sent)
		if err := f.read(ctx, paths); err != nil {
			return err
		}
		return f.send(ctx)
	})
	group.Go(func() error { return f.settle(ctx) })
	return group.Wait()
}

// add has a piece read. If it gives no page, refuse is told why. The error is the context's.
func (r *files) add(ctx context.Context, piece task.Piece, refuse func(error)) error {
	piece.AnyLanguage = r.options.AnyLanguage
	b, prints := r.filling, r.printsOf(piece)
	if b.bytes += int64(len(piece.Body)); !r.recognize(ctx, piece, prints, refuse) {
		r.assign(piece, prints, refuse)
	}
	if b.bytes < batchBytes && len(b.steps) < batchEntries {
		return ctx.Err()
	}
	return r.send(ctx)
}

// assign leaves a piece for the crew.
func (r *files) assign(piece task.Piece, prints prints, refuse func(error)) {
	b, at, address := r.filling, len(r.filling.pieces), ""
	if r.options.Stored != nil {
		address = piece.PageURL()
		piece.Stored = r.options.Stored(address, r.expect(address))
	}
	b.pieces = append(b.pieces, piece)
	r.then(func() error {
		d, kept := r.delivery(b.results[at], piece, refuse)
		if d.Part, d.Print = r.number(d.URL, kept, address), prints.of(piece, d.URL); !kept {
			return nil
		}
		return r.deliver(Files, d)
	})
}

// then takes a step once all pieces so far are settled.
func (r *files) then(step func() error) { r.filling.steps = append(r.filling.steps, step) }

// failInTurn reports a source's failure after those of the pieces before it.
func (r *files) failInTurn(source string, err error) {
	r.then(func() error { r.fail(source, err); return nil })
}

func (r *files) send(ctx context.Context) error {
	b := r.filling
	r.filling, b.done = &batch{}, make(chan struct{})
	if err := r.room.Acquire(ctx, b.weight()); err != nil {
		return err
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case r.sent <- b:
	}
	r.group.Go(func() (err error) {
		if len(b.pieces) > 0 {
			b.results, err = r.crew.Read(ctx, b.pieces)
		}
		if err == nil {
			close(b.done)
		}
		return err
	})
	return nil
}

func (r *files) settle(ctx context.Context) error {
	for b := range r.sent {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-b.done:
		}
		for _, step := range b.steps {
			if err := step(); err != nil {
				return err
			}
		}
		r.room.Release(b.weight())
	}
	return nil
}

// delivery is the page of a piece, if it has one to keep. If not, the reason is counted or reported.
func (r *files) delivery(result task.Result, piece task.Piece, refuse func(error)) (d Delivery, kept bool) {
	switch {
	case errors.Is(result.Err, skip.SetAside):
		r.fail(piece.URL, result.Err)
	case result.Err != nil:
		refuse(result.Err)
	case result.Reading.Listing:
	case result.Reading.Objection(r.options.AnyLanguage) != nil:
		r.skipRecord(result.Reading.Objection(r.options.AnyLanguage))
	default:
		d = deliveryOf(result)
		d.Done, kept = func() error { return nil }, true
	}
	return d, kept
}

func (r *files) skipRecord(err error) {
	reason, known := errors.AsType[skip.Reason](err)
	if !known {
		reason = skip.Unparsable
	}
	r.Skip(Files, reason, 1)
}

// expect guesses the part that a piece will be. It is wrong only if one before it, with the same URL, gives no page.
func (r *files) expect(address string) (part int) {
	r.counting.Lock()
	defer r.counting.Unlock()
	r.expected[address]++
	return r.parts[address] + r.expected[address] - 1
}

// number makes the records that repeat a URL further parts, so that none replaces another.
func (r *files) number(address string, kept bool, expected string) (part int) {
	r.counting.Lock()
	defer r.counting.Unlock()
	if r.expected[expected]--; r.expected[expected] <= 0 {
		delete(r.expected, expected)
	}
	if part = r.parts[address]; kept {
		r.parts[address]++
	}
	return part
}
