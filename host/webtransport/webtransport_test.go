package webtransport_test

import (
	"context"
	"crypto/sha256"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"testing"
	"time"

	quicgo "github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	raw "github.com/quic-go/webtransport-go"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/hosttest"
	"github.com/motorpool/motorpool/host/transport"
	"github.com/motorpool/motorpool/host/websocket"
	"github.com/motorpool/motorpool/host/webtransport"
)

func trusting() *tls.Config {
	return &tls.Config{InsecureSkipVerify: true, NextProtos: []string{http3.NextProtoH3}}
}

// openSession asks for a session as a page would.
func openSession(t *testing.T, address, host, origin string) (*http.Response, *raw.Session, error) {
	dialer := raw.Dialer{DialAddr: func(ctx context.Context, _ string, _ *tls.Config, config *quicgo.Config) (*quicgo.Conn, error) {
		return quicgo.DialAddr(ctx, address, trusting(), config)
	}}
	return dialer.Dial(t.Context(), "https://"+host, http.Header{"Origin": {origin}})
}

func TestOnlyListedAndLocalPagesMayJoin(t *testing.T) {
	t.Parallel()
	listener := hosttest.Must(webtransport.Listen("127.0.0.1:0", hosttest.Must(transport.NewGate(transport.Config{})), "https://play.example.com"))
	defer func() { hosttest.Check(t, listener.Close()) }()
	for origin, want := range map[string]int{
		"https://play.example.com": http.StatusOK, "http://localhost:5173": http.StatusOK,
		"https://other.example.com": http.StatusForbidden, "null": http.StatusForbidden,
		"https://rebound.test": http.StatusForbidden, // a self-signed certificate proves no name
	} {
		if response, _, err := openSession(t, listener.Addr().String(), "rebound.test", origin); response == nil || response.StatusCode != want {
			t.Errorf("%s: %v, %v, want status %d", origin, response, err, want)
		}
	}
}

func TestPlainQUICSharesThePort(t *testing.T) {
	t.Parallel()
	gate, address := hosttest.WebTransport.Serve(t, transport.Config{})
	client := hosttest.QUIC.Connect(t, address, "")
	(<-gate.Arrivals()).Close(core.ErrVetoed)
	if <-client.Done(); !errors.Is(client.Err(), core.ErrVetoed) {
		t.Errorf("it ended with %v", client.Err())
	}
}

func TestAHandshakeThatGoesWrongIsRefusedAndFreesItsPlace(t *testing.T) {
	connect := func(t *testing.T, address string) *quicgo.Conn {
		return hosttest.Must(quicgo.DialAddr(t.Context(), address, trusting(), &quicgo.Config{EnableDatagrams: true}))
	}
	session := func(t *testing.T, address string) *raw.Session {
		_, session, err := openSession(t, address, address, "")
		hosttest.Check(t, err)
		return session
	}
	for name, c := range map[string]struct {
		client func(t *testing.T, address string)
		want   core.Code
	}{
		"no request": {func(t *testing.T, address string) { connect(t, address) }, transport.ErrTimeout},
		"a plain request": {func(t *testing.T, address string) {
			_, _ = new(http3.Transport).NewClientConn(connect(t, address)).RoundTrip(hosttest.Must(http.NewRequest(http.MethodGet, "https://"+address, nil)))
		}, core.ErrMalformed},
		"no stream": {func(t *testing.T, address string) { session(t, address) }, transport.ErrTimeout},
		"no token": {func(t *testing.T, address string) {
			hosttest.Must(io.WriteString(hosttest.Must(session(t, address).OpenStream()), "\x00\x00\x00\x01x"))
		}, core.ErrMalformed},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			refusals := make(chan error, 1<<16)
			gate, address := hosttest.WebTransport.Serve(t, transport.Config{
				Limits: transport.Limits{HandshakeTimeout: 3 * time.Second, MaxConnections: 1}, OnRefused: func(_ net.Addr, err error) { refusals <- err },
			})
			c.client(t, address)
			if err := <-refusals; !errors.Is(err, c.want) {
				t.Errorf("it was refused with %v, want %v", err, c.want)
			}
			hosttest.Eventually(t, "room", func() bool {
				_, err := gate.Reserve(&net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
				return err == nil
			})
		})
	}
}

func TestASecondRequestEndsTheConnection(t *testing.T) {
	t.Parallel()
	_, address := hosttest.WebTransport.Serve(t, transport.Config{Limits: transport.Limits{HandshakeTimeout: time.Hour}})
	conn := hosttest.Must(quicgo.DialAddr(t.Context(), address, trusting(), &quicgo.Config{EnableDatagrams: true}))
	client := (&http3.Transport{EnableDatagrams: true}).NewClientConn(conn)
	request := hosttest.Must(http.NewRequest(http.MethodConnect, "https://"+address, nil))
	request.Proto = "webtransport"
	first := hosttest.Must(client.OpenRequestStream(t.Context()))
	hosttest.Check(t, first.SendRequestHeader(request))
	if response := hosttest.Must(first.ReadResponse()); response.StatusCode != http.StatusOK {
		t.Fatalf("the first got %s", response.Status)
	}
	hosttest.Check(t, hosttest.Must(client.OpenRequestStream(t.Context())).SendRequestHeader(request))
	hosttest.Eventually(t, "the end", func() bool { return conn.Context().Err() != nil })
	if closed := new(quicgo.ApplicationError); !errors.As(context.Cause(conn.Context()), &closed) || closed.ErrorMessage != string(core.ErrMalformed) {
		t.Errorf("it ended with %v", context.Cause(conn.Context()))
	}
}

func TestALocalPageGetsTheHashOfTheCertificate(t *testing.T) {
	t.Parallel()
	gate, address := hosttest.WebTransport.Serve(t, transport.Config{})
	tcp := hosttest.Must(websocket.Listen("127.0.0.1:0", gate))
	defer func() { hosttest.Check(t, tcp.Close()) }()
	fetch := func(origin string) (allowed string, body []byte) {
		request := hosttest.Must(http.NewRequest(http.MethodGet, "http://"+tcp.Addr().String()+"/certificate-hash", nil))
		request.Header.Set("Origin", origin)
		response := hosttest.Must(http.DefaultClient.Do(request))
		defer func() { _ = response.Body.Close() }()
		return response.Header.Get("Access-Control-Allow-Origin"), hosttest.Must(io.ReadAll(response.Body))
	}
	served := hosttest.Must(quicgo.DialAddr(t.Context(), address, trusting(), nil)).ConnectionState().TLS.PeerCertificates[0]
	want := sha256.Sum256(served.Raw)
	if allowed, hash := fetch("http://localhost:5173"); allowed != "http://localhost:5173" || string(hash) != string(want[:]) {
		t.Errorf("%q may read %x, want %x", allowed, hash, want)
	}
	if allowed, hash := fetch("https://other.example.com"); allowed != "" || string(hash) == string(want[:]) {
		t.Errorf("%q may read %x", allowed, hash)
	}
}
