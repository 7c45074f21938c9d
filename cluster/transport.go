package cluster

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"golang.org/x/time/rate"

	"github.com/motorpool/motorpool/cluster/internal/broker"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/node"
)

const (
	requestTimeout = time.Second
	// queueLength is how many messages may wait in each direction. The protocol makes up for those that are dropped.
	queueLength = 1024
)

// transport is a [node.Transport] on NATS. All waiting is done on other goroutines than the world's.
type transport struct {
	broker *broker.Broker
	prefix string // of the nodes' subjects
	clock  *node.Clock
	log    *slog.Logger
	warn   rate.Sometimes

	inbox    chan arrival
	outbox   chan *nats.Msg
	finished chan func()   // the ends of requests, for the world's goroutine
	stored   chan struct{} // signals that an append has succeeded

	alive   context.Context
	stop    context.CancelFunc
	running sync.WaitGroup

	sent, received, dropped, appends, appended atomic.Uint64
}

type arrival struct {
	data []byte
	at   core.Time
}

type traffic struct {
	sent, received uint64 // bytes of messages between nodes
	dropped        uint64 // messages
	appends        uint64 // that were stored
	appended       uint64 // their bytes
}

func newTransport(cluster string, clock *node.Clock, log *slog.Logger) *transport {
	t := &transport{
		prefix: cluster + ".nodes.", clock: clock, log: log, warn: rate.Sometimes{Interval: 10 * time.Second},
		inbox: make(chan arrival, queueLength), outbox: make(chan *nats.Msg, queueLength),
		finished: make(chan func(), queueLength), stored: make(chan struct{}, 1),
	}
	t.alive, t.stop = context.WithCancel(context.Background())
	return t
}

func (t *transport) open(ctx context.Context, config broker.Config) (err error) {
	if t.broker, err = broker.Open(ctx, config); err != nil {
		return err
	}
	t.running.Go(t.publish)
	return nil
}

func (t *transport) close() {
	t.stop()
	t.running.Wait()
	if t.broker != nil {
		t.broker.Conn.Close()
	}
}

func (t *transport) traffic() traffic {
	return traffic{t.sent.Load(), t.received.Load(), t.dropped.Load(), t.appends.Load(), t.appended.Load()}
}

func (t *transport) subject(id node.ID) string { return t.prefix + strconv.FormatUint(uint64(id), 10) }

// report logs a failure, unless one was logged lately.
func (t *transport) report(what string, err error) {
	if err != nil && t.alive.Err() == nil {
		t.warn.Do(func() { t.log.Warn(what, "cause", err) })
	}
}

// deliver passes on what has come since the last call.
func (t *transport) deliver(to *node.Node) {
	for range len(t.finished) {
		(<-t.finished)()
	}
	for range len(t.inbox) {
		message := <-t.inbox
		t.report("refused a message from another node", to.Receive(message.data, message.at))
	}
}

func (t *transport) Listen(self node.ID) {
	for _, id := range []node.ID{self, node.Everyone} {
		t.running.Go(func() {
			_, err := t.broker.Conn.Subscribe(t.subject(id), t.receive)
			t.report("cannot subscribe", err)
		})
	}
}

func (t *transport) receive(message *nats.Msg) {
	t.received.Add(uint64(len(message.Data)))
	select {
	case t.inbox <- arrival{message.Data, t.clock.Local()}:
	default:
		t.dropped.Add(1)
	}
}

func (t *transport) Send(to node.ID, data []byte) {
	select {
	case t.outbox <- &nats.Msg{Subject: t.subject(to), Data: bytes.Clone(data)}:
	default:
		t.dropped.Add(1)
	}
}

// publish sends until the transport closes and the node's last messages are out.
func (t *transport) publish() {
	for t.alive.Err() == nil || len(t.outbox) > 0 {
		select {
		case message := <-t.outbox:
			if err := t.broker.Conn.PublishMsg(message); err != nil {
				t.dropped.Add(1)
				t.report("cannot send to another node", err)
				continue
			}
			t.sent.Add(uint64(len(message.Data)))
		case <-t.alive.Done():
		}
	}
}

// request runs work on a goroutine of its own, with a time limit.
func (t *transport) request(limit time.Duration, work func(context.Context)) {
	t.running.Go(func() {
		ctx, cancel := context.WithTimeout(t.alive, limit)
		defer cancel()
		work(ctx)
	})
}

// finish has the world's goroutine run a function.
func (t *transport) finish(done func()) {
	select {
	case t.finished <- done:
	case <-t.alive.Done():
	}
}

func (t *transport) Append(log string, after node.Sequence, data []byte, done func(node.Sequence, error)) {
	t.request(requestTimeout, func(ctx context.Context) {
		sequence, err := t.broker.Logs.Append(ctx, log, after, data)
		t.finish(func() { done(sequence, err) })
		if err == nil {
			t.appends.Add(1)
			t.appended.Add(uint64(len(data)))
			select {
			case t.stored <- struct{}{}:
			default:
			}
		} else if !errors.Is(err, node.ErrConflict) {
			t.report("cannot write to JetStream", err)
		}
	})
}

func (t *transport) Read(log string, after node.Sequence, done func([]node.Entry, error)) {
	t.request(requestTimeout, func(ctx context.Context) {
		entries, err := t.broker.Logs.Read(ctx, log, after)
		t.report("cannot read from JetStream", err)
		t.finish(func() { done(entries, err) })
	})
}

func (t *transport) Trim(log string, before node.Sequence) {
	t.request(requestTimeout, func(ctx context.Context) {
		t.report("cannot trim a log in JetStream", t.broker.Logs.Trim(ctx, log, before))
	})
}
