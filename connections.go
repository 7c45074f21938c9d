package motorpool

import (
	"iter"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
)

// Spawn is where a player is put, on foot.
type Spawn struct {
	Bucket   core.Bucket
	Position geom.Vec // m
}

// Packet is bytes for the host to send. The transport must deliver each one whole.
type Packet struct {
	To      core.PlayerID
	Channel core.Channel
	Data    []byte // borrowed until the next [World.Tick]
}

// Join adds a player who speaks the protocol, under any id but 0 that the host
// chooses. The stream starts when the client's hello arrives. A player
// whose seat is held under [vehicles.Rules.SeatGrace] is put there instead of at the spawn.
func (w *World) Join(player core.PlayerID, spawn Spawn) error {
	return w.gate.Join(player, entity.Spot(spawn), false)
}

// Leave removes a player of either kind, frees the seat and ends the lease.
// What was not yet sent to the player is dropped.
func (w *World) Leave(player core.PlayerID) error { return w.gate.Leave(player) }

// Receive takes one packet, from either channel, and keeps none of its bytes.
//
// It returns an error only for what a client that follows the protocol never
// sends: a packet that is broken, too large or over the rate, none of which
// applies, or a message with a value out of range, which alone is refused. A
// host may close the connection then, best after sending the next tick's
// packets, which tell the client why. A request that the rules turn down, such
// as for a locked car, is no error here: it is answered, and raises [core.Refused].
func (w *World) Receive(from core.PlayerID, packet []byte) error { return w.gate.Receive(from, packet) }

// Packets drains what the last tick has for wire players, one player after
// another. Reliable data that is not taken comes again after the next tick.
func (w *World) Packets() iter.Seq[Packet] {
	return func(yield func(Packet) bool) {
		for {
			to, channel, data := w.views.Output.NextPacket()
			if data == nil || !yield(Packet{to, channel, data}) {
				return
			}
		}
	}
}

// Send copies a message of the host's own into a player's stream. A reliable
// one arrives after the changes that were made before it.
func (w *World) Send(to core.PlayerID, channel core.Channel, data []byte) error {
	return w.gate.Send(to, channel, data)
}

// Pause holds back the output for a player whose connection is full. Reliable
// changes pile up meanwhile, and past [Limits.MaxBacklog] the player is
// reported as [core.TooSlow].
func (w *World) Pause(player core.PlayerID) error { return w.setPaused(player, true) }

// Resume undoes [World.Pause]. The backlog comes after the next tick.
func (w *World) Resume(player core.PlayerID) error { return w.setPaused(player, false) }

func (w *World) setPaused(player core.PlayerID, paused bool) error {
	p, err := w.gate.FindLocal(player)
	if err == nil {
		w.views.Connections.SetPaused(p.Row, paused)
	}
	return err
}
