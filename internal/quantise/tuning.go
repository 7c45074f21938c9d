package quantise

import "math"

const (
	// ScaleSteps is how many steps make a tuning scale of 1.
	ScaleSteps = 1000
	// GaugeSteps is how many steps make a full tank.
	GaugeSteps = 100
)

// Gauge returns a share of a tank as viewers get it. It rounds up, so that only an empty tank reads 0.
func Gauge(fuel float64) float64 {
	const dust = 1e-9 // steps, by which binary fractions may be over a whole one
	if fuel == 0 {
		return 0
	}
	return max(math.Ceil(float64(fuel*GaugeSteps)-dust), 1) / GaugeSteps
}
