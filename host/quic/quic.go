// Package quic carries packets over QUIC: reliable ones on one stream, and the others as datagrams.
package quic

import (
	"context"
	"crypto/tls"
	"errors"
	"net"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/quicnet"
	"github.com/motorpool/motorpool/host/transport"
)

// ErrReset ends a connection that the server no longer knows, as after a crash and a restart.
const ErrReset core.Code = quicnet.ErrReset

// Listener is a UDP socket that passes connections to a gate.
type Listener struct{ server *quicnet.Server }

// Listen serves a gate at host:port. QUIC always encrypts, so on loopback a gate
// without a certificate uses [transport.Gate.SelfSigned].
//
// A server that starts again on the same machine and address ends its old connections with [ErrReset].
// With TLS, that takes the same [transport.Config.ResetSecret], or else the same private key in the first of its Certificates.
func Listen(address string, gate *transport.Gate) (*Listener, error) {
	at, security, err := gate.Bind(address)
	if err != nil {
		return nil, err
	}
	server, err := quicnet.Listen(at, security, gate, quicnet.Plain)
	if err != nil {
		return nil, err
	}
	return &Listener{server}, nil
}

// Addr returns the address that is bound.
func (l *Listener) Addr() net.Addr { return l.server.Addr() }

// Close frees the socket. That cuts off its connections, so close those first.
func (l *Listener) Close() error { return l.server.Close() }

// Dial connects to host:port with a join token, which may be empty. Without a
// TLS configuration it trusts the system's roots, or anything on loopback.
func Dial(ctx context.Context, address, token string, security *tls.Config) (*transport.Conn, error) {
	conn, err := quicnet.Dial(ctx, address, security, quicnet.Plain.Protocol)
	if err != nil {
		return nil, err
	}
	stream, err := conn.OpenStream()
	if err != nil {
		return nil, errors.Join(quicnet.Explain(err), conn.CloseWithError(0, ""))
	}
	return quicnet.Connect(ctx, quicnet.NewLink(conn, stream, conn), token)
}
