package quicnet

import (
	"time"

	quicgo "github.com/quic-go/quic-go"
)

const (
	// maxDatagramWait is how long a datagram may wait in quic-go before later ones are dropped.
	maxDatagramWait = 50 * time.Millisecond
	// packetOverhead is the fewest bytes of header and authentication tag in a packet.
	packetOverhead = 18
)

// backlog keeps datagrams out of quic-go's queue while that is not moving. The queue holds 32, sends
// them however old they are, and cannot be seen into, so its progress is told from the bytes sent.
// Those include the stream and acknowledgements, so it may seem shorter than it is, but never longer.
type backlog struct {
	end     int64 // the count of payload bytes sent at which the queue is empty
	timed   int64 // the count at which one chosen datagram has left
	timedAt time.Time
}

// admit reports whether to queue a datagram of a size in bytes, and counts it if so.
func (b *backlog) admit(size int, stats quicgo.ConnectionStats, now time.Time) bool {
	sent := int64(stats.BytesSent) - packetOverhead*int64(stats.PacketsSent)
	waiting := sent < b.timed
	if waiting && now.Sub(b.timedAt) > maxDatagramWait {
		return false
	}
	b.end = max(b.end, sent-packetOverhead) + int64(size) // the two counters may be a packet apart
	if !waiting {
		b.timed, b.timedAt = b.end, now
	}
	return true
}
