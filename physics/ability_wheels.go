package physics

import (
	"math"

	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/physics/internal/tuning"
)

// gearReach is what one gear can do.
type gearReach struct {
	push    float64 // m/s² at peak torque
	speed   float64 // m/s up to which it is in use
	revs    float64 // m/s at which its wheels turn at the greatest rpm
	stored  float64 // the share of the vehicle's inertia that is in what spins
	reverse bool
}

func gearReaches(s *car.Settings) (gears []gearReach) {
	var shares, radius float64
	for _, w := range s.Wheels {
		shares, radius = shares+w.DriveShare, radius+float64(w.DriveShare*w.Radius.Or(s.WheelRadius))
	}
	if shares == 0 {
		return nil
	}
	for _, ratios := range [][]float64{s.Gears, s.ReverseGears} {
		for i, ratio := range ratios {
			perMetre := math.Abs(ratio) * s.DifferentialRatio * shares / radius // rad of the engine
			push := s.EngineTorque / 1000 * perMetre
			inertia := 1 + tuning.WheelInertia + float64(tuning.RevTime*push*perMetre)
			revs := s.MaxRPM * (math.Pi / 30) / perMetre
			gear := gearReach{push: push / inertia, speed: revs, revs: revs, stored: 1 - 1/inertia, reverse: ratio < 0}
			if !s.ManualGearbox && i < len(ratios)-1 {
				gear.speed *= s.ShiftUpRPM.Or(tuning.ShiftUp*s.MaxRPM) / s.MaxRPM
			}
			if s.SpeedLimit > 0 {
				gear.speed = min(gear.speed, s.SpeedLimit)
			}
			gears = append(gears, gear)
		}
	}
	return gears
}

// wheels returns the push of the best gear for a course. Grip is left out: it
// depends on the ground and on how hard a dip presses the tyres to it.
func (a *Ability) wheels(c *course) (push float64) {
	const sideways = 0.3 // within which a sliding vehicle may be in a gear of either kind
	for _, gear := range a.gears {
		if c.speed <= gear.speed && (gear.reverse && c.ahead < sideways || !gear.reverse && c.ahead > -sideways) {
			push = max(push, gear.push)
		}
	}
	return push
}

// Reserve returns the most, in m/s, that wheels and a flywheel spinning at the
// greatest rpm can add to a speed when the tyres bite, as on leaving ice.
func (a *Ability) Reserve(speed float64) (reserve float64) {
	for _, gear := range a.gears {
		if speed <= gear.speed {
			reserve = max(reserve, gear.stored*(gear.revs-speed))
			if _, early := a.definition.Car.LightShiftUpRPM.Get(); !early && !a.definition.Car.ManualGearbox {
				break // such an automatic is in the lowest gear that fits
			}
		}
	}
	return reserve
}
