package roster

import (
	"cmp"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
)

// Passage is a death or a respawn. Clients are told of each, even if the next follows within the tick.
type Passage struct {
	Player  *Player
	Life    stats.Life
	Respawn core.Option[stats.Placement]
}

// Passages drains the deaths and respawns, in order.
func (r *Roster) Passages() []Passage {
	passages := r.passages
	r.passages = r.passages[:0]
	return passages
}

// SetAlive is how a host with its own health system says who is dead.
func (r *Roster) SetAlive(id core.PlayerID, alive bool) error {
	if !r.config.Stats.Off {
		return core.ErrDisabled.Because("the world keeps stats, so kill, revive or respawn the player")
	}
	p, err := r.Find(id)
	if err = cmp.Or(r.config.Journal.AdmitRemoval(), err); err != nil {
		return err
	}
	if p.dead = !alive; p.dead {
		return r.Release(p, vehicles.ReasonDeath)
	}
	return nil
}

// Respawn starts a player's next life somewhere in the world.
func (r *Roster) Respawn(id core.PlayerID, at stats.Placement, revival stats.Revival) error {
	if err := authority.CheckPosition("position", at.Position); err != nil {
		return err
	}
	return r.Stats.Respawn(id, at, revival)
}

// embedder keeps seats and positions in step with the stats ledger.
type embedder struct{ *Roster }

func (r embedder) PlayerDied(id core.PlayerID) { r.pass(id, core.Option[stats.Placement]{}) }

func (r embedder) PlayerRespawning(id core.PlayerID, at stats.Placement) {
	r.place(r.pass(id, core.Some(at)), Spot{at.Bucket, at.Position})
}

func (r embedder) pass(id core.PlayerID, respawn core.Option[stats.Placement]) *Player {
	p := r.byID[id]
	_ = r.Release(p, vehicles.ReasonDeath) // the ledger has just been admitted, so no callback is running
	life, _ := r.Stats.Life(id)
	r.passages = append(r.passages, Passage{p, life, respawn})
	return p
}
