// Package connection carries a client's packets over QUIC or WebSocket, and never makes a frame wait.
package connection

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/transport"
)

const (
	dialTimeout = 10 * time.Second
	// closeTimeout is how long Close waits to tell the server, as a game that is quitting sends nothing afterwards.
	closeTimeout = 500 * time.Millisecond

	collectInterval = 50 * time.Millisecond
	maxBacklog      = 8 << 20 // bytes, which is 87 s of a viewer's default budget
)

// ErrUnreachable ends a connection that could not be made, for a cause that has no code of its own.
const ErrUnreachable core.Code = "unreachable"

// Connection is a link to one server. It stays up while the game runs no frames, as when that loads a level.
type Connection struct {
	stop    context.CancelFunc
	stopped chan struct{}

	mu          sync.Mutex
	dialing     bool
	dialErr     error           // until Poll has returned it
	conn        *transport.Conn // nil while dialing, and after the end
	unsent      [][]byte        // reliable packets, while dialing
	backlog     [][]byte        // packets that have arrived, and that the client has not taken
	backlogSize int             // of the backlog, in bytes
}

// Open starts to connect. The certificates are PEM, and take the place of the system's roots unless they are empty.
func Open(address, token, certificates string) (*Connection, error) {
	dial, err := newDialer(address, token, certificates)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	c := &Connection{stop: stop, stopped: make(chan struct{}), dialing: true}
	go c.run(ctx, dial)
	return c, nil
}

// run dials, and then empties the transport's small queue. Left full, that would drop new packets and hold up pings.
func (c *Connection) run(ctx context.Context, dial dialer) {
	defer close(c.stopped)
	dialCtx, cancel := context.WithTimeout(ctx, dialTimeout)
	conn, err := dial(dialCtx)
	cancel()
	c.finishDialing(conn, err)
	for err == nil {
		select {
		case <-ctx.Done():
			return
		case <-time.After(collectInterval):
		}
		c.mu.Lock()
		err = conn.Err()
		c.collect(conn)
		c.mu.Unlock()
	}
}

func (c *Connection) finishDialing(conn *transport.Conn, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.dialing, c.conn, c.dialErr = false, conn, err
	for _, packet := range c.unsent {
		c.send(core.Reliable, packet)
	}
	c.unsent = nil
	c.flush()
}

func (c *Connection) collect(conn *transport.Conn) {
	if c.backlogSize > maxBacklog {
		return
	}
	for packet := range conn.Received() {
		c.backlog = append(c.backlog, packet)
		c.backlogSize += len(packet)
	}
}

// Poll passes on the packets that have arrived. After the last one it returns why the connection ended, once, with a code.
// A packet that is refused with [core.ErrEventsFull] comes again in the next call. Any other refusal ends the connection.
func (c *Connection) Poll(receive func([]byte) error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.dialErr; err != nil {
		c.dialErr = nil
		return withCode(err, ErrUnreachable)
	}
	if c.conn == nil {
		return nil
	}
	ended := c.conn.Err() // asked first, so as not to miss the server's last packets
	if err := c.deliver(receive); errors.Is(err, core.ErrEventsFull) {
		return nil
	} else if err != nil {
		c.conn.Close(err)
		ended = err
	}
	if ended == nil {
		return nil
	}
	c.conn = nil
	return withCode(ended, transport.ErrClosed)
}

func (c *Connection) deliver(receive func([]byte) error) error {
	if err := c.deliverBacklog(receive); err != nil {
		return err
	}
	c.collect(c.conn)
	return c.deliverBacklog(receive)
}

func (c *Connection) deliverBacklog(receive func([]byte) error) error {
	taken := 0
	defer func() { c.backlog = slices.Delete(c.backlog, 0, taken) }()
	for _, packet := range c.backlog {
		if err := receive(packet); err != nil {
			return err
		}
		taken++
		c.backlogSize -= len(packet)
	}
	return nil
}

func withCode(err error, fallback core.Code) error {
	switch {
	case core.CodeOf(err) != "":
		return err
	case errors.Is(err, context.DeadlineExceeded):
		return transport.ErrTimeout.Because("%v", err)
	}
	return fallback.Because("%v", err)
}

// Send copies a packet into the queue. While it is connecting, it keeps only reliable ones.
func (c *Connection) Send(channel core.Channel, packet []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.send(channel, packet)
}

func (c *Connection) send(channel core.Channel, packet []byte) {
	if c.conn != nil {
		if err := c.conn.Send(channel, packet); err != nil {
			c.conn.Close(err)
		}
	} else if c.dialing && channel == core.Reliable {
		c.unsent = append(c.unsent, bytes.Clone(packet))
	}
}

// Flush starts sending what is queued.
func (c *Connection) Flush() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.flush()
}

func (c *Connection) flush() {
	if c.conn != nil {
		c.conn.Flush()
	}
}

// Close ends the connection, and must overlap no other call. It alone waits: for the server to hear of it, and half a second at most.
func (c *Connection) Close() {
	deadline := time.After(closeTimeout)
	c.stop()
	<-c.stopped // soon, as a dial is cancelled
	if c.conn == nil {
		return
	}
	c.conn.Close(nil)
	select {
	case <-c.conn.Done():
	case <-deadline:
	}
}
