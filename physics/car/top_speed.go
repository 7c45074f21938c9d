package car

import "math"

// speedLimitBand is the share of a speed limit over which the throttle closes.
const speedLimitBand = 0.01

// limitSpeed returns the share of the throttle that a speed limit leaves at a forward speed.
func limitSpeed(limit, speed float64) float64 {
	return clamp((limit-math.Abs(speed))/(speedLimitBand*limit), 0, 1)
}

// TopSpeed returns the greatest speed, in m/s, at which a forward gear can match
// the drag on level ground, or the speed limit if that is lower. It leaves slip out.
func (r *Rig) TopSpeed() float64 {
	const steps = 500 // over the engine's range
	if r.driveRadius == 0 {
		return 0
	}
	top := 0.0
	for _, gear := range r.settings.Gears {
		perMetre := gear * r.settings.DifferentialRatio / r.driveRadius // rad of the engine
		for step := steps; step >= 0; step-- {
			revs := float64(step) / steps
			rpm := IdleRPM + float64(revs*(r.settings.MaxRPM-IdleRPM))
			speed := rpm / (rpmPerRad * perMetre)
			push := r.peakTorque * r.fullTorque(rpm, revs) * perMetre
			if push >= float64(r.air.drag*speed*speed)+rollingDrag*standardGravity {
				top = max(top, speed)
				break
			}
		}
	}
	if limit := r.settings.SpeedLimit; limit > 0 {
		return min(top, limit)
	}
	return top
}
