// Package websocket carries packets to browsers. Each binary message is one packet, of either channel.
package websocket

import (
	"context"
	"crypto/tls"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/coder/websocket"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/origin"
	"github.com/motorpool/motorpool/host/internal/tlsconfig"
	"github.com/motorpool/motorpool/host/transport"
)

// ErrOrigin refuses a web page from an origin that is not listed.
const ErrOrigin = origin.ErrForbidden

// hashPath is where a page gets [transport.Gate.CertificateHash].
const hashPath = "/certificate-hash"

// timeoutHeader tells a client the server's [transport.Limits.Timeout], in milliseconds.
const timeoutHeader = "Motorpool-Timeout"

// Listener is a TCP socket that passes connections to a gate.
type Listener struct {
	server  *http.Server
	address net.Addr
	gate    *transport.Gate
	origins origin.Policy
}

type socketKey struct{}

// Listen serves a gate at host:port, on any path, with TLS if the gate has it.
// Pages may join from the listed origins, such as https://play.example.com, and
// on loopback from this machine's too. So may programs, which send no origin or the server's own.
//
// Without TLS it also gives such pages the gate's certificate hash at /certificate-hash, for WebTransport.
func Listen(address string, gate *transport.Gate, origins ...string) (*Listener, error) {
	listed, err := origin.Parse(origins)
	if err != nil {
		return nil, err
	}
	at, security, err := gate.Bind(address)
	if err != nil {
		return nil, err
	}
	listener, err := net.ListenTCP("tcp", net.TCPAddrFromAddrPort(at))
	if err != nil {
		return nil, err
	}
	l := &Listener{address: listener.Addr(), gate: gate}
	l.origins = origin.Policy{Listed: listed, Loopback: at.Addr().IsLoopback(), Certified: security != nil, NeedsToken: gate.Authenticates()}
	l.server = &http.Server{
		Handler: http.HandlerFunc(l.upgrade), MaxHeaderBytes: 16 << 10, DisableGeneralOptionsHandler: true,
		ErrorLog: slog.NewLogLogger(slog.DiscardHandler, slog.LevelError), // strangers would write it
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, socketKey{}, socketOf(conn))
		},
		ConnState: l.reportUnreadable,
	}
	l.server.SetKeepAlivesEnabled(false) // a refused request ends its connection
	var sockets net.Listener = acceptor{listener, gate}
	if security != nil {
		sockets = tls.NewListener(sockets, tlsconfig.WithProtocol(security, "http/1.1"))
	}
	go func() { _ = l.server.Serve(sockets) }() // it ends when the listener is closed
	return l, nil
}

func socketOf(conn net.Conn) *socket {
	if secured, is := conn.(*tls.Conn); is {
		conn = secured.NetConn()
	}
	accepted, _ := conn.(*socket)
	return accepted
}

// reportUnreadable tells the gate of a client that net/http has turned away. One that sent nothing is a health check.
func (l *Listener) reportUnreadable(conn net.Conn, state http.ConnState) {
	from := socketOf(conn)
	if state == http.StateClosed && from.handshake.Stop() && from.heard.Load() {
		l.gate.Refuse(from.RemoteAddr(), core.ErrMalformed.Because("the client failed at TLS, or sent no HTTP request"))
	}
}

func (l *Listener) upgrade(w http.ResponseWriter, r *http.Request) {
	from, _ := r.Context().Value(socketKey{}).(*socket)
	refuse := func(err error) {
		from.handshake.Stop()
		l.gate.Refuse(from.RemoteAddr(), err)
	}
	answer := func(status int, err error) {
		refuse(err)
		http.Error(w, err.Error(), status)
	}
	_ = from.SetDeadline(from.deadline) // a request's body may never end
	if err := l.origins.Check(r); err != nil {
		answer(http.StatusForbidden, err)
		return
	}
	if r.Header.Get("Upgrade") == "" && r.URL.Path == hashPath && r.TLS == nil {
		from.handshake.Stop()
		l.serveCertificateHash(w, r)
		return
	}
	if r.Header.Get("Upgrade") == "" {
		answer(http.StatusUpgradeRequired, core.ErrMalformed.Because("this is a motorpool server, and takes only WebSocket connections"))
		return
	}
	w.Header().Set(timeoutHeader, strconv.FormatInt(l.gate.Limits().Timeout.Milliseconds(), 10))
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{Subprotocols: []string{transport.Protocol}, InsecureSkipVerify: true})
	if err != nil { // it has answered
		refuse(core.ErrMalformed.Because("%.200q", err))
		return
	}
	_ = from.SetDeadline(time.Time{})
	from.handshake.Stop()
	ctx, cancel := context.WithDeadline(context.Background(), from.deadline)
	defer cancel()
	l.gate.Admit(ctx, &link{conn: conn, socket: from})
}

func (l *Listener) serveCertificateHash(w http.ResponseWriter, r *http.Request) {
	hash, err := l.gate.CertificateHash()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Access-Control-Allow-Origin", r.Header.Get("Origin"))
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Content-Type", "application/octet-stream")
	_, _ = w.Write(hash[:]) // the connection ends either way
}

// Addr returns the address that is bound.
func (l *Listener) Addr() net.Addr { return l.address }

// Close frees the socket. Connections that got in are left to their holders.
func (l *Listener) Close() error {
	return l.server.Close()
}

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
	if security != nil {
		security = tlsconfig.WithProtocol(security, "http/1.1")
	}
	var socket *bufferedConn
	client := &http.Client{
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{TLSClientConfig: security, DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(ctx, network, address)
			if err != nil {
				return nil, err
			}
			socket = newBufferedConn(conn)
			return socket, nil
		}},
	}
	defer client.CloseIdleConnections()
	conn, response, err := websocket.Dial(ctx, address, &websocket.DialOptions{HTTPClient: client, Subprotocols: []string{transport.Protocol}})
	if err != nil {
		return nil, err
	}
	timeout, _ := time.ParseDuration(response.Header.Get(timeoutHeader) + "ms") // 0 if the server does not say
	return transport.Connect(ctx, clientLink{&link{conn: conn, socket: socket}, timeout}, token)
}

type clientLink struct {
	*link
	timeout time.Duration
}

// Timeout returns the server's.
func (l clientLink) Timeout() time.Duration { return l.timeout }
