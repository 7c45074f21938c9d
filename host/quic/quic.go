// Package quic carries packets over QUIC: reliable ones on one stream, and the others as datagrams.
package quic

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"time"

	quicgo "github.com/quic-go/quic-go"

	"github.com/motorpool/motorpool/host/transport"
)

// window is the most bytes of its stream that a peer can make us hold unread.
const window = 512 << 10

func settings() *quicgo.Config {
	return &quicgo.Config{
		EnableDatagrams: true, MaxIncomingStreams: -1, MaxIncomingUniStreams: -1,
		MaxStreamReceiveWindow: window, MaxConnectionReceiveWindow: window,
	}
}

// Listener is a UDP socket that passes connections to a gate.
type Listener struct {
	socket   *net.UDPConn
	endpoint *quicgo.Transport
}

type deadlineKey struct{}

// Listen serves a gate at host:port. QUIC always encrypts, so on loopback a gate
// without a certificate gets one that lasts as long as the listener.
func Listen(address string, gate *transport.Gate) (*Listener, error) {
	at, security, err := gate.Bind(address)
	if err == nil && security == nil {
		security, err = throwawayCertificate()
	}
	if err != nil {
		return nil, err
	}
	socket, err := net.ListenUDP("udp", net.UDPAddrFromAddrPort(at))
	if err != nil {
		return nil, err
	}
	timeout := gate.Limits().HandshakeTimeout
	l := &Listener{socket, &quicgo.Transport{
		Conn:                socket,
		VerifySourceAddress: func(net.Addr) bool { return true }, // or forged addresses could use up the gate
		ConnContext: func(ctx context.Context, client *quicgo.ClientInfo) (context.Context, error) {
			release, err := gate.Reserve(client.RemoteAddr)
			if err != nil {
				return nil, err
			}
			context.AfterFunc(ctx, release)
			return context.WithValue(ctx, deadlineKey{}, time.Now().Add(timeout)), nil
		},
	}}
	config := settings()
	config.MaxIncomingStreams, config.HandshakeIdleTimeout = 1, timeout/2 // the whole may take twice that
	security.NextProtos = []string{transport.Protocol}
	listener, err := l.endpoint.Listen(security, config)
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
	conn, err := quicgo.DialAddr(ctx, address, security, settings())
	if silence := net.Error(nil); errors.As(err, &silence) && silence.Timeout() {
		return nil, transport.ErrTimeout.Because("no server answers at %s over UDP", address)
	} else if err != nil {
		return nil, explain(err)
	}
	stream, err := conn.OpenStream()
	if err != nil {
		return nil, errors.Join(explain(err), conn.CloseWithError(0, ""))
	}
	return transport.Connect(ctx, newLink(conn, stream), token)
}

func throwawayCertificate() (*tls.Config, error) {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{DNSNames: []string{"localhost"}}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	return &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: private}}}, err
}
