package connection_test

import (
	"crypto/tls"
	"encoding/pem"
	"errors"
	"io"
	"net"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/motorpool/motorpool/clients/internal/connection"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/quic"
	"github.com/motorpool/motorpool/host/transport"
	"github.com/motorpool/motorpool/host/websocket"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

// certificate returns a server's configuration for 127.0.0.1, and the PEM that trusts it.
func certificate() (*tls.Config, string) {
	server := httptest.NewTLSServer(nil)
	defer server.Close()
	block := pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}
	return &tls.Config{Certificates: server.TLS.Certificates}, string(pem.EncodeToMemory(&block))
}

type listener interface {
	io.Closer
	Addr() net.Addr
}

// server takes only the token "good".
type server struct {
	*transport.Gate
	address, certificates string
}

func eachScheme(t *testing.T, test func(*testing.T, server)) {
	for _, scheme := range []string{"quic", "ws", "wss"} {
		t.Run(scheme, func(t *testing.T) {
			t.Parallel()
			test(t, serve(t, scheme))
		})
	}
}

func serve(t *testing.T, scheme string) (s server) {
	config := transport.Config{Authenticate: func(token string) (string, error) {
		if token != "good" {
			return "", errors.New("no such token")
		}
		return "player", nil
	}}
	if scheme != "ws" {
		config.TLS, s.certificates = certificate()
	}
	s.Gate = must(transport.NewGate(config))
	var socket listener
	if scheme == "quic" {
		socket = must(quic.Listen("127.0.0.1:0", s.Gate))
	} else {
		socket = must(websocket.Listen("127.0.0.1:0", s.Gate))
	}
	t.Cleanup(func() { _ = socket.Close() })
	s.address = scheme + "://" + socket.Addr().String()
	return s
}

func (s server) open(t *testing.T, token string) *connection.Connection {
	c := must(connection.Open(s.address, token, s.certificates))
	t.Cleanup(c.Close)
	return c
}

func ignore([]byte) error { return nil }

// awaitEnd polls until a connection ends, which it must say once.
func awaitEnd(t *testing.T, c *connection.Connection, receive func([]byte) error, want core.Code) {
	t.Helper()
	var ended error
	eventually(t, "the end", func() bool {
		ended = c.Poll(receive)
		return ended != nil
	})
	if core.CodeOf(ended) != want {
		t.Errorf("it ended with %q, and not %s", ended, want)
	}
	if again := c.Poll(receive); again != nil {
		t.Errorf("it ended again, with %v", again)
	}
}

func awaitClose(t *testing.T, peer *transport.Conn, want core.Code) {
	t.Helper()
	eventually(t, "the server to hear", func() bool { return peer.Err() != nil })
	if !errors.Is(peer.Err(), want) {
		t.Errorf("the server heard %v, and not %s", peer.Err(), want)
	}
}

func TestWhatIsSentWhileConnectingArrivesAndSoDoesTheClose(t *testing.T) {
	eachScheme(t, func(t *testing.T, s server) {
		c := s.open(t, "good")
		packet := []byte("hello")
		c.Send(core.Unreliable, []byte("stale"))
		c.Send(core.Reliable, packet)
		clear(packet)
		c.Flush()
		peer := <-s.Arrivals()
		var got []string
		eventually(t, "the hello", func() bool {
			for packet := range peer.Received() {
				got = append(got, string(packet))
			}
			return len(got) > 0
		})
		if diff := cmp.Diff([]string{"hello"}, got); diff != "" {
			t.Error(diff)
		}
		c.Close()
		awaitClose(t, peer, transport.ErrClosed)
	})
}

func TestEveryPacketComesBeforeTheEndThoughTheEventsAreFull(t *testing.T) {
	eachScheme(t, func(t *testing.T, s server) {
		c := s.open(t, "good")
		peer := <-s.Arrivals()
		want := []string{"one", "two", "three"}
		for _, text := range want {
			_ = peer.Send(core.Reliable, []byte(text))
		}
		peer.Close(core.Code("kicked"))
		var got []string
		full := false
		awaitEnd(t, c, func(packet []byte) error {
			if full = !full; full {
				return core.ErrEventsFull
			}
			got = append(got, string(packet))
			return nil
		}, "kicked")
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	})
}

func TestOneFrameCatchesUpWithAStall(t *testing.T) {
	eachScheme(t, func(t *testing.T, s server) {
		c := s.open(t, "good")
		peer := <-s.Arrivals()
		const sent = 500 // more than the transport queues
		for range sent {
			_ = peer.Send(core.Reliable, []byte("news"))
		}
		peer.Close(core.Code("kicked"))
		<-peer.Done() // it has waited for the answer to a ping behind the packets
		received := 0
		_ = c.Poll(func([]byte) error { received++; return nil })
		if received != sent {
			t.Errorf("one frame got %d packets, and not %d", received, sent)
		}
	})
}

func TestABadPacketEndsTheConnectionAtBothEnds(t *testing.T) {
	eachScheme(t, func(t *testing.T, s server) {
		c := s.open(t, "good")
		peer := <-s.Arrivals()
		_ = peer.Send(core.Reliable, []byte("noise"))
		peer.Flush()
		awaitEnd(t, c, func([]byte) error { return core.ErrMalformed }, core.ErrMalformed)
		awaitClose(t, peer, core.ErrMalformed)
	})
}

func TestARefusedTokenIsNamed(t *testing.T) {
	eachScheme(t, func(t *testing.T, s server) { awaitEnd(t, s.open(t, "bad"), ignore, transport.ErrUnauthorized) })
}

func TestAnUntrustedServerIsUnreachable(t *testing.T) {
	s := serve(t, "wss")
	s.certificates = ""
	awaitEnd(t, s.open(t, "good"), ignore, connection.ErrUnreachable)
}

func TestBadSettingsAreRefusedAtOnce(t *testing.T) {
	_, trusted := certificate()
	for name, settings := range map[string]struct{ address, certificates string }{
		"no address":              {},
		"no scheme":               {address: "127.0.0.1:1"},
		"another scheme":          {address: "http://127.0.0.1:1"},
		"no port":                 {address: "quic://127.0.0.1"},
		"no host":                 {address: "ws://:1"},
		"a path for certificates": {"quic://127.0.0.1:1", "server.pem"},
		"certificates in vain":    {"ws://127.0.0.1:1", trusted},
	} {
		if _, err := connection.Open(settings.address, "", settings.certificates); !errors.Is(err, core.ErrInvalid) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
