// Package hosttest has what the tests of the host kit share.
package hosttest

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"io"
	"net"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/motorpool/motorpool/host/quic"
	"github.com/motorpool/motorpool/host/transport"
	"github.com/motorpool/motorpool/host/websocket"
	"github.com/motorpool/motorpool/host/webtransport"
)

// Patience is how long a test waits for what should take a moment.
const Patience = 20 * time.Second

// Must returns a value, and panics on an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Check ends a test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Eventually polls until something is true, or ends the test.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for end := time.Now().Add(Patience); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Certificate returns a server's TLS configuration for 127.0.0.1, and a client's that trusts it.
func Certificate() (server, client *tls.Config) {
	donor := httptest.NewTLSServer(nil)
	defer donor.Close()
	roots := x509.NewCertPool()
	roots.AddCert(donor.Certificate())
	return &tls.Config{Certificates: donor.TLS.Certificates}, &tls.Config{RootCAs: roots}
}

// Listener is what every transport's listener is.
type Listener interface {
	io.Closer
	Addr() net.Addr
}

// Transport is a way to listen and to dial.
type Transport struct {
	Listen func(address string, gate *transport.Gate) (Listener, error)
	Dial   func(ctx context.Context, address, token string, security *tls.Config) (*transport.Conn, error)
}

// The transports.
var (
	QUIC         = Transport{func(address string, gate *transport.Gate) (Listener, error) { return quic.Listen(address, gate) }, quic.Dial}
	WebTransport = Transport{
		func(address string, gate *transport.Gate) (Listener, error) {
			return webtransport.Listen(address, gate)
		},
		func(ctx context.Context, address, token string, security *tls.Config) (*transport.Conn, error) {
			return webtransport.Dial(ctx, "https://"+address, token, security)
		},
	}
	WebSocket = Transport{
		func(address string, gate *transport.Gate) (Listener, error) { return websocket.Listen(address, gate) },
		func(ctx context.Context, address, token string, security *tls.Config) (*transport.Conn, error) {
			if security != nil {
				return websocket.Dial(ctx, "wss://"+address, token, security)
			}
			return websocket.Dial(ctx, "ws://"+address, token, nil)
		},
	}
)

// EachTransport runs a test for each transport, in parallel.
func EachTransport(t *testing.T, test func(*testing.T, Transport)) {
	t.Parallel()
	for name, kind := range map[string]Transport{"quic": QUIC, "webtransport": WebTransport, "websocket": WebSocket} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, kind)
		})
	}
}

// Serve listens on a free port of loopback until the test ends.
func (kind Transport) Serve(t *testing.T, config transport.Config) (gate *transport.Gate, address string) {
	gate = Must(transport.NewGate(config))
	listener := Must(kind.Listen("127.0.0.1:0", gate))
	t.Cleanup(func() { _ = listener.Close() })
	return gate, listener.Addr().String()
}

// Connect dials, and hangs up when the test ends.
func (kind Transport) Connect(t *testing.T, address, token string) *transport.Conn {
	t.Helper()
	conn, err := kind.Dial(t.Context(), address, token, nil)
	Check(t, err)
	t.Cleanup(func() { conn.Close(nil) })
	return conn
}
