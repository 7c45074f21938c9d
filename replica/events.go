package replica

import (
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/vehicles"
)

// Welcomed says that the server has accepted this client.
type Welcomed struct{ Self core.PlayerID }

// Created says that a vehicle streamed in. Apply its state without animation:
// an open door is just open, and a wreck does not explode again.
type Created struct{ vehicles.State }

// Removed says that a vehicle streamed out, or is gone.
type Removed struct {
	Vehicle core.VehicleID
	Reason  vehicles.Reason
}

// TrimChanged is a live change of flags, colours, doors or windows.
type TrimChanged struct {
	Vehicle  core.VehicleID
	Revision core.Revision
	vehicles.Trim
}

// EngineChanged follows a [TrimChanged] that starts or stops the engine.
type EngineChanged struct {
	Vehicle core.VehicleID
	On      bool
}

// DamageChanged gives the damage that the game must now show, which may be less than it has.
type DamageChanged struct {
	Vehicle  core.VehicleID
	Revision core.Revision
	Damage   damage.State
	Stamp    damage.Stamp
	// Reverted says that the server's state did not change: it turned down what the game observed.
	Reverted bool
}

// PropChanged says that one key of a vehicle's own state was set or deleted.
type PropChanged struct {
	Vehicle core.VehicleID
	props.Change
}

// Explosion says that a vehicle in view blew up.
type Explosion struct{ Vehicle core.VehicleID }

// SeatsChanged gives a vehicle's new occupants.
type SeatsChanged struct {
	Vehicle   core.VehicleID
	Revision  core.Revision
	Occupants []occupancy.Occupant
}

// AuthorityChanged says that a new epoch began, or that a vehicle has streamed in with this client as its
// holder. A game that was simulating the vehicle, and lost the lease, puts it at Pose before it drives again.
type AuthorityChanged struct {
	Vehicle  core.VehicleID
	Holder   core.PlayerID // or 0
	Local    bool          // the holder is this client, whose game now calls [Replica.Drive]
	Epoch    authority.Epoch
	Reason   vehicles.Reason
	Snap     bool // the vehicle was teleported
	Pose     geom.Pose
	Velocity geom.Vec // m/s; not zero if the vehicle was taken over in motion
	Spin     geom.Vec // rad/s
}

// SimulationChanged says that a vehicle has another mode or another model. An [AuthorityChanged] follows.
type SimulationChanged struct {
	Vehicle core.VehicleID
	Mode    vehicles.Mode
	Physics *physics.Model // or nil
	Seats   int
}

// GearChanged says that a remote vehicle shifted, at the moment that is drawn.
type GearChanged struct {
	Vehicle  core.VehicleID
	From, To int8
}

// HornChanged says that a remote vehicle's horn started or stopped.
type HornChanged struct {
	Vehicle core.VehicleID
	On      bool
}

// Refused says that the server turned down a request or a report.
type Refused struct {
	Request core.Request
	Code    core.Code
	Vehicle core.VehicleID // or 0
}

// Unmount asks the game to take the local player out of a seat that the server has not given.
type Unmount struct {
	Place occupancy.Place
	Code  core.Code // [core.ErrUnknownVehicle] or [core.ErrOccupancyMismatch]
}

// Custom carries a message of the host's own.
type Custom struct{ Data []byte }
