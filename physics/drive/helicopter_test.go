package drive_test

import (
	"testing"

	"github.com/motorpool/motorpool/physics/drive"
)

func flyingHelicopter() *drive.Helicopter {
	return &drive.Helicopter{Settings: drive.DefaultHelicopterSettings(), State: drive.HelicopterState{Rotor: 1, Airborne: true}}
}

func TestHelicopterWaitsForItsRotor(t *testing.T) {
	helicopter := &drive.Helicopter{Settings: drive.DefaultHelicopterSettings()}
	r := newRig(helicopter)
	r.hold(2.8, drive.Input{Lift: 1})
	if helicopter.State.Airborne || r.last != (drive.Output{Awake: true}) {
		t.Errorf("at 2.8 s: %+v, %+v", helicopter.State, r.last)
	}
	r.hold(0.05, drive.Input{Lift: 1})
	if r.last.Force.Y <= r.Mass*gravity {
		t.Errorf("at 2.85 s it lifts only %v N", r.last.Force.Y)
	}
}

func TestHelicopterHoldsItsRates(t *testing.T) {
	r := newRig(flyingHelicopter())
	r.run(6, drive.Input{Lift: 1})
	near(t, "climb", r.dashboard().Climb, 5, 0.01)
	r.run(6, drive.Input{Lift: -1})
	near(t, "descent", r.dashboard().Climb, -4, 0.01)
	r.run(60, drive.Input{Accelerate: 1})
	near(t, "top speed", r.dashboard().Speed, 30, 0.05)
	near(t, "climb in level flight", r.dashboard().Climb, 0, 0.01)
	near(t, "nose", r.rise(gridForward), -0.35, 0.001)
	r.run(2, drive.Input{Accelerate: 1, Right: 1})
	near(t, "yaw rate", r.Spin.Y, -1.2, 0.02)
	near(t, "left side", r.rise(gridLeft), 0.25, 0.05)
}

func TestAbandonedHelicopterStopsOnlyOnTheGround(t *testing.T) {
	helicopter := flyingHelicopter()
	r := newRig(helicopter)
	r.run(5, drive.EmptySeat())
	near(t, "rotor in the air", r.dashboard().RPM, 400, 0)
	r.Velocity.Y = 0
	r.hold(0.45, drive.EmptySeat())
	if !helicopter.State.Airborne {
		t.Error("landed before 0.5 s")
	}
	r.hold(10.2, drive.EmptySeat())
	if helicopter.State != (drive.HelicopterState{}) || r.last != (drive.Output{}) {
		t.Errorf("not parked: %+v, %+v", helicopter.State, r.last)
	}
}

func TestGentleDescentIsNoLanding(t *testing.T) {
	r := newRig(flyingHelicopter())
	r.run(5, drive.Input{Lift: -0.05})
	near(t, "climb", r.dashboard().Climb, -0.2, 0.01)
}
