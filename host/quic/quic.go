// Package quic carries packets over QUIC: reliable ones on one stream, and the others as datagrams.
package quic

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"time"

	quicgo "github.com/quic-go/quic-go"
	"golang.org/x/net/ipv4"

	"github.com/motorpool/motorpool/host/internal/tlsconfig"
	"github.com/motorpool/motorpool/host/transport"
)

const (
	// window is the most bytes of its stream that a peer can make us hold unread.
	window = 512 << 10
	// packetSize is QUIC's least, in bytes, and fits an MTU of 1,280. It stays there, as quic-go
	// never lowers a size that it has discovered, and so loses a client whose route narrows.
	packetSize = 1200
	// keepAlive holds a quiet connection open against the peer's own idle timeout, and through a NAT.
	keepAlive = 10 * time.Second
	// clientTimeout is above any server's idle timeout. The lower of the two holds for both ends.
	clientTimeout = 2 * time.Hour
)

func settings(idleTimeout time.Duration) *quicgo.Config {
	return &quicgo.Config{
		EnableDatagrams: true, MaxIncomingStreams: -1, MaxIncomingUniStreams: -1,
		MaxStreamReceiveWindow: window, MaxConnectionReceiveWindow: window,
		InitialPacketSize: packetSize, DisablePathMTUDiscovery: true,
		MaxIdleTimeout: idleTimeout, KeepAlivePeriod: keepAlive,
	}
}

// Listener is a UDP socket that passes connections to a gate.
type Listener struct {
	socket   *net.UDPConn
	endpoint *quicgo.Transport
}

type deadlineKey struct{}

// Listen serves a gate at host:port. QUIC always encrypts, so on loopback a gate
// without a certificate gets a self-signed one.
//
// A server that starts again on the same machine and address ends its old connections with [ErrReset].
// With TLS, that takes the same [transport.Config.ResetSecret], or else the same private key in the first of its Certificates.
func Listen(address string, gate *transport.Gate) (*Listener, error) {
	at, security, err := gate.Bind(address)
	if err != nil {
		return nil, err
	}
	socket, err := net.ListenUDP("udp", net.UDPAddrFromAddrPort(at))
	if err != nil {
		return nil, err
	}
	limits := gate.Limits()
	l := &Listener{socket, &quicgo.Transport{
		Conn:                &batchedSocket{UDPConn: socket, batches: ipv4.NewPacketConn(socket)},
		ConnectionIDLength:  connectionIDLength,
		StatelessResetKey:   resetKey(gate.ResetSecret(), security, socket.LocalAddr()),
		VerifySourceAddress: func(net.Addr) bool { return true }, // or forged addresses could use up the gate
		ConnContext: func(ctx context.Context, client *quicgo.ClientInfo) (context.Context, error) {
			release, err := gate.Reserve(client.RemoteAddr)
			if err != nil {
				return nil, err
			}
			context.AfterFunc(ctx, release)
			return context.WithValue(ctx, deadlineKey{}, time.Now().Add(limits.HandshakeTimeout)), nil
		},
	}}
	if security == nil {
		security, err = tlsconfig.SelfSigned(at.Addr().AsSlice())
		if err != nil {
			return nil, errors.Join(err, l.Close())
		}
	}
	config := settings(limits.Timeout*3/2 + time.Second) // past the wait for a ping, and then for its answer
	config.MaxIncomingStreams = 1
	config.HandshakeIdleTimeout = limits.HandshakeTimeout / 2 // the whole may take twice that
	listener, err := l.endpoint.Listen(tlsconfig.WithProtocol(security, transport.Protocol), config)
	if err != nil {
		return nil, errors.Join(err, l.Close())
	}
	go func() {
		for {
			conn, err := listener.Accept(context.Background())
			if err != nil {
				return
			}
			go admit(conn, gate)
		}
	}()
	return l, nil
}

func admit(conn *quicgo.Conn, gate *transport.Gate) {
	deadline, _ := conn.Context().Value(deadlineKey{}).(time.Time)
	ctx, cancel := context.WithDeadline(context.Background(), deadline)
	defer cancel()
	stream, err := conn.AcceptStream(ctx)
	if err != nil {
		_ = conn.CloseWithError(0, string(transport.ErrTimeout))
		gate.Refuse(conn.RemoteAddr(), transport.ErrTimeout.Because("the client opened no stream"))
		return
	}
	gate.Admit(ctx, newLink(conn, stream))
}

// Addr returns the address that is bound.
func (l *Listener) Addr() net.Addr { return l.socket.LocalAddr() }

// Close frees the socket. That cuts off its connections, so close those first.
func (l *Listener) Close() error { return errors.Join(l.endpoint.Close(), l.socket.Close()) }

// Dial connects to host:port with a join token, which may be empty. Without a
// TLS configuration it trusts the system's roots, or anything on loopback.
func Dial(ctx context.Context, address, token string, security *tls.Config) (*transport.Conn, error) {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	if security = security.Clone(); security == nil {
		security = &tls.Config{InsecureSkipVerify: transport.IsLoopback(host)}
	}
	security.NextProtos = []string{transport.Protocol}
	conn, err := quicgo.DialAddr(ctx, address, security, settings(clientTimeout))
	if silence := net.Error(nil); errors.As(err, &silence) && silence.Timeout() {
		return nil, transport.ErrTimeout.Because("no server answers at %s over UDP", address)
	} else if err != nil {
		return nil, explain(err)
	}
	stream, err := conn.OpenStream()
	if err != nil {
		return nil, errors.Join(explain(err), conn.CloseWithError(0, ""))
	}
	return transport.Connect(ctx, clientLink{newLink(conn, stream)}, token)
}

type clientLink struct{ *link }

// Timeout leaves it to QUIC's idle timeout, which the server has set, to notice a server that is gone.
func (clientLink) Timeout() time.Duration { return clientTimeout }
