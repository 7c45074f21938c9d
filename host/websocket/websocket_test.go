package websocket_test

import (
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	raw "github.com/coder/websocket"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/hosttest"
	"github.com/motorpool/motorpool/host/transport"
	"github.com/motorpool/motorpool/host/websocket"
)

const upgrade = "GET / HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n" +
	"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"

func listen(t *testing.T, limits transport.Limits, origins ...string) (*transport.Gate, string) {
	gate := hosttest.Must(transport.NewGate(transport.Config{Limits: limits}))
	listener := hosttest.Must(websocket.Listen("127.0.0.1:0", gate, origins...))
	t.Cleanup(func() { hosttest.Check(t, listener.Close()) })
	return gate, listener.Addr().String()
}

func TestOnlyListedAndLocalPagesMayJoin(t *testing.T) {
	_, address := listen(t, transport.Limits{}, "HTTPS://Play.Example.com:443/")
	for origin, allowed := range map[string]bool{
		"https://play.example.com": true, "http://localhost:5173": true, "http://127.0.0.1": true, "http://[::1]:80": true,
		"http://play.example.com": false, "https://play.example.com:8443": false, "https://play.example.com.evil.test": false,
		"http://localhost.evil.test": false, "http://127.0.0.1.evil.test": false, "http://rebound.test": false, "null": false, "file://": false,
	} {
		// The Host header is the page's own, as after DNS rebinding.
		options := &raw.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}, Host: "rebound.test"}
		conn, response, err := raw.Dial(t.Context(), "ws://"+address, options)
		if err == nil {
			_ = conn.CloseNow()
		}
		if (err == nil) != allowed || !allowed && response.StatusCode != http.StatusForbidden {
			t.Errorf("%s: %v", origin, err)
		}
	}
}

func TestAnOriginThatCouldMatchNoPageIsRefused(t *testing.T) {
	for _, origin := range []string{"*", "https://*.example.com", "example.com", "https://example.com/game", ""} {
		if _, err := websocket.Listen("127.0.0.1:0", hosttest.Must(transport.NewGate(transport.Config{})), origin); !errors.Is(err, core.ErrInvalid) {
			t.Errorf("%q: %v", origin, err)
		}
	}
}

func TestAHandshakeThatNeverEndsIsCutOffAndFreesItsPlace(t *testing.T) {
	for name, sent := range map[string]string{
		"nothing":         "",
		"half a request":  upgrade[:40],
		"an endless body": "POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 1000\r\n\r\n",
		"a bad upgrade":   strings.Replace(upgrade, "13", "7", 1),
		"no token":        upgrade,
		"half a frame":    upgrade + "\x82\x86",
	} {
		t.Run(name, func(t *testing.T) {
			gate, address := listen(t, transport.Limits{HandshakeTimeout: 200 * time.Millisecond, MaxConnections: 1})
			conn := hosttest.Must(net.Dial("tcp", address))
			hosttest.Must(io.WriteString(conn, sent))
			t.Parallel() // all wait at once
			hosttest.Check(t, conn.SetDeadline(time.Now().Add(hosttest.Patience)))
			if _, err := io.ReadAll(conn); errors.Is(err, os.ErrDeadlineExceeded) || len(gate.Arrivals()) != 0 {
				t.Fatalf("%d got in: %v", len(gate.Arrivals()), err)
			}
			hosttest.Eventually(t, "room", func() bool {
				_, err := gate.Reserve(conn.LocalAddr())
				return err == nil
			})
		})
	}
}

func TestAFloodOfControlFramesIsCutOff(t *testing.T) {
	gate, address := listen(t, transport.Limits{Timeout: time.Hour})
	conn := hosttest.Must(net.Dial("tcp", address))
	hosttest.Must(io.WriteString(conn, upgrade+"\x82\x86\x00\x00\x00\x00token "))
	server, pongs := <-gate.Arrivals(), strings.Repeat("\x8a\xfd\x00\x00\x00\x00"+strings.Repeat("x", 125), 1000)
	hosttest.Eventually(t, "the drop", func() bool {
		_, _ = io.WriteString(conn, pongs)
		return server.Err() != nil
	})
	if !errors.Is(server.Err(), core.ErrRateLimited) {
		t.Errorf("it ended with %v", server.Err())
	}
}

func TestATokenIsSentInTheClearOnlyToLoopback(t *testing.T) {
	_, address := listen(t, transport.Limits{})
	if _, err := websocket.Dial(t.Context(), "ws://"+strings.Replace(address, "127.0.0.1", "0.0.0.0", 1), "secret", nil); !errors.Is(err, transport.ErrUnsafe) {
		t.Errorf("got %v", err)
	}
}
