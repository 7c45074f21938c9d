package rigid

import (
	"math"

	"github.com/motorpool/motorpool/geom"
)

// BlowSpeed is the approach, in m/s, from which a contact is a blow and not a load.
const BlowSpeed = 1

const (
	slop       = 0.005 // m of overlap that is left alone, so that resting contacts last
	nudgeShare = 0.4   // of an overlap that one step removes
	closedGap  = 0.1   // m/s; a contact that may close no faster has closed
)

// Contact is one point where two bodies meet, or may within the step.
// The caller sets the exported fields but for the last two, and calls Prepare.
type Contact struct {
	A, B        *Body    // terrain is a body that nothing moves; if it is shared with other islands it must be B
	Normal      geom.Vec // toward A
	ArmA, ArmB  geom.Vec // m from each centre
	Gap         float64  // m; negative in an overlap
	Friction    float64
	Restitution float64
	Approach    float64 // m/s at which they were closing
	Impulse     float64 // N·s given so far along the normal

	least       float64  // m/s, the lowest speed of parting allowed
	drag        geom.Vec // the impulse of friction so far
	response    geom.Vec // the change of relative velocity per unit of Impulse
	normalMass  float64  // 0 until the contact first pushes
	tangentMass float64
	resumed     float64  // the Impulse that it started from
	change      geom.Vec // of the whole impulse, in the last pass
	trend       geom.Vec // see Solver.accelerate
	nudge       float64
}

// Prepare readies a new contact for a step of dt seconds, before the step's forces.
func (c *Contact) Prepare(dt float64) {
	c.Approach = -c.relative().Dot(c.Normal)
	if c.Gap > 0 {
		c.least = -c.Gap / dt
	}
}

func (c *Contact) relative() geom.Vec { return c.A.VelocityAt(c.ArmA).Sub(c.B.VelocityAt(c.ArmB)) }

// Load is what a contact carried in one step. Starting the next step from it
// lets a tall stack stand, which solving from nothing would take too long to.
type Load struct {
	arm, drag geom.Vec
	impulse   float64
}

// Load returns what the contact carries. A blow is no guide to the next loads,
// even of the contacts that it only passed through, so after one a load grows only a little.
func (c *Contact) Load(struck bool) Load {
	if most := c.resumed + float64(BlowSpeed*c.normalMass); struck && c.Impulse > most {
		return Load{c.ArmA, c.drag.Scale(most / c.Impulse), most}
	}
	return Load{c.ArmA, c.drag, c.Impulse}
}

// IsAt reports whether the contact is about where a load was.
func (c *Contact) IsAt(load *Load) bool {
	const near = 0.03 // m
	return load.arm.DistSq(c.ArmA) < near*near
}

// Resume starts the contact from a load.
func (c *Contact) Resume(load *Load) {
	c.Impulse, c.resumed = load.impulse, load.impulse
	c.drag = load.drag.AddScaled(c.Normal, -load.drag.Dot(c.Normal))
	c.push(c.drag.AddScaled(c.Normal, c.Impulse))
}

func (c *Contact) push(impulse geom.Vec) {
	a, b := c.A, c.B
	a.Velocity = a.Velocity.AddScaled(impulse, a.InvMass)
	a.Spin = a.Spin.Add(a.InvInertia.Apply(c.ArmA.Cross(impulse)))
	if b.InvMass > 0 {
		b.Velocity = b.Velocity.AddScaled(impulse, -b.InvMass)
		b.Spin = b.Spin.Sub(b.InvInertia.Apply(c.ArmB.Cross(impulse)))
	}
}

// yield returns how the velocity at an arm changes per unit of impulse along a normal,
// and the sum of the changes along three perpendicular directions that come from turning.
func (b *Body) yield(arm, normal geom.Vec) (change geom.Vec, turning float64) {
	i := &b.InvInertia
	change = i.Apply(arm.Cross(normal)).Cross(arm).AddScaled(normal, b.InvMass)
	return change, float64((i.X.X+i.Y.Y+i.Z.Z)*arm.Dot(arm)) - arm.Dot(i.Apply(arm))
}

// weigh works out the masses. Many contacts never push, and never need them.
func (c *Contact) weigh() {
	response, turning := c.A.yield(c.ArmA, c.Normal)
	if c.B.InvMass > 0 {
		more, moreTurning := c.B.yield(c.ArmB, c.Normal)
		response, turning = response.Add(more), turning+moreTurning
	}
	along := response.Dot(c.Normal)
	c.response, c.normalMass = response, 1/along
	// No direction along the surface yields more than this, so friction never overshoots.
	c.tangentMass = 1 / (float64(2*(c.A.InvMass+c.B.InvMass)) + turning - along)
}

// solve improves the impulses.
func (c *Contact) solve(p *progress) {
	relative := c.A.VelocityAt(c.ArmA).Sub(c.B.VelocityAt(c.ArmB))
	lack := c.least - relative.Dot(c.Normal)
	if c.Impulse == 0 && lack <= 0 && c.drag == (geom.Vec{}) {
		c.change = geom.Vec{}
		return
	}
	if c.normalMass == 0 {
		c.weigh()
	}
	change := lack * c.normalMass
	if change < -c.Impulse {
		change = -c.Impulse
	}
	c.Impulse += change
	relative = relative.AddScaled(c.response, change)
	drag := c.drag.AddScaled(relative.AddScaled(c.Normal, -relative.Dot(c.Normal)), -c.tangentMass)
	if size, limit := drag.Dot(drag), c.Friction*c.Impulse; size > limit*limit {
		drag = drag.Scale(ScaleTo(limit, size))
	}
	impulse := drag.Sub(c.drag).AddScaled(c.Normal, change)
	c.drag, c.change = drag, impulse
	c.push(impulse)
	yield := c.response.Dot(c.Normal)
	energy := float64(impulse.Dot(impulse) * yield)
	p.add(energy, energy*yield)
}

func (c *Contact) accelerate(factor float64) {
	extra := c.trend.Scale(factor)
	c.trend = extra.Add(c.change)
	if extra == (geom.Vec{}) {
		return
	}
	along := extra.Dot(c.Normal)
	c.Impulse += along
	c.drag = c.drag.Add(extra.AddScaled(c.Normal, -along))
	c.push(extra)
}

// close takes from the gap what a step at the present motion closes, and lets a blow that has landed rebound.
func (c *Contact) close() {
	if c.least < 0 {
		c.least = min(c.least-c.relative().Dot(c.Normal), 0)
	}
	if c.Approach >= BlowSpeed && c.least > -closedGap {
		c.least = c.Restitution * c.Approach
	}
}

// OverlapFor returns the overlap, in metres, that a step of dt seconds eases at a speed.
func OverlapFor(speed, dt float64) float64 { return slop + float64(speed*dt/nudgeShare) }

// separate improves the nudges that ease an overlap, and returns the speed that they lacked.
func (c *Contact) separate(perSecond float64) float64 {
	speed := float64((-c.Gap - slop) * nudgeShare * perSecond)
	if speed > MaxNudge {
		speed = MaxNudge
	}
	lack := speed - c.A.Nudge.VelocityAt(c.ArmA).Sub(c.B.Nudge.VelocityAt(c.ArmB)).Dot(c.Normal)
	if c.nudge == 0 && lack <= 0 {
		return 0
	}
	if c.normalMass == 0 {
		c.weigh()
	}
	change := max(lack*c.normalMass, -c.nudge)
	c.nudge += change
	c.A.Push(&c.A.Nudge, c.ArmA, c.Normal.Scale(change))
	if c.B.InvMass > 0 {
		c.B.Push(&c.B.Nudge, c.ArmB, c.Normal.Scale(-change))
	}
	return math.Abs(change) * c.response.Dot(c.Normal)
}
