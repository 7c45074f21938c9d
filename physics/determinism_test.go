package physics_test

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/physics/drive"
)

// dice is a generator on integers, so that the scene itself is the same everywhere.
type dice uint64

// roll returns a multiple of 1/64 in -1..1.
func (d *dice) roll() float64 {
	*d = *d*6364136223846793005 + 1442695040888963407
	return float64(float64(int(*d>>33)%129-64) / 64)
}

// arena is hills, a lake, a ramp, loose blocks and a wall all round.
func arena() physics.Terrain {
	ramp := must(physics.NewMesh(
		[]geom.Vec{{X: -15, Y: -1, Z: -25}, {X: 15, Y: -1, Z: -25}, {X: 15, Y: 4, Z: 0}, {X: -15, Y: 4, Z: 0}},
		[]physics.Face{{Corners: [3]int{0, 1, 2}}, {Corners: [3]int{0, 2, 3}}},
	))
	walls := must(physics.NewBoxes(
		physics.Solid{Box: box(-46, -9, -46, -45, 60, 46)}, physics.Solid{Box: box(45, -9, -46, 46, 60, 46)},
		physics.Solid{Box: box(-46, -9, -46, 46, 60, -45)}, physics.Solid{Box: box(-46, -9, 45, 46, 60, 46)},
	))
	blocks := must(physics.NewVoxels(4, func(x, y, z int) physics.Cell { return physics.Cell{Solid: y <= 0 && x%7 == 3 && z%5 == 2} }))
	return physics.Union(hills(128), physics.Sea{Level: -0.2}, ramp, walls, blocks)
}

const arenaVehicles = 36

// crowdedArena returns four of each ready vehicle, about to drop into the arena.
func crowdedArena(parallelFor func(int, func(int))) *physics.Space {
	space, names := must(physics.NewSpace(physics.Config{Terrain: arena(), ParallelFor: parallelFor})), physics.ReadyNames()
	d := dice(1)
	for i := range arenaVehicles {
		definition := ready(names[i%len(names)])
		if s := definition.Car; s != nil && i >= 2*len(names) {
			s.ABS, s.TractionControl, s.LoadSensitivity, s.LimitedSlipRatio = true, i%2 == 0, 0.8, car.OpenDifferential
			s.DragArea, s.RearDownforce, s.LaunchRPM, s.LightShiftUpRPM = core.Some(0.7), 1, core.Some(2000.0), core.Some(2000.0)
		}
		add(space, definition, turned(at(float64(i%6*13-32), 9, float64(i/6*13-32)), 0, 3*d.roll(), 0))
	}
	return space
}

// mixedScene drives them at random for a minute, and returns a hash of all that happened.
func mixedScene(parallelFor func(int, func(int))) (hash string, crashes int) {
	space, d, sum := crowdedArena(parallelFor), dice(2), sha256.New()
	for range 60 {
		for id := core.VehicleID(1); id <= arenaVehicles; id++ {
			sum.Write(vehicle{space, id}.state().Append(nil))
			check(space.SetInput(id, drive.Input{
				Accelerate: d.roll() + 0.5, Right: d.roll(), Lift: d.roll() + 0.25, Brake: d.roll() - 0.5, Vacant: d.roll() > 0.9,
			}))
		}
		for range physics.StepRate {
			check(space.Step())
			for _, impact := range space.Impacts() {
				if fmt.Fprint(sum, impact); impact.Other != 0 {
					crashes++
				}
			}
		}
	}
	for id := core.VehicleID(1); id <= arenaVehicles; id++ {
		sum.Write(vehicle{space, id}.state().Append(nil))
	}
	return fmt.Sprintf("%x", sum.Sum(nil)), crashes
}

// yard returns 24 vehicles on hills, each with a load on a joint or on its back. They make enough islands for several workers.
func yard(parallelFor func(int, func(int))) *physics.Space {
	space := must(physics.NewSpace(physics.Config{Terrain: hills(256), ParallelFor: parallelFor}))
	for i := range yardVehicles {
		add(space, ready([]string{"car", "truck", "semi"}[i%3]), at(float64(i%6*25), 3, float64(i/6*40)))
	}
	for id := core.VehicleID(1); id <= yardVehicles; id++ {
		tower := must(space.Read(id))
		d := ready([]string{"semitrailer", "trailer", "car"}[id%3])
		coupler := must(physics.Compile(d)).Coupler()
		if id%6 == 2 {
			add(space, d, physics.Motion{Pose: geom.Pose{Position: tower.Pose.ToWorld(geom.V(0, 1.2, -1.2))}})
			continue
		}
		load := add(space, d, physics.Motion{Pose: geom.Pose{Position: tower.Pose.ToWorld(tower.Model.Hitch().Sub(coupler))}})
		check(space.AddJoint(physics.JointID(id), physics.Joint{
			Kind: physics.JointKind(id % 4), A: id, B: load.id, AnchorA: tower.Model.Hitch(), AnchorB: coupler,
			MinAngle: core.Some(-0.3), MaxAngle: core.Some(0.4), Length: 3, BreakForce: 1000 * float64(id%5/4), Tows: true,
		}))
	}
	return space
}

const yardVehicles = 24

// yardScene drives them at random for ten seconds, and returns a hash of all that happened.
func yardScene(parallelFor func(int, func(int))) (hash string, broken int) {
	space, d, sum := yard(parallelFor), dice(3), sha256.New()
	for range 10 {
		for id := core.VehicleID(1); id <= yardVehicles; id++ {
			check(space.SetInput(id, drive.Input{Accelerate: d.roll() + 0.7, Right: d.roll()}))
		}
		for range physics.StepRate {
			check(space.Step())
			fmt.Fprint(sum, space.Impacts(), space.BrokenJoints())
			broken += len(space.BrokenJoints())
		}
	}
	for id := core.VehicleID(1); id <= 2*yardVehicles; id++ {
		sum.Write(vehicle{space, id}.state().Append(nil))
	}
	return fmt.Sprintf("%x", sum.Sum(nil)), broken
}

// .ci/determinism compares the hash that this logs across CPUs.
func TestAMixedSceneHasOneHashForAnyWorkers(t *testing.T) {
	alone, crashes := mixedScene(nil)
	between(t, "impacts between vehicles", float64(crashes), 20, 1e6)
	shared := 0
	several, _ := mixedScene(func(n int, do func(int)) { shared++; workers(3)(n, do) })
	between(t, "phases run in parallel", float64(shared), 3600, 3*3600)
	yardAlone, broken := yardScene(nil)
	between(t, "broken joints", float64(broken), 3, 5)
	yardSeveral, _ := yardScene(workers(3))
	alone, several = alone+yardAlone, several+yardSeveral
	if alone != several {
		t.Fatalf("one worker gives %s, and three give %s", alone, several)
	}
	t.Log("scene hash", alone, fingerprints())
}
