package physics

import (
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/collide"
	"github.com/motorpool/motorpool/physics/internal/displacement"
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

// buoyancy is how a model floats.
type buoyancy struct {
	displacement.Hull
	box        extent
	draft      float64 // the share of the hull's height that is under water at rest
	restVolume float64 // the share of its volume
}

func newBuoyancy(shape *Body, boxes []geom.Box) buoyancy {
	hull, draft := displacement.New(boxes), shape.Draft.Or(defaultDraft)
	return buoyancy{hull, extentOf(hull.Bounds), draft, hull.Volume(draft)}
}

// keepsDry reports whether a point of the world is in one of the body's holds. A body that sinks has none.
func (b *body) keepsDry(point geom.Vec) bool {
	floats := &b.model.buoyancy
	return floats.HasHolds() && floats.draft <= 1 && floats.InHold(b.axes.Unapply(point.Sub(b.pose.Position)))
}

// submerged returns the share of the hull's height that is under water, over its four quarters.
func (b *body) submerged(w *water) float64 {
	if len(w.boxes) == 0 {
		return 0
	}
	hull := b.box(&b.model.buoyancy.box)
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
	shape, floats := &b.model.definition.Body, &b.model.buoyancy
	// Lift is in weights. However the hull flares, it is no more than a box's, which is what Ability allows.
	lift := min(floats.Volume(submerged)/floats.restVolume, 1/floats.draft)
	lift = float64(lift * (b.model.empty().mass / b.model.mass)) // cargo displaces nothing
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
