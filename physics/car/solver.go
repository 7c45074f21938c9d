package car

import (
	"math"

	"github.com/motorpool/motorpool/geom"
)

// The springs and tyres are solved implicitly, as impulses on the body, so no
// stiffness makes them unstable. Each step starts from the last one's impulses,
// which is why one pass is enough on the move and why a parked car does not creep.
// Within a pass every wheel sees the same motion, so left and right stay equal.
const (
	settlingPasses = 3  // when nearly stopped, where tyres are stiffest
	bumpPasses     = 10 // when a bump stop is hit
	settlingSpeed  = 1  // m/s
)

// row is one direction in which a wheel pushes on the body.
type row struct {
	direction geom.Vec
	lever     geom.Vec // the contact's offset × direction
	// response is the change of speed per unit of impulse if every wheel pushes
	// as hard. Assuming that keeps them from overshooting together.
	response float64
	impulse  float64
}

func (r *row) speed(m *motion) float64 { return r.direction.Dot(m.velocity) + r.lever.Dot(m.spin) }

// tyre is one wheel's working values during a step.
type tyre struct {
	normal, along, across row

	free    float64 // rad/s that the wheel would turn at with no road and no brake
	agility float64 // its inverse inertia
	brake   float64 // the most angular impulse that its brakes can give

	spring, damper float64 // the suspension's impulse is spring - damper × speed
	travel         float64 // m/s of closing that would reach the bump stop in this step
	extension      float64 // m/s of opening that would leave it hanging free
	friction       float64 // the most impulse along the ground, per unit of load
	looseness      float64 // m/s of slip at the peak of friction, per unit of peak slip, scaled to friction
	rolling        float64 // rad/s at the start of the step
}

// meetGround puts each wheel on its ground, and returns how many touch.
func (c *Controller) meetGround(tyres []tyre, grounds []Ground, origin geom.Vec, axes *geom.Mat3) int {
	touching := 0
	for i := range tyres {
		w, s := &c.Rig.wheels[i], &c.State.Wheels[i]
		s.OnGround, s.Length, s.SlipAlong, s.SlipSide = false, w.Reach, 0, 0
		if i >= len(grounds) {
			continue
		}
		ground := &grounds[i]
		normal := axes.Unapply(ground.Normal)
		length := w.Length(origin.Sub(ground.Point).Dot(ground.Normal)+w.Mount.Dot(normal), normal)
		if normal.Y >= MinFacing && length < w.Reach {
			s.OnGround, s.Length = true, clamp(length, w.shortest, w.Reach)
			s.Contact = w.Mount.Add(w.lowest(normal))
			s.Contact.Y -= s.Length
			t := &tyres[i]
			t.normal.direction, t.extension = normal, (w.Reach-clamp(length, w.deepest, w.Reach))*normal.Y
			t.friction = w.grip * s.GripScale * clamp(ground.Grip, 0, MaxGrip)
			touching++
		}
	}
	return touching
}

// grip applies the springs and tyres to m, from which gravity has taken fall.
func (c *Controller) grip(m *motion, tyres []tyre, touching int, fall geom.Vec, dt float64) {
	before := motion{m.velocity.Add(fall), m.spin}
	var push motion // the sum of impulses, and of their moments
	steer, axle := 0.0, geom.V(1, 0, 0)
	for i := range tyres {
		t, s := &tyres[i], &c.State.Wheels[i]
		if !s.OnGround {
			continue
		}
		if s.Steer != steer {
			steer, axle = s.Steer, c.Rig.steeredAxle(s.Steer)
		}
		c.Rig.aim(t, s.Contact, axle, float64(touching))
		c.spring(t, i, dt)
		t.measureSlip(s, &before, c.Rig.wheels[i].Radius)
		push.add(&t.normal, float64(s.Load*dt))
		push.add(&t.along, float64(s.Along*dt))
		push.add(&t.across, float64(s.Across*dt))
	}
	c.Rig.apply(m, &push)
	passes := 1
	if c.State.Throttle == 0 && before.velocity.Dot(before.velocity) < settlingSpeed*settlingSpeed {
		passes = settlingPasses
	}
	for pass := 0; pass < passes; pass++ {
		if c.solveSprings(m, tyres) {
			passes = bumpPasses
		}
		c.solveTyres(m, tyres)
	}
}

func (r *Rig) steeredAxle(angle float64) geom.Vec {
	if angle == 0 {
		return geom.V(1, 0, 0)
	}
	sin, cos := geom.Sincos(angle)
	return geom.V(cos, r.fork.Z*sin, -r.fork.Y*sin)
}

// aim sets a tyre's three rows, for one of count wheels on the ground.
func (r *Rig) aim(t *tyre, contact, axle geom.Vec, count float64) {
	offset, normal := contact.Sub(r.chassis.Center), t.normal.direction
	along := axle.Cross(normal)
	along = along.Scale(1 / math.Sqrt(along.Dot(along)+1e-30))
	across := normal.Cross(along)
	t.along.direction, t.across.direction = along, across
	t.normal.lever, t.along.lever, t.across.lever = offset.Cross(normal), offset.Cross(along), offset.Cross(across)

	t.normal.response = count * (1 + t.normal.lever.Dot(r.groundAgility.Apply(t.normal.lever)))
	turn := r.groundAgility.Apply(t.along.lever)
	// Along and across are solved together, so each allows for the other.
	shared := 1 + math.Abs(turn.Dot(t.across.lever))
	t.along.response = count * (shared + t.along.lever.Dot(turn))
	t.across.response = count * (shared + t.across.lever.Dot(r.groundAgility.Apply(t.across.lever)))
}

// add raises a row's impulse by change, and keeps the total for [Rig.apply].
func (push *motion) add(r *row, change float64) {
	r.impulse += change
	push.velocity = push.velocity.AddScaled(r.direction, change)
	push.spin = push.spin.AddScaled(r.lever, change)
}

func (r *Rig) apply(m, push *motion) {
	m.velocity = m.velocity.Add(push.velocity)
	m.spin = m.spin.Add(r.groundAgility.Apply(push.spin))
}
