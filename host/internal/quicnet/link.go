package quicnet

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"

	quicgo "github.com/quic-go/quic-go"
	"golang.org/x/time/rate"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/transport"
	"github.com/motorpool/motorpool/wire"
)

// On the stream, a packet follows its length as a big-endian u32. Two lengths have no packet.
const (
	ping = 1<<32 - 1
	pong = 1<<32 - 2
)

// maxPings is how many a peer may send in a second.
const maxPings = 100

var cancelled = func() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}()

// Datagrams is a QUIC connection, or a session inside one.
type Datagrams interface {
	SendDatagram([]byte) error
	ReceiveDatagram(context.Context) ([]byte, error)
}

// Link is a [transport.Link] with reliable packets on one stream, and the others as datagrams.
type Link struct {
	conn      *quicgo.Conn
	datagrams Datagrams
	stream    io.Writer
	reader    *bufio.Reader
	header    [4]byte

	hasDatagrams bool // the peer takes them
	backlog      backlog

	writing sync.Mutex
	frame   []byte

	pinged, ponged atomic.Int64 // ours
	pongsOwed      atomic.Int64
	answered       chan struct{}
	peerPings      *rate.Limiter
}

// NewLink returns a link on a stream and the datagrams of a connection, which it owns.
func NewLink(conn *quicgo.Conn, stream io.ReadWriter, datagrams Datagrams) *Link {
	return &Link{
		conn: conn, datagrams: datagrams, stream: stream, reader: bufio.NewReader(stream), answered: make(chan struct{}, 1),
		hasDatagrams: conn.ConnectionState().SupportsDatagrams.Remote, peerPings: rate.NewLimiter(maxPings, maxPings),
	}
}

// Read returns the next packet of the stream, and answers pings on the way.
func (l *Link) Read(limit int) ([]byte, error) {
	for {
		if _, err := io.ReadFull(l.reader, l.header[:]); err != nil {
			return nil, Explain(err)
		}
		switch size := binary.BigEndian.Uint32(l.header[:]); {
		case size == ping || size == pong:
			if err := l.control(size); err != nil {
				return nil, err
			}
		case int64(size) > int64(limit):
			return nil, core.ErrTooLarge.Because("a packet has %d bytes, and the most is %d", size, limit)
		default:
			packet := make([]byte, size)
			_, err := io.ReadFull(l.reader, packet)
			return packet, Explain(err)
		}
	}
}

func (l *Link) control(kind uint32) error {
	if kind == pong {
		if l.ponged.Add(1) > l.pinged.Load() {
			return core.ErrMalformed.Because("a pong answers no ping")
		}
		select {
		case l.answered <- struct{}{}:
		default:
		}
		return nil
	}
	if !l.peerPings.Allow() {
		return core.ErrRateLimited.Because("more than %d pings in a second", maxPings)
	}
	if l.pongsOwed.Add(1) == 1 {
		go l.writePongs()
	}
	return nil
}

// writePongs is apart from Read, as two peers whose streams are full would otherwise each wait for the other to read.
func (l *Link) writePongs() {
	for l.writeFrame(pong, nil) == nil {
		if l.pongsOwed.Add(-1) == 0 {
			return
		}
	}
}

// ReadDatagram waits for a datagram.
func (l *Link) ReadDatagram() ([]byte, error) { return l.readDatagram(context.Background()) }

// PollDatagram saves a goroutine, and its waking: quic-go queues datagrams, and hands over a queued one whatever the context.
func (l *Link) PollDatagram() ([]byte, error) { return l.readDatagram(cancelled) }

func (l *Link) readDatagram(ctx context.Context) ([]byte, error) {
	packet, err := l.datagrams.ReceiveDatagram(ctx)
	if len(packet) > wire.MaxUnreliable {
		return nil, core.ErrTooLarge.Because("a datagram has %d bytes, and the most is %d", len(packet), wire.MaxUnreliable)
	}
	if err != nil { // the stream's reader ends the connection, after its last packets
		return nil, errors.ErrUnsupported
	}
	return packet, nil
}

// Write puts an unreliable packet on the stream if the peer takes no datagram of its size.
func (l *Link) Write(channel core.Channel, packet []byte) error {
	if channel == core.Unreliable && l.hasDatagrams {
		if !l.backlog.admit(len(packet), l.conn.ConnectionStats(), time.Now()) {
			return nil
		}
		err := l.datagrams.SendDatagram(packet)
		if !errors.As(err, new(*quicgo.DatagramTooLargeError)) {
			return Explain(err)
		}
		l.hasDatagrams = false
	}
	return l.writeFrame(uint32(len(packet)), packet)
}

func (l *Link) writeFrame(header uint32, packet []byte) error {
	l.writing.Lock()
	defer l.writing.Unlock()
	l.frame = append(binary.BigEndian.AppendUint32(l.frame[:0], header), packet...)
	_, err := l.stream.Write(l.frame)
	if len(packet) > 64<<10 {
		l.frame = nil
	}
	return Explain(err)
}

// Ping goes on the stream, behind all that was written.
func (l *Link) Ping(ctx context.Context) error {
	number := l.pinged.Add(1)
	go func() { _ = l.writeFrame(ping, nil) }() // a full stream holds it up, until the link is closed
	for l.ponged.Load() < number {
		select {
		case <-l.answered:
		case <-ctx.Done():
			return ctx.Err()
		case <-l.conn.Context().Done():
			return Explain(context.Cause(l.conn.Context()))
		}
	}
	return nil
}

// Close gives the code as the reason of the connection's close.
func (l *Link) Close(code core.Code) { _ = l.conn.CloseWithError(0, string(code)) }

// RemoteAddr returns where the peer is.
func (l *Link) RemoteAddr() net.Addr { return l.conn.RemoteAddr() }

// Explain gives an error its code, and keeps the peer's own text out of it.
func Explain(err error) error {
	if err == nil {
		return nil
	}
	var closed *quicgo.ApplicationError
	var broken *quicgo.TransportError
	switch {
	case errors.As(err, &closed) && closed.Remote:
		return transport.Closed(closed.ErrorMessage)
	case errors.As(err, &broken) && broken.ErrorCode == quicgo.ConnectionRefused:
		return transport.ClosedError{Code: core.ErrLimit}
	case broken != nil && broken.Remote:
		return transport.ErrClosed.Because("the peer sent QUIC's error %v", broken.ErrorCode)
	case errors.As(err, new(*quicgo.IdleTimeoutError)):
		return transport.ErrTimeout.Because("the peer has gone silent")
	case errors.As(err, new(*quicgo.StatelessResetError)):
		return transport.ClosedError{Code: ErrReset}
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.As(err, new(*quicgo.StreamError)):
		return transport.ErrClosed.Because("the peer ended its stream")
	}
	return err
}
