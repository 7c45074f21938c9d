package stream

import (
	"github.com/motorpool/motorpool/wire"
)

// typedMessageSize is what one message of a direct player counts for in a backlog, in bytes.
const typedMessageSize = 64

// queue is a viewer's output on one channel: bytes, or messages for a direct player.
type queue[T any] struct {
	items []T
	taken int // the host has these, and may use them until the next tick
	ready int // it may take up to here; the rest came after the last tick
}

// recycle reuses the memory of what the host has taken.
func (q *queue[T]) recycle() {
	if q.taken == 0 {
		return
	}
	kept := copy(q.items, q.items[q.taken:])
	q.items, q.taken, q.ready = q.items[:kept], 0, q.ready-q.taken
}

// outbox holds a viewer's messages in whichever form the viewer takes.
type outbox struct {
	bytes queue[byte]
	typed queue[wire.Message]
}

func (o *outbox) empty() bool { return len(o.bytes.items) == 0 && len(o.typed.items) == 0 }

func (o *outbox) size() int {
	return len(o.bytes.items) - o.bytes.taken + typedMessageSize*(len(o.typed.items)-o.typed.taken)
}

// late returns the size of what the host could have taken, and did not.
func (o *outbox) late() int {
	return o.bytes.ready - o.bytes.taken + typedMessageSize*(o.typed.ready-o.typed.taken)
}

func (o *outbox) recycle() {
	o.bytes.recycle()
	o.typed.recycle()
}

// shrink gives up the memory of a burst, and keeps enough for a busy tick.
func (o *outbox) shrink() {
	const usual = 2 << 10 // bytes
	if cap(o.bytes.items) > usual {
		o.bytes.items = append(make([]byte, 0, usual), o.bytes.items...)
	}
}

// skip drops what the host could have taken, and did not.
func (o *outbox) skip() { o.bytes.taken, o.typed.taken = o.bytes.ready, o.typed.ready }

func (o *outbox) seal() { o.bytes.ready, o.typed.ready = len(o.bytes.items), len(o.typed.items) }

func (o *outbox) absorb(other *outbox) {
	o.bytes.items = append(o.bytes.items, other.bytes.items...)
	o.typed.items = append(o.typed.items, other.typed.items...)
	other.bytes.items, other.typed.items = other.bytes.items[:0], other.typed.items[:0]
}

// takePacket returns the next packet of at most limit bytes, or nil.
func (o *outbox) takePacket(limit int) []byte {
	q := &o.bytes
	if q.taken == q.ready {
		return nil
	}
	packet, _ := wire.Split(q.items[q.taken:q.ready], limit)
	q.taken += len(packet)
	return packet[:len(packet):len(packet)]
}

func (o *outbox) takeMessage() wire.Message {
	q := &o.typed
	if q.taken == q.ready {
		return nil
	}
	q.taken++
	return q.items[q.taken-1]
}
