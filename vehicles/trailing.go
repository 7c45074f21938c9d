package vehicles

import (
	"math"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
)

// How far a trailer swings from rest when nothing simulates it, in radians.
const (
	maxTrailYaw   = math.Pi / 2
	maxTrailPitch = 0.5
)

// wheelbase returns how far a coupler is ahead of the middle of a vehicle's wheels, in metres. It is at least 1 either way.
func wheelbase(model *physics.Model, coupler geom.Vec) float64 {
	length := coupler.Z
	if model != nil {
		wheels := model.Wheels()
		for _, wheel := range wheels {
			length -= wheel.Mount.Z / float64(len(wheels))
		}
	}
	return math.Copysign(max(math.Abs(length), 1), length)
}

// trail returns the pose of a member that its parent has pulled along, with wheels that do not slide sideways.
// It was at previous in the parent's old frame, which is left in the parent's new one.
func (l *link) trail(previous, left geom.Pose) geom.Pose {
	oldCoupler := left.ToWorld(l.coupler())
	coupler := l.nearestCouplerTo(oldCoupler)
	if coupler == oldCoupler { // the rope is slack
		return l.Close(left)
	}
	axle := oldCoupler.AddScaled(left.Forward(), -l.wheelbase)
	yaw, pitch := l.swing(coupler.Sub(axle).Scale(l.wheelbase))
	if pulled := coupler.Sub(oldCoupler).Dot(left.Forward()) / l.wheelbase; pulled < 0 {
		// Pushing makes any angle grow. The ground stops that in pitch, and nothing does in yaw.
		_, pitch = l.swing(previous.Forward())
		pitch /= 1 - pulled
	}
	if l.slack() == 0 {
		yaw = clamp(yaw, maxTrailYaw)
		pitch = clamp(pitch, maxTrailPitch)
	}
	rotation := l.rest().Mul(geom.AxisAngle(geom.Vec{Y: 1}, yaw)).Mul(geom.AxisAngle(geom.Vec{X: 1}, -pitch))
	return l.Close(l.poseAt(coupler, rotation))
}

// swing returns the angles from rest of a member that faces a direction of the parent's frame.
func (l *link) swing(forward geom.Vec) (yaw, pitch float64) {
	d := l.rest().Inverse().Rotate(forward)
	return geom.Atan2(d.X, d.Z), geom.Atan2(d.Y, geom.V(d.X, 0, d.Z).Len())
}
