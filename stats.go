package motorpool

import (
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/stats"
)

// StatsConfig says how players' health, stamina and life start and behave.
type StatsConfig struct {
	// Off is for a host with its own health system. Calls on [World.Stats] are
	// then refused, and the host says who is dead with [Players.SetAlive].
	Off             bool
	Health, Stamina stats.PoolConfig
	Falls           stats.FallConfig
	ConfirmTimeout  time.Duration // that a revive or respawn waits for the client; default 5 s
}

// Stats reads and changes the health, stamina and life of a world's players.
// A death frees the player's seat and ends the lease.
type Stats struct {
	stats.Players
	world *World
}

// Stats returns the players' stats.
func (w *World) Stats() Stats { return Stats{w.roster.Stats.Players, w} }

// Combat returns the teams and the damage multipliers.
func (w *World) Combat() stats.Combat { return w.roster.Stats.Combat }

// Respawn starts the next life of a player, dead or alive, somewhere else and out of any seat.
func (s Stats) Respawn(id core.PlayerID, at stats.Placement, revival stats.Revival) error {
	if err := s.world.roster.Respawn(id, at, revival); err != nil {
		return err
	}
	s.world.roster.ConfirmUnconnected(id)
	return nil
}

// Revive starts a dead player's next life where they lie.
func (s Stats) Revive(id core.PlayerID, revival stats.Revival) error {
	if err := s.Players.Revive(id, revival); err != nil {
		return err
	}
	s.world.roster.ConfirmUnconnected(id)
	return nil
}
