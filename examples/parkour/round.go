package main

import (
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/stats"
)

var rooftop = geom.V(0, 40, 0)

// round is the game mode, on the server. Closing its owner lowers the shields that it raised.
type round struct {
	world *motorpool.World
	owner motorpool.Owner
}

func (r round) handle(event core.Event) error {
	switch e := event.(type) {
	case core.PlayerJoined:
		return r.owner.SetFallShield(e.Player, true)
	case stats.Died:
		// The death dropped the shield, and it cannot be raised once the respawn is pending.
		if err := r.owner.SetFallShield(e.Player, true); err != nil {
			return err
		}
		return r.world.Stats().Respawn(e.Player, stats.Placement{Position: rooftop}, stats.Revival{Grace: time.Second})
	}
	return nil
}

func (r round) kick(attacker, victim core.PlayerID) error {
	_, err := r.world.Stats().Damage(victim, stats.Hit{Amount: 60, Attacker: attacker, Kind: stats.Melee})
	return err
}
