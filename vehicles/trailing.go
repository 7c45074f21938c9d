package vehicles

import (
	"cmp"
	"math"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/physics"
)

// maxTrailSlope is the most by which a trailer on a rigid joint pitches from rest, as rise over run.
const maxTrailSlope = 0.55

// Trail returns the pose of a member that nothing simulates, once its parent has moved from before to after in the world.
// Its wheels do not slide sideways. Its poses are in the parent's frame, and its model may be nil.
func (a Attachment) Trail(model *physics.Model, pose, before, after geom.Pose) geom.Pose {
	if before == after || a.fastened() {
		return pose
	}
	left := entity.PoseIn(after, entity.PoseFrom(before, pose)) // where it would be if it had stayed behind
	oldCoupler := left.ToWorld(a.coupler())
	coupler := a.nearestCouplerTo(oldCoupler)
	if coupler == oldCoupler { // the rope is slack
		return a.Close(left)
	}
	wheelbase, forward, pull := a.wheelbase(model), left.Forward(), coupler.Sub(oldCoupler)
	rest := a.rest()
	facing := rest.Inverse().Rotate(forward.AddScaled(pull, 1/wheelbase))
	slope := slopeOf(facing)
	if share := pull.Dot(forward) / wheelbase; share < 0 {
		// Pushing makes any angle grow. The ground stops that in pitch, and nothing does in yaw.
		slope = slopeOf(rest.Inverse().Rotate(pose.Forward())) / (1 - share)
	}
	if a.slack() == 0 {
		facing.Z = max(facing.Z, 0) // a right angle at most
		slope = clamp(slope, maxTrailSlope)
	}
	rotation := rest.Mul(rotationFacing(facing, slope))
	if a.Kind == physics.HingeJoint {
		rotation = a.onHinge(rotation)
	}
	return a.poseAt(coupler, rotation)
}

func levelLength(v geom.Vec) float64 { return geom.V(v.X, 0, v.Z).Len() }

func slopeOf(v geom.Vec) float64 { return v.Y / max(levelLength(v), 1e-6) }

// rotationFacing returns the rotation without roll that heads along the level part of a direction, up a slope.
func rotationFacing(direction geom.Vec, slope float64) geom.Quat {
	yaw := cmp.Or(geom.Quat{Y: direction.X, W: levelLength(direction) + direction.Z}, geom.Identity())
	pitch := geom.Quat{X: -slope, W: 1 + math.Sqrt(1+float64(slope*slope))}
	return yaw.Mul(pitch).Unit()
}

// wheelbase returns how far the coupler is ahead of the member's wheels, in metres. It is at least 1 either way.
func (a *Attachment) wheelbase(model *physics.Model) float64 {
	length := a.coupler().Z
	if model != nil {
		length -= model.WheelCenter().Z
	}
	return math.Copysign(max(math.Abs(length), 1), length)
}
