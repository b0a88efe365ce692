package cycle

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// spread gives each item that produce sends to a worker on one of the cores, and stops all at the first error.
// Items that were already sent are finished even then, so an interrupted crawl keeps the pages that it fetched.
func spread[T any](ctx context.Context, produce func(ctx context.Context, send func(T) error) error, newWorker func() func(T) error) error {
	const buffered = 64
	items := make(chan T, buffered)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(items)
		return produce(ctx, func(item T) error {
			select {
			case items <- item:
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		})
	})
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() error {
			work := newWorker()
			for item := range items {
				if err := work(item); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
