package motorpool

import (
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
)

// Editor changes vehicles for an [Owner] or for the host. It has every method
// of [vehicles.Editor], and those that also need a player of the world.
type Editor struct {
	vehicles.Editor
	world *World
}

// Seat puts a living player in a free seat: from any distance, past a lock and
// the veto, across buckets, and out of any other seat.
func (ed Editor) Seat(id core.VehicleID, player core.PlayerID, seat occupancy.Seat) error {
	actor, err := ed.world.gate.Actor(player, id)
	if err != nil {
		return err
	}
	return ed.world.vehicles.Seat(ed.Editor, actor, occupancy.Place{Vehicle: id, Seat: seat})
}

// SetKey gives a player a key to a vehicle, or takes it back. A key opens the
// lock, and is dropped when the player leaves.
func (ed Editor) SetKey(id core.VehicleID, player core.PlayerID, has bool) error {
	if err := ed.world.gate.CheckKnown(player); err != nil {
		return err
	}
	return ed.world.vehicles.SetKey(ed.Editor, id, player, has)
}

// SetVisibility shows a vehicle to one player at any distance, or hides it, until the player leaves.
func (ed Editor) SetVisibility(id core.VehicleID, player core.PlayerID, visibility vehicles.Visibility) error {
	if err := ed.world.gate.CheckKnown(player); err != nil {
		return err
	}
	return ed.world.vehicles.SetVisibility(ed.Editor, id, player, visibility)
}

// AssignLease gives an empty vehicle's lease to a viewer, for towing or
// shunting, and returns its epoch. The holder must stay within
// [vehicles.Rules.TowRange] and in the bucket, and loses it to any driver.
func (ed Editor) AssignLease(id core.VehicleID, player core.PlayerID) (authority.Epoch, error) {
	actor, err := ed.world.gate.Actor(player, id)
	if err != nil {
		return 0, err
	}
	return ed.world.vehicles.AssignLease(ed.Editor, actor, id)
}

// SetInput drives a server-simulated vehicle that has no driver, or whose driver
// has sent no input yet. It holds until it is set again, or the driver changes.
func (ed Editor) SetInput(id core.VehicleID, in drive.Input) error {
	return ed.world.spaces.SetInput(ed.Editor, id, in)
}

// TakeInput returns what the driver of a vehicle in [vehicles.ModeHost] is doing, for the host's own physics. Each
// gear press is returned once. A silent driver has only the handbrake on, and without one it is [drive.EmptySeat].
func (ed Editor) TakeInput(id core.VehicleID) (in drive.Input, horn bool, err error) {
	return ed.world.spaces.TakeInput(ed.Editor, id)
}

// ApplyImpulse pushes a vehicle, in N·s at a point of the world. It works on one
// that the server simulates, and on a parked one with physics, which then coasts.
func (ed Editor) ApplyImpulse(id core.VehicleID, impulse, point geom.Vec) error {
	return ed.world.spaces.ApplyImpulse(ed.Editor, id, impulse, point)
}
