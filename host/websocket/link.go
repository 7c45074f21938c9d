package websocket

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/coder/websocket"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/transport"
)

// closeTimeout is how long a peer has to answer the closing message.
const closeTimeout = time.Second

type link struct {
	conn   *websocket.Conn
	socket interface {
		net.Conn
		awaitRoom()
	}
	message io.LimitedReader
	packet  bytes.Buffer
}

func (l *link) Read(limit int) ([]byte, error) {
	packet, err := l.readMessage(limit)
	if errors.Is(err, transport.ErrClosed) {
		_ = l.conn.CloseNow() // nobody is left to wait for
	}
	return packet, err
}

func (l *link) readMessage(limit int) ([]byte, error) {
	l.conn.SetReadLimit(-1) // ours is below, and tells the peer our code
	_, message, err := l.conn.Reader(context.Background())
	if err != nil {
		return nil, explain(err)
	}
	l.message = io.LimitedReader{R: message, N: int64(limit) + 1}
	l.packet.Reset()
	size, err := l.packet.ReadFrom(&l.message)
	packet := bytes.Clone(l.packet.Bytes())
	if l.packet.Cap() > keptBuffer {
		l.packet = bytes.Buffer{}
	}
	if size > int64(limit) {
		return nil, core.ErrTooLarge.Because("a packet has more than %d bytes", limit)
	}
	return packet, explain(err)
}

func (l *link) ReadDatagram() ([]byte, error) { return nil, errors.ErrUnsupported }

func (l *link) Write(_ core.Channel, packet []byte) error {
	l.socket.awaitRoom()
	return explain(l.conn.Write(context.Background(), websocket.MessageBinary, packet))
}

func (l *link) Ping(ctx context.Context) error { return explain(l.conn.Ping(ctx)) }

func (l *link) Close(code core.Code) {
	cutOff := time.AfterFunc(closeTimeout, func() { _ = l.socket.Close() })
	defer cutOff.Stop()
	_ = l.conn.Close(websocket.StatusNormalClosure, string(code)) // the socket is closed either way
}

func (l *link) RemoteAddr() net.Addr { return l.socket.RemoteAddr() }

// explain gives an error its code, and keeps the peer's own text out of it.
func explain(err error) error {
	if err == nil || core.CodeOf(err) != "" {
		return err
	}
	var closed websocket.CloseError
	switch {
	case errors.As(err, &closed):
		return transport.Closed(closed.Reason)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, net.ErrClosed), errors.As(err, new(net.Error)):
		return fmt.Errorf("%w: %w", transport.ErrClosed, err)
	}
	return core.ErrMalformed.Because("%.200q", err)
}
