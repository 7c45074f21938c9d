package physics_test

import (
	"math"
	"testing"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
)

// craftTrial is one boat or aircraft alone in a space. It holds what the last step left.
type craftTrial struct {
	physics.Reading
	dials drive.Dashboard
	spec  physics.Definition

	t     *testing.T
	space *physics.Space
}

type craftStart struct {
	name    string
	terrain physics.Terrain
	height  float64 // m above resting on the ground
	speed   float64 // m/s
	pitch   float64 // rad, nose up
}

// try runs a trial of a ready-made vehicle, and another with its drive's default settings.
func (c craftStart) try(t *testing.T, trial func(*craftTrial)) {
	t.Run(c.name+"/tuned", func(t *testing.T) { trial(c.begin(t, true)) })
	t.Run(c.name+"/default", func(t *testing.T) { trial(c.begin(t, false)) })
}

func (c craftStart) begin(t *testing.T, tuned bool) *craftTrial {
	r := &craftTrial{t: t}
	var err error
	r.spec, err = physics.Ready(c.name)
	r.must(err)
	switch d := &r.spec; {
	case tuned:
	case d.Boat != nil:
		*d.Boat = drive.DefaultBoatSettings()
	case d.Helicopter != nil:
		*d.Helicopter = drive.DefaultHelicopterSettings()
	case d.Plane != nil:
		*d.Plane = drive.DefaultPlaneSettings()
	case d.Rocket != nil:
		*d.Rocket = drive.DefaultRocketSettings()
	case d.Hover != nil:
		*d.Hover = drive.DefaultHoverSettings()
	}
	model, err := physics.Compile(r.spec)
	r.must(err)
	r.space, err = physics.NewSpace(physics.Config{Terrain: c.terrain})
	r.must(err)
	pose := geom.Pose{Position: geom.V(0, model.SpawnHeight()+c.height, 0), Rotation: geom.AxisAngle(geom.V(-1, 0, 0), c.pitch)}
	r.must(r.space.Add(1, model, physics.Motion{Pose: pose, Velocity: pose.Forward().Scale(c.speed)}))
	r.step(drive.Input{})
	return r
}

func (r *craftTrial) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *craftTrial) step(in drive.Input) {
	r.must(r.space.SetInput(1, in))
	r.must(r.space.Step())
	var err error
	r.Reading, err = r.space.Read(1)
	r.must(err)
	r.dials, err = r.space.Dashboard(1)
	r.must(err)
}

func (r *craftTrial) hold(seconds float64, in drive.Input) {
	for range int(seconds * physics.StepRate) {
		r.step(in)
	}
}

// until holds an input, and returns how many seconds it took to be done. Passing the limit fails.
func (r *craftTrial) until(what string, limit float64, in drive.Input, done func() bool) float64 {
	r.t.Helper()
	for steps := 1; steps <= int(limit*physics.StepRate); steps++ {
		if r.step(in); done() {
			r.t.Logf("%s after %.2f s", what, float64(steps)/physics.StepRate)
			return float64(steps) / physics.StepRate
		}
	}
	r.t.Fatalf("not %s after %g s: %v, at %v", what, limit, r.dials, r.Pose.Position)
	return 0
}

func (r *craftTrial) expect(what string, got, want, tolerance float64) {
	r.t.Helper()
	report := r.t.Logf
	if !(math.Abs(got-want) <= tolerance) {
		report = r.t.Errorf
	}
	report("%s is %.4g, and should be %.4g ± %.2g", what, got, want, tolerance)
}

func (r *craftTrial) asleep() bool     { return r.Asleep }
func (r *craftTrial) height() float64  { return r.Pose.Position.Y - r.Model.SpawnHeight() }
func (r *craftTrial) upright() float64 { return r.Pose.Rotation.Rotate(geom.V(0, 1, 0)).Y }
