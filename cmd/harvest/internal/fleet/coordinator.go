package fleet

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// ErrBusy says that another coordinator has the queue.
var ErrBusy = errors.New("another harvest is using the queue")

// Notify is told, in a sentence, what a user may want to know. trouble says that it may need their hand.
type Notify func(trouble bool, text string)

// Coordinator is the task.Crew of one harvest.
type Coordinator struct {
	queue
	settings Settings
	address  address
	server   *embedded
	roster   *roster
	notify   Notify

	stop    context.CancelFunc
	stopped sync.WaitGroup
	// sending bounds the messages that wait for the network, so that none times out in line.
	sending chan struct{}
	// alone is held by the one task that is being tried again after it failed.
	alone sync.Mutex

	mu     sync.Mutex
	calls  map[string]*call
	serial uint64
}

// Coordinate opens a queue for workers that have the model with this id.
func Coordinate(ctx context.Context, settings Settings, model string, notify Notify) (*Coordinator, error) {
	const mostSending = 64
	c := &Coordinator{settings: settings, notify: notify, calls: map[string]*call{}, sending: make(chan struct{}, mostSending)}
	c.names = names{settings.Queue, rand.Text()[:12]}
	c.roster = &roster{
		welcome: welcome{Coordinator: processName(), Version: version(model), Harvest: c.harvest, RedeliverAfter: settings.RedeliverAfter},
		notify:  notify, heard: map[string]time.Time{},
	}
	err := c.connect()
	if err == nil {
		err = c.open(ctx)
	}
	if err != nil {
		c.disconnect()
		return nil, err
	}
	ctx, c.stop = context.WithCancel(ctx)
	// Nothing waits for take, whose last request to the server may be out for another second.
	go c.take(ctx, replies, mostSending/2, func(m jetstream.Msg) { c.receive(ctx, m) })
	c.stopped.Go(func() { c.watch(ctx) })
	return c, nil
}

func (c *Coordinator) connect() (err error) {
	if c.address, err = parseAddress(c.settings.NATS); err != nil {
		return err
	}
	if !c.address.embedded {
		c.link, err = dial(c.address)
		return err
	}
	if c.server, err = host(c.address); err != nil {
		return fmt.Errorf("cannot host NATS at %s: %w", c.address.servers, err)
	}
	c.link, err = connect(c.address, nats.InProcessServer(c.server), nats.Token(c.address.token))
	return err
}

func (c *Coordinator) disconnect() {
	if c.link != nil {
		c.Conn.Close()
	}
	if c.server != nil {
		c.server.stop()
	}
}

func (c *Coordinator) open(ctx context.Context) error {
	whole := queue{c.link, names{queue: c.names.queue}}
	var other welcome
	if c.ask(ctx, whole.subject(hellos), hello{}, &other) == nil {
		return fmt.Errorf("%w %q (%s); wait for it, or give this project's workers a --queue of their own", ErrBusy, c.names.queue, other.Coordinator)
	}
	making, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	err := c.try(making, func(ctx context.Context) error { _, err := c.js.AccountInfo(ctx); return err })
	if errors.Is(err, jetstream.ErrJetStreamNotEnabled) || errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount) {
		err = errors.New("the server or the account has no JetStream; start nats-server with --jetstream")
	} else if err = c.insist(making, whole.remove); err == nil { // what a killed coordinator has left
		err = c.insist(making, c.create)
	}
	if err != nil {
		return fmt.Errorf("cannot make a queue on NATS at %s: %w", c.address.shown, cmp.Or(ctx.Err(), context.Cause(c.closed), err))
	}
	return errors.Join(
		answer(c.link, c.subject(permits), c.rule), answer(c.link, c.subject(hellos), c.roster.greet),
		answer(c.link, whole.subject(hellos), c.roster.greet), c.Publish(whole.subject(news), nil))
}

// create asks a cluster for three copies, so that the harvest outlives any one server. It makes do with one.
func (c *Coordinator) create(ctx context.Context) error {
	storage := jetstream.FileStorage
	if c.server != nil {
		storage = jetstream.MemoryStorage
	} else if c.ConnectedClusterName() != "" && c.queue.create(ctx, storage, 3, c.settings.RedeliverAfter) == nil {
		return nil
	}
	return c.queue.create(ctx, storage, 1, c.settings.RedeliverAfter)
}

// Close sends the workers home, and leaves nothing on the server. If that is away, the next harvest clears up.
func (c *Coordinator) Close() {
	c.stop()
	c.stopped.Wait()
	c.fallSilent()
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	_ = c.Publish(names{queue: c.names.queue}.subject(news), []byte(c.harvest))
	_ = c.try(ctx, c.remove)
	c.disconnect()
}
