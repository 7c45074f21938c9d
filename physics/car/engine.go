package car

import (
	"math"

	"github.com/motorpool/motorpool/physics/drive"
)

// IdleRPM is the slowest that an engine turns.
const IdleRPM = 1000

const (
	limiterBand   = 0.02 // share of the range over which the limiter takes the torque away
	engineBraking = 0.2  // share of the peak torque, off the throttle at full revs
	clutchTorque  = 1.3  // the most that the clutch carries, against the peak torque
	clutchSpeed   = 2    // m/s above which the clutch stays in without throttle
)

// transmission is what the engine does to the driven wheels together in one step.
type transmission struct {
	torque  float64 // turns them
	drag    float64 // only ever slows them
	inertia float64 // the flywheel's, which the wheels must turn too
	locked  bool    // the clutch is not slipping
}

// engineTorque returns the torque at the crank, less the engine's own drag.
func (c *Controller) engineTorque(throttle float64) float64 {
	r := c.Rig
	revs := clamp((c.State.RPM-IdleRPM)/(r.settings.MaxRPM-IdleRPM), 0, 1)
	curve := r.fullTorque(c.State.RPM, revs)
	return r.peakTorque * (float64(curve*throttle*c.State.TorqueScale) - float64(engineBraking*revs*(1-throttle)))
}

// fullTorque returns the share of the peak torque at full throttle. revs is the rpm as a share of the engine's range.
func (r *Rig) fullTorque(rpm, revs float64) float64 {
	return r.curve.at(rpm) * clamp((1-revs)*(1/limiterBand), 0, 1)
}

// runEngine returns what the pedals make the engine do. One that is off stands still, with the clutch open.
func (c *Controller) runEngine(p *pedals, in *drive.Input, off bool, speed, dt float64) transmission {
	s := &c.State
	if off {
		p.throttle, s.Throttle, s.RPM, s.Shifting = 0, 0, 0, 0
		p.brake = max(p.brake, -in.Accelerate) // as it cannot go on to reverse
		return transmission{}
	}
	if s.RPM == 0 {
		s.RPM = IdleRPM
	}
	if limit := c.Rig.settings.SpeedLimit; limit > 0 {
		p.throttle *= limitSpeed(limit, speed)
	}
	return c.turnEngine(p.throttle, speed, dt)
}

// turnEngine runs the engine and the clutch.
func (c *Controller) turnEngine(throttle, speed, dt float64) transmission {
	r, s := c.Rig, &c.State
	ratio, torque := r.ratio(s.Gear), c.engineTorque(throttle)
	engaged := ratio != 0 && s.Shifting == 0 && len(r.axles) > 0 && (throttle > 0 || math.Abs(speed) > clutchSpeed)
	if s.Shifting > 0 {
		s.Shifting, torque = max(s.Shifting-dt, 0), c.engineTorque(0)
	}
	var t transmission
	carried := 0.0
	if engaged {
		wheelRPM := c.wheelRPM()
		// The clutch slips rather than stall the engine, and passes on no flywheel energy without throttle.
		slowest := IdleRPM + float64((r.launchRPM-IdleRPM)*throttle)
		needed := torque + (s.RPM-clamp(wheelRPM, slowest, r.settings.MaxRPM))*r.flywheel/(rpmPerRad*dt)
		if needed < 0 && wheelRPM < slowest && s.RPM < slowest { // the wheels do not help to rev it for a launch
			needed = 0
		}
		capacity := clutchTorque * r.peakTorque
		carried = clamp(needed, -capacity, capacity*throttle*s.TorqueScale)
		t.locked = carried == needed && wheelRPM > slowest
		// Under power the inertia counts even with the clutch slipping, or light wheels would outrun the engine.
		if t.locked || throttle > 0 {
			t.inertia = r.flywheel * ratio * ratio
		}
		if carried > 0 {
			t.torque = carried * ratio
		} else {
			t.drag = math.Abs(carried * ratio)
		}
	}
	s.RPM = clamp(s.RPM+(torque-carried)*dt*rpmPerRad/r.flywheel, IdleRPM, r.settings.MaxRPM)
	return t
}

// wheelRPM returns the speed of the gearbox's side of the clutch.
func (c *Controller) wheelRPM() float64 {
	spin := 0.0
	for i := range c.Rig.wheels {
		spin += float64(c.Rig.wheels[i].share * c.State.Wheels[i].Spin)
	}
	return spin * c.Rig.ratio(c.State.Gear) * rpmPerRad
}
