package drive

import (
	"math"

	"github.com/motorpool/motorpool/geom"
)

// standardGravity, in m/s², rates a rocket's thrust wherever it flies.
const standardGravity = 9.81

func unit(x float64) float64       { return max(0, min(x, 1)) }
func signedUnit(x float64) float64 { return max(-1, min(x, 1)) }
func square(x float64) float64     { return float64(x * x) }

// across returns the part of v at right angles to a unit axis.
func across(v, axis geom.Vec) geom.Vec { return v.Sub(axis.Scale(v.Dot(axis))) }

// Ease moves a control toward its target by at most rate × dt. A rate of 0 gets there at once.
func Ease(value, target, rate, dt float64) float64 {
	step := float64(rate * dt)
	if rate == 0 || math.Abs(target-value) <= step {
		return target
	}
	return value + math.Copysign(step, target-value)
}

// Steer is [Ease] for a control that springs back: it moves at returnRate toward the centre.
func Steer(value, target, rate, returnRate, dt float64) float64 {
	if (target-value)*value < 0 {
		rate = returnRate
	}
	return Ease(value, target, rate, dt)
}
