package stream

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/wire"
)

// reliablePacket is the size at which a viewer's reliable output is cut into packets, in bytes.
const reliablePacket = 16 << 10

// NextPacket takes the next packet for a wire player. The data is nil when there are no more.
func (s *Streamer) NextPacket() (to core.PlayerID, channel core.Channel, data []byte) {
	for ; s.nextPacket < len(s.viewers); s.nextPacket++ {
		v := &s.viewers[s.nextPacket]
		if v.paused || v.direct {
			continue
		}
		if data := v.reliable.takePacket(reliablePacket); data != nil {
			return v.player.ID, core.Reliable, data
		}
		if v.taken < len(v.batches) {
			v.taken++
			return v.player.ID, core.Unreliable, v.batches[v.taken-1]
		}
		if data := v.unreliable.takePacket(wire.MaxUnreliable); data != nil {
			return v.player.ID, core.Unreliable, data
		}
	}
	return 0, 0, nil
}

// NextUpdate takes the next message for a direct player. The message is nil when there are no more.
func (s *Streamer) NextUpdate() (to core.PlayerID, channel core.Channel, message wire.Message) {
	for ; s.nextUpdate < len(s.viewers); s.nextUpdate++ {
		v := &s.viewers[s.nextUpdate]
		if v.paused || !v.direct {
			continue
		}
		if message := v.reliable.takeMessage(); message != nil {
			return v.player.ID, core.Reliable, message
		}
		if v.taken < len(v.due) {
			v.taken++
			return v.player.ID, core.Unreliable, s.motion.movers[v.due[v.taken-1]].typed
		}
		if message := v.unreliable.takeMessage(); message != nil {
			return v.player.ID, core.Unreliable, message
		}
	}
	return 0, 0, nil
}
