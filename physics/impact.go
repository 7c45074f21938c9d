package physics

import (
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/rigid"
)

// Impact is a blow to one vehicle's hull. When two vehicles meet, each that is
// not an obstacle has its own, if its speed changed by [Config.MinImpact].
type Impact struct {
	Vehicle     core.VehicleID
	Other       core.VehicleID // 0 for terrain
	Point       geom.Vec       // m, in the world
	Normal      geom.Vec       // in the world, the way that Vehicle was pushed
	Local       geom.Vec       // m, Point in Vehicle's grid frame
	Bounds      geom.Box       // its model's, which Local lies in
	SpeedChange float64        // m/s along Normal
}

// Impacts returns the impacts of the last Step or Advance, in order. The slice
// is the space's own, and the next of those calls overwrites it.
func (s *Space) Impacts() []Impact { return slices.Clip(s.impacts) }

// blow adds up the contacts between two bodies.
type blow struct {
	parties
	impulse, point geom.Vec // on a; the point is weighted by impulse
	total          float64
	approach       float64
}

func (b *blow) add(c *rigid.Contact) {
	b.impulse, b.point = b.impulse.AddScaled(c.Normal, c.Impulse), b.point.AddScaled(c.Arm(), c.Impulse)
	b.total, b.approach = b.total+c.Impulse, max(b.approach, c.Approach)
}

// reportImpacts sums the contacts by their parties. Up to first, those of the same parties are together.
func (w *worker) reportImpacts(first int) {
	w.blows = w.blows[:0]
	for i := range w.contacts {
		c, between := &w.contacts[i], w.parties[i]
		if c.Impulse == 0 {
			continue
		}
		at := len(w.blows) - 1
		for i >= first && at >= 0 && w.blows[at].parties != between {
			at--
		}
		if at < 0 || w.blows[at].parties != between {
			at, w.blows = len(w.blows), append(w.blows, blow{parties: between})
		}
		w.blows[at].add(c)
	}
	for i := range w.blows {
		// A load that was already resting there is no blow, however heavy.
		if b := &w.blows[i]; b.approach >= w.space.config.MinImpact {
			point := b.a.Center.AddScaled(b.point, 1/b.total)
			w.report(b.a, b.b, point, b.impulse, b.approach)
			w.report(b.b, b.a, point, b.impulse.Neg(), b.approach)
		}
	}
}

func (w *worker) report(b, other *body, point, impulse geom.Vec, approach float64) {
	if b == nil || b.fixed() {
		return
	}
	impact := Impact{Vehicle: b.id, Point: point, Bounds: b.model.hull.bounds, SpeedChange: min(impulse.Len()*b.InvMass, approach)}
	if impact.SpeedChange < w.space.config.MinImpact {
		return
	}
	if other != nil {
		impact.Other = other.id
	}
	impact.Normal, impact.Local = impulse.Unit(), impact.Bounds.Nearest(b.pose.ToLocal(point))
	w.impacts = append(w.impacts, impact)
}

// gentle returns the approach, in m/s, under which a contact is no blow.
func (w *worker) gentle() float64 { return min(w.space.config.MinImpact, blowSpeed) }

// anyBlow reports whether any contact has stopped more than a gentle approach.
func (w *worker) anyBlow() bool {
	gentle := w.gentle()
	for i := range w.contacts {
		if c := &w.contacts[i]; c.Impulse > 0 && c.Approach >= gentle {
			return true
		}
	}
	return false
}

// discountSprings holds each approach to what its bodies arrived with. Under a heavy
// load, one step of a suspension's push would otherwise pass for a blow.
func (w *worker) discountSprings() {
	for i, between := range w.parties {
		if c := &w.contacts[i]; c.Approach >= w.gentle() {
			c.Approach = min(c.Approach, between.a.pace()+between.b.pace())
		}
	}
}

// pace returns the most, in m/s, that any point of a body moved at before this step's forces. Terrain has none.
func (b *body) pace() float64 {
	if b == nil || b.asleep {
		return 0
	}
	return b.island.arrived.Velocity.Len() + float64(b.island.arrived.Spin.Len()*b.model.radius)
}
