package webtransport

import (
	"context"
	"errors"
	"time"

	quicgo "github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/quic-go/quicvarint"
	"github.com/quic-go/webtransport-go"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/quicnet"
	"github.com/motorpool/motorpool/host/transport"
)

// closeTimeout is how long a client has to take the end of its session, or a refusal, and hang up.
const closeTimeout = time.Second

// closeSessionCapsule is WT_CLOSE_SESSION, which holds an error code and then the reason.
const closeSessionCapsule http3.CapsuleType = 0x2843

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
	session serverSession
}

func (l serverLink) Close(code core.Code) { l.session.close(code) }

type serverSession struct {
	*webtransport.Session
	conn    *quicgo.Conn
	request *http3.Stream
}

// close writes the capsule itself. [webtransport.Session.CloseWithError] also stops reading the request's
// stream, which Chromium takes for a lost connection before it has read the reason.
func (s serverSession) close(code core.Code) {
	if s.Context().Err() != nil { // the client has ended it
		hangUp(s.conn, code)
		return
	}
	const errorCodeSize = 4
	value := append(make([]byte, errorCodeSize), code...)
	// The connection is closed whether or not these succeed.
	_ = s.request.SetWriteDeadline(time.Now().Add(closeTimeout))
	_ = http3.WriteCapsule(quicvarint.NewWriter(s.request), closeSessionCapsule, value)
	_ = s.request.Close()
	hangUpLater(s.conn, code)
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
