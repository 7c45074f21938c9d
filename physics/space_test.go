package physics_test

import (
	"bytes"
	"errors"
	"math"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
)

func second[T any](_ T, err error) error { return err }

func TestARefusedCallChangesNothing(t *testing.T) {
	v, nan := parked(ready("car"), physics.Plane{}), math.NaN()
	model, before := v.read().Model, v.state()
	spoilt := v.state()
	spoilt.Car.Wheels[3].Spin = nan
	for name, c := range map[string]struct {
		got  error
		want core.Code
	}{
		"id 0":            {v.Add(0, model, at(0, 0, 0)), core.ErrInvalid},
		"id in use":       {v.Add(1, model, at(0, 0, 0)), core.ErrInvalid},
		"no model":        {v.Add(2, nil, at(0, 0, 0)), core.ErrInvalid},
		"zero model":      {v.SetModel(1, new(physics.Model)), core.ErrInvalid},
		"far away":        {v.Add(2, model, at(2e9, 0, 0)), core.ErrOutOfRange},
		"stale id":        {v.Remove(2), core.ErrUnknownVehicle},
		"NaN velocity":    {v.Place(1, moving(at(0, 0, 0), nan, 0, 0)), core.ErrNotFinite},
		"long rotation":   {v.Place(1, physics.Motion{Pose: geom.Pose{Rotation: geom.Quat{W: 2}}}), core.ErrBadRotation},
		"NaN input":       {v.SetInput(1, drive.Input{Accelerate: 1, Lift: nan}), core.ErrNotFinite},
		"NaN impulse":     {v.ApplyImpulse(1, geom.V(nan, 0, 0), geom.Vec{}), core.ErrNotFinite},
		"fifth wheel":     {v.SetWheelGrip(1, 4, 1), core.ErrOutOfRange},
		"sixth gear":      {v.SetGear(1, 6), core.ErrOutOfRange},
		"overfull tank":   {v.SetFuel(1, 2), core.ErrOutOfRange},
		"negative torque": {v.SetTorqueScale(1, -1), core.ErrOutOfRange},
		"NaN in a state":  {v.SetState(1, spoilt), core.ErrNotFinite},
		"no wheels":       {v.SetState(1, new(physics.State)), core.ErrInvalid},
		"no state":        {v.SetState(1, nil), core.ErrInvalid},
		"time reversed":   {second(v.Advance(-1)), core.ErrOutOfRange},
		"region reversed": {v.TerrainChanged(box(1, 0, 0, 0, 0, 0)), core.ErrInvalid},
		"no direction":    {second(v.CastRay(physics.Ray{Reach: 1})), core.ErrOutOfRange},
		"gravity upward":  {second(physics.NewSpace(physics.Config{Gravity: core.Some(-1.0)})), core.ErrOutOfRange},
		"flat box":        {second(physics.NewBoxes(physics.Solid{})), core.ErrOutOfRange},
		"missing vertex":  {second(physics.NewMesh(nil, make([]physics.Face, 1))), core.ErrOutOfRange},
		"no heights":      {second(physics.NewHeightfield(physics.HeightfieldConfig{})), core.ErrInvalid},
		"no palette":      {second(physics.NewBlockGrid(1, [3]int{}, [3]int{1, 1, 1}, nil)), core.ErrOutOfRange},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("%s gave %v, want %v", name, c.got, c.want)
		}
	}
	if diff := cmp.Diff(before, v.state()); diff != "" || v.Len() != 1 {
		t.Error(v.Len(), diff)
	}
}

func TestATerrainCallbackMayReadButNotChange(t *testing.T) {
	var v vehicle
	var got []error
	v = add(on(must(physics.NewVoxels(50, func(_, _, _ int) physics.Cell {
		got = []error{second(v.Read(1)), v.Remove(1), v.Step(), v.SetTerrain(nil), v.Restore(physics.Snapshot{})}
		return physics.Cell{}
	}))), crate(1, 1, 1, 1), at(9, 9, 9))
	check(v.Step())
	if want := []error{nil, core.ErrInCallback, core.ErrInCallback, core.ErrInCallback, core.ErrInCallback}; !cmp.Equal(want, got, cmpopts.EquateErrors()) {
		t.Error(got)
	}
}

func TestAdvanceKeepsTheRemainderAndBoundsCatchingUp(t *testing.T) {
	space := on()
	var got []int
	for _, elapsed := range []time.Duration{time.Second / 60, 10 * time.Millisecond, 10 * time.Millisecond, math.MaxInt64, 0} {
		got = append(got, must(space.Advance(elapsed)))
	}
	if diff := cmp.Diff([]int{1, 0, 1, 15, 0}, got); diff != "" {
		t.Error(diff)
	}
	between(t, "remainder in ms", space.Remainder().Seconds()*1000, 3.33, 3.34)
}

func TestWhatWakesASleeper(t *testing.T) {
	for name, c := range map[string]struct {
		do    func(vehicle) error
		wakes bool
	}{
		"input":             {func(v vehicle) error { return v.SetInput(1, drive.Input{Right: 1}) }, true},
		"the same input":    {func(v vehicle) error { return v.SetInput(1, drive.EmptySeat()) }, false},
		"an impulse":        {func(v vehicle) error { return v.ApplyImpulse(1, geom.V(1, 0, 0), geom.Vec{}) }, true},
		"a change under it": {func(v vehicle) error { return v.TerrainChanged(box(0.8, -1, 1.3, 0.9, 0, 1.4)) }, true},
		"a change far off":  {func(v vehicle) error { return v.TerrainChanged(box(4, -1, 0, 5, 0, 1)) }, false},
		"new terrain":       {func(v vehicle) error { return v.SetTerrain(nil) }, true},
		"new settings":      {func(v vehicle) error { return v.SetModel(1, must(physics.Compile(ready("truck")))) }, true},
		"a flat tyre":       {func(v vehicle) error { return v.SetWheelGrip(1, 0, 0.5) }, true},
		"being asked":       {func(v vehicle) error { return v.Wake(1) }, true},
	} {
		v := parked(ready("car"), physics.Plane{})
		if check(c.do(v)); (len(v.AppendAwake(nil)) == 1) != c.wakes || v.asleep() == c.wakes {
			t.Errorf("after %s, asleep is %v", name, v.asleep())
		}
	}
}

func TestASleeperCostsNothingAndKeepsItsBits(t *testing.T) {
	asked := 0
	v := add(on(must(physics.NewVoxels(1, func(_, y, _ int) physics.Cell { asked++; return physics.Cell{Solid: y < 0} }))), blockCar(), at(0, 0.2, 0))
	v.until(3, v.asleep)
	if moved := v.AppendMoved(nil); !cmp.Equal(moved, []core.VehicleID{1}) {
		t.Errorf("in the step where it fell asleep, %v moved", moved)
	}
	before, askedBefore := v.state(), asked
	v.wait(10)
	if diff := cmp.Diff(before, v.state()); diff != "" || asked != askedBefore || len(v.AppendMoved(nil)) > 0 {
		t.Error(asked-askedBefore, v.AppendMoved(nil), diff)
	}
}

func TestUnknownTerrainFreezesABodyUntilItLoads(t *testing.T) {
	loaded := 20
	v := parked(blockCar(), must(physics.NewVoxels(1, func(_, y, z int) physics.Cell { return physics.Cell{Solid: y < 0, Unknown: z >= loaded} })))
	v.press(drive.Input{Accelerate: 1})
	v.until(10, func() bool { return v.read().Frozen })
	between(t, "its nose", v.position().Z+6, 19, 20)
	before := v.state()
	v.wait(2)
	if diff := cmp.Diff(before, v.state()); diff != "" {
		t.Error(diff)
	}
	loaded = 1000
	v.wait(physics.StepSeconds)
	between(t, "its speed against that before", v.speed()/before.Velocity.Len(), 1, 1.05)
}

func TestACarFallsWhenTheBlocksUnderItAreMined(t *testing.T) {
	grid := must(physics.NewBlockGrid(1, [3]int{-9, -3, -9}, [3]int{20, 3, 20}, []physics.Cell{{Solid: true}, {Boxes: []geom.Box{box(0, 0, 0, 1, 0.5, 1)}}}))
	v := parked(blockCar(), grid)
	height := v.position().Y
	for i := range 400 {
		check(grid.Set(i%20-9, -1, i/20-9, 1))
	}
	check(v.TerrainChanged(box(-9, -1, -9, 11, 0, 11)))
	v.wait(3)
	between(t, "drop", height-v.position().Y, 0.49, 0.51)
}

func TestEditingALiveBodyKeepsItsMotion(t *testing.T) {
	d := blockCar()
	v := parked(d, physics.Plane{})
	v.hold(drive.Input{Accelerate: 0.5}, 4)
	before := v.read()
	d.Body.Blocks = append(d.Body.Blocks, physics.Block{At: [3]int{1, 2, 0}})
	d.Car.Wheels = append(d.Car.Wheels, d.Car.Wheels[2:]...)
	check(v.SetModel(v.id, must(physics.Compile(d))))
	if diff := cmp.Diff(before.Motion, v.read().Motion); diff != "" || len(v.wheels()) != 6 {
		t.Error(len(v.wheels()), diff)
	}
	v.wait(0.5)
	between(t, "speed against that before", v.speed()/before.Velocity.Len(), 1, 1.3)
}

func TestAPlacedCarCarriesOnRolling(t *testing.T) {
	driven := parked(ready("car"), physics.Plane{})
	driven.hold(drive.Input{Accelerate: 1}, 7)
	driven.hold(drive.Input{}, 1)
	placed := add(on(physics.Plane{}), ready("car"), driven.read().Motion)
	placed.hold(drive.Input{}, 2)
	driven.wait(2)
	between(t, "distance between them", placed.position().Dist(driven.position()), 0, 0.1)
	between(t, "gear", float64(placed.read().Gear), 3, 4)
}

func TestOnlyAHelicopterPlacedInMidAirHasItsRotorRunning(t *testing.T) {
	for height, rotor := range map[float64]float64{0.5: 0, 20: 1} {
		d := ready("helicopter")
		v := add(on(hills(32)), d, at(0, must(physics.Compile(d)).SpawnHeight()+height, 0))
		check(v.Step())
		between(t, "rotor", v.state().Helicopter.Rotor, rotor, rotor)
	}
}

func TestAWreckHasNoDrive(t *testing.T) {
	for _, name := range physics.ReadyNames() {
		v := parked(ready(name), physics.Plane{})
		v.hold(drive.Input{Lift: 1}, 5)
		check(v.SetWrecked(v.id, true))
		v.press(drive.Input{Accelerate: 1, Lift: 1})
		between(t, name+" time to sleep", v.until(90, v.asleep), 0, 90)
		between(t, name+" height", v.position().Y, 0, 6)
	}
}

func TestDamageCostsGripAndTorque(t *testing.T) {
	braking := func(grip float64) float64 {
		v := rolling(ready("car"), 25, physics.Plane{})
		check(v.SetWheelGrip(v.id, 0, grip))
		check(v.SetWheelGrip(v.id, 1, grip))
		return v.brakingDistance()
	}
	between(t, "braking on flat front tyres", braking(0.4)/braking(1), 1.3, 2.5)
	sprint := func(torque float64) float64 {
		v := parked(ready("car"), physics.Plane{})
		check(v.SetTorqueScale(v.id, torque))
		v.hold(drive.Input{Accelerate: 1}, 2)
		return v.speed()
	}
	between(t, "speed on half the torque", sprint(0.5)/sprint(1), 0.4, 0.55)
}

func TestGearPressesCountOnce(t *testing.T) {
	d := ready("car")
	d.Car.ManualGearbox = true
	v := parked(d, physics.Plane{})
	v.press(drive.Input{Shift: 1})
	v.hold(drive.Input{Shift: 1}, 1)
	between(t, "gear", float64(v.dashboard().Gear), 3, 3)
	check(v.SetGear(v.id, -1))
	check(v.SetFuel(v.id, 0.25))
	if got := v.read(); got.Gear != -1 || got.Fuel != 0.25 {
		t.Errorf("got %+v", got)
	}
}

func TestAnImpulseOffCentreSpinsABody(t *testing.T) {
	v := add(on(), crate(2, 2, 2, 6), at(10, 0, 0))
	check(v.ApplyImpulse(v.id, geom.V(0, 0, 12), geom.V(11, 0, 0)))
	if diff := cmp.Diff([]geom.Vec{{Z: 2}, {Y: -3}}, []geom.Vec{v.read().Velocity, v.read().Spin}, cmpopts.EquateApprox(1e-6, 1e-9)); diff != "" {
		t.Error(diff)
	}
}

func TestDamagedStateBytesAreRefusedOrSafe(t *testing.T) {
	v := rolling(ready("amphibian"), 9, physics.Plane{})
	v.wait(1)
	good := v.state().Append(nil)
	t.Log("bytes:", len(good))
	rapid.Check(t, func(t *rapid.T) {
		data := bytes.Clone(good)
		data[rapid.IntRange(0, len(data)-1).Draw(t, "at")] = rapid.Byte().Draw(t, "byte")
		var state physics.State
		if _, err := state.Parse(good[:rapid.IntRange(0, len(good)-1).Draw(t, "cut")]); !errors.Is(err, core.ErrMalformed) || !cmp.Equal(state, physics.State{}) {
			t.Fatalf("a short state gave %v", err)
		}
		if second(state.Parse(data)) == nil && v.SetState(v.id, &state) == nil {
			v.wait(0.2)
			if _, err := state.Parse(v.state().Append(nil)); err != nil {
				t.Fatal(err)
			}
		}
	})
}
