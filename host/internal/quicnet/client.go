package quicnet

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"time"

	quicgo "github.com/quic-go/quic-go"

	"github.com/motorpool/motorpool/host/transport"
)

// clientTimeout is above any server's idle timeout. The lower of the two holds for both ends.
const clientTimeout = 2 * time.Hour

// Dial connects to host:port. Without a TLS configuration it trusts the system's roots, or anything on loopback.
func Dial(ctx context.Context, address string, security *tls.Config, protocol Protocol) (*quicgo.Conn, error) {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	if security = security.Clone(); security == nil {
		security = &tls.Config{InsecureSkipVerify: transport.IsLoopback(host)}
	}
	security.NextProtos = []string{protocol.Name}
	conn, err := quicgo.DialAddr(ctx, address, security, settings(clientTimeout, protocol.UniStreams))
	if silence := net.Error(nil); errors.As(err, &silence) && silence.Timeout() {
		return nil, transport.ErrTimeout.Because("no server answers at %s over UDP", address)
	}
	return conn, Explain(err)
}

// Connect runs the client's side of the handshake.
func Connect(ctx context.Context, link *Link, token string) (*transport.Conn, error) {
	return transport.Connect(ctx, clientLink{link}, token)
}

type clientLink struct{ *Link }

// Timeout leaves it to QUIC's idle timeout, which the server has set, to notice a server that is gone.
func (clientLink) Timeout() time.Duration { return clientTimeout }
