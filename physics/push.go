package physics

import (
	"math"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/collide"
	"github.com/motorpool/motorpool/physics/internal/rigid"
)

// Nothing slows an obstacle, so a bicycle would throw a parked truck as a train does. It therefore
// pushes an empty vehicle only to the speed that the two would share after a collision.

// overwhelming is the ratio of masses from which an obstacle pushes with its full speed.
const overwhelming = 10

// jolt is a sudden change of an obstacle's velocity. A blow in its own simulation may show as one before it touches here.
type jolt struct {
	lost  geom.Vec // m/s
	until uint64   // the step from which it is forgotten
}

func (j *jolt) note(lost geom.Vec, step uint64) {
	const remembered = StepRate / 10
	if lost.Dot(lost) > rigid.BlowSpeed*rigid.BlowSpeed {
		*j = jolt{lost, step + remembered}
	}
}

func (j *jolt) lostBy(step uint64) geom.Vec {
	if step >= j.until {
		return geom.Vec{}
	}
	return j.lost
}

// renumbered returns the jolt for a space in which one step has another number.
func (j *jolt) renumbered(from, to uint64) jolt {
	return jolt{j.lost, max(j.until, from) - from + to}
}

// SetAnchored says whether obstacles fail to push a body while it is empty. They pass through it
// then, but still stop it and carry it. It is part of a [Snapshot], and not of a [State].
func (s *Space) SetAnchored(id core.VehicleID, anchored bool) error {
	b, err := s.change(id)
	if err == nil {
		b.anchored = anchored
	}
	return err
}

// pushShare returns the share of its closing speed that a pair's second body pushes the member with.
func (p *pair) pushShare(a *member, up geom.Vec) float64 {
	if !p.b.obstacle || !a.input.Vacant || a.frozen {
		return 1
	}
	ratio := p.b.model.mass / a.model.mass
	onTop := len(p.aOnB) > 0 || pressesDown(p.touches, up.Neg())
	switch {
	case ratio >= 1 && onTop && !a.reachesTerrain(up):
		return 1
	case a.anchored:
		return 0
	case ratio >= overwhelming:
		return 1
	}
	return ratio / (1 + ratio)
}

// weaken returns a stand-in for the pair's obstacle that pushes with a share of its closing speed, and cuts the overlaps
// to match. It keeps its speed away from the body, and up and down, so it is still a wall and a deck.
func (p *pair) weaken(a *member, share float64, up geom.Vec, lastStep uint64) *rigid.Body {
	unpushed := a.memory.from(lastStep).unpushed.Or(a.Velocity)
	p.unpushed = core.Some(unpushed)
	slowing := p.b.jolt.lostBy(lastStep)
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
		own := max(min(unpushed.Dot(t.Normal), a.Velocity.Dot(t.Normal)), 0)
		speed, lost := p.b.VelocityAt(arm).Dot(t.Normal), slowing.Dot(t.Normal)
		struck := lost > rigid.BlowSpeed && t.Gap < contactSkin // in its own simulation, which has slowed it already
		if struck {
			speed += lost
		}
		allowed := own + float64(share*max(speed-own, 0))
		if excess := p.weak.VelocityAt(arm).Dot(t.Normal) - allowed; excess > 0 || struck && speed > own {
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
