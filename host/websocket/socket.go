package websocket

import (
	"net"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/transport"
)

const (
	// sendBuffer is small, as motion that the kernel holds can no longer be dropped.
	sendBuffer = 64 << 10
	// byteRate bounds all that a client sends in a second, pings and empty frames
	// included, which no world sees. A world takes 75 KiB by default.
	byteRate  = 512 << 10
	byteBurst = 8 * byteRate
)

// acceptor accepts only the connections that a gate has room for.
type acceptor struct {
	*net.TCPListener
	gate *transport.Gate
}

func (a acceptor) Accept() (net.Conn, error) {
	for {
		conn, err := a.AcceptTCP()
		if err != nil {
			return nil, err
		}
		release, err := a.gate.Reserve(conn.RemoteAddr())
		if err != nil {
			_ = conn.Close()
			continue
		}
		_ = conn.SetWriteBuffer(sendBuffer) // it works without
		now, timeout := time.Now(), a.gate.Limits().HandshakeTimeout
		s := &socket{bufferedConn: newBufferedConn(conn), release: sync.OnceFunc(release), deadline: now.Add(timeout)}
		s.allowance = rate.NewLimiter(byteRate, byteBurst)
		s.handshake = time.AfterFunc(timeout, func() {
			if s.Close() == nil {
				a.gate.Refuse(conn.RemoteAddr(), transport.ErrTimeout.Because("the client did not ask for a WebSocket"))
			}
		})
		return s, nil
	}
}

// socket is a client's TCP connection, which counts at the gate until it is closed.
type socket struct {
	*bufferedConn
	release   func()
	deadline  time.Time   // of the handshake
	handshake *time.Timer // closes it then, unless it has become a link
	heard     atomic.Bool // it has sent something

	allowance *rate.Limiter // of bytes
}

func (s *socket) Read(buffer []byte) (int, error) {
	n, err := s.bufferedConn.Read(buffer)
	if n > 0 {
		s.heard.Store(true)
	}
	if !s.allowance.AllowN(time.Now(), n) {
		_ = s.Close()
		return 0, core.ErrRateLimited.Because("more than %d bytes a second", byteRate)
	}
	return n, err
}

func (s *socket) Close() error {
	defer s.release()
	return s.bufferedConn.Close()
}
