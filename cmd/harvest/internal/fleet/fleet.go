// Package fleet spreads a crawl's tasks over other machines, through NATS JetStream.
//
// A Coordinator is the task.Crew of one harvest, and a Worker does its tasks with a task.Local and tags the pages.
// What they share on the server has the queue's name Q and the harvest's id H in its own:
//
//	harvest.Q.hello       request: a worker asks for the harvest under way (roster.go)
//	harvest.Q.news        a harvest has begun or ended
//	harvest.Q.H.hello     request: a worker is still there
//	harvest.Q.H.permit    request: a worker is about to ask a host (permit.go)
//	harvest.Q.H.fetch     the work-queue stream harvest_Q_H, with a consumer for each subject (queue.go)
//	harvest.Q.H.read
//	harvest.Q.H.reply
//
// The store alone knows what is done, so nothing on the server needs to outlast its harvest.
package fleet

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"example.com/harvest/crawler/fetch"
)

// Settings say where a coordinator and its workers meet.
type Settings struct {
	// NATS is the URL of a server, several with commas between, or "embedded:ADDR". It is empty for a local harvest.
	NATS string
	// Queue keeps apart the projects that share a server.
	Queue string
	// RedeliverAfter is how long a worker may be silent before its tasks go to another.
	RedeliverAfter time.Duration
}

// Defaults give a silent worker as long as its request to a host can take.
var Defaults = Settings{Queue: "default", RedeliverAfter: fetch.Timeout}

var queueName = regexp.MustCompile(`^[A-Za-z0-9-]{1,64}$`)

// Check says what is wrong with settings that a user wrote, without repeating any credentials.
func (s Settings) Check() error {
	switch {
	case !queueName.MatchString(s.Queue):
		return fmt.Errorf("the queue is %q; write up to 64 letters, digits and hyphens", s.Queue)
	case s.RedeliverAfter < time.Second:
		return errors.New("tasks cannot be redelivered after less than 1s")
	case s.NATS == "":
		return nil
	}
	_, err := parseAddress(s.NATS)
	return err
}

// names are those of a queue or, with an id, of one harvest on it.
type names struct{ queue, harvest string }

func (n names) subject(last string) string {
	if n.harvest == "" {
		return "harvest." + n.queue + "." + last
	}
	return "harvest." + n.queue + "." + n.harvest + "." + last
}

func (n names) stream() string { return "harvest_" + n.queue + "_" + n.harvest }

// The last parts of the subjects.
const (
	hellos, news, permits   = "hello", "news", "permit"
	fetches, reads, replies = "fetch", "read", "reply"
)

// beat is how often each side looks after the other.
const beat = time.Second

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err()
}
