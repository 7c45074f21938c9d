package physics

import (
	"math"
	"slices"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/collide"
	"github.com/motorpool/motorpool/physics/internal/rigid"
)

// Nothing slows an obstacle, so a bicycle would throw a parked truck as a train does. One that
// is lighter than an empty vehicle therefore pushes it with only a share of its speed.

// pushShare returns that share for a pair.
func (p *pair) pushShare() float64 {
	if !p.b.obstacle || !p.a.input.Vacant {
		return 1
	}
	return min(p.b.model.mass/p.a.model.mass, 1)
}

// weaken returns a stand-in for the pair's obstacle that pushes with a share of its speed, and cuts the overlaps to match.
// It keeps its speed away from the body, and up and down, so it is still a wall and a deck.
func (p *pair) weaken(a *member, share float64, up geom.Vec) *rigid.Body {
	lifts := func(t collide.Touch) bool { return math.Abs(t.Normal.Dot(up)) > minSupportFacing }
	if p.b.Velocity.Cross(up).Len() > restSpeed && a.reachesTerrain(up) { // or it would get under the body, and carry it off
		p.aOnB = nil
		p.touches = slices.DeleteFunc(p.touches, lifts)
	}
	p.weak = p.b.Body
	for i := range p.touches {
		t := &p.touches[i]
		t.Gap = max(t.Gap, -rigid.OverlapFor(share*rigid.MaxNudge, StepSeconds))
		if lifts(*t) {
			continue
		}
		t.Grip = 0 // wedged between two tyres, it would drag the body along
		arm := t.Point.Sub(p.b.Center)
		allowed := float64(share * max(p.b.VelocityAt(arm).Dot(t.Normal), 0))
		if excess := p.weak.VelocityAt(arm).Dot(t.Normal) - allowed; excess > 0 {
			p.weak.Velocity = p.weak.Velocity.AddScaled(t.Normal, -excess)
		}
	}
	return &p.weak
}

// reachesTerrain reports whether the terrain can hold up the member's hull or one of its wheels.
func (m *member) reachesTerrain(up geom.Vec) bool {
	for wheel := range m.model.probes {
		probe := &m.model.probes[wheel]
		onBody := len(m.footing.Platforms) > 0 && m.footing.Platforms[wheel] != nil
		if !onBody && m.lengthOn(probe, &m.footing.Grounds[wheel]) < probe.Reach {
			return true
		}
	}
	return pressesDown(m.ground, up.Neg())
}
