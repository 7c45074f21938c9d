package vehicles

import (
	"math"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/physics"
)

// How far a trailer swings from rest when nothing simulates it, in radians.
const (
	maxTrailYaw   = math.Pi / 2
	maxTrailPitch = 0.5
)

// Trail returns the pose of a member that nothing simulates, once its parent has moved from before to after in the world.
// Its wheels do not slide sideways. Its poses are in the parent's frame, and its model may be nil.
func (a Attachment) Trail(model *physics.Model, pose, before, after geom.Pose) geom.Pose {
	if before == after || a.fastened() {
		return pose
	}
	wheelbase := a.wheelbase(model)
	left := entity.PoseIn(after, entity.PoseFrom(before, pose)) // where it would be if it had stayed behind
	oldCoupler := left.ToWorld(a.coupler())
	coupler := a.nearestCouplerTo(oldCoupler)
	if coupler == oldCoupler { // the rope is slack
		return a.Close(left)
	}
	axle := oldCoupler.AddScaled(left.Forward(), -wheelbase)
	yaw, pitch := a.swing(coupler.Sub(axle).Scale(wheelbase))
	if pulled := coupler.Sub(oldCoupler).Dot(left.Forward()) / wheelbase; pulled < 0 {
		// Pushing makes any angle grow. The ground stops that in pitch, and nothing does in yaw.
		_, pitch = a.swing(pose.Forward())
		pitch /= 1 - pulled
	}
	if a.slack() == 0 {
		yaw = clamp(yaw, maxTrailYaw)
		pitch = clamp(pitch, maxTrailPitch)
	}
	rotation := a.rest().Mul(geom.AxisAngle(geom.Vec{Y: 1}, yaw)).Mul(geom.AxisAngle(geom.Vec{X: 1}, -pitch))
	return a.Close(a.poseAt(coupler, rotation))
}

// swing returns the angles from rest of a member that faces a direction of the parent's frame.
func (a *Attachment) swing(forward geom.Vec) (yaw, pitch float64) {
	d := a.rest().Inverse().Rotate(forward)
	return geom.Atan2(d.X, d.Z), geom.Atan2(d.Y, geom.V(d.X, 0, d.Z).Len())
}

// wheelbase returns how far the coupler is ahead of the member's wheels, in metres. It is at least 1 either way.
func (a *Attachment) wheelbase(model *physics.Model) float64 {
	length := a.coupler().Z
	if model != nil {
		length -= model.WheelCenter().Z
	}
	return math.Copysign(max(math.Abs(length), 1), length)
}
