// Package transport is what the QUIC, WebTransport and WebSocket transports share:
// the handshake, the limits, and a connection that never makes a tick wait.
//
// A server makes one [Gate], listens with any of the packages quic, webtransport and
// websocket, and takes the [Gate.Arrivals]. A client gets its [Conn] from their Dial.
// Another transport needs only to implement [Link].
package transport

import (
	"cmp"
	"context"
	"errors"
	"net"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/wire"
)

// Protocol is the QUIC ALPN name, and the WebSocket subprotocol.
const Protocol = "motorpool.1"

// MaxToken bounds a join token, in bytes.
const MaxToken = 4096

// Why a connection is refused or ended, beside package core's codes.
const (
	ErrUnsafe       core.Code = "unsafe_address" // not loopback, and without TLS or authentication
	ErrUnauthorized core.Code = "unauthorized"
	ErrTimeout      core.Code = "timeout" // of the handshake, or of a ping
	ErrClosed       core.Code = "closed"  // for no particular reason
)

// ClosedError says that the peer ended the connection. It is the peer's code for [errors.Is].
type ClosedError struct{ Code core.Code }

// Closed returns the error for a reason that a peer gave. Anything but a
// snake_case name counts as [ErrClosed], so that a peer's text goes no further.
func Closed(reason string) error {
	for _, r := range reason {
		if (r < 'a' || r > 'z') && r != '_' || len(reason) > 32 {
			return ClosedError{ErrClosed}
		}
	}
	return ClosedError{cmp.Or(core.Code(reason), ErrClosed)}
}

func (e ClosedError) Error() string { return "the peer hung up: " + string(e.Code) }
func (e ClosedError) Unwrap() error { return e.Code }

// Link is one network connection, as a transport implements it. Its methods
// block, and return an error once it is closed. Read, ReadDatagram and Write
// each have one goroutine, and the others may be called from any.
type Link interface {
	// Read returns the next packet of the stream, or refuses one above limit bytes with [core.ErrTooLarge].
	Read(limit int) ([]byte, error)
	// ReadDatagram returns the next packet beside the stream, or [errors.ErrUnsupported] if none will come.
	ReadDatagram() ([]byte, error)
	// Write sends a packet, and does not keep it.
	Write(channel core.Channel, packet []byte) error
	// Ping returns when the peer has read all that was written before.
	Ping(ctx context.Context) error
	// Close tells the peer the code if it can, and frees everything within a few seconds.
	Close(code core.Code)
	RemoteAddr() net.Addr
}

// datagramPoller is a link that queues datagrams itself, and so needs no goroutine to wait for them.
type datagramPoller interface {
	// PollDatagram is ReadDatagram that never waits, and returns [errors.ErrUnsupported] while there is none.
	PollDatagram() ([]byte, error)
}

// Limits bounds what peers can make a server hold. A zero field takes its default.
type Limits struct {
	MaxConnections   int           // over all listeners, handshakes included; default 1,024
	MaxPerAddress    int           // from one IPv4 address or IPv6 /64, unless it is loopback; default 16
	HandshakeTimeout time.Duration // from the first byte to an accepted token; default 5 s
	Timeout          time.Duration // for a peer to answer a ping, which is sent twice as often. Clients wait as long; default 10 s
	MaxPacket        int           // bytes from a client; default 16,384
	MaxQueue         int           // bytes that may wait to be sent to one peer; default 8 MiB
}

func (l Limits) withDefaults() Limits {
	return Limits{
		cmp.Or(l.MaxConnections, 1024), cmp.Or(l.MaxPerAddress, 16), cmp.Or(l.HandshakeTimeout, 5*time.Second),
		cmp.Or(l.Timeout, 10*time.Second), cmp.Or(l.MaxPacket, 16<<10), cmp.Or(l.MaxQueue, 8<<20),
	}
}

func (l Limits) validate() error {
	return cmp.Or(
		core.CheckRange("MaxConnections", float64(l.MaxConnections), 1, 1<<20),
		core.CheckRange("MaxPerAddress", float64(l.MaxPerAddress), 1, 1<<20),
		core.CheckRange("HandshakeTimeout in seconds", l.HandshakeTimeout.Seconds(), 0.001, 3600),
		core.CheckRange("Timeout in seconds", l.Timeout.Seconds(), 0.001, 3600),
		core.CheckRange("MaxPacket", float64(l.MaxPacket), 1, wire.MaxServerPacket),
		core.CheckRange("MaxQueue", float64(l.MaxQueue), 1, 1<<30),
	)
}

// IsLoopback reports whether a host, without a port, can only be this machine. It looks no name up.
func IsLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

// codeFor returns what a peer is told about an error.
func codeFor(err error) core.Code {
	if errors.As(err, new(ClosedError)) {
		return ErrClosed
	}
	return cmp.Or(core.CodeOf(err), ErrClosed)
}
