package motorpool

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/wire"
)

// Shoot traces a shot through the world as it was drawn for the player. What it hit is raised
// as [shots.Fired] too. For a shot at the present, set its Tick to that of [World.Now].
func (r Requests) Shoot(shot wire.Shot) (shots.Hit, error) {
	result, err := r.gate.Call(r.player, core.RequestShot, &shot)
	return result.Hit, err
}

// Trace returns the first terrain, vehicle or living person of a bucket that a ray or a sphere meets
// now, or the zero hit. It has the geometry of a shot, and works whether or not shots are on.
func (w *World) Trace(bucket core.Bucket, cast shots.Cast) (shots.Hit, error) {
	if err := w.journal.CheckNotInCallback(); err != nil {
		return shots.Hit{}, err
	}
	return w.tracer.Cast(bucket, cast)
}

// PoseAt returns where a vehicle was at a time within the last [shots.MaxRewind]. It needs [shots.Config.On].
func (v Vehicles) PoseAt(id core.VehicleID, at core.Time) (shots.Past, error) {
	row, exists := v.world.table.Vehicle(id)
	if !exists {
		return shots.Past{}, core.ErrUnknownVehicle
	}
	return v.world.tracer.PoseAt(row, at)
}

// PoseAt is [Vehicles.PoseAt] for a player.
func (ps Players) PoseAt(id core.PlayerID, at core.Time) (shots.Past, error) {
	row, err := ps.rowOf(id)
	if err != nil {
		return shots.Past{}, err
	}
	return ps.world.tracer.PoseAt(row, at)
}
