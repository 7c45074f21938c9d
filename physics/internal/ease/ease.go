// Package ease moves a control toward where the driver holds it.
package ease

import "math"

// Toward moves a control toward its target by at most rate × dt. A rate of 0 gets there at once.
func Toward(value, target, rate, dt float64) float64 {
	step := float64(rate * dt)
	if rate == 0 || math.Abs(target-value) <= step {
		return target
	}
	return value + math.Copysign(step, target-value)
}

// Sprung is [Toward] for a control that springs back: it moves at returnRate toward the centre.
func Sprung(value, target, rate, returnRate, dt float64) float64 {
	if (target-value)*value < 0 {
		rate = returnRate
	}
	return Toward(value, target, rate, dt)
}
