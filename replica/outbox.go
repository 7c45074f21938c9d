package replica

import (
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/wire"
)

// maxUnsent is how many bytes may wait on a channel before requests are refused.
const maxUnsent = 1 << 20

// Packet is bytes for the game to send to the server. The transport must deliver each one whole.
type Packet struct {
	Channel core.Channel
	Data    []byte // borrowed until the next [Replica.Tick]
}

// outbox holds the encoded messages for the server, by channel.
type outbox [2]struct {
	bytes []byte
	taken int // how many of them the game has drained
}

func (o *outbox) put(channel core.Channel, message wire.Message) {
	if o.checkRoom(channel) == nil {
		o[channel].bytes = wire.Append(o[channel].bytes, message)
	}
}

func (o *outbox) hasUnsent(channel core.Channel) bool {
	return o[channel].taken < len(o[channel].bytes)
}

func (o *outbox) checkRoom(channel core.Channel) error {
	if unsent := len(o[channel].bytes) - o[channel].taken; unsent > maxUnsent {
		return core.ErrLimit.Because("%d bytes are waiting: drain Packets", unsent)
	}
	return nil
}

// recycle reuses the bytes of the packets that were drained.
func (o *outbox) recycle() {
	for channel := range o {
		q := &o[channel]
		q.bytes = append(q.bytes[:0], q.bytes[q.taken:]...)
		q.taken = 0
	}
}

// drain yields packets until none is left, the reliable ones first, also those that the loop's body queues.
func (o *outbox) drain(yield func(Packet) bool) {
	for {
		channel := core.Reliable
		if !o.hasUnsent(channel) {
			channel = core.Unreliable
		}
		q := &o[channel]
		if q.taken == len(q.bytes) {
			return
		}
		data, _ := wire.Split(q.bytes[q.taken:], wire.MaxUnreliable) // a size that every server takes
		q.taken += len(data)
		if !yield(Packet{channel, slices.Clip(data)}) {
			return
		}
	}
}
