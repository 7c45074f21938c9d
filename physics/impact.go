package physics

import (
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/rigid"
)

// Impact is a blow to one vehicle's hull, or more than its springs can take. When two vehicles
// meet, each that is not an obstacle has its own, if its speed changed by [Config.MinImpact].
type Impact struct {
	Vehicle     core.VehicleID
	Other       core.VehicleID // 0 for terrain
	Point       geom.Vec       // m, in the world
	Normal      geom.Vec       // in the world, the way that Vehicle was pushed
	Local       geom.Vec       // m, Point in Vehicle's grid frame
	Bounds      geom.Box       // its model's without cargo, which Local lies in
	SpeedChange float64        // m/s along Normal, without the rebound
}

// Impacts returns the impacts of the last Step or Advance, in order. The slice
// is the space's own, and the next of those calls overwrites it.
func (s *Space) Impacts() []Impact { return slices.Clip(s.impacts) }

// blow adds up the contacts and bump stops of a manifold.
type blow struct {
	impulse, point geom.Vec // on a; the point is from a's centre, and weighted by impulse
	total          float64
	approach       float64
}

func (b *blow) add(arm, impulse geom.Vec, size, approach float64) {
	b.impulse, b.point = b.impulse.Add(impulse), b.point.AddScaled(arm, size)
	b.total, b.approach = b.total+size, max(b.approach, approach)
}

// anyBlow reports whether any contact or bump stop has stopped more than a gentle approach.
func (w *worker) anyBlow() bool {
	gentle := w.gentle()
	for i := range w.constraints.Contacts {
		if c := &w.constraints.Contacts[i]; c.Impulse > 0 && c.Approach >= gentle {
			return true
		}
	}
	for i := range w.members.list {
		if w.members.list[i].bottomedAt(gentle) {
			return true
		}
	}
	return false
}

// gentle returns the approach, in m/s, under which a contact is no blow.
func (w *worker) gentle() float64 { return min(w.space.config.MinImpact, rigid.BlowSpeed) }

// bottomedAt reports whether a bump stop has stopped a wheel that approached at a speed or more.
func (m *member) bottomedAt(speed float64) bool {
	if !m.rolling || !m.solver.Bottomed() {
		return false
	}
	for wheel := range m.model.probes {
		if m.solver.Blow(wheel).Approach >= speed {
			return true
		}
	}
	return false
}

func (w *worker) reportImpacts() {
	manifolds := w.constraints.manifolds
	for i := range w.constraints.Contacts {
		c := &w.constraints.Contacts[i]
		if c.Impulse <= 0 {
			continue
		}
		size := c.Impulse
		if c.Approach >= rigid.BlowSpeed {
			size /= 1 + c.Restitution
		}
		manifolds[w.constraints.sources[i].manifold].blow.add(c.ArmA, c.Normal.Scale(size), size, c.Approach)
	}
	for i := range w.members.list {
		if m := &w.members.list[i]; m.rolling && m.solver.Bottomed() {
			m.addBumpStops(manifolds)
		}
	}
	for i := range manifolds {
		// A load that was already resting there is no blow, however heavy.
		if m := &manifolds[i]; m.blow.approach >= w.space.config.MinImpact {
			point := m.a.Center.AddScaled(m.blow.point, 1/m.blow.total)
			w.report(m.a, m.b, point, m.blow.impulse, m.blow.approach)
			w.report(m.b, m.a, point, m.blow.impulse.Neg(), m.blow.approach)
		}
	}
}

// addBumpStops adds what each wheel's spring could not take to the blow with whatever the wheel stands on.
func (m *member) addBumpStops(manifolds []manifold) {
	for wheel := range m.model.probes {
		stopped := m.solver.Blow(wheel)
		size := stopped.Impulse.Len()
		if size == 0 {
			continue
		}
		support := &manifolds[m.terrain]
		if len(m.footing.Platforms) > 0 && m.footing.Platforms[wheel] != nil {
			support = &manifolds[m.supports[wheel]]
		}
		if support.a != m.body {
			stopped.Impulse = stopped.Impulse.Neg()
		}
		arm := m.toWorld(m.wheels.State.Wheels[wheel].Contact).Sub(support.a.Center)
		support.blow.add(arm, stopped.Impulse, size, stopped.Approach)
	}
}

func (w *worker) report(b, other *body, point, impulse geom.Vec, approach float64) {
	if b == nil || b.fixed() {
		return
	}
	impact := Impact{Vehicle: b.id, Point: point, Bounds: b.model.empty().hull.bounds, SpeedChange: min(impulse.Len()*b.InvMass, approach)}
	if impact.SpeedChange < w.space.config.MinImpact {
		return
	}
	if other != nil {
		impact.Other = other.id
	}
	impact.Normal, impact.Local = impulse.Unit(), impact.Bounds.Nearest(b.pose.ToLocal(point))
	w.impacts = append(w.impacts, impact)
}
