package physics

import (
	"math"

	"github.com/motorpool/motorpool/physics/drive"
)

const maxFuelConsumption = 3600 // tanks an hour

// FuelBurnt returns the share of a tank that [Definition.FuelConsumption] takes in some seconds, at a throttle in 0..1.
func (m *Model) FuelBurnt(throttle, seconds float64) float64 {
	return m.definition.FuelConsumption * throttle * seconds / 3600
}

// engineOff reports whether the body is immobilized or out of fuel. A rocket's state holds every kind's tank.
func (b *body) engineOff() bool { return b.model.tuning.Immobilized || b.craft.rocket.Burnt >= 1 }

// burnFuel takes one step's fuel, by the drive that works hardest.
func (b *body) burnFuel(in *drive.Input) {
	c := &b.craft
	throttle := max(b.wheels.State.Throttle, math.Abs(c.boat.Throttle), c.helicopter.Rotor, c.plane.Throttle, c.rocket.Throttle)
	if b.model.flight == drive.KindHover {
		throttle = hoverThrottle(in)
	}
	c.rocket.Burnt = min(c.rocket.Burnt+b.model.FuelBurnt(throttle, StepSeconds), 1)
}

// hoverThrottle returns how hard a hover ship, which has no throttle, is asked to work.
func hoverThrottle(in *drive.Input) float64 {
	if in.Vacant {
		return 0
	}
	return max(math.Abs(in.Accelerate), math.Abs(in.Lift))
}
