package fleet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"example.com/harvest/crawler/fetch"
	"example.com/harvest/crawler/skip"
	"example.com/harvest/crawler/task"
)

// A crawl starts a task only when it has taken the result of an earlier one, which is how a slow coordinator
// slows the workers. These bound the tasks under way.
const (
	mostFetches, mostReads = 2048, 64
	mostCalls              = mostFetches + mostReads
)

var errLost = errors.New("the server lost the task")

// call is a task that waits for its reply.
type call struct {
	// permit is nil unless it is a request.
	permit *permit
	queued atomic.Bool
	cancel context.CancelFunc
	ending ending
}

type ending struct {
	body []byte
	// failure is why a reply that came cannot be read.
	failure, err error
}

// Capacity implements task.Crew.
func (c *Coordinator) Capacity() (fetches, reads int) { return mostFetches, mostReads }

// Fetch implements task.Crew.
func (c *Coordinator) Fetch(ctx context.Context, request task.Request, terms task.Terms) (result task.Result, err error) {
	p := &permit{Terms: terms, lease: c.settings.RedeliverAfter}
	r, err := c.call(ctx, fetches, request, p)
	if err == nil && r.Failure != "" {
		// The host's pause is sat out here, where it holds up no other task.
		if rest := p.wait(time.Now()); !p.IsLate(time.Now().Add(rest)) {
			_ = sleep(ctx, rest)
		}
		r, err = c.callAlone(ctx, fetches, request, p)
	}
	if errors.Is(err, skip.OverTimeLimit) {
		return task.Failed(err), nil
	} else if err != nil {
		return task.Result{}, err
	}
	result = r.only()
	result.Ended = p.ended(r.Holder, result.Ended, time.Now())
	return result, nil
}

// Read implements task.Crew.
func (c *Coordinator) Read(ctx context.Context, pieces []task.Piece) (results []task.Result, err error) {
	r, err := c.call(ctx, reads, pieces, nil)
	if err != nil {
		return nil, err
	}
	for i := range pieces {
		if len(r.Results) == len(pieces) {
			results = append(results, r.Results[i].arrive())
		} else if single, err := c.callAlone(ctx, reads, pieces[i:i+1], nil); err != nil {
			return nil, err
		} else {
			results = append(results, single.only())
		}
	}
	return results, nil
}

// only is the result of a reply that was the last chance of one page.
func (r reply) only() task.Result {
	if len(r.Results) != 1 {
		return setAside(r.Failure)
	}
	return r.Results[0].arrive()
}

// callAlone tries a failed task again, apart from any other that failed. A page that kills its worker takes
// the other tasks there with it, and only so can they be told from it.
func (c *Coordinator) callAlone(ctx context.Context, kind string, work any, p *permit) (reply, error) {
	c.alone.Lock()
	defer c.alone.Unlock()
	return c.call(ctx, kind, work, p)
}

func (c *Coordinator) call(ctx context.Context, kind string, work any, p *permit) (r reply, err error) {
	body, err := encoding.Marshal(work)
	if err != nil {
		return r, err
	}
	end := ending{err: errLost}
	for errors.Is(end.err, errLost) {
		end = c.await(ctx, kind, body, p)
	}
	if end.err != nil {
		return r, end.err
	}
	if err := cmp.Or(end.failure, decoding.Unmarshal(end.body, &r)); err != nil {
		r = reply{Failure: "its result cannot be read: " + err.Error()}
	}
	return r, nil
}

// await queues a task, and waits for whatever ends it first.
func (c *Coordinator) await(ctx context.Context, kind string, body []byte, p *permit) ending {
	if p != nil && p.IsLate(time.Now()) {
		return ending{err: skip.OverTimeLimit}
	}
	open := &call{permit: p}
	ctx, open.cancel = context.WithCancel(ctx)
	defer open.cancel()
	c.mu.Lock()
	c.serial++
	id := strconv.FormatUint(c.serial, 10)
	c.calls[id] = open
	c.mu.Unlock()

	c.sending <- struct{}{}
	err := c.send(ctx, kind, id, body)
	<-c.sending
	if err == nil {
		open.queued.Store(true)
		select {
		case <-ctx.Done():
		case <-c.closed.Done():
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.calls[id] != nil {
		c.end(id, ending{err: fmt.Errorf("cannot queue work on NATS at %s: %w", c.address.shown, cmp.Or(ctx.Err(), context.Cause(c.closed), err))})
	}
	return open.ending
}

// end closes a call, unless it is closed already. The caller holds c.mu.
func (c *Coordinator) end(id string, how ending) {
	if open := c.calls[id]; open != nil {
		delete(c.calls, id)
		open.ending = how
		open.cancel()
	}
}

// expire ends the requests that are past the time limit, unless a worker may be about to answer.
func (c *Coordinator) expire(now time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id, open := range c.calls {
		if p := open.permit; p != nil && p.IsLate(now) && now.Sub(p.granted) > fetch.Timeout+p.lease {
			c.end(id, ending{err: skip.OverTimeLimit})
		}
	}
}

// rule answers a worker that is about to make a request.
func (c *Coordinator) rule(a application) ruling {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch open, now := c.calls[a.Call], time.Now(); {
	case open == nil || open.permit == nil:
	case open.permit.IsLate(now):
		c.end(a.Call, ending{err: skip.OverTimeLimit})
	default:
		return open.permit.apply(a.Holder, now)
	}
	return ruling{}
}

func (c *Coordinator) receive(ctx context.Context, m jetstream.Msg) {
	body, err := c.body(ctx, m)
	c.mu.Lock()
	c.end(m.Headers().Get(callHeader), ending{body: body, failure: err})
	c.mu.Unlock()
	c.finish(ctx, m)
}
