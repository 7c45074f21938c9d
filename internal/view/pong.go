package view

import (
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/frame"
	"github.com/motorpool/motorpool/wire"
)

// Pong queues the answer to a wire player's ping.
func (c *Connections) Pong(player entity.Row, pong wire.Pong) {
	if v := c.wake(player); v.phase == streaming && !v.direct && !v.paused {
		frame.Add(&c.encoder, &v.outbox.unreliable.Messages, pong)
	}
}
