package motorpool

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/internal/entity"
)

// Viewpoint is where a player looks from: a vehicle or a player that it follows, or else a position in a bucket.
type Viewpoint struct {
	Vehicle  core.VehicleID
	Player   core.PlayerID
	Bucket   core.Bucket
	Position geom.Vec // m
}

// SetViewpoint streams a player what is around a viewpoint, in place of what is around them. They keep
// themselves and their own vehicle in view, and reach only what they could before.
// When what it follows goes, or is hidden from the player, a viewpoint stays where it was.
// In a cluster, call it on any node that has what it follows.
func (ps Players) SetViewpoint(id core.PlayerID, to Viewpoint) error {
	if err := ps.world.gate.CheckKnown(id); err != nil {
		return err
	}
	followed, err := ps.followed(to)
	if err != nil {
		return err
	}
	return ps.world.gate.SetViewpoint(id, entity.Spot{Bucket: to.Bucket, Position: to.Position}, followed)
}

func (ps Players) followed(by Viewpoint) (entity.Row, error) {
	switch {
	case by.Vehicle != 0 && by.Player != 0:
		return entity.None, core.ErrInvalid.Because("a viewpoint follows a Vehicle or a Player, and not both")
	case by.Vehicle != 0:
		if row, exists := ps.world.table.Vehicle(by.Vehicle); exists {
			return row, nil
		}
		return entity.None, core.ErrUnknownVehicle
	case by.Player != 0:
		return ps.rowOf(by.Player)
	}
	return entity.None, bounds.CheckPosition("position", by.Position)
}

func (ps Players) rowOf(id core.PlayerID) (entity.Row, error) {
	if row := ps.world.table.Person(id); row != entity.None {
		return row, nil
	}
	return entity.None, core.ErrUnknownPlayer.Because("there is no player %d", id)
}

// ResetViewpoint has a player look from their own place again.
func (ps Players) ResetViewpoint(id core.PlayerID) error { return ps.world.gate.ResetViewpoint(id) }

// Viewpoint returns a player's viewpoint, with where it is now, or false if they look from their own place.
// In a cluster, only the node with the player's connection has it.
func (ps Players) Viewpoint(id core.PlayerID) (Viewpoint, bool) {
	table := ps.world.table
	spot, followed, away := ps.world.views.Viewpoints.Get(table.Person(id))
	viewpoint := Viewpoint{Bucket: spot.Bucket, Position: spot.Position}
	if followed != entity.None {
		viewpoint.Vehicle, viewpoint.Player = table.At(followed).IDs()
	}
	return viewpoint, away
}

// Hide keeps everything about a player from all but some others, who replace those of an earlier call.
// To the rest, the player streams out, seats and leases have nobody, and hits have no attacker.
// It lasts until [Players.Show], or until the player leaves.
func (ps Players) Hide(id core.PlayerID, except ...core.PlayerID) error {
	return ps.world.gate.Hide(id, except)
}

// Show undoes [Players.Hide].
func (ps Players) Show(id core.PlayerID) error { return ps.world.gate.Show(id) }

// HiddenFrom reports whether a player is hidden from another. For viewer 0, it reports whether they are hidden at all.
func (ps Players) HiddenFrom(id, viewer core.PlayerID) bool {
	return ps.world.views.Secrets.HiddenFrom(id, viewer)
}
