package resolve

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// inParallel does the jobs from 0 to n on all cores. Each core calls newWorker once, so a worker may keep scratch space.
func inParallel(ctx context.Context, n int, newWorker func() func(job int)) error {
	const batch = 256
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), n/batch+1) {
		workers.Go(func() {
			work := newWorker()
			for end := int(taken.Add(batch)); end-batch < n && ctx.Err() == nil; end = int(taken.Add(batch)) {
				for job := end - batch; job < min(end, n); job++ {
					work(job)
				}
			}
		})
	}
	workers.Wait()
	return ctx.Err()
}
