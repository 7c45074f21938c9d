package physics

import (
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/collide"
)

const (
	rightingStiffness = 25   // rad/s² per rad of heel
	rockingDamping    = 6    // 1/s
	driftDamping      = 1    // 1/s, for a body with no boat drive to shape its drag
	surfaceBand       = 0.25 // m above and below a boat's part in which water wets it
)

// water is the water near one body.
type water struct {
	up    geom.Up
	boxes []collide.Block // with Y up, whatever the space's up is
}

// Depth implements drive.Water.
func (w *water) Depth(point geom.Vec) float64 {
	point, depth := upright(w.up, point), -1.0
	for i := range w.boxes {
		if box := &w.boxes[i].Box; inColumn(box, point) && box.Min.Y < point.Y+surfaceBand {
			depth = max(depth, box.Max.Y-point.Y)
		}
	}
	return depth
}

// share returns how much of an upright line, reaching half up and down from point, is under water.
func (w *water) share(point geom.Vec, half float64) float64 {
	point, wet := upright(w.up, point), 0.0
	for i := range w.boxes {
		if box := &w.boxes[i].Box; inColumn(box, point) {
			wet += max(0, min(box.Max.Y-point.Y, half)-max(box.Min.Y-point.Y, -half))
		}
	}
	return min(wet/(2*half), 1)
}

func inColumn(box *geom.Box, p geom.Vec) bool {
	return box.Min.X <= p.X && p.X < box.Max.X && box.Min.Z <= p.Z && p.Z < box.Max.Z
}

// submerged returns the share of the body's height that is under water, over its four quarters.
func (b *body) submerged(w *water) float64 {
	if len(w.boxes) == 0 {
		return 0
	}
	hull := b.box(&b.model.hull.whole)
	half := b.axes.Unapply(w.up.Vec()).Abs().Dot(hull.Half)
	sum := 0.0
	for _, corner := range [...]geom.Vec{{X: 0.5, Z: 0.5}, {X: -0.5, Z: 0.5}, {X: 0.5, Z: -0.5}, {X: -0.5, Z: -0.5}} {
		offset := b.axes.Apply(geom.V(corner.X*hull.Half.X, 0, corner.Z*hull.Half.Z))
		offset = offset.AddScaled(w.up.Vec(), -offset.Dot(w.up.Vec()))
		sum += w.share(hull.Center.Add(offset), half)
	}
	return sum / 4
}

// float applies a step of buoyancy, which also rights the body and calms it.
func (b *body) float(submerged float64, up geom.Vec, gravity float64) {
	shape := &b.model.definition.Body
	lift := submerged / shape.Draft.Or(defaultDraft)
	wet := min(lift, 1) * StepSeconds
	drift := 1.0
	if b.model.definition.Boat == nil {
		drift = 1 / (1 + float64(driftDamping*wet))
	}

	// Damping sees the velocity after gravity, or it would change the draft.
	fall := float64(gravity * StepSeconds)
	rise := b.Velocity.Dot(up)
	calmed := (rise+float64((lift-1)*fall))/(1+float64(shape.BobDamping.Or(defaultBobDamping)*wet)) + fall
	b.Velocity = b.Velocity.AddScaled(up, -rise).Scale(drift).AddScaled(up, calmed)

	heel := b.axes.Y.Cross(up)
	if b.axes.Y.Dot(up) < 0 { // past its beam ends, the pull stays at its greatest
		if heel = heel.Unit(); heel == (geom.Vec{}) {
			heel = b.axes.Z
		}
	}
	yaw := b.Spin.Dot(up)
	rocking := b.Spin.AddScaled(up, -yaw).AddScaled(heel, rightingStiffness*wet*min(gravity/StandardGravity, 1))
	b.Spin = rocking.Scale(1/(1+float64(rockingDamping*wet))).AddScaled(up, yaw*drift)
}
