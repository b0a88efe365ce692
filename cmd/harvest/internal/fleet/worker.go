package fleet

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"runtime"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"example.com/harvest/crawler/fetch"
	"example.com/harvest/crawler/page"
	"example.com/harvest/tagger"
)

// ErrRefused says that a worker would not make the same bytes of a page as its coordinator.
var ErrRefused = errors.New("this worker is refused")

// Worker does the tasks of one harvest after another, and keeps nothing of them.
type Worker struct {
	Settings
	Model *tagger.Model
	// Tag makes a page's task.Result.Tagged.
	Tag func(*tagger.Tagger, page.Page) ([]byte, error)
	// Hosts is how many it asks at once.
	Hosts int
	Log   *slog.Logger

	link    *link
	hello   hello
	taggers chan *tagger.Tagger
	// shift is nil between harvests. shifts also counts those that are winding down.
	shift  *shift
	shifts sync.WaitGroup
}

// Run works until ctx ends, and then finishes the tasks in hand. It waits for a server that is not there.
func (w *Worker) Run(ctx context.Context) error {
	a, err := parseAddress(w.NATS)
	if err != nil {
		return err
	}
	w.hello, w.taggers = hello{Worker: processName(), Version: version(w.Model.ID())}, make(chan *tagger.Tagger, runtime.GOMAXPROCS(0))
	for range cap(w.taggers) {
		w.taggers <- tagger.New(w.Model)
	}
	w.Log.Info("started", "worker", w.hello.Worker, "nats", a.shown, "queue", w.Queue)
	if err = w.connect(ctx, a); err == nil {
		defer w.link.Close()
		err = w.serve(ctx)
	}
	if ctx.Err() == nil {
		return err
	}
	w.Log.Info("stopped")
	return nil
}

func (w *Worker) connect(ctx context.Context, a address) (err error) {
	for first := true; ; first = false {
		w.link, err = dial(a)
		failure, _ := errors.AsType[*net.OpError](err)
		if away := errors.Is(err, nats.ErrNoServers) || errors.Is(err, io.EOF) || failure != nil && failure.Op != "remote error"; !away {
			return err
		}
		if first {
			w.Log.Info("waiting for the server", "error", err)
		}
		if err := sleep(ctx, redial); err != nil {
			return err
		}
	}
}

func (w *Worker) serve(ctx context.Context) error {
	defer w.shifts.Wait()
	told := make(chan *nats.Msg, 16)
	if _, err := w.link.ChanSubscribe(names{queue: w.Queue}.subject(news), told); err != nil {
		return err
	}
	connected := w.link.StatusChanged(nats.CONNECTED)
	w.Log.Info("waiting for a harvest")
	for {
		if err := w.checkIn(ctx); err != nil {
			w.endShift()
			return err
		}
		select {
		case <-ctx.Done():
			w.leave()
			return ctx.Err()
		case <-w.link.closed.Done():
			w.endShift()
			return context.Cause(w.link.closed)
		case m := <-told:
			if w.shift != nil && w.shift.harvest == string(m.Data) {
				w.endShift()
			}
		case <-connected:
		case <-time.After(beat):
		}
	}
}

// checkIn stays with a harvest for as long as its coordinator answers, and else looks for another.
func (w *Worker) checkIn(ctx context.Context) error {
	const patience = 5 * time.Minute
	var answer welcome
	if w.shift != nil && w.link.ask(ctx, w.shift.subject(hellos), w.hello, &answer) == nil {
		w.shift.heard = time.Now()
		return nil
	}
	switch found := w.link.ask(ctx, names{queue: w.Queue}.subject(hellos), w.hello, &answer) == nil; {
	case !found:
		if w.shift != nil && time.Since(w.shift.heard) > patience {
			w.endShift()
		}
	case answer.Harvest == "":
		return fmt.Errorf("%w: it has %s, and the coordinator %s has %s; run the same harvest program on both, with the same --model",
			ErrRefused, w.hello.Version, answer.Coordinator, answer.Version)
	case w.shift == nil || w.shift.harvest != answer.Harvest:
		w.endShift()
		w.shift = w.startShift(ctx, answer)
	}
	return nil
}

// endShift drops the tasks in hand, whose results nobody is waiting for.
func (w *Worker) endShift() {
	if w.shift != nil {
		w.shift.abandon()
		w.shift = nil
	}
}

// leave gives the tasks in hand time to finish.
func (w *Worker) leave() {
	if w.shift == nil {
		return
	}
	defer time.AfterFunc(fetch.Timeout+10*time.Second, w.shift.abandon).Stop()
	w.shifts.Wait()
	w.hello.Leaving = true
	_ = w.link.ask(context.Background(), w.shift.subject(hellos), w.hello, &welcome{}) // silence says the same, later
}
