package physics_test

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
)

// testRun is one ready-made vehicle, alone on ground or water that suits it.
type testRun struct {
	*physics.Space
	model *physics.Model
	input drive.Input // that makes it go
}

var engines = []string{"car", "truck", "motorcycle", "boat", "helicopter", "plane", "rocket", "hover"}

func newTestRun(name string, consumption float64, tuning physics.Tuning) testRun {
	definition, err := physics.Ready(name)
	check(err)
	definition.FuelConsumption = consumption
	r := testRun{input: drive.Input{Accelerate: 1}}
	r.model, err = physics.Compile(definition)
	check(err)
	config, height := physics.Config{Terrain: physics.Plane{}}, r.model.SpawnHeight()
	switch name {
	case "boat":
		config.Terrain, height = physics.Sea{}, 0
	case "helicopter", "plane", "rocket":
		r.input = drive.Input{Lift: 1}
	}
	r.Space, err = physics.NewSpace(config)
	check(err)
	check(r.Add(1, r.model, physics.Motion{Pose: geom.Pose{Position: geom.V(0, height, 0)}}))
	check(r.SetTuning(1, tuning))
	r.run(drive.Input{}, 4)
	return r
}

func (r testRun) run(in drive.Input, seconds int) physics.Reading {
	check(r.SetInput(1, in))
	for range seconds * physics.StepRate {
		check(r.Step())
	}
	reading, err := r.Read(1)
	check(err)
	return reading
}

func (r testRun) speedAfter(seconds int) float64 { return r.run(r.input, seconds).Velocity.Len() }

func wantRange(t *testing.T, what string, got, low, high float64) {
	t.Helper()
	if !(got >= low && got <= high) {
		t.Errorf("%s is %.4g, and should be in %v..%v", what, got, low, high)
	}
}

func TestAnEmptyTankOrAnImmobilizerStopsEveryEngine(t *testing.T) {
	for _, name := range engines {
		empty := newTestRun(name, 0, physics.Tuning{})
		check(empty.SetFuel(1, 0))
		for cause, r := range map[string]testRun{"empty": empty, "immobilized": newTestRun(name, 0, physics.Tuning{Immobilized: true})} {
			wantRange(t, name+", "+cause, r.speedAfter(6), 0, 0.1)
			check(r.SetFuel(1, 1))
			check(r.SetTuning(1, physics.Tuning{}))
			wantRange(t, name+", no longer "+cause, r.speedAfter(8), 2, 200)
		}
	}
}

func TestFuelIsBurntOnlyWithAConsumption(t *testing.T) {
	for _, name := range engines {
		if plain := newTestRun(name, 0, physics.Tuning{}); name != "rocket" {
			wantRange(t, name+"'s fuel without a consumption", plain.run(plain.input, 5).Fuel, 1, 1)
		}
		r := newTestRun(name, 180, physics.Tuning{}) // 20 s at full throttle
		r.run(r.input, 10)
		dashboard, err := r.Dashboard(1)
		check(err)
		wantRange(t, name+"'s fuel after 10 s", dashboard.Fuel, 0.35, 0.6)
		wantRange(t, name+"'s fuel after 25 s", r.run(r.input, 15).Fuel, 0, 0)
	}
}

func TestACarWithItsEngineOffSteersBrakesAndSleeps(t *testing.T) {
	r := newTestRun("car", 0, physics.Tuning{})
	before := r.speedAfter(6)
	check(r.SetFuel(1, 0))
	rolling := r.run(drive.Input{Accelerate: 1, Right: 0.2}, 1)
	wantRange(t, "the share of its speed", rolling.Velocity.Len()/before, 0.9, 1)
	wantRange(t, "its rate of turn", -rolling.Spin.Y, 0.05, 1)
	if stopped := r.run(drive.Input{Accelerate: -1}, 8); !stopped.Asleep {
		t.Errorf("it is awake, at %v", stopped.Velocity)
	}
	dashboard, _ := r.Dashboard(1)
	wantRange(t, "the rpm", dashboard.RPM, 0, 0)
}

func TestTopSpeedFollowsItsScale(t *testing.T) {
	for _, name := range []string{"car", "truck", "motorcycle", "boat", "hover"} {
		for _, scale := range []float64{0.3, 1, 1.25} {
			r := newTestRun(name, 0, physics.Tuning{TopSpeedScale: core.Some(scale)})
			wantRange(t, name+"'s share of its scaled top speed", r.speedAfter(120)/(scale*r.model.TopSpeed()), 0.95, 1.02)
		}
	}
}

func TestTorqueAndGripFollowTheirScales(t *testing.T) {
	for _, name := range []string{"car", "truck", "boat", "plane", "hover"} {
		weak := newTestRun(name, 0, physics.Tuning{TorqueScale: core.Some(0.5)})
		wantRange(t, name+"'s share of speed with half the torque", weak.speedAfter(1)/newTestRun(name, 0, physics.Tuning{}).speedAfter(1), 0.3, 0.7)
	}
	slowing := func(grip float64) float64 {
		r := newTestRun("car", 0, physics.Tuning{})
		before := r.speedAfter(6)
		check(r.SetTuning(1, physics.Tuning{GripScale: core.Some(grip)}))
		return before - r.run(drive.Input{Brake: 1}, 1).Velocity.Len()
	}
	wantRange(t, "the share of braking with half the grip", slowing(0.2)/slowing(0.4), 0.45, 0.6)
}

func TestTuningOutlastsAModelAndASnapshotAndCanBeUndone(t *testing.T) {
	slow := physics.Tuning{TopSpeedScale: core.Some(0.1)}
	r, plain := newTestRun("car", 0, slow), newTestRun("car", 0, physics.Tuning{})
	check(r.SetModel(1, plain.model))
	check(r.Restore(r.Snapshot()))
	reading := r.run(r.input, 10)
	wantRange(t, "the speed", reading.Velocity.Len()/plain.model.TopSpeed(), 0.09, 0.1)
	if reading.Model != plain.model {
		t.Error("Read gives another model than the one that was set")
	}

	r = newTestRun("car", 0, physics.Tuning{})
	check(r.SetTuning(1, slow))
	check(r.SetTuning(1, physics.Tuning{}))
	if diff := cmp.Diff(plain.run(plain.input, 5).Motion, r.run(r.input, 5).Motion); diff != "" {
		t.Errorf("once the tuning is undone (-want +got):\n%s", diff)
	}
}

func TestScalesAtTheirBoundsDriveAndThoseBeyondAreRefused(t *testing.T) {
	for _, name := range append(engines, "semi", "trailer", "ferry", "amphibian") {
		for _, scale := range []core.Option[float64]{core.Some(0.01), core.Some(10.0)} {
			r := newTestRun(name, 0, physics.Tuning{TorqueScale: scale, GripScale: scale, TopSpeedScale: scale})
			wantRange(t, name+"'s speed", r.speedAfter(3), 0, physics.MaxSpeed)
		}
	}
	r := newTestRun("car", 0, physics.Tuning{})
	for _, scale := range []float64{0, -1, 11, math.NaN()} {
		if r.SetTuning(1, physics.Tuning{GripScale: core.Some(scale)}) == nil {
			t.Errorf("a scale of %v is taken", scale)
		}
	}
}
