package fleet

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// watch tells the user what a harvest is waiting for: at once, and as trouble if it lasts.
func (c *Coordinator) watch(ctx context.Context) {
	const remindEvery = 10 * time.Minute
	var awaited string
	var complainAt time.Time
	for sleep(ctx, beat) == nil {
		c.expire(time.Now())
		switch what := c.awaited(ctx); {
		case what == "" || ctx.Err() != nil:
			awaited = ""
		case what != awaited:
			awaited, complainAt = what, time.Now().Add(c.settings.RedeliverAfter)
			c.notify(false, "Waiting for "+awaited)
		case time.Now().After(complainAt):
			complainAt = time.Now().Add(remindEvery)
			c.notify(true, "Still waiting for "+awaited)
		}
	}
}

func (c *Coordinator) awaited(ctx context.Context) string {
	if !c.IsConnected() {
		return fmt.Sprintf("NATS at %s, which does not answer.", c.address.shown)
	}
	if c.try(ctx, c.mend) != nil {
		return fmt.Sprintf("JetStream at %s, which does not serve the stream %s.", c.address.shown, c.stream())
	}
	if !c.roster.isEmpty() {
		return ""
	}
	command := "harvest worker --nats " + c.address.shown
	if c.names.queue != Defaults.Queue {
		command += " --queue " + c.names.queue
	}
	if c.address.token != "" {
		command = "NATS_TOKEN=... " + command
	}
	return "a worker. Start one with: " + command
}

// mend makes up for a server that came back without its data. A task stays in the stream until its reply is there,
// and that until it is received, so a call that is open while the stream is empty has been lost.
func (c *Coordinator) mend(ctx context.Context) error {
	queued := c.queued()
	stream, err := c.js.Stream(ctx, c.stream())
	if errors.Is(err, jetstream.ErrStreamNotFound) || err == nil && stream.CachedInfo().State.Consumers < len(kinds) {
		c.notify(false, "The server has lost the queue, so it is filled again.")
		if err = c.create(ctx); err == nil {
			c.resend(queued)
		}
	} else if err == nil && stream.CachedInfo().State.Msgs == 0 {
		c.resend(queued)
	}
	return err
}

func (c *Coordinator) queued() (ids []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id, call := range c.calls {
		if call.queued.Load() {
			ids = append(ids, id)
		}
	}
	return ids
}

func (c *Coordinator) resend(ids []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, id := range ids {
		c.end(id, ending{err: errLost})
	}
}
