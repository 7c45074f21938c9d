package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"slices"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
)

const (
	maxPacket = 16 << 10 // bytes from a client: the world's default MaxPacket
	queueSize = 64       // frames that may wait from a client, and ticks that may wait for one
)

// server puts a World behind TCP. Run accept in a goroutine, and call step 30
// times a second from the one that owns the world. Step never waits for a socket.
type server struct {
	world   *motorpool.World
	spawn   func(core.PlayerID) motorpool.Spawn
	onEvent func(core.Event)
	onDrop  func(core.PlayerID, error)
	timeout time.Duration // for one frame to arrive, or one tick's output to leave

	arrivals chan net.Conn // from accept; give it a buffer
	lastID   core.PlayerID // a game with accounts would use their ids
	sessions []*session    // in order of id
}

type session struct {
	id     core.PlayerID
	inbox  chan []byte // frames from the client, and then nil
	outbox chan []byte // one batch of frames a tick
	hangUp func()
	fault  error // why the session ends after this tick
}

// accept queues connections for step until the listener is closed.
func (s *server) accept(listener net.Listener) {
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil { // out of file descriptors, say
			time.Sleep(100 * time.Millisecond)
			continue
		}
		s.arrivals <- conn
	}
}

func (s *server) step() {
	for range len(s.arrivals) {
		s.join(<-s.arrivals)
	}
	for _, c := range s.sessions {
		for n := len(c.inbox); n > 0 && c.fault == nil; n-- {
			if packet := <-c.inbox; packet == nil {
				c.fault = errors.New("connection lost")
			} else if len(packet) > 0 {
				c.fault = s.world.Receive(c.id, packet) // honest clients never cause an error
			}
		}
	}
	s.world.Tick()
	for event := range s.world.Events() {
		s.onEvent(event)
	}
	batches := map[core.PlayerID][]byte{}
	for packet := range s.world.Packets() { // TCP serves as both channels
		batches[packet.To] = appendFrame(batches[packet.To], packet.Data)
	}
	s.sessions = slices.DeleteFunc(s.sessions, func(c *session) bool {
		select {
		case c.outbox <- appendFrame(batches[c.id], nil): // the empty frame ends the tick
		default:
			c.fault = cmp.Or[error](c.fault, core.ErrTooSlow)
		}
		if c.fault != nil {
			c.hangUp()
			s.onDrop(c.id, errors.Join(c.fault, s.world.Leave(c.id)))
		}
		return c.fault != nil
	})
}

func (s *server) join(conn net.Conn) {
	s.lastID++
	if err := s.world.Join(s.lastID, s.spawn(s.lastID)); err != nil { // over MaxPlayers, say
		s.onDrop(s.lastID, errors.Join(err, conn.Close()))
		return
	}
	c := &session{id: s.lastID, inbox: make(chan []byte, queueSize), outbox: make(chan []byte, queueSize)}
	ended, end := context.WithCancel(context.Background())
	c.hangUp = func() { end(); close(c.outbox) }
	s.sessions = append(s.sessions, c)
	go func() { // a full inbox holds up this client alone
		for reader := bufio.NewReader(conn); ended.Err() == nil; {
			_ = conn.SetReadDeadline(time.Now().Add(s.timeout)) // if it fails, so does the read
			packet, err := readFrame(reader, maxPacket)
			select {
			case c.inbox <- packet:
			case <-ended.Done():
			}
			if err != nil {
				return
			}
		}
	}()
	go func() { // sends what is queued before it closes, so a client learns why it was dropped
		defer func() { _ = conn.Close() }()
		for batch := range c.outbox {
			_ = conn.SetWriteDeadline(time.Now().Add(s.timeout))
			if _, err := conn.Write(batch); err != nil {
				return
			}
		}
	}()
}

// appendFrame adds a packet after its length. An empty frame keeps a quiet connection alive.
func appendFrame(stream, packet []byte) []byte {
	return append(binary.BigEndian.AppendUint32(stream, uint32(len(packet))), packet...)
}

// readFrame returns the next packet, or nil and an error.
func readFrame(r io.Reader, limit uint32) ([]byte, error) {
	var size uint32
	if err := binary.Read(r, binary.BigEndian, &size); err != nil {
		return nil, err
	} else if size > limit {
		return nil, core.ErrTooLarge.Because("the frame has %d bytes, and the most is %d", size, limit)
	}
	packet := make([]byte, size)
	if _, err := io.ReadFull(r, packet); err != nil {
		return nil, err
	}
	return packet, nil
}
