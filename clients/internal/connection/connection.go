// Package connection carries a client's packets over QUIC or WebSocket, and never makes a frame wait.
package connection

import (
	"bytes"
	"context"
	"errors"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/transport"
)

const (
	dialTimeout = 10 * time.Second
	// closeTimeout is how long Close waits to tell the server, as a game that is quitting sends nothing afterwards.
	closeTimeout = 500 * time.Millisecond
)

// ErrUnreachable ends a connection that could not be made, for a cause that has no code of its own.
const ErrUnreachable core.Code = "unreachable"

// Connection is a link to one server. Only one goroutine may use it at a time.
type Connection struct {
	stopDialing context.CancelFunc
	dialed      chan dialResult // nil once its result is taken

	conn    *transport.Conn // nil while dialing, and after the end
	unsent  [][]byte        // reliable packets, while dialing
	refused []byte          // the packet that the client had no room for
}

type dialResult struct {
	conn *transport.Conn
	err  error
}

// Open starts to connect. The certificates are PEM, and take the place of the system's roots unless they are empty.
func Open(address, token, certificates string) (*Connection, error) {
	dial, err := newDialer(address, token, certificates)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), dialTimeout)
	dialed := make(chan dialResult, 1)
	go func() {
		defer cancel()
		conn, err := dial(ctx)
		dialed <- dialResult{conn, err}
	}()
	return &Connection{stopDialing: cancel, dialed: dialed}, nil
}

// Poll passes on the packets that have arrived. After the last one it returns why the connection ended, once, with a code.
// A packet that is refused with [core.ErrEventsFull] comes again in the next call. Any other refusal ends the connection.
func (c *Connection) Poll(receive func([]byte) error) error {
	if err := c.finishDialing(); err != nil {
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

func (c *Connection) finishDialing() error {
	select {
	case result := <-c.dialed:
		c.dialed = nil
		c.conn = result.conn
		for _, packet := range c.unsent {
			c.Send(core.Reliable, packet)
		}
		c.unsent = nil
		return result.err
	default:
		return nil
	}
}

func (c *Connection) deliver(receive func([]byte) error) error {
	if c.refused != nil {
		if err := receive(c.refused); err != nil {
			return err
		}
		c.refused = nil
	}
	for packet := range c.conn.Received() {
		if err := receive(packet); err != nil {
			c.refused = packet
			return err
		}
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
	if c.conn != nil {
		if err := c.conn.Send(channel, packet); err != nil {
			c.conn.Close(err)
		}
	} else if c.dialed != nil && channel == core.Reliable {
		c.unsent = append(c.unsent, bytes.Clone(packet))
	}
}

// Flush starts sending what is queued.
func (c *Connection) Flush() {
	if c.conn != nil {
		c.conn.Flush()
	}
}

// Close ends the connection. It alone waits: for the server to hear of it, and half a second at most.
func (c *Connection) Close() {
	c.stopDialing()
	deadline := time.After(closeTimeout)
	if c.dialed != nil {
		c.conn = (<-c.dialed).conn // soon, as the dial is cancelled
	}
	if c.conn == nil {
		return
	}
	c.conn.Close(nil)
	select {
	case <-c.conn.Done():
	case <-deadline:
	}
}
