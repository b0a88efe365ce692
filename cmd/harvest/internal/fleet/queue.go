package fleet

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// The headers of a message. One that is too large for the server has its body in the object store.
const callHeader, objectHeader = "Harvest-Call", "Harvest-Object"

var kinds = []string{fetches, reads, replies}

// queue is one harvest's stream and object store.
type queue struct {
	*link
	names
}

// create makes whatever is missing of them.
func (q queue) create(ctx context.Context, storage jetstream.StorageType, replicas int, redeliverAfter time.Duration) error {
	config := jetstream.StreamConfig{Name: q.stream(), Retention: jetstream.WorkQueuePolicy, Storage: storage, Replicas: replicas}
	for _, kind := range kinds {
		config.Subjects = append(config.Subjects, q.subject(kind))
	}
	if _, err := q.js.CreateOrUpdateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: q.stream(), Storage: storage, Replicas: replicas}); err != nil {
		return err
	}
	stream, err := q.js.CreateOrUpdateStream(ctx, config)
	for _, kind := range kinds {
		if err == nil {
			_, err = stream.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
				Durable: kind, FilterSubject: q.subject(kind), AckWait: redeliverAfter, MaxAckPending: mostCalls, MaxWaiting: mostCalls,
			})
		}
	}
	return err
}

// remove deletes those of this harvest or, if it has no id, of every harvest on the queue.
func (q queue) remove(ctx context.Context) error {
	streams := q.js.StreamNames(ctx)
	var errs []error
	for name := range streams.Name() {
		if strings.HasPrefix(strings.TrimPrefix(name, "OBJ_"), q.stream()) {
			errs = append(errs, q.js.DeleteStream(ctx, name))
		}
	}
	return errors.Join(append(errs, streams.Err())...)
}

// send returns once the server has a message.
func (q queue) send(ctx context.Context, kind, call string, body []byte) error {
	const headerRoom, largestChunk = 1 << 10, 128 << 10
	return q.insist(ctx, func(ctx context.Context) error {
		m := &nats.Msg{Subject: q.subject(kind), Header: nats.Header{callHeader: {call}}, Data: body}
		if room := int(q.MaxPayload()) - headerRoom; len(body) > room {
			meta := jetstream.ObjectMeta{Name: rand.Text(), Opts: &jetstream.ObjectMetaOptions{ChunkSize: uint32(min(room, largestChunk))}}
			objects, err := q.js.ObjectStore(ctx, q.stream())
			if err == nil {
				_, err = objects.Put(ctx, meta, bytes.NewReader(body))
			}
			if err != nil {
				return err
			}
			m.Data, m.Header[objectHeader] = nil, []string{meta.Name}
		}
		_, err := q.js.PublishMsg(ctx, m)
		return err
	})
}

// body is what send was given.
func (q queue) body(ctx context.Context, m jetstream.Msg) (body []byte, err error) {
	body = m.Data()
	err = q.withObject(ctx, m, func(ctx context.Context, objects jetstream.ObjectStore, name string) (err error) {
		body, err = objects.GetBytes(ctx, name)
		return err
	})
	return body, err
}

// finish takes a message off the queue. If that fails, it comes again, and is known for a repeat.
func (q queue) finish(ctx context.Context, m jetstream.Msg) {
	_ = q.insist(ctx, func(context.Context) error { return m.Ack() })
	_ = q.withObject(ctx, m, func(ctx context.Context, objects jetstream.ObjectStore, name string) error {
		return objects.Delete(ctx, name)
	})
}

func (q queue) withObject(ctx context.Context, m jetstream.Msg, use func(context.Context, jetstream.ObjectStore, string) error) error {
	name := m.Headers().Get(objectHeader)
	if name == "" {
		return nil
	}
	return q.try(ctx, func(ctx context.Context) error {
		objects, err := q.js.ObjectStore(ctx, q.stream())
		if err != nil {
			return err
		}
		return use(ctx, objects, name)
	})
}

// take handles the messages of a kind until ctx ends, and then waits for the handlers.
// It asks for no more than it has free slots for, so that the rest are there for other workers.
func (q queue) take(ctx context.Context, kind string, slots int, handle func(jetstream.Msg)) {
	var handlers sync.WaitGroup
	defer handlers.Wait()
	var consumer jetstream.Consumer
	for consumer == nil && ctx.Err() == nil {
		if q.try(ctx, func(ctx context.Context) (err error) {
			consumer, err = q.js.Consumer(ctx, q.stream(), kind)
			return err
		}) != nil {
			_ = sleep(ctx, redial)
		}
	}
	busy := make(chan struct{}, slots)
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
			return
		case busy <- struct{}{}:
			<-busy
		}
		batch, err := consumer.Fetch(slots-len(busy), jetstream.FetchMaxWait(beat))
		if err == nil {
			for m := range batch.Messages() {
				busy <- struct{}{}
				handlers.Go(func() { handle(m); <-busy })
			}
			err = batch.Error()
		}
		if err != nil { // the server or the stream is away
			_ = sleep(ctx, redial)
		}
	}
}
