package car

import (
	"math"

	"github.com/motorpool/motorpool/geom"
)

const (
	leanTime               = 0.25     // s
	maxLeanRate            = 2        // rad/s
	slideSpeed, slideShare = 1.5, 0.1 // m/s sideways, and a share of the speed ahead, past which the tyres slide
	rightingRate           = 1.5      // rad/s, the fastest that a vehicle past its MaxTilt comes back
	rightingPull           = 50       // m/s² at its radius of gyration, the hardest that it is pulled back
)

// lean rolls a motorcycle toward the angle that balances its turn, about the line where its tyres touch.
func (c *Controller) lean(m *motion, up geom.Vec, gravity float64) {
	r := c.Rig
	yawRate := m.spin.Dot(up)
	limit := min(r.settings.MaxLean, r.settings.MaxTilt)
	wanted := clamp(geom.Atan2(m.velocity.Z*yawRate, gravity), -limit, limit)
	leftward := clamp((wanted-geom.Atan2(-up.X, up.Y))/leanTime, -maxLeanRate, maxLeanRate)
	const strongest = 1 // rad/s a step; without a bound, a hull against a wall turns the lean into speed
	// On a slope, part of the yaw is roll. With the nose straight up or down all of it is, and would feed itself.
	slopeRoll := clamp(float64(yawRate*up.Z), -maxLeanRate, maxLeanRate)
	change := geom.V(0, 0, clamp(slopeRoll-leftward-m.spin.Z, -strongest, strongest))

	var line geom.Vec
	touching := 0.0
	for i := range c.State.Wheels {
		if s := &c.State.Wheels[i]; s.OnGround {
			line, touching = line.Add(s.Contact), touching+1
		}
	}
	m.spin = m.spin.Add(change)
	// Tyres that slide sideways have no grip to push against, and must not speed up the slide.
	push := change.Cross(r.chassis.Center.AddScaled(line, -1/touching))
	if math.Abs(m.velocity.X) < slideSpeed+float64(slideShare*math.Abs(m.velocity.Z)) || push.Dot(m.velocity) < 0 {
		m.velocity = m.velocity.Add(push)
	}
}

// rolledSince returns the spin that has come with a motorcycle's roll since its rider acted. The tyres
// cannot change its roll, so they must not answer that either, or they and a contact would feed each other.
func (s *Solver) rolledSince(m *motion) geom.Vec {
	r := s.controller.Rig
	if r.settings.Kind != Motorcycle {
		return geom.Vec{}
	}
	return r.agility.Z.Scale((m.spin.Z - s.roll) / r.agility.Z.Z)
}

// tiltLimit keeps a vehicle within its MaxTilt, and rights one that is past it.
type tiltLimit struct {
	active   bool
	axis     geom.Vec // spin about this rights the vehicle
	turn     geom.Vec // the change of spin per unit of impulse
	response float64
	least    float64 // rad/s about the axis
	impulse  float64
	strength float64 // the most impulse
}

// solve takes away the spin that would tip the vehicle past MaxTilt in this step.
func (l *tiltLimit) solve(s *Solver, m *motion) {
	if !l.active {
		r := s.controller.Rig
		room := s.up.Y - r.cosMaxTilt // never more than the angle that is left
		if r.settings.MaxTilt == math.Pi || room > 0 && room*room > m.spin.Dot(m.spin)*s.dt*s.dt {
			return
		}
		l.activate(s, m)
	}
	impulse := clamp(l.impulse+(l.least-m.spin.Dot(l.axis))/l.response, 0, l.strength)
	m.spin = m.spin.AddScaled(l.turn, impulse-l.impulse)
	l.impulse = impulse
}

func (l *tiltLimit) activate(s *Solver, m *motion) {
	r := s.controller.Rig
	axis := geom.V(s.up.Z, 0, -s.up.X)
	room := r.settings.MaxTilt - geom.Atan2(axis.Len(), s.up.Y)
	axis = axis.Unit()
	if axis == (geom.Vec{}) {
		axis = geom.V(0, 0, 1)
	}
	turn := r.agility.Apply(axis)
	*l = tiltLimit{active: true, axis: axis, turn: turn, response: turn.Dot(axis), least: -room / s.dt, strength: math.MaxFloat64}
	if room >= 0 {
		return
	}
	l.least = min(-room/leanTime, rightingRate)
	if s.pinned {
		l.least = 0
	}
	// It can stop the vehicle's own roll and lift its own weight, but not whatever else holds it down.
	gyration := 1 / math.Sqrt(l.response)
	l.strength = max(-m.spin.Dot(axis), 0)/l.response + float64(rightingPull*gyration*s.dt)
}
