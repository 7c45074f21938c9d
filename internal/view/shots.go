package view

import (
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/frame"
	"github.com/motorpool/motorpool/wire"
)

// AnswerShot queues what a player's shot hit, behind the changes of the next tick.
func (c *Connections) AnswerShot(player entity.Row, result wire.ShotResult) {
	if v := c.wake(player); v.phase == streaming {
		frame.Add(&c.encoder, &v.outbox.trailing, result)
	}
}

// ConfirmHit tells an attacker of a hit that another node has credited.
func (c *Connections) ConfirmHit(attacker entity.Row, confirmed wire.HitConfirmed) {
	if v := c.wake(attacker); v.phase == streaming {
		frame.Add(&c.encoder, &v.outbox.trailing, confirmed)
	}
}
