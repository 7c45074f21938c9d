package webtransport

import (
	"context"
	"errors"
	"time"

	quicgo "github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/quicnet"
	"github.com/motorpool/motorpool/host/transport"
)

// closeTimeout is how long a client has to take the end of its session, or a refusal, and hang up.
const closeTimeout = time.Second

func newLink(conn *quicgo.Conn, session *webtransport.Session, stream *webtransport.Stream) *quicnet.Link {
	return quicnet.NewLink(conn, sessionStream{stream, session}, session)
}

// sessionStream gives the errors of a session their codes, and keeps the peer's own text out of them.
type sessionStream struct {
	stream  *webtransport.Stream
	session *webtransport.Session
}

func (s sessionStream) Read(buffer []byte) (int, error) {
	n, err := s.stream.Read(buffer)
	return n, s.explain(err)
}

func (s sessionStream) Write(data []byte) (int, error) {
	n, err := s.stream.Write(data)
	return n, s.explain(err)
}

func (s sessionStream) explain(err error) error {
	if err == nil {
		return nil
	}
	if s.session.Context().Err() != nil {
		_, err = s.session.AcceptStream(context.Background()) // which now returns why the session ended
	}
	var closed *webtransport.SessionError
	if errors.As(err, &closed) {
		return transport.Closed(closed.Message)
	}
	if explained := quicnet.Explain(err); core.CodeOf(explained) != "" {
		return explained
	}
	return transport.ErrClosed.Because("%.200q", err)
}

// serverLink gives its code to the session, as a page cannot see why a connection was closed.
type serverLink struct {
	*quicnet.Link
	conn    *quicgo.Conn
	session *webtransport.Session
}

func (l serverLink) Close(code core.Code) { closeSession(l.conn, l.session, code) }

func closeSession(conn *quicgo.Conn, session *webtransport.Session, code core.Code) {
	if session.Context().Err() != nil { // the client has ended it
		hangUp(conn, code)
		return
	}
	_ = session.CloseWithError(0, string(code)) // the connection is closed either way
	hangUpLater(conn, code)
}

// hangUpLater lets the last words arrive, which closing the connection would discard.
func hangUpLater(conn *quicgo.Conn, code core.Code) {
	select {
	case <-conn.Context().Done():
	case <-time.After(closeTimeout):
		hangUp(conn, code)
	}
}

func hangUp(conn *quicgo.Conn, code core.Code) {
	_ = conn.CloseWithError(quicgo.ApplicationErrorCode(http3.ErrCodeNoError), string(code))
}
