package physics_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/physics/drive"
)

// flyingBlockCars returns the block car with each flying drive.
func flyingBlockCars() map[string]physics.Definition {
	helicopter, plane, rocket, hover := blockCar(), blockCar(), blockCar(), blockCar()
	helicopter.Helicopter, plane.Plane = ptr(drive.DefaultHelicopterSettings()), ptr(drive.DefaultPlaneSettings())
	rocket.Rocket, hover.Hover = ptr(drive.DefaultRocketSettings()), ptr(drive.DefaultHoverSettings())
	return map[string]physics.Definition{"helicopter": helicopter, "plane": plane, "rocket": rocket, "hover": hover}
}

func (v vehicle) refit(d physics.Definition) { check(v.SetModel(v.id, must(physics.Compile(d)))) }

func TestABlockCarTurnsUprightAndSleepsAtIdle(t *testing.T) {
	v := parked(blockCar(), blockFloor())
	v.hold(drive.Input{Accelerate: 1}, 5)
	between(t, "speed", v.speed(), 22, 30)
	v.hold(drive.Input{Accelerate: 1, Right: 1}, 4)
	between(t, "way to the right", -v.position().X, 40, 90)
	between(t, "uprightness", v.top().Y, 0.98, 1)
	v.press(drive.EmptySeat())
	between(t, "time to sleep", v.until(20, v.asleep), 3, 15)
	between(t, "rpm", v.dashboard().RPM, car.IdleRPM, car.IdleRPM)
}

func TestACarRefittedAtFullThrottleStillSleeps(t *testing.T) {
	for name, d := range flyingBlockCars() {
		v := parked(blockCar(), physics.Plane{})
		v.hold(drive.Input{Accelerate: 1}, 1)
		v.refit(d)
		v.press(drive.EmptySeat())
		between(t, "time to sleep as a "+name, v.until(20, v.asleep), 0.5, 15)
	}
}

func TestADriveThatIsTakenOffAndPutBackStartsAtRest(t *testing.T) {
	for name, d := range flyingBlockCars() {
		v := parked(d, physics.Plane{})
		v.hold(drive.Input{Lift: 1, Right: 1}, 1)
		fuel := v.read().Fuel
		v.refit(blockCar())
		v.refit(d)
		if s := v.state(); s.Helicopter.Rotor+s.Plane.Throttle+s.Rocket.Throttle+s.Hover.Turn != 0 || v.read().Fuel != fuel {
			t.Errorf("the %s has %+v, want it at rest with %v of its fuel", name, s, fuel)
		}
	}
}

func TestAParkedCarDoesNotCreepUnderALoad(t *testing.T) {
	for _, share := range []float64{0.1, 0.5, 1, 3} {
		v := parked(blockCar(), physics.Plane{})
		add(v.Space, crate(1, 0.5, 1, share*v.read().Model.Mass()), at(1.8, v.position().Y+2.26, 3.5))
		between(t, "time to sleep", v.until(20, v.asleep), 0.5, 10)
		between(t, "creep", geom.V(v.position().X, 0, v.position().Z).Len(), 0, 0.15)
	}
}

func TestAStackOfCarsSettles(t *testing.T) {
	for _, count := range []int{2, 3, 6} {
		space := on(physics.Plane{})
		var top vehicle
		for i := range count {
			top = add(space, blockCar(), turned(at(0, 3*float64(i), 0), 0, 0.2*float64(i), 0))
		}
		between(t, "time until all sleep", top.until(30, func() bool { return len(space.AppendAwake(nil)) == 0 }), 1, 15)
	}
}

func TestALoadedCarDrivesStraight(t *testing.T) {
	v := parked(blockCar(), physics.Plane{})
	add(v.Space, crate(2, 0.5, 4, 2*v.read().Model.Mass()), at(1.7, v.position().Y+2.26, 3.3))
	v.wait(3)
	start := v.position()
	v.hold(drive.Input{Accelerate: 0.5}, 4)
	between(t, "distance", v.position().Z-start.Z, 5, 8)
	between(t, "drift", v.position().X-start.X, -0.03, 0.03)
}

func TestALoadedCarReplaysFromASnapshot(t *testing.T) {
	v := parked(blockCar(), physics.Plane{})
	add(v.Space, crate(1, 0.5, 1, 2000), at(1.8, v.position().Y+2.26, 3.5))
	v.wait(0.5)
	restored := vehicle{on(physics.Plane{}), v.id}
	check(restored.Restore(v.Snapshot()))
	v.wait(0.5)
	restored.wait(0.5)
	if diff := cmp.Diff(v.state(), restored.state()); diff != "" {
		t.Error(diff)
	}
}
