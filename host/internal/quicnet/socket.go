package quicnet

import (
	"net"
	"runtime"
	"time"

	"golang.org/x/net/ipv4"

	"github.com/motorpool/motorpool/host/internal/batching"
)

// batchedSocket is a listener's socket, which pauses between batches while it is busy.
type batchedSocket struct {
	*net.UDPConn
	batches *ipv4.PacketConn // for IPv6 too, as in quic-go
	pacer   batching.Pacer
	read    int  // packets since the last pause
	drained bool // the last read left nothing
}

// ReadBatch is what quic-go reads with, if a socket has it.
func (s *batchedSocket) ReadBatch(messages []ipv4.Message, flags int) (int, error) {
	if s.drained {
		time.Sleep(s.pacer.Pause(s.read, time.Now()))
		s.read = 0
	}
	count, err := s.batches.ReadBatch(messages, flags)
	s.read += max(count, 0)
	s.drained = count < len(messages) && runtime.GOOS == "linux" // elsewhere a read gives one packet, however many wait
	return count, err
}
