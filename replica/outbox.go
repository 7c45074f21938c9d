package replica

import (
	"cmp"
	"iter"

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

type outbox [2]struct { // by channel
	bytes []byte
	taken int
}

func (o *outbox) put(channel core.Channel, message wire.Message) {
	if o.checkRoom(channel) == nil {
		o[channel].bytes = wire.Append(o[channel].bytes, message)
	}
}

func (o *outbox) checkRoom(channel core.Channel) error {
	if unsent := len(o[channel].bytes) - o[channel].taken; unsent > maxUnsent {
		return core.ErrLimit.Because("%d bytes are waiting: drain Packets", unsent)
	}
	return nil
}

func (o *outbox) recycle() {
	for i := range o {
		q := &o[i]
		q.bytes, q.taken = q.bytes[:copy(q.bytes, q.bytes[q.taken:])], 0
	}
}

func (o *outbox) take() (Packet, bool) {
	for channel := range o {
		if q := &o[channel]; q.taken < len(q.bytes) {
			data, _ := wire.Split(q.bytes[q.taken:], wire.MaxUnreliable) // a size that every server takes
			q.taken += len(data)
			return Packet{core.Channel(channel), data[:len(data):len(data)]}, true
		}
	}
	return Packet{}, false
}

// Packets drains what there is to send.
func (r *Replica) Packets() iter.Seq[Packet] {
	return func(yield func(Packet) bool) {
		for packet, ok := r.outbox.take(); ok && yield(packet); {
			packet, ok = r.outbox.take()
		}
	}
}

// Send copies a message of the game's own into the stream. The server raises it as [core.Custom].
func (r *Replica) Send(channel core.Channel, data []byte) error {
	channel = min(channel, core.Unreliable)
	if r.Self() == 0 {
		return core.ErrHelloRequired.Because("the server has not welcomed this client yet")
	}
	if err := cmp.Or(wire.CheckCustom(channel, data), r.outbox.checkRoom(channel)); err != nil {
		return err
	}
	if limit := r.welcome.MaxPacket - wire.CustomOverhead; len(data) > limit {
		return core.ErrTooLarge.Because("the data has %d bytes, and this server takes %d", len(data), limit)
	}
	r.outbox.put(channel, &wire.Custom{Data: data})
	return nil
}
