package stream

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/wire"
)

// reliablePacket is the size at which a viewer's reliable output is cut into packets, in bytes.
const reliablePacket = 16 << 10

// NextPacket takes the next packet for a wire player. The data is nil when there are no more.
func (s *Streamer) NextPacket() (to core.PlayerID, channel core.Channel, data []byte) {
	for ; s.nextPacket < len(s.served); s.nextPacket++ {
		v := &s.viewers[s.served[s.nextPacket]]
		if v.paused || v.direct {
			continue
		}
		if data := v.reliable.takePacket(reliablePacket); data != nil {
			return v.id, core.Reliable, data
		}
		if d := &v.delivery; d.from < d.to {
			d.from++
			return v.id, core.Unreliable, d.courier.batches[d.from-1]
		}
		if v.extra != nil {
			if data := v.extra.unreliable.takePacket(wire.MaxUnreliable); data != nil {
				return v.id, core.Unreliable, data
			}
		}
	}
	return 0, 0, nil
}

// NextUpdate takes the next message for a direct player. The message is nil when there are no more.
func (s *Streamer) NextUpdate() (to core.PlayerID, channel core.Channel, message wire.Message) {
	for ; s.directViewers > 0 && s.nextUpdate < len(s.served); s.nextUpdate++ {
		v := &s.viewers[s.served[s.nextUpdate]]
		if v.paused || !v.direct {
			continue
		}
		if message := v.reliable.takeMessage(); message != nil {
			return v.id, core.Reliable, message
		}
		if d := &v.delivery; d.from < d.to {
			d.from++
			return v.id, core.Unreliable, s.motion.movers[d.courier.due[d.from-1]].typed
		}
		if v.extra != nil {
			if message := v.extra.unreliable.takeMessage(); message != nil {
				return v.id, core.Unreliable, message
			}
		}
	}
	return 0, 0, nil
}
