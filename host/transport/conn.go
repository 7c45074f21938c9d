package transport

import (
	"context"
	"errors"
	"iter"
	"net"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/wire"
)

const (
	inboxSize = 128         // packets; a full inbox holds up this peer alone
	linger    = time.Second // that a closed connection has to deliver what is queued
)

// Conn carries packets to and from one peer. No method waits for the network,
// so a tick may call them all.
type Conn struct {
	link    Link
	poller  datagramPoller // the link, or nil
	subject string
	inbox   chan []byte
	outbox  outbox
	ended   context.Context // its cause is why
	end     context.CancelCauseFunc
	done    chan struct{}
}

func newConn(link Link, subject string, limits Limits, pingInterval time.Duration) *Conn {
	c := &Conn{link: link, subject: subject, inbox: make(chan []byte, inboxSize), done: make(chan struct{})}
	c.outbox.limit, c.outbox.ready = limits.MaxQueue, make(chan struct{}, 1)
	c.ended, c.end = context.WithCancelCause(context.Background())
	written := make(chan struct{})
	go c.read(func() ([]byte, error) { return link.Read(limits.MaxPacket) })
	c.poller, _ = link.(datagramPoller)
	if c.poller == nil {
		go c.read(link.ReadDatagram)
	}
	go func() { defer close(written); c.write() }()
	go func() { defer close(c.done); c.watch(pingInterval, limits.Timeout); c.finish(written) }()
	return c
}

// Subject returns whom the server's gate took the peer for, or "" without authentication.
func (c *Conn) Subject() string { return c.subject }

// RemoteAddr returns where the peer is.
func (c *Conn) RemoteAddr() net.Addr { return c.link.RemoteAddr() }

// Received drains the packets that have arrived by now. They may be kept.
// Ask [Conn.Err] first, so as not to miss a peer's last words.
func (c *Conn) Received() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for range len(c.inbox) {
			if !yield(<-c.inbox) {
				return
			}
		}
		for i := 0; c.poller != nil && i < inboxSize; i++ {
			packet, err := c.poller.PollDatagram()
			if err != nil {
				c.stopReading(err)
				return
			}
			if !yield(packet) {
				return
			}
		}
	}
}

// Send copies a packet into the queue, for [Conn.Flush]. Past [Limits.MaxQueue]
// it closes the connection with [core.ErrTooSlow].
func (c *Conn) Send(channel core.Channel, packet []byte) error {
	limit := wire.MaxServerPacket
	if channel == core.Unreliable {
		limit = wire.MaxUnreliable
	}
	if len(packet) == 0 || len(packet) > limit {
		return core.ErrOutOfRange.Because("the %v packet has %d bytes, and must have 1..%d", channel, len(packet), limit)
	}
	if c.Err() == nil && !c.outbox.add(channel, packet) {
		c.Close(core.ErrTooSlow.Because("more than %d bytes wait to be sent", c.outbox.limit))
	}
	return c.Err()
}

// Flush starts sending what is queued. Call it once a tick. Unreliable packets
// of earlier flushes that are still in the queue are stale by now, and are dropped.
func (c *Conn) Flush() { c.outbox.flush() }

// Queued returns how many bytes wait to be sent.
func (c *Conn) Queued() int { return c.outbox.queued() }

// Close ends the connection, after a second at most for what is queued. The
// peer learns the cause's [core.Code] and nothing else. Only the first call counts.
func (c *Conn) Close(cause error) {
	if cause == nil {
		cause = ErrClosed
	}
	c.end(cause)
}

// Err returns nil while the connection lasts, and then why it ended.
func (c *Conn) Err() error { return context.Cause(c.ended) }

// Done is closed when the connection has ended and its link is closed.
func (c *Conn) Done() <-chan struct{} { return c.done }

// read fills the inbox. After the end it reads on, as answers to pings come this way.
func (c *Conn) read(next func() ([]byte, error)) {
	for {
		packet, err := next()
		if err != nil {
			c.stopReading(err)
			return
		}
		select {
		case c.inbox <- packet:
		case <-c.ended.Done():
		}
	}
}

func (c *Conn) stopReading(err error) {
	if !errors.Is(err, errors.ErrUnsupported) {
		c.end(err)
	}
}

func (c *Conn) write() {
	for last := false; !last; {
		select {
		case <-c.outbox.ready:
		case <-c.ended.Done():
			c.outbox.flush()
			last = true
		}
		if err := c.outbox.drain(c.link.Write); err != nil {
			c.fail(err)
			return
		}
	}
}

// fail ends a connection that cannot be written to. If the peer hung up, the reader is about to learn why.
func (c *Conn) fail(err error) {
	select {
	case <-c.ended.Done():
	case <-time.After(linger / 10):
		c.end(err)
	}
}

// watch pings until the connection ends. That also catches a write that is stuck.
func (c *Conn) watch(interval, timeout time.Duration) {
	for {
		select {
		case <-c.ended.Done():
			return
		case <-time.After(interval):
		}
		ctx, cancel := context.WithTimeout(c.ended, timeout)
		if err := c.link.Ping(ctx); err != nil && ctx.Err() != nil {
			c.end(ErrTimeout.Because("the peer has read nothing for %v", timeout))
		} else if err != nil {
			c.fail(err)
		}
		cancel()
	}
}

// finish closes the link, once the peer has all that was queued or has had its time.
func (c *Conn) finish(written <-chan struct{}) {
	ctx, cancel := context.WithTimeout(context.Background(), linger)
	defer cancel()
	select {
	case <-written:
		_ = c.link.Ping(ctx) // it is closed either way
	case <-ctx.Done():
	}
	c.link.Close(codeFor(c.Err()))
}
