package roster

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
)

// Transition is a death or a respawn, as the log announces it.
type Transition struct {
	Life    stats.Life
	Respawn core.Option[stats.Placement]
}

// EventName returns "transition".
func (Transition) EventName() string { return "transition" }

// SetAlive is how a host with its own health system says who is dead.
func (r *Roster) SetAlive(id core.PlayerID, alive bool) error {
	if !r.config.Stats.Off {
		return core.ErrDisabled.Because("the world keeps stats, so kill, revive or respawn the player")
	}
	p, err := r.FindOwn(id)
	if err != nil {
		return err
	}
	p.dead = !alive
	r.table.Record(p.Row, entity.Ties)
	if p.dead {
		return r.config.Vehicles.Release(id, vehicles.ReasonDeath)
	}
	return nil
}

// Respawn starts a player's next life somewhere in the world.
func (r *Roster) Respawn(id core.PlayerID, at stats.Placement, revival stats.Revival) error {
	if err := bounds.CheckPosition("position", at.Position); err != nil {
		return err
	}
	return r.Stats.Respawn(id, at, revival)
}

// ConfirmUnconnected completes the revive or respawn of a person who has no client to do that.
func (r *Roster) ConfirmUnconnected(id core.PlayerID) {
	if r.players[r.table.Person(id)].Unconnected {
		life, _ := r.Stats.Life(id)
		_ = r.Stats.Confirm(id, life.Number) // if the events are full, the timeout does it
	}
}

// finishTransition frees the seat of a player who has died or respawned, and moves one who has respawned.
func (r *Roster) finishTransition(id core.PlayerID, respawn core.Option[stats.Placement]) {
	p := r.players[r.table.Person(id)]
	_ = r.config.Vehicles.Release(id, vehicles.ReasonDeath) // the ledger has just made a change, so no callback is running
	life, _ := r.Stats.Life(id)
	if at, respawns := respawn.Get(); respawns {
		r.put(p, entity.Spot{Bucket: at.Bucket, Position: at.Position})
		r.table.SetPose(p.Row, entity.None, &people.Pose{Position: p.Position, Heading: at.Heading, Bits: r.table.Posture(p.Row).Bits}, p.Date)
	} else {
		p.AnnouncedLife = life.Revision
	}
	r.table.Announce(p.Row, Transition{life, respawn}, entity.None)
	if r.OnTransition != nil {
		r.OnTransition(p, Transition{life, respawn})
	}
}
