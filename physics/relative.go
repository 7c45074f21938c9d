package physics

import "github.com/motorpool/motorpool/geom"

// relativeSweep is one body's motion in a step, in the grid of another. Both have been swept.
type relativeSweep struct {
	axes, spread geom.Mat3 // the first body's axes, and the same without signs
	origin       geom.Vec  // its origin, half way through the step
	margin       geom.Vec  // m that its travel and both bodies' slack add on each side
}

func (r *relativeSweep) set(b, grid *body) {
	axes := &grid.axes
	r.axes.X, r.axes.Y, r.axes.Z = axes.Unapply(b.axes.X), axes.Unapply(b.axes.Y), axes.Unapply(b.axes.Z)
	r.spread.X, r.spread.Y, r.spread.Z = r.axes.X.Abs(), r.axes.Y.Abs(), r.axes.Z.Abs()
	travel := axes.Unapply(b.swept.Travel.Sub(grid.swept.Travel)).Scale(0.5)
	slack := b.swept.Slack + grid.swept.Slack - contactSkin
	r.origin = axes.Unapply(b.pose.Position.Sub(grid.pose.Position)).Add(travel)
	r.margin = travel.Abs().Add(geom.V(slack, slack, slack))
}

// path returns the corners of the box that a box of the first body's grid stays in.
func (r *relativeSweep) path(center, half geom.Vec) (low, high geom.Vec) {
	center, half = r.origin.Add(r.axes.Apply(center)), r.margin.Add(r.spread.Apply(half))
	return center.Sub(half), center.Add(half)
}
