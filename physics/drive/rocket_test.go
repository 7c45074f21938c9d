package drive_test

import (
	"testing"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/drive"
)

func newRocket() (*drive.Rocket, *rig) {
	rocket := &drive.Rocket{Settings: drive.DefaultRocketSettings()}
	return rocket, newRig(rocket)
}

func TestRocketBurnsItsTank(t *testing.T) {
	rocket, r := newRocket()
	rocket.Settings.ThrottleRate = 0
	r.run(59.9, drive.Input{Lift: 1})
	near(t, "speed at which drag cancels the spare thrust", r.Velocity.Y, 90, 0.1)
	near(t, "fuel", r.dashboard().Fuel, 0.1/60, 1e-9)
	r.Velocity = geom.Vec{}
	r.hold(0.2, drive.Input{Lift: 1})
	if r.last.Force != (geom.Vec{}) || r.last.Awake {
		t.Errorf("an empty tank gives %+v", r.last)
	}
	rocket.Settings.BurnTime = 0
	r.hold(dt, drive.Input{})
	near(t, "endless thrust", r.last.Force.Y, 2*r.Mass*gravity, 1e-6)
}

func TestRocketWithoutGravityHasThrustAndNoDrag(t *testing.T) {
	rocket, r := newRocket()
	rocket.State.Throttle, r.Gravity = 1, 0
	r.run(10, drive.Input{})
	near(t, "speed", r.Velocity.Y, 196.2, 1e-6)
	r.run(1, drive.EmptySeat())
	near(t, "speed with no driver", r.Velocity.Y, 196.2, 1e-6)
}

func TestRocketSteersAndStandsUp(t *testing.T) {
	rocket, r := newRocket()
	r.Gravity = 0
	r.run(4, drive.Input{Accelerate: 1})
	near(t, "pitch rate on thrusters", r.Spin.X, 0.3, 0.01)
	r.run(20, drive.Input{})
	near(t, "nose, let go", r.Pose.Rotation.Rotate(gridTop).Y, 1, 1e-3)

	rocket.State.Throttle, rocket.Settings.Stability = 1, 0
	r.run(2, drive.Input{Right: 1})
	near(t, "yaw rate under power", r.Spin.Z, 1.1, 0.01)
}

func TestFinsTurnAFallingRocketNoseDown(t *testing.T) {
	_, r := newRocket()
	r.Velocity.Y = -40
	r.run(10, drive.EmptySeat())
	near(t, "nose", r.Pose.Rotation.Rotate(gridTop).Y, -1, 0.01)
}
