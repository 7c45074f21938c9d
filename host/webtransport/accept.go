package webtransport

import (
	"cmp"
	"context"
	"net/http"
	"sync/atomic"

	quicgo "github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/origin"
	"github.com/motorpool/motorpool/host/transport"
)

const maxHeaderBytes = 16 << 10

// upgrader answers the one request of a connection, which the gate has counted as one client.
type upgrader struct {
	conn     *quicgo.Conn
	policy   origin.Policy
	server   *webtransport.Server
	asked    atomic.Bool
	sessions chan serverSession
	refusals chan error
}

// accept waits for a connection's session, and for that session's stream.
func accept(ctx context.Context, conn *quicgo.Conn, policy origin.Policy) (transport.Link, error) {
	u := &upgrader{conn: conn, policy: policy, sessions: make(chan serverSession, 1), refusals: make(chan error, 1)}
	u.server = &webtransport.Server{
		H3:          &http3.Server{Handler: u, MaxHeaderBytes: maxHeaderBytes},
		CheckOrigin: func(*http.Request) bool { return true }, // the policy has
	}
	webtransport.ConfigureHTTP3Server(u.server.H3)
	go func() { _ = u.server.ServeQUICConn(conn) }() // it ends with the connection; a client that it fails runs out of time

	var session serverSession
	select {
	case session = <-u.sessions:
	case err := <-u.refusals:
		go hangUpLater(conn, cmp.Or(core.CodeOf(err), transport.ErrClosed))
		return nil, err
	case <-conn.Context().Done():
		return nil, transport.ErrClosed.Because("the client left before it asked for a session")
	case <-ctx.Done():
		hangUp(conn, transport.ErrTimeout)
		return nil, transport.ErrTimeout.Because("the client did not ask for a session")
	}
	stream, err := session.AcceptStream(ctx)
	if err != nil {
		go session.close(transport.ErrTimeout)
		return nil, transport.ErrTimeout.Because("the client opened no stream")
	}
	return serverLink{newLink(conn, session.Session, stream), session}, nil
}

func (u *upgrader) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if u.asked.Swap(true) {
		hangUp(u.conn, core.ErrMalformed)
		return
	}
	refuse := func(status int, err error) {
		http.Error(w, err.Error(), status)
		u.refusals <- err
	}
	if err := u.policy.Check(r); err != nil {
		refuse(http.StatusForbidden, err)
		return
	}
	session, err := u.server.Upgrade(w, r)
	if err != nil {
		refuse(http.StatusBadRequest, core.ErrMalformed.Because("this is a motorpool server, and takes only WebTransport sessions: %.200q", err))
		return
	}
	u.sessions <- serverSession{session, u.conn, w.(http3.HTTPStreamer).HTTPStream()}
}
