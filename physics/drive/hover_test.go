package drive_test

import (
	"testing"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/drive"
)

func TestHoverGoesWhereItIsTold(t *testing.T) {
	for _, g := range []float64{0, 1.62, gravity} {
		r := newRig(&drive.Hover{Settings: drive.DefaultHoverSettings()})
		r.Gravity = g
		r.run(1, drive.Input{Accelerate: 1})
		near(t, "speed after 1 s", r.Velocity.Z, 12, 1e-6)
		r.run(6, drive.Input{Accelerate: 1, Lift: 1})
		near(t, "top speed", r.dashboard().Speed, 25, 0.01)
		near(t, "climb", r.dashboard().Climb, 8, 0.01)
		near(t, "nose", r.rise(gridForward), -0.1, 0.001)
		r.run(8, drive.Input{Accelerate: -1})
		near(t, "reverse speed", r.Velocity.Z, -12.5, 0.01)
		r.run(3, drive.Input{Accelerate: 1, Right: 1})
		near(t, "yaw rate", r.Spin.Y, -1.5, 0.02)
	}
}

func TestEmptyHoverParksOrFalls(t *testing.T) {
	hover := &drive.Hover{Settings: drive.DefaultHoverSettings()}
	r := newRig(hover)
	r.run(10, drive.EmptySeat())
	near(t, "drift", r.Pose.Position.Dist(geom.Vec{}), 0, 1e-9)
	if r.last.Awake {
		t.Error("a parked ship may not sleep")
	}
	hover.Settings.ParkWhenEmpty = false
	r.run(1, drive.EmptySeat())
	near(t, "climb without power", r.Velocity.Y, -gravity, 1e-6)
}
