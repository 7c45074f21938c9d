package vehicles

import (
	"cmp"
	"math"
	"time"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
)

const (
	freeSwing    = 2.5  // m/s at which any part of a member may move unpulled; under the default Crashes.SafeSpeed
	swingDrag    = 2    // m/s² at which a member is taken to lose its momentum
	swingGravity = 9.81 // m/s²
	rollRadius   = 1.5  // m from a member's long axis to its side
)

// limitSwing returns as much of the way to a reported pose as a member can have come, by the pull of its hitch, its
// momentum and its fall. The pose and the result are in the frame of the parent, which has moved from before to after.
func (e *entry) limitSwing(reported, before, after geom.Pose, took time.Duration) geom.Pose {
	link := e.link
	was := entity.PoseFrom(before, e.Pose)
	seconds := max(took, 0).Seconds()
	pull := after.ToWorld(link.hitch()).Dist(before.ToWorld(link.hitch()))
	link.momentum = max(link.momentum-float64(swingDrag*seconds), pull/max(took, minObservation).Seconds())

	tail := cmp.Or(link.coupler().Unit(), geom.V(0, 0, 1)).Scale(-e.radius())
	leverage := 1 + tail.Dist(link.coupler())/math.Abs(link.wheelbase(e.Physics)) // the tail swings wider than the wheels
	allowed := float64(freeSwing*min(seconds, 1)) + float64(leverage*max(pull, link.momentum*seconds))

	unswung := link.Close(entity.PoseIn(after, was))
	swing := max(
		reported.ToWorld(tail).Dist(unswung.ToWorld(tail)),
		reported.ToWorld(link.coupler()).Dist(unswung.ToWorld(link.coupler())),
		rollRadius*reported.Rotation.AngleTo(unswung.Rotation),
	)
	pose := reported
	if swing > allowed {
		share := allowed / swing
		turn := reported.Rotation.Mul(unswung.Rotation.Inverse()).Vector()
		coupler := unswung.ToWorld(link.coupler()).Lerp(reported.ToWorld(link.coupler()), share)
		pose = link.Close(link.poseAt(coupler, geom.Turn(turn.Scale(share)).Mul(unswung.Rotation).Unit()))
	}
	fall := was.Position.Y - after.ToWorld(pose.Position).Y
	link.momentum = math.Sqrt(max(float64(link.momentum*link.momentum)+float64(2*swingGravity*fall), 0))
	return pose
}
