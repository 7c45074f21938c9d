// Package websocket carries packets to browsers. Each binary message is one packet, of either channel.
package websocket

import (
	"context"
	"crypto/tls"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/coder/websocket"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/transport"
)

// ErrOrigin refuses a web page from an origin that is not listed.
const ErrOrigin core.Code = "forbidden_origin"

// Listener is a TCP socket that passes connections to a gate.
type Listener struct {
	server   *http.Server
	address  net.Addr
	gate     *transport.Gate
	origins  []string
	loopback bool
}

type socketKey struct{}

// Listen serves a gate at host:port, on any path, with TLS if the gate has it.
// Pages may join from the listed origins, such as https://play.example.com, and
// on loopback from this machine's too. Programs, which send no origin, always may.
func Listen(address string, gate *transport.Gate, origins ...string) (*Listener, error) {
	l := &Listener{gate: gate}
	for _, origin := range origins {
		parsed, err := url.Parse(strings.ToLower(origin))
		if err != nil || parsed.Scheme == "" || parsed.Host == "" || len(parsed.Path) > 1 || strings.Contains(origin, "*") {
			return nil, core.ErrInvalid.Because("the origin %q must be a scheme and one host, such as https://play.example.com", origin)
		}
		usualPort := map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme] // which browsers leave out
		l.origins = append(l.origins, parsed.Scheme+"://"+strings.TrimSuffix(parsed.Host, usualPort))
	}
	at, security, err := gate.Bind(address)
	if err != nil {
		return nil, err
	}
	listener, err := net.ListenTCP("tcp", net.TCPAddrFromAddrPort(at))
	if err != nil {
		return nil, err
	}
	l.address, l.loopback = listener.Addr(), at.Addr().IsLoopback()
	l.server = &http.Server{
		Handler: http.HandlerFunc(l.upgrade), MaxHeaderBytes: 16 << 10,
		ErrorLog: slog.NewLogLogger(slog.DiscardHandler, slog.LevelError), // strangers would write it
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			if secured, is := conn.(*tls.Conn); is {
				conn = secured.NetConn()
			}
			return context.WithValue(ctx, socketKey{}, conn)
		},
	}
	var sockets net.Listener = acceptor{listener, gate}
	if security != nil {
		security.NextProtos = []string{"http/1.1"}
		sockets = tls.NewListener(sockets, security)
	}
	go func() { _ = l.server.Serve(sockets) }() // it ends when the listener is closed
	return l, nil
}

// allows does not compare the origin with the Host header, as a page that rebinds its name to this machine chooses both.
func (l *Listener) allows(origin string) bool {
	parsed, err := url.Parse(origin)
	return origin == "" || slices.Contains(l.origins, origin) || err == nil && l.loopback && transport.IsLoopback(parsed.Hostname())
}

func (l *Listener) upgrade(w http.ResponseWriter, r *http.Request) {
	from, _ := r.Context().Value(socketKey{}).(*socket)
	refuse := func(status int, err error) {
		from.handshake.Stop()
		l.gate.Refuse(from.RemoteAddr(), err)
		w.Header().Set("Connection", "close")
		http.Error(w, err.Error(), status)
	}
	_ = from.SetDeadline(from.deadline) // a request's body may never end
	if origin := r.Header.Get("Origin"); !l.allows(strings.ToLower(origin)) {
		refuse(http.StatusForbidden, ErrOrigin.Because("pages of %.100q may not join", origin))
		return
	}
	if r.Header.Get("Upgrade") == "" {
		refuse(http.StatusUpgradeRequired, core.ErrMalformed.Because("this is a motorpool server, and takes only WebSocket connections"))
		return
	}
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{Subprotocols: []string{transport.Protocol}, InsecureSkipVerify: true})
	if err != nil { // it has answered, and the handshake's time runs on
		return
	}
	_ = from.SetDeadline(time.Time{})
	from.handshake.Stop()
	ctx, cancel := context.WithDeadline(context.Background(), from.deadline)
	defer cancel()
	l.gate.Admit(ctx, &link{conn, from})
}

// Addr returns the address that is bound.
func (l *Listener) Addr() net.Addr { return l.address }

// Close frees the socket. Connections that got in are left to their holders.
func (l *Listener) Close() error { return l.server.Close() }

// Dial connects to a ws:// or wss:// URL with a join token, which may be empty.
// Without a TLS configuration it trusts the system's roots. It sends a token in the clear only on loopback.
func Dial(ctx context.Context, address, token string, security *tls.Config) (*transport.Conn, error) {
	parsed, err := url.Parse(address)
	if err != nil {
		return nil, err
	}
	if parsed.Scheme != "wss" && token != "" && !transport.IsLoopback(parsed.Hostname()) {
		return nil, transport.ErrUnsafe.Because("a token for %s needs wss://", parsed.Host)
	}
	var socket net.Conn
	client := &http.Client{
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{TLSClientConfig: security, DialContext: func(ctx context.Context, network, address string) (_ net.Conn, err error) {
			socket, err = new(net.Dialer).DialContext(ctx, network, address)
			return socket, err
		}},
	}
	defer client.CloseIdleConnections()
	conn, _, err := websocket.Dial(ctx, address, &websocket.DialOptions{HTTPClient: client, Subprotocols: []string{transport.Protocol}})
	if err != nil {
		return nil, err
	}
	return transport.Connect(ctx, &link{conn, socket}, token)
}
