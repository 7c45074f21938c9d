package drive

import (
	"math"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/ease"
)

// standardGravity, in m/s², rates a rocket's thrust wherever it flies.
const standardGravity = 9.81

func unit(x float64) float64       { return max(0, min(x, 1)) }
func signedUnit(x float64) float64 { return max(-1, min(x, 1)) }
func square(x float64) float64     { return float64(x * x) }

// across returns the part of v at right angles to a unit axis.
func across(v, axis geom.Vec) geom.Vec { return v.Sub(axis.Scale(v.Dot(axis))) }

// openThrottle moves a throttle lever that stays where it is left.
func openThrottle(throttle, lift, rate, dt float64) float64 {
	switch {
	case lift > 0:
		return ease.Toward(throttle, 1, rate, lift*dt)
	case lift < 0:
		return ease.Toward(throttle, 0, rate, -lift*dt)
	}
	return throttle
}

// closes returns the share of a gap that shrinking at rate, in 1/s, closes in dt.
func closes(rate, dt float64) float64 { return 1 - geom.Exp(float64(-rate*dt)) }

// centred returns 1 for a stick at rest, and 0 for one at its stop.
func centred(x, y float64) float64 { return 1 - max(math.Abs(x), math.Abs(y)) }

// limit returns v, shortened to length if it is longer.
func limit(v geom.Vec, length float64) geom.Vec {
	if actual := v.Len(); actual > length {
		return v.Scale(length / actual)
	}
	return v
}

// swing returns the axis times the angle of the shortest turn from one
// direction to another. Opposite directions turn about spare.
func swing(from, to, spare geom.Vec) geom.Vec {
	axis, cos := from.Cross(to), from.Dot(to)
	sin := axis.Len()
	switch {
	case sin > 1e-9:
		return axis.Scale(geom.Atan2(sin, cos) / sin)
	case cos < 0:
		return spare.Scale(math.Pi)
	}
	return geom.Vec{}
}

// drag returns the force that slows velocity at a deceleration in m/s², but never past a stop.
func (b *Body) drag(velocity geom.Vec, deceleration, dt float64) geom.Vec {
	speed := velocity.Len()
	if speed == 0 {
		return geom.Vec{}
	}
	return velocity.Scale(-b.Mass * min(deceleration/speed, 1/dt))
}

// blendSpin returns the change that brings the body's spin toward target at response, in 1/s.
func (b *Body) blendSpin(target geom.Vec, response, dt float64) geom.Vec {
	return target.Sub(b.Spin).Scale(closes(response, dt))
}
