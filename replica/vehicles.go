package replica

import (
	"iter"
	"maps"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// Vehicle is a vehicle in view. Its motion is the newest that is known; what
// to draw comes from [Replica.Drawn].
type Vehicle struct {
	vehicles.State
	Local bool // this client holds the lease
}

type vehicle struct {
	vehicles.State
	handle    wire.Handle
	gone      bool // removed, though lists may still point to it
	animation animation
	wheels    []wheel
	electrics vehicles.ElectricsReport // the last that was sent
	presented presented
	driving   *driving   // while this client holds the lease
	observed  *observing // once the game has observed more damage than the server has
}

// Vehicle returns a copy of a vehicle, if it is in view.
func (r *Replica) Vehicle(id core.VehicleID) (Vehicle, bool) {
	v := r.vehicles[id]
	if v == nil {
		return Vehicle{}, false
	}
	return Vehicle{v.Clone(), v.driving != nil}, true
}

// Vehicles lists the vehicles in view, in order of id.
func (r *Replica) Vehicles() iter.Seq[Vehicle] {
	return func(yield func(Vehicle) bool) {
		for _, id := range slices.Sorted(maps.Keys(r.vehicles)) {
			if v, ok := r.Vehicle(id); ok && !yield(v) {
				return
			}
		}
	}
}

// Issued reports whether the server has given this client a vehicle with this
// id. A game removes any vehicle of its own for which it has not.
func (r *Replica) Issued(id core.VehicleID) bool { return r.vehicles[id] != nil }

// find returns a vehicle that a request may be sent about.
func (r *Replica) find(id core.VehicleID) (*vehicle, error) {
	if v := r.vehicles[id]; v != nil {
		return v, r.outbox.checkRoom(core.Reliable)
	}
	return nil, core.ErrUnknownVehicle
}
