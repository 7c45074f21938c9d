package view

import (
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/frame"
	"github.com/motorpool/motorpool/wire"
)

// Sizes in bytes.
const (
	reliablePacket   = 16 << 10 // at which reliable output is cut into packets
	typedMessageSize = 64       // that one message of a direct player counts for
)

// outbox is all that a viewer is sent but the batches of motion.
type outbox struct {
	reliable   queue
	trailing   frame.Messages // goes out reliably, after the changes of the next tick
	unreliable queue
}

// newOutbox returns an outbox for messages in one form. With no form it drops them.
func newOutbox(form frame.Forms) outbox {
	empty := frame.Messages{Forms: form}
	return outbox{queue{Messages: empty}, empty, queue{Messages: empty}}
}

func (o *outbox) empty() bool {
	return o.reliable.Empty() && o.trailing.Empty() && o.unreliable.Empty()
}

// seal makes a tick's output available to the host. Before the hello, that is only what has been put in reliable.
func (o *outbox) seal(greeted bool) {
	if greeted && !o.trailing.Empty() {
		o.reliable.Append(&o.trailing)
		o.trailing.Reset(o.trailing.Forms)
	}
	o.reliable.seal()
	o.unreliable.taken = o.unreliable.ready // what the host left is stale
	o.unreliable.recycle()
	if !greeted {
		o.unreliable.Reset(o.unreliable.Forms)
	}
	o.unreliable.seal()
}

// queue is a viewer's output on one channel. Positions count bytes, or messages for a direct player.
type queue struct {
	frame.Messages
	taken int32  // the host has these, and may use them until the next tick
	ready int32  // it may take up to here; the rest came after the last tick
	whole []span // in order
}

// span is bytes of a queue that go in one packet, so that a client never has part of an assembly.
type span struct{ from, to int32 }

// keepWhole has what is ready from a position on go in one packet, if the protocol allows one so large.
func (q *queue) keepWhole(from int32) {
	if q.Forms == frame.Encoded {
		q.whole = append(q.whole, span{from, q.ready})
	}
}

// reliableLimit returns the most bytes for the next reliable packet.
func (q *queue) reliableLimit() int {
	for _, s := range q.whole {
		switch start, end := int(s.from-q.taken), int(s.to-q.taken); {
		case end <= reliablePacket || start >= reliablePacket:
		case start > 0:
			return start
		default:
			return min(end, wire.MaxServerPacket)
		}
	}
	return reliablePacket
}

func sizeOf(m *frame.Messages) int { return len(m.Bytes) + typedMessageSize*len(m.Typed) }

func (q *queue) sizeBetween(from, to int32) int {
	if q.Forms == frame.Typed {
		return typedMessageSize * int(to-from)
	}
	return int(to - from)
}

// size returns the size of what the host has not taken.
func (q *queue) size() int { return sizeOf(&q.Messages) - q.sizeBetween(0, q.taken) }

// late returns the size of what the host could have taken, and did not.
func (q *queue) late() int { return q.sizeBetween(q.taken, q.ready) }

func (q *queue) seal() { q.ready = int32(len(q.Bytes) + len(q.Typed)) }

// recycle reuses the memory of what the host has taken.
func (q *queue) recycle() {
	if q.taken == 0 {
		return
	}
	if q.Forms == frame.Typed {
		q.Typed = slices.Delete(q.Typed, 0, int(q.taken))
	} else {
		q.Bytes = q.Bytes[:copy(q.Bytes, q.Bytes[q.taken:])]
	}
	kept := q.whole[:0]
	for _, s := range q.whole {
		if s.to > q.taken {
			kept = append(kept, span{s.from - q.taken, s.to - q.taken})
		}
	}
	q.whole = kept
	q.ready -= q.taken
	q.taken = 0
}

// shrink gives up the memory of a burst, and keeps enough for a busy tick.
func (q *queue) shrink() {
	const usual = 2 << 10 // bytes
	if cap(q.Bytes) > 2*usual && len(q.Bytes) <= usual {
		q.Bytes = append(make([]byte, 0, usual), q.Bytes...)
	}
}

// takePacket returns the next packet for the queue's channel, or nil.
func (q *queue) takePacket(channel core.Channel) []byte {
	if q.taken == q.ready {
		return nil
	}
	limit := wire.MaxUnreliable
	if channel == core.Reliable {
		limit = q.reliableLimit()
	}
	packet, _ := wire.Split(q.Bytes[q.taken:q.ready], limit)
	q.taken += int32(len(packet))
	return slices.Clip(packet)
}

// sendAll takes every packet that is ready, and reuses their memory.
func (q *queue) sendAll(send Send, to core.PlayerID, channel core.Channel) {
	for q.taken < q.ready {
		send(to, channel, q.takePacket(channel))
	}
	q.recycle()
}

// takeMessage returns the next message, or nil.
func (q *queue) takeMessage() wire.Message {
	if q.taken == q.ready {
		return nil
	}
	q.taken++
	return q.Typed[q.taken-1]
}
