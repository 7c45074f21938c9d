package motorpool

import (
	"iter"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/wire"
)

// Update is something that a direct player must be told.
type Update struct {
	To core.PlayerID
	// Channel is [core.Unreliable] for what a later update makes up for.
	Channel core.Channel
	// Message is one of package wire's, such as [*wire.Create], with nothing
	// rounded. All players who get the same message share it. An unreliable
	// [*wire.Motion] or [*wire.Person] is borrowed until the next [World.Tick]; the rest may be kept.
	Message wire.Message
}

// JoinDirect adds a player whose client the host talks to in its own way. The
// host makes the player's requests through [World.As], and passes on [World.Updates].
func (w *World) JoinDirect(player core.PlayerID, spawn Spawn) error {
	return w.gate.Join(player, entity.Spot(spawn), true)
}

// Updates is [World.Packets] for direct players.
func (w *World) Updates() iter.Seq[Update] {
	return func(yield func(Update) bool) {
		for {
			to, channel, message := w.views.Output.NextUpdate()
			if message == nil || !yield(Update{to, channel, message}) {
				return
			}
		}
	}
}
