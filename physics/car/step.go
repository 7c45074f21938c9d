package car

import (
	"math"
	"slices"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/physics/internal/rigid"
)

// The springs and tyres are solved implicitly, as impulses on the body, so no
// stiffness makes them unstable. Each step starts from the last one's impulses,
// which is why one pass is enough on the move and why a parked car does not creep.
// Within a pass every wheel sees the same motion, so left and right stay equal.
const (
	settlingPasses = 3    // when nearly stopped, where tyres are stiffest
	bumpPasses     = 10   // at most, when a bump stop is hit
	bumpTolerance  = 0.02 // m/s of change at which they stop
	settlingSpeed  = 1    // m/s
)

// RigidBody is a body that a [Solver] pushes. It has a Velocity and a Spin, and one
// that is stood on also needs its Center, InvMass and InvInertia, all in the world.
type RigidBody = rigid.Body

// Footing is what a vehicle's wheels stand on in one step.
type Footing struct {
	Grounds   []Ground     // by wheel
	Platforms []*RigidBody // by wheel, the body that its ground belongs to; nil for terrain
	Pinned    bool         // something holds the vehicle down, so it does not try to get up
}

// Solver is [Controller.Step] in parts, for an engine that solves wheels together with
// contacts and joints: call Begin, then Pass in each of its iterations, then End.
// The zero value is ready, and one Solver can serve many controllers in turn.
type Solver struct {
	controller *Controller
	axes       geom.Mat3
	up         geom.Vec
	carried    geom.Vec // m/s of the platform, which every motion here is relative to
	dt         float64
	steer, rpm float64 // before the step
	roll       float64 // rad/s, as the rider left it
	brakes     pedals
	locked     bool // the clutch
	pinned     bool
	touching   int
	passes     int // run so far
	wanted     int // passes
	bumped     bool
	tilt       tiltLimit
	stances    []stance
	fewTyres   [4]tyre // so that a Solver on the stack allocates nothing
	manyTyres  []tyre
}

// Reserve makes room for vehicles of so many wheels, so that Begin allocates nothing.
func (s *Solver) Reserve(wheels int) {
	s.stances = slices.Grow(s.stances[:0], wheels)
	if wheels > len(s.fewTyres) {
		s.manyTyres = slices.Grow(s.manyTyres[:0], wheels)
	}
}

func (s *Solver) tyres() []tyre {
	if count := len(s.controller.Rig.wheels); count <= len(s.fewTyres) {
		return s.fewTyres[:count]
	}
	return s.manyTyres
}

// Begin runs the drivetrain, and gives the chassis and the platforms the last step's impulses.
// The body is as for [Controller.Step], and the chassis is the same one with gravity applied.
// After bad input or a bad dt it changes nothing and returns false, and the step is over.
func (s *Solver) Begin(c *Controller, body *drive.Body, chassis *RigidBody, in drive.Input, footing *Footing, dt float64) bool {
	if !admit(&in) || c.Rig == nil || !(dt >= 1e-6 && dt <= 1) {
		return false
	}
	r, state := c.Rig, &c.State
	if lowest, highest := r.GearRange(); len(state.Wheels) != len(r.wheels) || state.Gear < lowest || state.Gear > highest {
		r.Fit(state)
	}
	s.controller, s.dt, s.steer, s.rpm, s.pinned = c, dt, state.Steer, state.RPM, footing.Pinned
	s.passes, s.wanted, s.bumped, s.tilt.active, s.stances = 0, 1, false, false, s.stances[:0]
	if len(r.wheels) > len(s.fewTyres) {
		s.manyTyres = slices.Grow(s.manyTyres[:0], len(r.wheels))[:len(r.wheels)]
	}
	tyres := s.tyres()
	clear(tyres)
	s.axes = body.Pose.Rotation.Mat3()
	s.up = s.axes.Unapply(body.Up.Vec())
	s.carried = s.carriedBy(footing.Platforms, body)
	var before, m, start motion // set field by field, which saves slow copies
	before.velocity, before.spin = s.axes.Unapply(body.Velocity), s.axes.Unapply(body.Spin)
	forward := before.velocity.Z - s.carried.Z

	m.velocity, m.spin = before.velocity.AddScaled(s.up, -body.Gravity*dt), before.spin
	start.velocity, start.spin = m.velocity.Sub(s.carried), m.spin
	unslowed := r.air.unslowed(m.velocity, dt)

	c.steer(in.Right, forward, dt)
	s.brakes = c.work(&in, forward, dt)
	transmission := c.runEngine(&s.brakes, &in, body.EngineOff, forward, dt)
	c.faceGround(tyres, footing.Grounds, body.Pose.Position, &s.axes)
	c.turnWheels(tyres, s.brakes, transmission, dt)
	s.locked = transmission.locked
	s.touching = c.meetGround(tyres, footing.Grounds)

	if r.chassis.Role == Road {
		m.velocity = m.velocity.Scale(unslowed)
		r.air.press(&m, s.touching > 0, dt)
	}
	m.velocity = m.velocity.Sub(s.carried)
	before.velocity = before.velocity.Sub(s.carried)
	if s.touching > 0 {
		if r.settings.Kind == Motorcycle && !s.pinned {
			c.lean(&m, s.up, body.Gravity)
		}
		s.aimTyres(footing.Platforms, body.Pose.Position)
		s.resume(&m, &before)
	}
	if r.settings.ABS || r.settings.TractionControl {
		c.assist(tyres, s.brakes, forward, dt)
	}
	s.roll = m.spin.Z
	s.push(chassis, &start, &m)
	return true
}

// aimTyres sets the rows of the wheels that touch.
func (s *Solver) aimTyres(platforms []*RigidBody, origin geom.Vec) {
	c, tyres := s.controller, s.tyres()
	for i := range tyres {
		if wheel := &c.State.Wheels[i]; wheel.OnGround {
			c.Rig.aim(&tyres[i], wheel.Contact)
		}
	}
	for i := range tyres {
		t := &tyres[i]
		if !c.State.Wheels[i].OnGround {
			continue
		}
		c.Rig.weigh(t, float64(s.touching))
		c.spring(t, i, s.dt)
		if len(platforms) > 0 {
			s.stand(i, platforms, origin)
		}
	}
}

// resume measures each tyre's slip, and starts it from its last impulses.
func (s *Solver) resume(m, before *motion) {
	c, tyres := s.controller, s.tyres()
	s.readPlatforms()
	var push motion // the sum of impulses, and of their moments
	for i := range tyres {
		t, wheel := &tyres[i], &c.State.Wheels[i]
		if !wheel.OnGround {
			continue
		}
		t.approach = -t.normal.speed(before)
		if t.approach > rigid.BlowSpeed && t.approach > t.travel && !wheel.Flat {
			t.squash(&c.Rig.wheels[i], before.velocity, s.dt)
		}
		t.stroke = t.travel
		t.forward, t.sideways = t.along.speed(before), t.across.speed(before)
		t.perSpeed = 1 / clamp(math.Abs(t.forward), crawlSpeed, math.MaxFloat64)
		t.yield = 1 / (1 + float64(t.damper*t.normal.response))
		push.add(&t.normal, float64(wheel.Load*s.dt))
		push.add(&t.along, float64(wheel.Along*s.dt))
		push.add(&t.across, float64(wheel.Across*s.dt))
	}
	c.Rig.apply(m, &push)
	for i := range tyres {
		if wheel := &c.State.Wheels[i]; wheel.OnGround {
			tyres[i].measureSlip(wheel, c.Rig, c.Rig.wheels[i].Radius, s.dt)
		}
	}
	if c.State.Throttle == 0 && before.velocity.Dot(before.velocity) < settlingSpeed*settlingSpeed {
		s.wanted = settlingPasses
	}
}

// Pass improves the wheels' impulses once, and reports whether they need
// another pass even if nothing else pushes on the chassis.
func (s *Solver) Pass(chassis *RigidBody) (again bool) {
	c := s.controller
	var start, m motion
	s.read(&m, chassis)
	start.velocity, start.spin = m.velocity, m.spin
	if s.touching > 0 {
		tyres, rolled := s.tyres(), s.rolledSince(&m)
		m.spin = m.spin.Sub(rolled)
		s.readPlatforms()
		if c.solveSprings(&m, tyres) {
			s.bumped = true
			// A wheel that only leans on its stop, as in a bend, is right after one pass.
			if m.velocity.DistSq(start.velocity)+m.spin.Add(rolled).DistSq(start.spin) > bumpTolerance*bumpTolerance {
				s.wanted = max(s.wanted, min(s.passes+2, bumpPasses))
			}
		}
		s.pushPlatforms()
		s.readPlatforms()
		c.solveTyres(&m, tyres)
		m.spin = m.spin.Add(rolled)
	}
	if c.Rig.chassis.Role == Road {
		s.tilt.solve(s, &m)
	}
	s.push(chassis, &start, &m)
	s.passes++
	return s.passes < s.wanted
}

func (s *Solver) read(m *motion, chassis *RigidBody) {
	m.velocity, m.spin = s.axes.Unapply(chassis.Velocity).Sub(s.carried), s.axes.Unapply(chassis.Spin)
}

// push gives the chassis a change of motion, and the platforms their share of it.
func (s *Solver) push(chassis *RigidBody, from, to *motion) {
	chassis.Velocity = chassis.Velocity.Add(s.axes.Apply(to.velocity.Sub(from.velocity)))
	chassis.Spin = chassis.Spin.Add(s.axes.Apply(to.spin.Sub(from.spin)))
	s.pushPlatforms()
}

// Braking returns the input that brakes a trailer as the driver brakes this vehicle.
func (s *Solver) Braking() drive.Input {
	return drive.Input{Brake: s.brakes.brake, Jump: s.brakes.handBrake > 0}
}

// End turns the wheels, and reports whether the drive is at work.
func (s *Solver) End() (awake bool) {
	c := s.controller
	state := &c.State
	c.roll(s.tyres(), s.dt)
	if s.bumped {
		s.forgetBlows()
	}
	if s.locked {
		state.RPM = clamp(c.wheelRPM(), IdleRPM, c.Rig.settings.MaxRPM)
	}
	return state.Throttle > 0 || state.Shifting > 0 || state.Steer != s.steer || math.Abs(state.RPM-s.rpm) > 1
}
