package drive

import (
	"cmp"
	"math"

	"github.com/motorpool/motorpool/core"
)

// MaxShift is the most gear presses, either way, that one [Input] carries.
const MaxShift = 8

// Input is what the driver is doing. The zero value is a driver who touches nothing.
type Input struct {
	Accelerate float64 // -1..1: ahead or astern; in the air, nose down or up
	Right      float64 // -1..1
	Lift       float64 // -1..1: climb or descend; moves a plane's or rocket's throttle
	Brake      float64 // 0..1: the brake pedal, on wheels; it never selects reverse
	Jump       bool    // the handbrake, on wheels
	Shift      int     // gear presses since the last step, up positive
	Vacant     bool    // there is no driver
}

// EmptySeat returns the input of a vehicle with no driver. It parks a car, sets
// a helicopter down, and stops a plane's or rocket's engine. A hover ship that
// parks disregards its Lift.
func EmptySeat() Input { return Input{Lift: -1, Jump: true, Vacant: true} }

// Clamp returns in with every value in its range. It refuses NaN and infinity.
func (in Input) Clamp() (Input, error) {
	sticksInRange := isSignedUnit(in.Accelerate) && isSignedUnit(in.Right) && isSignedUnit(in.Lift)
	if sticksInRange && math.Float64bits(in.Brake) == 0 && in.Shift == 0 {
		return in, nil
	}
	err := cmp.Or(
		checkFinite("accelerate", in.Accelerate), checkFinite("right", in.Right),
		checkFinite("lift", in.Lift), checkFinite("brake", in.Brake),
	)
	if err != nil {
		return Input{}, err
	}
	in.Accelerate, in.Right, in.Lift = signedUnit(in.Accelerate), signedUnit(in.Right), signedUnit(in.Lift)
	in.Brake = max(signedUnit(in.Brake), 0)
	in.Shift = max(-MaxShift, min(in.Shift, MaxShift))
	return in, nil
}

func isSignedUnit(x float64) bool { return x >= -1 && x <= 1 }

func checkFinite(field string, value float64) error {
	if math.Abs(value) <= math.MaxFloat64 {
		return nil
	}
	return core.CheckRange(field, value, -1, 1)
}

// admit returns the input to step with, and whether to step at all.
func admit(in Input, dt float64) (Input, bool) {
	in, err := in.Clamp()
	return in, err == nil && dt > 0 && dt <= math.MaxFloat64
}
