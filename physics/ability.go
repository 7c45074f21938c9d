package physics

import (
	"math"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/tuning"
)

// generosity scales every push and every top speed, for the error of taking them from samples.
const generosity = 1.04

// Ability bounds what a model can do under its own power, at each speed and in
// each direction, on any terrain. It never changes, and is an authority.Drives.
type Ability struct {
	model      *Model
	definition *Definition
	engineOff  bool
	up         geom.Vec
	gravity    float64
	gears      []gearReach
	airDrag    float64 // m/s² per (m/s)², whatever the drives are doing
	pitch      float64 // the tangent of a helicopter's greatest pitch
	bank       float64 // likewise, and at that pitch
}

// Ability returns the model's ability in a world with this up, and gravity in m/s².
func (m *Model) Ability(up geom.Up, gravity float64) *Ability {
	return m.ability(up.Vec(), gravity)
}

// Tuned returns the ability of the same model with a valid tuning, in place of any other.
func (a *Ability) Tuned(t Tuning) *Ability { return a.model.tuned(t).ability(a.up, a.gravity) }

func (m *Model) ability(up geom.Vec, gravity float64) *Ability {
	d := &m.definition
	a := &Ability{model: m, definition: d, engineOff: m.tuning.Immobilized, up: up, gravity: gravity}
	if m.rig != nil && !a.engineOff && (d.Helicopter != nil || d.Plane == nil && d.Rocket == nil && d.Hover == nil) {
		a.gears = gearReaches(d.Car)
	}
	switch {
	case d.Helicopter != nil:
		sinPitch, cosPitch := geom.Sincos(d.Helicopter.MaxTilt)
		sinBank, cosBank := geom.Sincos(d.Helicopter.BankAngle)
		a.pitch, a.bank = sinPitch/cosPitch, sinBank/(cosBank*cosPitch)
	case d.Plane != nil:
		a.airDrag = d.Plane.Thrust / 1000 / (d.Plane.TopSpeed * d.Plane.TopSpeed)
	case d.Rocket != nil:
		a.airDrag = gravity / (d.Rocket.TerminalSpeed * d.Rocket.TerminalSpeed)
	case d.Hover == nil && m.rig != nil:
		a.airDrag = tuning.AirDrag
		if area, set := d.Car.DragArea.Get(); set {
			a.airDrag = tuning.AirForce(area, m.mass)
		}
	}
	return a
}

// course is how a vehicle travels: its speed, and the shares of it along each line.
type course struct {
	speed        float64 // m/s
	rise, level  float64 // along the world's up, and across it
	ahead, aside float64 // along the vehicle's length, and across its heading
}

// Push returns the most, in m/s², that the drives and buoyancy, less the drag,
// can add to a speed along a unit direction of the world. It leaves gravity out.
func (a *Ability) Push(direction geom.Vec, speed float64, rotation geom.Quat) float64 {
	d, forward := a.definition, rotation.Rotate(geom.V(0, 0, 1))
	c := course{speed: speed / generosity, rise: direction.Dot(a.up), ahead: direction.Dot(forward)}
	c.level = math.Sqrt(max(1-float64(c.rise*c.rise), 0))
	// Drives can push together, as an amphibian's do on a slipway.
	push := a.wheels(&c) + a.buoyancy(&c) - float64(a.airDrag*c.speed*c.speed)
	if a.engineOff {
		return max(push, push*generosity)
	}
	if s := d.Boat; s != nil {
		reach := max(1, s.ReverseShare)
		push += float64(s.Thrust / 1000 * max(reach-c.speed/s.TopSpeed, 0))
	}
	switch {
	case d.Helicopter != nil:
		c.aside = math.Abs(direction.Dot(a.up.Cross(forward).Unit()))
		push += a.rotor(&c)
	case d.Plane != nil:
		push += float64(d.Plane.Thrust / 1000)
	case d.Rocket != nil:
		push += float64(d.Rocket.Thrust * StandardGravity)
	case d.Hover != nil:
		push += a.hover(&c)
	}
	return max(push, push*generosity)
}

func (a *Ability) buoyancy(c *course) float64 {
	body := &a.definition.Body
	lift := a.gravity / body.Draft.Or(defaultDraft)
	damping := float64(body.BobDamping.Or(defaultBobDamping) * c.speed * c.rise)
	return float64(max(lift-damping, 0) * max(c.rise, 0))
}

// rotor bounds a helicopter. Its rotor pulls along its mast, so it gains level
// speed only as far as it tilts, and as hard as it is being held up.
func (a *Ability) rotor(c *course) float64 {
	const steadyClimb = 1.5 // m/s, up or down, within which the lift stays near the weight
	s, climb := a.definition.Helicopter, float64(c.speed*c.rise)
	along := math.Sqrt(max(float64(c.level*c.level)-float64(c.aside*c.aside), 0))
	tilt := float64(a.pitch*along) + float64(a.bank*c.aside)
	asked := a.gravity + float64((s.ClimbSpeed-climb)*s.ClimbResponse)
	steady := a.gravity * (1 + float64(s.MaxLift*math.Abs(climb)/steadyClimb))
	lift := max(min(asked, steady, s.MaxLift*a.gravity), 0)
	pace := c.speed * c.level / s.TopSpeed
	push := float64(lift*max(c.rise+tilt, 0)) - float64(a.gravity*a.pitch*pace*pace*c.level)
	if climb < -steadyClimb { // it may be a wreck, which has no drag
		return max(push, 0)
	}
	return push
}

func (a *Ability) hover(c *course) float64 {
	const sureBraking = 0.25 // the share that is left along its path while it also turns
	s := a.definition.Hover
	asked := float64(s.TopSpeed*max(1, s.ReverseSpeed)*c.level) + float64(s.ClimbSpeed*math.Abs(c.rise))
	push := min(float64((asked-c.speed)*s.Grip), s.Acceleration)
	push = max(push, sureBraking*max(push, -s.Acceleration)) + float64(a.gravity*c.rise)
	if c.speed*c.rise < -1 { // it may have lost power
		return max(push, 0)
	}
	return push
}
