// Package batching has a busy listener read its packets some at a time. Waking a thread for a packet
// costs more than handling it, and a world takes packets only once a tick.
package batching

import "time"

const (
	// MaxPause is the most that a packet is left unread.
	MaxPause = 4 * time.Millisecond
	// A batch of fewer packets is not worth a pause. One of more might overflow a socket's default buffer.
	minBatch, maxBatch = 8, 128
	window             = 100 * time.Millisecond // over which the rate is measured
)

// Pacer chooses the pause between batches from the rate of packets. The zero value is ready.
type Pacer struct {
	since time.Time
	count int
	pause time.Duration
}

// Pause takes how many packets have been read since its last call, and returns how long to leave the next ones.
func (p *Pacer) Pause(packets int, now time.Time) time.Duration {
	p.count += packets
	elapsed := now.Sub(p.since)
	if elapsed < window {
		return p.pause
	}
	gap := elapsed / time.Duration(max(p.count, 1)) // between packets
	*p = Pacer{since: now}
	if gap <= MaxPause/minBatch {
		p.pause = min(gap*maxBatch, MaxPause)
	}
	return p.pause
}
