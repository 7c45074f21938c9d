package main

import (
	"bufio"
	"errors"
	"fmt"
	"net"
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/wire"
)

// patience is how long, in real time, either side waits for the other.
const patience = 10 * time.Second

// client is a driver's end of a TCP connection.
type client struct {
	*driver
	conn   net.Conn
	reader *bufio.Reader
	sent   int // frames in this step; the end of the connection counts as one
}

// lockstep runs the server and its clients in turn on a manual clock. Each
// side's bytes have crossed the sockets before the other side runs, so a run
// goes as fast as the machine allows, and the same way every time. A real game
// needs none of this.
type lockstep struct {
	clock    *core.ManualClock
	server   *server
	listener net.Listener
	clients  []*client // in the order of the server's sessions
}

func newLockstep(clock *core.ManualClock, s *server) (*lockstep, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	go s.accept(listener)
	return &lockstep{clock: clock, server: s, listener: listener}, nil
}

// close hangs up on both sides, which ends every goroutine.
func (l *lockstep) close() {
	_ = l.listener.Close()
	for _, c := range l.server.sessions {
		c.hangUp()
	}
	for _, c := range l.clients {
		_ = c.conn.Close()
	}
}

// step gives every client a frame, connects the newcomers, and gives the server a tick.
func (l *lockstep) step(newcomers []*driver) error {
	l.clock.Advance(frame)
	for _, c := range l.clients {
		if err := l.send(c); err != nil {
			return err
		}
	}
	for i, session := range l.server.sessions {
		if err := await(session.inbox, l.clients[i].sent); err != nil {
			return err
		}
	}
	for i, d := range newcomers {
		if err := l.connect(d); err != nil {
			return err
		}
		if err := await(l.server.arrivals, i+1); err != nil {
			return err
		}
	}
	l.server.step()
	l.clients = slices.DeleteFunc(l.clients, func(c *client) bool { return c.stage == gone })
	for _, c := range l.clients {
		if err := l.receive(c); err != nil {
			return fmt.Errorf("player %d: %w", c.id, err)
		}
	}
	return nil
}

func (l *lockstep) connect(d *driver) (err error) {
	if d.replica, err = replica.New(replica.Config{Clock: l.clock}); err != nil {
		return err
	}
	conn, err := net.Dial("tcp", l.listener.Addr().String())
	if err == nil {
		l.clients = append(l.clients, &client{driver: d, conn: conn, reader: bufio.NewReader(conn)})
	}
	return err
}

// send runs one frame of a client's game, and writes what it has to say.
func (l *lockstep) send(c *client) error {
	for event := range c.replica.Events() {
		c.handle(event)
	}
	if err := c.play(l.clock.Now()); err != nil {
		return err
	}
	if c.sent = 1; c.stage == gone {
		return c.conn.Close()
	}
	c.replica.Tick()
	batch := appendFrame(nil, nil)
	for packet := range c.replica.Packets() {
		batch = appendFrame(batch, packet.Data)
		c.sent++
	}
	_, err := c.conn.Write(batch)
	return err
}

// receive gives a replica the packets of one tick.
func (l *lockstep) receive(c *client) error {
	_ = c.conn.SetReadDeadline(time.Now().Add(patience)) // if it fails, so does the read
	for {
		packet, err := readFrame(c.reader, wire.MaxServerPacket)
		if len(packet) == 0 {
			return err
		}
		if err := c.replica.Receive(packet); err != nil {
			return err
		}
	}
}

// await waits until one of the server's queues holds what was sent to it.
func await[T any](queue chan T, count int) error {
	for start := time.Now(); len(queue) < count; time.Sleep(time.Microsecond) {
		if time.Since(start) > patience {
			return errors.New("what a client sent did not reach the server")
		}
	}
	return nil
}
