// Package webtransport carries packets to browsers as package quic does to programs:
// reliable ones on one stream of a WebTransport session, and the others as datagrams.
package webtransport

import (
	"cmp"
	"context"
	"crypto/tls"
	"net"
	"net/url"

	quicgo "github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/origin"
	"github.com/motorpool/motorpool/host/internal/quicnet"
	"github.com/motorpool/motorpool/host/transport"
)

// ErrOrigin refuses a web page from an origin that is not listed.
const ErrOrigin = origin.ErrForbidden

// h3 has a stream for the request and one for packets, and HTTP/3's three for control and headers.
var h3 = quicnet.Protocol{Name: http3.NextProtoH3, Streams: 2, UniStreams: 3}

// Listener is a UDP socket that passes connections to a gate.
type Listener struct{ server *quicnet.Server }

// Listen serves a gate at host:port, on any path. It takes the clients of package quic too, so one port has both.
// Pages may join from the listed origins, such as https://play.example.com, and on loopback from this machine's too.
//
// A gate without a certificate uses [transport.Gate.SelfSigned], which a page trusts by [transport.Gate.CertificateHash].
func Listen(address string, gate *transport.Gate, origins ...string) (*Listener, error) {
	listed, err := origin.Parse(origins)
	if err != nil {
		return nil, err
	}
	at, security, err := gate.Bind(address)
	if err != nil {
		return nil, err
	}
	policy := origin.Policy{Listed: listed, Loopback: at.Addr().IsLoopback(), Certified: security != nil, NeedsToken: gate.Authenticates()}
	open := func(ctx context.Context, conn *quicgo.Conn) (transport.Link, error) { return accept(ctx, conn, policy) }
	server, err := quicnet.Listen(at, security, gate, quicnet.Plain, quicnet.Service{Protocol: h3, Open: open})
	if err != nil {
		return nil, err
	}
	return &Listener{server}, nil
}

// Addr returns the address that is bound.
func (l *Listener) Addr() net.Addr { return l.server.Addr() }

// Close frees the socket. That cuts off its connections, so close those first.
func (l *Listener) Close() error { return l.server.Close() }

// Dial connects to an https:// URL with a join token, which may be empty, as a browser would. Without a
// TLS configuration it trusts the system's roots, or anything on loopback.
func Dial(ctx context.Context, address, token string, security *tls.Config) (*transport.Conn, error) {
	parsed, err := url.Parse(address)
	if err != nil {
		return nil, err
	}
	if parsed.Scheme != "https" {
		return nil, core.ErrInvalid.Because("the URL %q must start with https://", address)
	}
	conn, err := quicnet.Dial(ctx, net.JoinHostPort(parsed.Hostname(), cmp.Or(parsed.Port(), "443")), security, h3)
	if err != nil {
		return nil, err
	}
	stop := context.AfterFunc(ctx, func() { hangUp(conn, transport.ErrTimeout) }) // the dialer waits for its response whatever the context
	dialer := webtransport.Dialer{DialAddr: func(context.Context, string, *tls.Config, *quicgo.Config) (*quicgo.Conn, error) { return conn, nil }}
	_, session, err := dialer.Dial(ctx, address, nil)
	if !stop() {
		return nil, transport.ErrTimeout.Because("the server opened no session")
	}
	if err != nil {
		return nil, quicnet.Explain(err)
	}
	stream, err := session.OpenStream()
	if err != nil {
		hangUp(conn, transport.ErrClosed)
		return nil, quicnet.Explain(err)
	}
	return quicnet.Connect(ctx, newLink(conn, session, stream), token)
}
