package vehicles

import (
	"cmp"
	"math"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/physics"
)

// maxAnchor bounds a rope's length, and on each axis a hitch and a coupler, in metres.
const maxAnchor = 100

// Attachment says how a vehicle hangs from another. Only Parent is required.
// A kind ignores the fields that are not its own, as in [physics.Joint].
type Attachment struct {
	Parent core.VehicleID
	Kind   physics.JointKind // [physics.FixedJoint] fastens it as cargo, and the others hitch it

	// Where the joint is, in metres in the parent's frame and in the member's. They default to the two
	// vehicles' [TowPoints]. For cargo, Coupler defaults to its origin, and without Hitch it is fastened as it stands.
	Hitch, Coupler core.Option[geom.Vec]
	Rotation       geom.Quat // of the member in the parent's frame, at rest; zero lines them up

	Axis               geom.Vec             // a hinge's, in the parent's frame; zero is +Y
	MinAngle, MaxAngle core.Option[float64] // rad about Axis, in -π..π
	Length             float64              // m, a rope's

	BreakForce  float64 // N, for the server's physics; 0 never breaks
	PassThrough bool    // the two vehicles do not collide
}

// Validate refuses an attachment that no two vehicles could have, and names the field.
func (a Attachment) Validate() error {
	return cmp.Or(
		core.CheckRange("kind", float64(a.Kind), float64(physics.BallJoint), float64(physics.RopeJoint)),
		core.CheckVec("hitch", a.hitch(), maxAnchor),
		core.CheckVec("coupler", a.coupler(), maxAnchor),
		bounds.CheckRotation(cmp.Or(a.Rotation, geom.Identity())),
		core.CheckVec("axis", a.Axis, bounds.MaxCoordinate),
		core.CheckRange("minAngle", a.MinAngle.Or(-math.Pi), -math.Pi, math.Pi),
		core.CheckRange("maxAngle", a.MaxAngle.Or(math.Pi), a.MinAngle.Or(-math.Pi), math.Pi),
		core.CheckRange("length", a.Length, 0, maxAnchor),
		core.CheckRange("breakForce", a.BreakForce, 0, 1e15),
	)
}

// Joint returns the joint that holds a member in a [physics.Space], for an attachment that a world or a replica returned.
func (a Attachment) Joint(member core.VehicleID) physics.Joint {
	return physics.Joint{
		Kind: a.Kind, A: a.Parent, B: member, AnchorA: a.hitch(), AnchorB: a.coupler(),
		Rotation: a.Rotation, Axis: a.Axis, MinAngle: a.MinAngle, MaxAngle: a.MaxAngle, Length: a.Length,
		BreakForce: a.BreakForce, PassThrough: a.PassThrough, Tows: !a.fastened(),
	}
}

// Close returns the nearest pose that the joint allows a member. Both poses are in the parent's frame.
func (a Attachment) Close(pose geom.Pose) geom.Pose {
	rotation := pose.Rotation
	switch a.Kind {
	case physics.FixedJoint:
		rotation = a.rest()
	case physics.HingeJoint:
		rotation = a.onHinge(rotation)
	default:
	}
	return a.poseAt(a.nearestCouplerTo(pose.ToWorld(a.coupler())), rotation)
}

func (a *Attachment) fastened() bool    { return a.Kind == physics.FixedJoint }
func (a *Attachment) hitch() geom.Vec   { return a.Hitch.Or(geom.Vec{}) }
func (a *Attachment) coupler() geom.Vec { return a.Coupler.Or(geom.Vec{}) }
func (a *Attachment) rest() geom.Quat   { return unitRotation(a.Rotation, geom.Identity()) }

// slack returns how far the coupler may be from the hitch, in metres.
func (a *Attachment) slack() float64 {
	if a.Kind == physics.RopeJoint {
		return a.Length
	}
	return 0
}

// nearestCouplerTo returns the point nearest to one in the parent's frame at which the coupler may be.
func (a *Attachment) nearestCouplerTo(point geom.Vec) geom.Vec {
	if a.slack() == 0 {
		return a.hitch()
	}
	if distance := point.Dist(a.hitch()); distance > a.Length {
		return a.hitch().Lerp(point, a.Length/distance)
	}
	return point
}

func (a *Attachment) poseAt(coupler geom.Vec, rotation geom.Quat) geom.Pose {
	return geom.Pose{Position: coupler.Sub(rotation.Rotate(a.coupler())), Rotation: rotation}
}

// gap returns how far a member at a pose in the parent's frame has to move to its closed one, in metres.
func (a *Attachment) gap(pose, closed *geom.Pose) float64 {
	if pose.Rotation == closed.Rotation {
		return closed.Position.Dist(pose.Position)
	}
	return max(closed.Position.Dist(pose.Position), closed.ToWorld(a.coupler()).Dist(pose.ToWorld(a.coupler())))
}

// restPose returns the member lined up behind its parent, at the end of any rope.
func (a *Attachment) restPose() geom.Pose {
	back := a.rest().Rotate(geom.V(0, 0, -a.slack()))
	return a.Close(a.poseAt(a.hitch().Add(back), a.rest()))
}

// onHinge keeps the part of a rotation that is about the axis, within the limits.
func (a *Attachment) onHinge(rotation geom.Quat) geom.Quat {
	axis := cmp.Or(a.Axis.Unit(), geom.V(0, 1, 0))
	low, high := a.MinAngle.Or(-math.Pi), a.MaxAngle.Or(math.Pi)
	middle := float64((low + high) / 2)
	turn := rotation.Mul(a.rest().Inverse())
	angle := float64(2 * geom.Atan2(geom.V(turn.X, turn.Y, turn.Z).Dot(axis), turn.W))
	angle = middle + math.Remainder(angle-middle, 2*math.Pi)
	return geom.AxisAngle(axis, min(max(angle, low), high)).Mul(a.rest())
}
