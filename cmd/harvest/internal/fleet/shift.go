package fleet

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"example.com/harvest/crawler/task"
	"example.com/harvest/tagger"
)

const (
	// mostDeliveries is how many workers may fall silent over one message before it is returned as failed.
	mostDeliveries = 2
	// longestTask is when a worker stops claiming to make progress.
	longestTask = 10 * time.Minute
)

var errUnwanted = errors.New("the coordinator no longer wants the task")

// shift is a worker's part in one harvest.
type shift struct {
	queue
	worker         *Worker
	local          *task.Local
	redeliverAfter time.Duration
	// leaving is closed when the worker is to stop, and abandon drops the tasks in hand.
	leaving <-chan struct{}
	abandon context.CancelFunc
	heard   time.Time

	requests, pieces, tagged atomic.Int64
}

func (w *Worker) startShift(running context.Context, from welcome) *shift {
	ctx, abandon := context.WithCancel(context.WithoutCancel(running))
	taking, stopTaking := context.WithCancel(ctx)
	s := &shift{
		queue: queue{w.link, names{w.Queue, from.Harvest}}, worker: w, local: task.NewLocal(ctx),
		redeliverAfter: from.RedeliverAfter, leaving: running.Done(), abandon: abandon, heard: time.Now(),
	}
	w.Log.Info("harvest joined", "harvest", from.Harvest, "coordinator", from.Coordinator)
	before := s.traffic()
	w.shifts.Go(func() {
		defer abandon()
		defer s.local.Close()
		defer context.AfterFunc(running, stopTaking)()
		var takers sync.WaitGroup
		takers.Go(func() { s.take(taking, fetches, w.Hosts, func(m jetstream.Msg) { s.handle(ctx, m, s.fetch) }) })
		// One more than the cores keeps them busy while a reply is on its way.
		takers.Go(func() { s.take(taking, reads, cap(w.taggers)+1, func(m jetstream.Msg) { s.handle(ctx, m, s.read) }) })
		takers.Wait()
		w.Log.Info("harvest left", "harvest", from.Harvest, "requests", s.requests.Load(), "records", s.pieces.Load(), "tagged", s.tagged.Load(),
			"nats_bytes", s.traffic()-before)
	})
	return s
}

// job is a message in hand.
type job struct {
	call, holder string
	body         []byte
	// overdue ends the claim of progress.
	overdue *time.Timer
}

// handle acknowledges a task once its reply is in the stream, and else leaves it to come again.
func (s *shift) handle(ctx context.Context, m jetstream.Msg, do func(context.Context, job) ([]result, error)) {
	claiming, stopClaiming := context.WithCancel(ctx)
	defer stopClaiming()
	go func() {
		for sleep(claiming, s.redeliverAfter/4) == nil {
			_ = m.InProgress() // at worst, another worker gets the task too
		}
	}()
	j := job{call: m.Headers().Get(callHeader), holder: rand.Text(), overdue: time.AfterFunc(longestTask, stopClaiming)}
	defer j.overdue.Stop()
	results, err := s.attempt(ctx, m, j, do)
	switch {
	case ctx.Err() != nil || errors.Is(err, context.Canceled):
		_ = m.Nak()
		return
	case !errors.Is(err, errUnwanted):
		if err = s.reply(ctx, j, results, err); err != nil {
			if ctx.Err() == nil {
				s.worker.Log.Warn("cannot return a result", "error", err)
			}
			return
		}
	}
	s.finish(ctx, m)
}

func (s *shift) attempt(ctx context.Context, m jetstream.Msg, j job, do func(context.Context, job) ([]result, error)) (_ []result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			s.worker.Log.Error("task crashed", "error", cause, "stack", string(debug.Stack()))
			err = fmt.Errorf("it crashes the reader (%.200v)", cause)
		}
	}()
	// The server would announce a message that has had its deliveries, but only to those who are connected just then.
	if about, err := m.Metadata(); err == nil && about.NumDelivered > mostDeliveries {
		return nil, errors.New("each worker that took it died or fell silent")
	}
	if j.body, err = s.body(ctx, m); err != nil {
		return nil, err
	}
	return do(ctx, j)
}

func (s *shift) reply(ctx context.Context, j job, results []result, failure error) error {
	r := reply{Results: results, Holder: j.holder}
	if failure != nil {
		r = reply{Failure: failure.Error()}
	}
	body, err := encoding.Marshal(r)
	if err != nil {
		return err
	}
	return s.send(ctx, replies, j.call, body)
}

func (s *shift) fetch(ctx context.Context, j job) ([]result, error) {
	var request task.Request
	if err := decoding.Unmarshal(j.body, &request); err != nil {
		return nil, err
	}
	terms, err := s.permission(ctx, j)
	if err != nil {
		return nil, err
	}
	s.requests.Add(1)
	done, err := s.local.Fetch(ctx, request, terms)
	if err == nil {
		err = s.tag(&done, request.Wanted)
	}
	return []result{depart(done)}, err
}

// permission waits until the coordinator lets the request be made.
func (s *shift) permission(ctx context.Context, j job) (task.Terms, error) {
	for {
		j.overdue.Reset(longestTask)
		r := ruling{Wait: redial}
		if s.ask(ctx, s.subject(permits), application{j.call, j.holder}, &r) == nil && r.Granted {
			return task.Terms{Trust: r.Trust}, nil
		} else if r.Wait == 0 {
			return task.Terms{}, errUnwanted
		}
		select {
		case <-ctx.Done():
			return task.Terms{}, ctx.Err()
		case <-s.leaving:
			return task.Terms{}, context.Canceled
		case <-time.After(min(r.Wait, beat)):
		}
	}
}

func (s *shift) read(ctx context.Context, j job) (results []result, err error) {
	var pieces []task.Piece
	if err := decoding.Unmarshal(j.body, &pieces); err != nil {
		return nil, err
	}
	s.pieces.Add(int64(len(pieces)))
	done, err := s.local.Read(ctx, pieces)
	for i := range done {
		if err == nil {
			err = s.tag(&done[i], pieces[i].Wanted)
		}
		results = append(results, depart(done[i]))
	}
	return results, err
}

// tag puts the tagged text in the place of a page's own, unless the coordinator has the page or will not keep it.
func (s *shift) tag(r *task.Result, wanted task.Wanted) (err error) {
	if r.Digest == "" || r.Digest == wanted.Stored {
		return nil
	}
	p := r.Reading.Page
	if r.Reading.Page.Blocks, r.Reading.Page.Records = nil, nil; r.Reading.Objection(wanted.AnyLanguage) != nil {
		return nil
	}
	t, sound := <-s.worker.taggers, false
	defer func() {
		if !sound { // a panic may have left it in any state
			t = tagger.New(s.worker.Model)
		}
		s.worker.taggers <- t
	}()
	r.Tagged, err = s.worker.Tag(t, p)
	sound = true
	s.tagged.Add(1)
	return err
}
