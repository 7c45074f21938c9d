package flat

import (
	"math"

	"github.com/motorpool/motorpool/clients/internal/status"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

// Seat is a place in a vehicle, counted from 0. Only the first one drives.
type Seat = occupancy.Seat

// Place is one seat of one vehicle. Vehicle 0 is no place.
type Place = occupancy.Place

// Occupant is a player in a seat.
type Occupant = occupancy.Occupant

// Mode says who moves a vehicle.
//
//flat:enum
type Mode = vehicles.Mode

// Reason says why a seat, a lease, a player or a vehicle came or went.
//
//flat:enum
type Reason = vehicles.Reason

// VehicleFlags is a set of a vehicle's switches.
//
//flat:flags
type VehicleFlags = vehicles.Flags

// Doors is a set of doors, or of the windows in the first four.
//
//flat:flags
type Doors = vehicles.Doors

// Paint is a colour, in red, green and blue.
type Paint = vehicles.Color

// CollisionFilter says which other vehicles one meets. Two pass through each other if either ignores the other's group.
type CollisionFilter = physics.CollisionFilter

// Trim is the part of a vehicle's state that can be switched and switched back.
type Trim = vehicles.Trim

// Tires has one bit for each flat tyre, in the order of the wheels.
//
//flat:flags
//flat:bigint
type Tires = damage.Tires

// Damage is all the damage of one vehicle. Start from the vehicle's own, as all zero has no health left.
type Damage = damage.State

// DamageStamp says how much of the owner's mending a vehicle has had.
type DamageStamp = damage.Stamp

// Tuning is what a game that holds the lease must drive by.
type Tuning struct {
	TorqueScale   float64 // of the engine's torque, or of a craft's thrust
	GripScale     float64 // of every tyre's friction
	TopSpeedScale float64
	Immobilized   bool // the engine is off, as with an empty tank
}

func tuningOf(t physics.Tuning) Tuning {
	return Tuning{t.TorqueScale.Or(1), t.GripScale.Or(1), t.TopSpeedScale.Or(1), t.Immobilized}
}

// Prop is one key of the game's own state, and its value.
type Prop struct {
	Key   Text
	Value List[byte]
}

func addProps(r *result, bag props.Bag) List[Prop] {
	all := make([]Prop, 0, bag.Len())
	for prop := range bag.All() {
		all = append(all, Prop{addText(r, prop.Key), addBytes(r, prop.Value)})
	}
	return addList(r, all)
}

// Vehicle is a vehicle in view. Its motion is the newest that is known, and not what to draw.
type Vehicle struct {
	ID VehicleID
	Motion
	Holder   PlayerID // of the lease, or 0
	Local    bool     // this client holds the lease
	Epoch    uint64   // counts the changes of authority
	Mode     Mode
	HasModel bool // see [FindModel]
	Tuning   Tuning
	Fuel     float64 // the share of the tank that is left, rounded up to a percent

	Record      Text   // the game's name for the model
	Appearance  Text   // the game's name for the look
	Revision    uint64 // rises with every change but motion, fuel and authority
	Trim        Trim
	Damage      Damage
	DamageStamp DamageStamp
	Seats       uint32
	Occupants   List[Occupant] // in seat order
	Props       List[Prop]     // in order of key
}

func vehicleOf(r *result, v *replica.Vehicle) Vehicle {
	return Vehicle{
		ID: v.ID, Motion: v.Motion, Holder: v.Holder, Local: v.Local, Epoch: uint64(v.Epoch), Mode: v.Mode,
		HasModel: v.Physics != nil, Tuning: tuningOf(v.Tuning), Fuel: v.Fuel,
		Record: addText(r, v.Record), Appearance: addText(r, v.Appearance), Revision: uint64(v.Revision),
		Trim: v.Trim, Damage: v.Damage, DamageStamp: v.DamageStamp,
		Seats: uint32(v.Seats), Occupants: addList(r, v.Occupants), Props: addProps(r, v.Props),
	}
}

// JointKind is how a joint lets its vehicles move.
//
//flat:enum
type JointKind = physics.JointKind

// Attachment says how a vehicle hangs from another. A kind ignores the fields that are not its own.
type Attachment struct {
	Parent             VehicleID
	Kind               JointKind // a fixed joint fastens it as cargo, and the others hitch it
	Hitch              Vec       // m, where the joint is in the parent's frame
	Coupler            Vec       // m, where it is in the member's
	Rotation           Quat      // of the member in the parent's frame, at rest; all zero lines them up
	Axis               Vec       // a hinge's, in the parent's frame; zero is +Y
	Limited            bool      // a hinge turns only between its angles
	MinAngle, MaxAngle float64   // rad about the axis
	Length             float64   // m, a rope's
	BreakForce         float64   // N; 0 never breaks
	PassThrough        bool      // the two vehicles do not collide
}

func attachmentOf(a *vehicles.Attachment) Attachment {
	var none core.Option[float64]
	return Attachment{
		Parent: a.Parent, Kind: a.Kind, Hitch: a.Hitch.Or(Vec{}), Coupler: a.Coupler.Or(Vec{}), Rotation: a.Rotation, Axis: a.Axis,
		Limited: a.MinAngle != none || a.MaxAngle != none, MinAngle: a.MinAngle.Or(-math.Pi), MaxAngle: a.MaxAngle.Or(math.Pi),
		Length: a.Length, BreakForce: a.BreakForce, PassThrough: a.PassThrough,
	}
}

// VehicleIDs is a result that names vehicles.
type VehicleIDs struct{ Vehicles List[VehicleID] }

// FindVehicle gives a vehicle in view. A game removes any vehicle of its own that is absent.
func FindVehicle(handle ClientHandle, vehicle VehicleID, found Buffer[Vehicle]) error {
	return useClient(handle, func(c *client) error {
		v, inView := c.replica.Vehicle(vehicle)
		if !inView {
			return status.Absent
		}
		r := startResult[Vehicle](&c.read)
		return found.deliver(r, vehicleOf(r, &v))
	})
}

// FindDrawnVehicle gives how to show a vehicle as of the last frame, also one that is parked or that this client drives.
func FindDrawnVehicle(handle ClientHandle, vehicle VehicleID, found Buffer[DrawnVehicle]) error {
	return useClient(handle, func(c *client) error {
		drawn, inView := c.replica.Drawn(vehicle)
		if !inView {
			return status.Absent
		}
		r := startResult[DrawnVehicle](&c.read)
		c.wheels = c.replica.AppendWheels(c.wheels[:0], vehicle)
		return found.deliver(r, DrawnVehicle{vehicle, drawn.Motion, drawn.At, drawn.On, addList(r, c.wheels)})
	})
}

// FindAttachment gives what a vehicle hangs from, if it is a member of an assembly.
func FindAttachment(handle ClientHandle, vehicle VehicleID) (Attachment, error) {
	return readClient(handle, func(c *client) (Attachment, error) {
		attachment, attached := c.replica.Attachment(vehicle)
		if !attached {
			return Attachment{}, status.Absent
		}
		return attachmentOf(&attachment), nil
	})
}

// ListVehicles gives the vehicles in view, in order of id.
func ListVehicles(handle ClientHandle, list Buffer[VehicleIDs]) error {
	return useClient(handle, func(c *client) error {
		var ids []VehicleID
		for v := range c.replica.Vehicles() {
			ids = append(ids, v.ID)
		}
		r := startResult[VehicleIDs](&c.read)
		return list.deliver(r, VehicleIDs{addList(r, ids)})
	})
}

// ListAssembly gives the vehicles of a vehicle's assembly: the root first, and parents before their members.
// A lone vehicle is an assembly of one, and one that is out of view has none.
func ListAssembly(handle ClientHandle, vehicle VehicleID, list Buffer[VehicleIDs]) error {
	return useClient(handle, func(c *client) error {
		r := startResult[VehicleIDs](&c.read)
		return list.deliver(r, VehicleIDs{addList(r, c.replica.Assembly(vehicle))})
	})
}
