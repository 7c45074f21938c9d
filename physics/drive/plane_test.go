package drive_test

import (
	"math"
	"testing"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/drive"
)

func planeAt(speed float64) *rig {
	r := newRig(&drive.Plane{Settings: drive.DefaultPlaneSettings()})
	r.Velocity.Z = speed
	return r
}

func TestWingInAWindTunnel(t *testing.T) {
	for name, test := range map[string]struct {
		speed, wingAngle float64
		load, c          float64
		stalled          bool
	}{
		"half the stall angle": {15, 0.13, 0.5, 0.5, false},
		"twice the speed":      {30, 0.13, 2, 0.5, false},
		"pushed over":          {15, -0.13, -0.5, 0.5, false},
		"overloaded":           {60, 0.13, 4, 0.5, false},
		"past the stall":       {15, 0.39, 0.5, 0.5, true},
		"deep stall":           {15, 1.2, 0.3, 0.3, true},
		"tail first":           {-15, 0.13, 0, 0, true},
	} {
		t.Run(name, func(t *testing.T) {
			r := planeAt(test.speed)
			r.Pose.Rotation = geom.AxisAngle(gridLeft, 0.05-test.wingAngle)
			r.hold(dt, drive.Input{})
			weight := r.Mass * gravity
			near(t, "lift", r.last.Force.Y, test.load*weight, 1e-6)
			drag := 3500*test.speed*test.speed/(40*40) + math.Abs(test.load)*weight*test.c*0.1
			near(t, "drag", r.last.Force.Z, -math.Copysign(drag, test.speed), 1e-6)
			if got := r.dashboard().Stalled; got != test.stalled {
				t.Errorf("stalled = %v", got)
			}
		})
	}
}

func TestPlaneThrottleStaysPutAndNeedsADriver(t *testing.T) {
	r := planeAt(0)
	r.hold(1, drive.Input{Lift: 1})
	r.hold(1, drive.Input{})
	near(t, "thrust", r.last.Force.Z, 1750, 1e-6)
	near(t, "rpm", r.dashboard().RPM, 1700, 1e-6)
	r.hold(dt, drive.EmptySeat())
	near(t, "thrust with no driver", r.last.Force.Z, 0, 0)
	near(t, "rpm with no driver", r.dashboard().RPM, 0, 0)
}

func TestPlaneControlsFadeWithAirspeed(t *testing.T) {
	spinAt := func(speed float64) geom.Vec {
		r := planeAt(speed)
		r.hold(1, drive.Input{Accelerate: 1, Right: 1})
		return r.last.Spin
	}
	full := spinAt(12)
	if full.X <= 0 || full.Y >= 0 || full.Z <= 0 {
		t.Errorf("spin %v is not nose down, yaw right and roll right", full)
	}
	near(t, "share at rest", spinAt(0).Len(), 0, 0)
	near(t, "share at half the control speed", spinAt(6).Len()/full.Len(), 0.25, 0.01)
	near(t, "share above it", spinAt(30).Len()/full.Len(), 1, 1e-9)
}

func TestPlaneLevelsItsWings(t *testing.T) {
	r := planeAt(34)
	r.Pose.Rotation = geom.AxisAngle(gridForward, 0.8)
	r.run(10, drive.Input{Lift: 1})
	near(t, "bank", r.rise(gridLeft), 0, 0.03)
}
