package physics

import (
	"math"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/physics/internal/collide"
)

// ModelHit is a place on a model, in its grid frame.
type ModelHit struct {
	Point, Normal geom.Vec
	Distance      float64 // m that the cast went
	OnWheel       bool
	Wheel         int // the index in [Model.Wheels], if OnWheel
}

// Radius returns a distance from the grid's origin, in metres, that holds the hull and the wheels.
func (m *Model) Radius() float64 { return m.reach.center.Abs().Add(m.reach.half).Len() }

// Cast returns where a cast in the grid frame first meets the hull or a wheel. It needs no space, and
// wheels are straight, as they hang on a level road. A cast that is not valid meets nothing.
func (m *Model) Cast(c Cast) (hit ModelHit, found bool) {
	if c.validate() != nil {
		return ModelHit{}, false
	}
	sweep := collide.Sweep{Origin: c.Origin, Direction: c.Direction.Unit(), HalfAxis: c.HalfAxis, Radius: c.Radius, Reach: c.Reach}
	hull := shape{id: 1, model: m, axes: geom.Diagonal(geom.V(1, 1, 1))}
	if on := hull.cast(&sweep); on.Found() {
		hit, found = ModelHit{Point: on.Local, Normal: on.Normal, Distance: on.Distance}, true
		sweep.Reach = on.Distance
	}
	for i := range m.probes {
		if on, meets := castWheel(sweep, &m.probes[i]); meets && on.Distance <= sweep.Reach {
			hit, found = on, true
			hit.OnWheel, hit.Wheel = true, i
			sweep.Reach = on.Distance
		}
	}
	return hit, found
}

// castWheel takes a wheel as a cylinder for a ray, and as the box around it for anything thicker.
func castWheel(sweep collide.Sweep, wheel *car.Probe) (ModelHit, bool) {
	const sag = 0.1 // m, of a usual suspension
	hub := wheel.Mount.Sub(geom.V(0, max(wheel.Reach-sag, 0), 0))
	sweep.Block(&collide.Block{Box: geom.BoxAround(hub, geom.V(wheel.Shoulder, wheel.Radius, wheel.Radius))})
	hit := ModelHit{Point: sweep.Hit.Point, Normal: sweep.Hit.Normal, Distance: sweep.Reach}
	if sweep.Hits == 0 || sweep.Half() != (geom.Vec{}) {
		return hit, sweep.Hits > 0
	}
	// From where it enters the box, the ray may go on to the tread.
	offset, across := hit.Point.Sub(hub), geom.V(0, sweep.Direction.Y, sweep.Direction.Z)
	offset.X = 0
	outside := offset.Dot(offset) - float64(wheel.Radius*wheel.Radius)
	if outside <= 0 {
		return hit, true
	}
	closing := -offset.Dot(across)
	discriminant := float64(closing*closing) - float64(across.Dot(across)*outside)
	if closing <= 0 || discriminant < 0 {
		return ModelHit{}, false
	}
	further := outside / (closing + math.Sqrt(discriminant))
	hit.Point, hit.Distance = hit.Point.AddScaled(sweep.Direction, further), hit.Distance+further
	hit.Normal = offset.AddScaled(across, further).Unit()
	return hit, math.Abs(hit.Point.X-hub.X) <= wheel.Shoulder
}
