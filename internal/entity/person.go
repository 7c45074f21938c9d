package entity

import (
	"math"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/people"
)

// Posture is what a person's row has beside its motion. The table writes it.
type Posture struct {
	// Date and Revision are of the pose in its own frame, so a carrier's move changes neither.
	Date     core.Time
	Revision uint32
	Stance   people.Stance
	Bits     uint16
	Pitch    float64 // rad

	heading   float64 // rad; the row's rotation, kept as finding it again is slow
	inVehicle bool    // heading is in a vehicle's frame
}

// postures is the table's columns for people.
type postures struct {
	up    geom.Up
	byRow []Posture
}

// SetUp says which way people stand. Call it before adding any.
func (t *Table) SetUp(up geom.Up) { t.postures.up = up }

// Posture returns a person's posture. It is borrowed until the next person is added.
func (t *Table) Posture(row Row) *Posture { return &t.postures.byRow[row] }

// Support returns the vehicle that a person sits in or stands on, or None.
func (t *Table) Support(row Row) Row {
	e := t.At(row)
	if e.Carried && t.StillCarried(row) {
		return t.Carriage(row).Carrier
	}
	return e.Parent
}

// WasLeftBehind reports whether a person's carriage has ended by itself since their pose was last set.
func (t *Table) WasLeftBehind(row Row) bool {
	return t.Posture(row).inVehicle && t.Support(row) == None
}

// LocalPose returns a person's pose, in the frame of the [Table.Support] if there is one.
func (t *Table) LocalPose(row Row) people.Pose {
	e, p := t.At(row), t.Posture(row)
	pose := people.Pose{Position: e.Position, Velocity: e.Velocity, Heading: p.heading, Pitch: p.Pitch, Stance: p.Stance, Bits: p.Bits}
	switch {
	case e.Carried && t.StillCarried(row):
		carriage := t.Carriage(row)
		pose.Vehicle, pose.Position, pose.Velocity = t.At(carriage.Carrier).VehicleID(), carriage.Position, carriage.Velocity
	case e.Parent != None:
		pose.Vehicle = t.At(e.Parent).VehicleID()
	case p.inVehicle: // the carriage has ended by itself
		pose.Heading = t.postures.up.Yaw(e.Rotation)
	}
	return pose
}

// WorldPose returns a person's pose in the world's frame.
func (t *Table) WorldPose(row Row) people.Pose {
	pose := t.LocalPose(row)
	if pose.Vehicle != 0 {
		support := t.WorldMotion(t.Support(row))
		pose, _ = PoseToWorld(&support, &pose, t.postures.up)
	}
	return pose
}

// PoseToWorld returns a pose on a vehicle in the world's frame, and the rotation of the body, which leans with the vehicle.
func PoseToWorld(vehicle *authority.Motion, local *people.Pose, up geom.Up) (people.Pose, geom.Quat) {
	motion := MotionOf(local, up)
	motion = ToWorld(vehicle, &motion)
	pose := *local
	pose.Vehicle, pose.Position, pose.Velocity, pose.Heading = 0, motion.Position, motion.Velocity, up.Yaw(motion.Rotation)
	return pose, motion.Rotation
}

// MotionOf returns the motion of a person's body, in the frame of the pose.
func MotionOf(pose *people.Pose, up geom.Up) authority.Motion {
	if pose.Vehicle != 0 {
		up = geom.YUp
	}
	return authority.Motion{Pose: geom.Pose{Position: pose.Position, Rotation: up.Heading(pose.Heading)}, Velocity: pose.Velocity}
}

// WrapHeading returns an angle in -π..π.
func WrapHeading(angle float64) float64 {
	if math.Abs(angle) <= math.Pi {
		return angle
	}
	return math.Remainder(angle, 2*math.Pi)
}

// SamePose reports whether two poses differ by no more than the rounding of a game's arithmetic.
func SamePose(a, b *people.Pose) bool {
	const tolerance = 2e-4 // m, m/s and rad
	return a.Position.Sub(b.Position).Within(tolerance) && a.Velocity.Sub(b.Velocity).Within(tolerance) &&
		math.Abs(a.Heading-b.Heading) <= tolerance && math.Abs(a.Pitch-b.Pitch) <= tolerance &&
		a.Vehicle == b.Vehicle && a.Stance == b.Stance && a.Bits == b.Bits
}

// SetPose gives a person a valid pose as of a date. The support is the row of the pose's vehicle, or None:
// the seat's vehicle, or one that [Table.MayCarry] the person. In a seat, only the aim and the bits count.
func (t *Table) SetPose(row, support Row, pose *people.Pose, date core.Time) {
	e, p := t.At(row), t.Posture(row)
	heading := WrapHeading(pose.Heading)
	switch {
	case e.Parent != None:
		e.Rotation, e.Date = geom.YUp.Heading(heading), date
	case support != None:
		local, carrier := MotionOf(pose, t.postures.up), t.WorldMotion(support)
		e.Motion = ToWorld(&carrier, &local)
		e.Position, e.Date = bounds.Confine(e.Position), max(date, t.At(t.Root(support)).Date)
		t.SetCarriage(row, Carriage{Carrier: support, Pose: local.Pose, Velocity: local.Velocity, Follows: true})
	default:
		t.EndCarriage(row)
		if heading != p.heading || p.inVehicle {
			e.Rotation = t.postures.up.Heading(heading)
		}
		e.Position, e.Velocity, e.Spin, e.Date = pose.Position, pose.Velocity, geom.Vec{}, date
	}
	*p = Posture{date, p.Revision + 1, pose.Stance, pose.Bits, pose.Pitch, heading, support != None}
	t.Record(row, Moved)
}

// MovePerson puts a person on foot at a point of the world, off any carrier, and keeps the rest of the pose.
func (t *Table) MovePerson(row Row, position, velocity geom.Vec, date core.Time) {
	e, p := t.At(row), t.Posture(row)
	if p.inVehicle || e.Carried {
		t.stand(e, date)
	}
	e.Position, e.Velocity, e.Spin, e.Date = position, velocity, geom.Vec{}, date
	p.Date = date
	p.Revision++
	t.Record(row, Moved)
}

// Settle takes away the velocity of a person of whom no more has been heard. It is not logged, as the pose keeps its date.
func (t *Table) Settle(row Row) {
	if e := t.At(row); e.Carried {
		t.Carriage(row).Velocity = geom.Vec{}
	} else {
		e.Velocity, e.Spin = geom.Vec{}, geom.Vec{}
	}
}

// addPosture gives a new person a posture.
func (t *Table) addPosture(e *Entity) {
	*dense.At(&t.postures.byRow, e.Row) = Posture{Date: e.Date}
	e.Rotation = t.postures.up.Heading(0)
}

// sit faces a person who is about to be attached to the front.
func (t *Table) sit(e *Entity) {
	t.EndCarriage(e.Row)
	p := t.Posture(e.Row)
	*p = Posture{Date: p.Date, Revision: p.Revision + 1, Stance: people.Seated, Bits: p.Bits, inVehicle: true}
	e.Rotation, e.Velocity, e.Spin = geom.Identity(), geom.Vec{}, geom.Vec{}
}

// stand stops a person who is about to be placed, facing the same way in the world.
func (t *Table) stand(e *Entity, now core.Time) {
	pose, p := t.WorldPose(e.Row), t.Posture(e.Row)
	t.EndCarriage(e.Row)
	if pose.Stance == people.Seated {
		pose.Stance = people.Standing
	}
	*p = Posture{now, p.Revision + 1, pose.Stance, pose.Bits, pose.Pitch, pose.Heading, false}
	e.Rotation, e.Velocity, e.Spin = t.postures.up.Heading(pose.Heading), geom.Vec{}, geom.Vec{}
}
