package fleet

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// link is a connection that comes back for as long as the server would have it.
type link struct {
	*nats.Conn
	js jetstream.JetStream
	// closed ends, with the cause, when the connection is gone for good.
	closed    context.Context
	answering []*nats.Subscription

	mu sync.Mutex
	// unbroken ends at the next disconnection, after which no answer comes to what was asked before.
	unbroken context.Context
	broke    context.CancelFunc
}

// redial is the pause between tries to reach a server.
const redial = 250 * time.Millisecond

func connect(a address, options ...nats.Option) (*link, error) {
	closed, giveUp := context.WithCancelCause(context.Background())
	l := &link{closed: closed}
	l.unbroken, l.broke = context.WithCancel(closed)
	options = append(options, nats.Name("harvest"), nats.MaxReconnects(-1), nats.ReconnectWait(redial), nats.ReconnectJitter(redial, redial),
		nats.ReconnectBufSize(-1), nats.PingInterval(10*time.Second), nats.Timeout(10*time.Second),
		nats.DisconnectErrHandler(func(*nats.Conn, error) {
			l.mu.Lock()
			defer l.mu.Unlock()
			l.broke()
			l.unbroken, l.broke = context.WithCancel(closed)
		}),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			if errors.Is(err, nats.ErrPermissionViolation) {
				giveUp(fmt.Errorf("the NATS user lacks a permission: %w", err))
			}
		}),
		nats.ClosedHandler(func(c *nats.Conn) {
			giveUp(fmt.Errorf("NATS at %s closed the connection: %w", a.shown, cmp.Or(c.LastError(), nats.ErrConnectionClosed)))
		}))
	var err error
	if l.Conn, err = nats.Connect(a.servers, options...); err == nil {
		l.js, err = jetstream.New(l.Conn)
	}
	if err != nil {
		giveUp(err)
		return nil, fmt.Errorf("cannot connect to NATS at %s: %w", a.shown, err)
	}
	return l, nil
}

// dial connects with the user's credentials.
func dial(a address) (*link, error) {
	options, err := a.credentials()
	if err != nil {
		return nil, err
	}
	return connect(a, options...)
}

// traffic counts the bytes of all messages so far, in both directions.
func (l *link) traffic() uint64 {
	stats := l.Stats()
	return stats.InBytes + stats.OutBytes
}

// try gives an exchange with the server a minute, or until the connection breaks.
func (l *link) try(ctx context.Context, exchange func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	l.mu.Lock()
	stop := context.AfterFunc(l.unbroken, cancel)
	l.mu.Unlock()
	defer stop()
	return exchange(ctx)
}

// insist tries until the server has answered. It gives up on what the server keeps refusing.
func (l *link) insist(ctx context.Context, exchange func(context.Context) error) error {
	const mostRefusals = 20
	for refusals := 0; ; {
		err := l.try(ctx, exchange)
		if errors.As(err, new(*jetstream.APIError)) {
			refusals++
		}
		if err == nil || refusals == mostRefusals || errors.Is(err, nats.ErrMaxPayload) {
			return err
		}
		if err := cmp.Or(context.Cause(l.closed), sleep(ctx, redial)); err != nil {
			return err
		}
	}
}

// ask makes a request of the coordinator, which JetStream has no part in.
func (l *link) ask(ctx context.Context, subject string, question, answer any) error {
	ctx, cancel := context.WithTimeout(ctx, 2*beat)
	defer cancel()
	data, err := json.Marshal(question)
	if err != nil {
		return err
	}
	reply, err := l.RequestWithContext(ctx, subject, data)
	if err != nil {
		return err
	}
	return json.Unmarshal(reply.Data, answer)
}

// answer serves what ask sends, until the link falls silent.
func answer[Q, A any](l *link, subject string, respond func(Q) A) error {
	subscription, err := l.Subscribe(subject, func(m *nats.Msg) {
		var question Q
		if json.Unmarshal(m.Data, &question) != nil {
			return
		}
		if data, err := json.Marshal(respond(question)); err == nil {
			_ = m.Respond(data) // whoever hears nothing asks again
		}
	})
	l.answering = append(l.answering, subscription)
	return err
}

func (l *link) fallSilent() {
	for _, subscription := range l.answering {
		_ = subscription.Unsubscribe() // it fails only if the connection is closed
	}
}
