package physics

import (
	"math"

	"github.com/motorpool/motorpool/geom"
)

const (
	// The solver stops at an error of restTolerance m/s, plus a share of the slowest body's speed.
	restTolerance  = 1e-3
	speedTolerance = 2e-3
	swaySpeed      = 0.3 // m/s against each other, up to which an island's bodies may yet come to rest

)

// gather lists the members' contacts, body by body, and finds what their wheels stand on.
func (w *worker) gather() {
	c, list, up := &w.constraints, w.members.list, w.space.config.Up.Vec()
	c.clear()
	w.weighMembers()
	for i := range list {
		m := &list[i]
		m.first, m.terrain = len(c.Contacts), c.addManifold(m.body, nil)
		c.addContacts(m.terrain, reduce(m.ground), false)
		m.footing.Pinned = m.footing.Pinned || pressesDown(m.ground, up)
		for p := m.pairs; p != nil; p = p.next {
			w.gatherPair(m, p)
		}
		m.end = len(c.Contacts)
	}
}

func (w *worker) gatherPair(a *member, p *pair) {
	c, b, up := &w.constraints, w.members.of(p.b), w.space.config.Up.Vec()
	manifold := c.addManifold(p.a, p.b)
	if share := p.pushShare(a, up); share < 1 {
		c.manifolds[manifold].solidB = p.weaken(a, share, up, w.space.steps-1)
	}
	c.addContacts(manifold, p.touches, p.tangled)
	a.footing.Pinned = a.footing.Pinned || len(p.bOnA) > 0 || pressesDown(p.touches, up)
	if len(p.aOnB) > 0 && !a.frozen {
		a.standOn(p.aOnB, c.solid(p.b), manifold)
	}
	if b == nil || b.frozen {
		return
	}
	b.footing.Pinned = b.footing.Pinned || len(p.aOnB) > 0 || pressesDown(p.touches, up.Neg())
	if len(p.bOnA) > 0 {
		b.standOn(p.bOnA, c.solid(p.a), manifold)
	}
}

// weighMembers readies the members for impulses, and tells the solver how exact their motion needs it to be.
func (w *worker) weighMembers() {
	c, list := &w.constraints, w.members.list
	slowest := math.Inf(1)
	var mass, energy float64
	var momentum geom.Vec
	for i := range list {
		m := &list[i]
		m.weigh()
		if m.model.rig == nil { // wheels work with the true inertia, and all must agree on it
			m.Steady(m.jointPull(), StepSeconds)
		}
		speedSquared := m.Velocity.Dot(m.Velocity)
		slowest = min(slowest, speedSquared)
		mass, momentum = mass+m.model.mass, momentum.AddScaled(m.Velocity, m.model.mass)
		energy += float64(m.model.mass * speedSquared)
	}
	c.Energy = energy - momentum.Dot(momentum)/mass - float64(mass*swaySpeed*swaySpeed)
	c.Tolerance = restTolerance + float64(speedTolerance*math.Sqrt(slowest))
	w.members.tolerance = c.Tolerance
}
