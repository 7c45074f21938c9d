package drive_test

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/drive"
)

func TestBoatForces(t *testing.T) {
	for name, test := range map[string]struct {
		water    drive.Water
		velocity geom.Vec
		in       drive.Input
		change   func(*drive.BoatSettings)
		want     geom.Vec
	}{
		"from rest":           {water: sea(0), in: drive.Input{Accelerate: 1}, want: geom.V(0, 0, 3000)},
		"at half speed":       {water: sea(0), velocity: geom.V(0, 0, 4), in: drive.Input{Accelerate: 1}, want: geom.V(0, 0, 1500)},
		"at top speed":        {water: sea(0), velocity: geom.V(0, 0, 8), in: drive.Input{Accelerate: 1}},
		"past top speed":      {water: sea(0), velocity: geom.V(0, 0, 12), in: drive.Input{Accelerate: 1}, want: geom.V(0, 0, -1500)},
		"astern":              {water: sea(0), in: drive.Input{Accelerate: -1}, want: geom.V(0, 0, -1200)},
		"at top speed astern": {water: sea(0), velocity: geom.V(0, 0, -3.2), in: drive.Input{Accelerate: -1}},
		"half wet":            {water: sea(-0.5), in: drive.Input{Accelerate: 1}, want: geom.V(0, 0, 1500)},
		"dry":                 {water: sea(-0.75), velocity: geom.V(1, 0, 1), in: drive.Input{Accelerate: 1, Right: 1}},
		"no water":            {in: drive.Input{Accelerate: 1}},
		"coasting":            {water: sea(0), velocity: geom.V(0, 0, 2), want: geom.V(0, 0, -1000)},
		"slipping":            {water: sea(0), velocity: geom.V(1, 0, 0), want: geom.V(-3000, 0, 0)},
		"rudder in the wash":  {water: sea(0), in: drive.Input{Accelerate: 1, Right: 1}, want: geom.V(600, 0, 3000)},
		"rudder going astern": {water: sea(0), velocity: geom.V(0, 0, -2), in: drive.Input{Right: 1}, want: geom.V(-750, 0, 1000)},
		"outboard": {
			water: sea(0), in: drive.Input{Accelerate: 1, Right: 1},
			change: func(s *drive.BoatSettings) { s.OutboardAngle, s.RudderForce = math.Pi/2, 0 },
			want:   geom.V(3000, 0, 0),
		},
	} {
		t.Run(name, func(t *testing.T) {
			boat := &drive.Boat{Settings: drive.DefaultBoatSettings()}
			if test.change != nil {
				test.change(&boat.Settings)
			}
			r := newRig(boat)
			r.Water, r.Velocity = test.water, test.velocity
			r.hold(1, test.in)
			if diff := cmp.Diff(test.want, r.last.Force, cmpopts.EquateApprox(0, 1e-6)); diff != "" {
				t.Errorf("force (-want +got):\n%s", diff)
			}
		})
	}
}

func TestKeelNeverPushesPastAStop(t *testing.T) {
	boat := &drive.Boat{Settings: drive.DefaultBoatSettings()}
	boat.Settings.KeelDrag, boat.Settings.Keel = 1e6, geom.V(0, 0, -2)
	r := newRig(boat)
	r.Water, r.Velocity = sea(1), geom.V(1, 0, 0)
	r.run(dt, drive.Input{})
	near(t, "slip at the keel", r.Velocity.Add(r.Spin.Cross(boat.Settings.Keel)).X, 0, 1e-9)
}

func TestRudderTurnsRightAndSpringsBack(t *testing.T) {
	boat := &drive.Boat{Settings: drive.DefaultBoatSettings()}
	r := newRig(boat)
	r.Water, r.Velocity, r.Spin = sea(0), geom.V(0, 0, 4), geom.V(0, -1, 0)
	r.hold(0.2, drive.Input{Right: 1})
	near(t, "rudder", boat.State.Rudder, 0.5, 1e-9)
	near(t, "yaw torque", r.last.Torque.Y, -750*2.5, 1e-6)
	near(t, "yaw damping", r.last.Spin.Y, 1.5*dt, 1e-3)
	r.hold(0.1, drive.Input{})
	near(t, "rudder, let go", boat.State.Rudder, 0.1, 1e-9)
}
