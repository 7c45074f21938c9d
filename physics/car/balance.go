package car

import (
	"math"

	"github.com/motorpool/motorpool/geom"
)

const (
	leanTime     = 0.25 // s
	maxLeanRate  = 2    // rad/s
	rightingRate = 1.5  // rad/s, the fastest that a vehicle past its MaxTilt comes back
)

// lean rolls a motorcycle toward the angle that balances its turn, about the line where its tyres touch.
func (c *Controller) lean(m *motion, up geom.Vec, gravity float64) {
	r := c.Rig
	yawRate := m.spin.Dot(up)
	limit := min(r.settings.MaxLean, r.settings.MaxTilt)
	wanted := clamp(geom.Atan2(m.velocity.Z*yawRate, gravity), -limit, limit)
	leftward := clamp((wanted-geom.Atan2(-up.X, up.Y))/leanTime, -maxLeanRate, maxLeanRate)
	const strongest = 1 // rad/s a step; without a bound, a hull against a wall turns the lean into speed
	change := geom.V(0, 0, clamp(float64(yawRate*up.Z)-leftward-m.spin.Z, -strongest, strongest))

	var line geom.Vec
	touching := 0.0
	for i := range c.State.Wheels {
		if s := &c.State.Wheels[i]; s.OnGround {
			line, touching = line.Add(s.Contact), touching+1
		}
	}
	m.spin = m.spin.Add(change)
	m.velocity = m.velocity.Add(change.Cross(r.chassis.Center.AddScaled(line, -1/touching)))
}

// limitTilt takes away the spin that would tip the vehicle past MaxTilt in this step.
func (r *Rig) limitTilt(m *motion, up geom.Vec, dt float64) {
	room := up.Y - r.cosMaxTilt // never more than the angle that is left
	if r.settings.MaxTilt == math.Pi || room > 0 && room*room > m.spin.Dot(m.spin)*dt*dt {
		return
	}
	axis := geom.V(up.Z, 0, -up.X) // spin about this rights the vehicle
	room = r.settings.MaxTilt - geom.Atan2(axis.Len(), up.Y)
	if axis = axis.Unit(); axis == (geom.Vec{}) {
		axis = geom.V(0, 0, 1)
	}
	least := -room / dt
	if room < 0 {
		least = min(-room/leanTime, rightingRate)
	}
	if lack := least - m.spin.Dot(axis); lack > 0 {
		turn := r.agility.Apply(axis)
		m.spin = m.spin.AddScaled(turn, lack/turn.Dot(axis))
	}
}
