package physics_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
)

// walls returns a wall of every kind, from z = 20 to 20.2.
func walls() map[string]func(*physics.Space) {
	set := func(t physics.Terrain) func(*physics.Space) { return func(s *physics.Space) { check(s.SetTerrain(t)) } }
	var vertices []geom.Vec
	var faces []physics.Face
	for i := range 51 * 51 {
		vertices = append(vertices, geom.V(float64(i%51*2-50), float64(i/51*2-50), 20))
		if i%51 > 0 && i > 51 {
			faces = append(faces, physics.Face{Corners: [3]int{i, i - 1, i - 51}}, physics.Face{Corners: [3]int{i - 1, i - 51, i - 52}})
		}
	}
	pane := []geom.Box{box(0, 0, 0, 1, 1, 0.2)}
	obstacle := must(physics.Compile(crate(200, 200, 0.2, 1000)))
	return map[string]func(*physics.Space){
		"box":  set(must(physics.NewBoxes(physics.Solid{Box: box(-100, -100, 20, 100, 100, 20.2)}))),
		"mesh": set(must(physics.NewMesh(vertices, faces))),
		"voxels": set(must(physics.NewVoxels(1, func(x, y, z int) physics.Cell {
			if z != 20 {
				return physics.Cell{}
			}
			return physics.Cell{Boxes: pane, Grip: 1 + physics.Grip((x+y)&1)/1000}
		}))),
		"obstacle": func(s *physics.Space) { check(s.AddObstacle(99, obstacle, at(0, 0, 20.1))) },
	}
}

func TestNothingTunnelsThroughAThinWall(t *testing.T) {
	for name, build := range walls() {
		rapid.Check(t, func(t *rapid.T) {
			for range 5 {
				side, angle := rapid.Float64Range(0.1, 4), rapid.Float64Range(-3, 3)
				space := must(physics.NewSpace(physics.Config{Gravity: core.Some(0.0)}))
				build(space)
				start := turned(at(0, 0, rapid.Float64Range(10, 12).Draw(t, "z")), angle.Draw(t, "x"), angle.Draw(t, "y"), angle.Draw(t, "z"))
				start.Spin = drawVec(t, "spin", 5)
				v := add(space, crate(side.Draw(t, "width"), side.Draw(t, "height"), side.Draw(t, "length"), 100), moving(start, 10*angle.Draw(t, "vx"), 5*angle.Draw(t, "vy"), 100))
				if !math.IsInf(v.until(0.5, func() bool { return v.position().Z > 20.1 }), 1) {
					t.Fatalf("went through the %s, to %v", name, v.position())
				}
			}
		})
	}
}

func TestABodyKnockedAtAWallDoesNotGoThroughIt(t *testing.T) {
	space := must(physics.NewSpace(physics.Config{Gravity: core.Some(0.0)}))
	walls()["box"](space)
	struck := add(space, crate(0.4, 0.4, 0.4, 100), at(0, 0, 19.5))
	add(space, crate(0.4, 0.4, 0.4, 100), moving(at(0, 0, 10.7), 0, 0, 100))
	struck.wait(1)
	between(t, "z", struck.position().Z, 0, 19.81)
}

func TestASlidingBodyDoesNotCatchOnSeams(t *testing.T) {
	sledge := crate(1.8, 0.5, 2.6, 500)
	sledge.Body.Friction = core.Some(0.0)
	for name, floor := range floors() {
		for _, speed := range []float64{0.2, 3, 30} {
			for _, start := range []physics.Motion{at(0.3, 0.25, 0), turned(at(0.1, 0.26, 0), 0, 0.6, 0), turned(at(0.2, 1.5, 0), 0.2, 0.3, 0.1)} {
				v := add(on(floor), sledge, moving(start, 0, 0, speed))
				v.wait(6)
				if got := v.read(); math.Abs(got.Velocity.Z-speed) > 0.02 || math.Abs(got.Pose.Position.Y-0.25) > 0.011 {
					t.Errorf("on %s from %v at %v m/s, it ended at %v with %v m/s", name, start.Pose.Position, speed, got.Pose.Position, got.Velocity)
				}
			}
		}
	}
}

func TestACarDrivesAlikeOnEveryKindOfFloor(t *testing.T) {
	run := func(floor physics.Terrain) geom.Vec {
		v := parked(ready("car"), floor)
		v.hold(drive.Input{Accelerate: 1, Right: 0.005}, 5)
		return v.position()
	}
	want := run(physics.Plane{})
	for name, floor := range floors() {
		between(t, "distance from the run on a plane, on "+name, run(floor).Dist(want), 0, 0.02)
	}
}

func TestAWheelRidesUpAStepAndOverACrack(t *testing.T) {
	floor := func(z0, z1, top float64) physics.Solid { return physics.Solid{Box: box(-9, -1, z0, 9, top, z1)} }
	for name, c := range map[string]struct {
		solids       []physics.Solid
		jolt, height float64
	}{
		"step":  {[]physics.Solid{floor(-9, 5, 0), floor(5, 50, 0.15)}, 0.04, 0.15},
		"crack": {[]physics.Solid{floor(-9, 5, 0), floor(5.1, 50, 0)}, 0.005, 0},
	} {
		v := parked(ready("car"), must(physics.NewBoxes(c.solids...)))
		rest, hub, jolt := v.position().Y, v.wheels()[0].Pose.Position.Y, 0.0
		v.cruise(1.2, 0, 12, func() {
			now := v.wheels()[0].Pose.Position.Y
			jolt, hub = max(jolt, math.Abs(now-hub)), now
		})
		between(t, "greatest move of a hub in one step, at a "+name, jolt, 0, c.jolt)
		between(t, "rise", v.position().Y-rest, c.height-0.01, c.height+0.01)
		between(t, "distance", v.position().Z, 9, 20)
	}
}

func TestACarDrivesOverRoughGroundOnItsWheels(t *testing.T) {
	rough := must(physics.NewHeightfield(physics.HeightfieldConfig{X: -100, Z: -100, CellSize: 2, Columns: 101, Rows: 101, Height: func(x, z float64) float64 {
		return 0.25 * math.Sin(x*0.7) * math.Cos(z*0.6)
	}}))
	v := add(on(rough), ready("amphibian"), at(0, 1.5, 0))
	v.wait(2)
	clearance := math.Inf(1)
	v.cruise(5, 0.05, 15, func() {
		for _, w := range v.wheels() {
			ground, _ := rough.HeightAt(w.Pose.Position.X, w.Pose.Position.Z)
			clearance = min(clearance, w.Pose.Position.Y-ground)
		}
	})
	between(t, "least height of a hub, against its radius", clearance/0.45, 0.95, 1.02)
	between(t, "distance", v.position().Len(), 40, 75)
}

func TestAPileSettles(t *testing.T) {
	space := on(physics.Plane{}, must(physics.NewBoxes(
		physics.Solid{Box: box(-5, 0, -5, -4, 40, 5)}, physics.Solid{Box: box(4, 0, -5, 5, 40, 5)},
		physics.Solid{Box: box(-5, 0, -5, 5, 40, -4)}, physics.Solid{Box: box(-5, 0, 4, 5, 40, 5)},
	)))
	var all []vehicle
	for i := range 24 {
		n := float64(i)
		d := []physics.Definition{crate(2, 1, 3, 900), ready("car"), crate(1.5, 1.5, 1.5, 400)}[i%3]
		all = append(all, add(space, d, turned(at(1.5*math.Sin(2*n), 2+2.5*n, 1.5*math.Cos(2*n)), 0.2*math.Sin(n), n, 0.1)))
	}
	between(t, "time until all sleep", all[0].until(40, func() bool { return len(space.AppendAwake(nil)) == 0 }), 3, 25)
	for _, v := range all {
		if p := v.position(); p.Y < 0.25 || math.Abs(p.X) > 4 || math.Abs(p.Z) > 4 {
			t.Errorf("body %d ended outside the pit, at %v", v.id, p)
		}
	}
}

func TestAStackStandsAndFallsWhenItsBaseIsRemoved(t *testing.T) {
	space := on(physics.Plane{})
	var top vehicle
	for i := range 6 {
		top = add(space, crate(2, 1, 2, 500), at(0, 0.5+1.01*float64(i), 0))
	}
	between(t, "time to sleep", top.until(5, top.asleep), 0.5, 3)
	between(t, "offset", top.position().Dist(geom.V(0, 5.5, 0)), 0, 0.05)
	check(space.Remove(1))
	top.wait(3)
	between(t, "height", top.position().Y, 4.45, 4.51)
}

func TestACrashIsOneImpactAtTheFront(t *testing.T) {
	for _, distance := range []float64{10, 10.1, 10.2, 10.3} {
		v := rolling(testCar(), 20, physics.Plane{}, must(physics.NewBoxes(physics.Solid{Box: box(-9, 0, distance, 9, 5, 20)})))
		var impacts []physics.Impact
		v.until(2, func() bool { impacts = append(impacts, v.Impacts()...); return false })
		if len(impacts) != 1 {
			t.Fatalf("got %+v, want one impact", impacts)
		}
		between(t, "change of speed", impacts[0].SpeedChange, 19, 20)
		between(t, "local z", impacts[0].Local.Z, 1.99, impacts[0].Bounds.Max.Z)
		between(t, "world z", impacts[0].Point.Z, distance-0.05, distance+0.05)
		between(t, "normal z", impacts[0].Normal.Z, -1, -0.999)
	}
}

func TestACollisionKeepsMomentumAndReportsBothSides(t *testing.T) {
	space := must(physics.NewSpace(physics.Config{Gravity: core.Some(0.0)}))
	light, heavy := add(space, crate(1, 1, 1, 100), moving(at(0, 0, -20), 0, 0, 12)), add(space, crate(2, 2, 2, 300), at(0, 0, 0))
	between(t, "time to sleep", heavy.until(1, heavy.asleep), 0, 1)
	light.until(2, func() bool { return len(space.Impacts()) > 0 })
	between(t, "momentum", 100*light.read().Velocity.Z+300*heavy.read().Velocity.Z, 1199.999, 1200.001)
	impacts := space.Impacts()
	if len(impacts) != 2 || impacts[0].Vehicle != light.id || impacts[0].Other != heavy.id || impacts[1].Vehicle != heavy.id {
		t.Fatalf("got %+v", impacts)
	}
	between(t, "the light body's change of speed", impacts[0].SpeedChange, 8.99, 9.01)
	between(t, "the heavy body's change of speed", impacts[1].SpeedChange, 2.99, 3.01)
}

func TestAnObstacleStopsACarAndPushesOne(t *testing.T) {
	v := rolling(ready("car"), 10, physics.Plane{})
	check(v.AddObstacle(7, must(physics.Compile(ready("truck"))), at(0, 0.9, 15)))
	obstacle := vehicle{v.Space, 7}
	v.hold(drive.Input{Accelerate: 1}, 4)
	between(t, "the car's nose", v.position().Z+2.1, 11.2, 11.32)
	between(t, "the obstacle's move", obstacle.position().Dist(geom.V(0, 0.9, 15)), 0, 0)

	v.press(drive.EmptySeat())
	between(t, "time to sleep", v.until(5, v.asleep), 0, 5)
	check(v.Place(7, moving(at(0, 0.9, 15), 0, 0, -2)))
	v.wait(2)
	between(t, "the obstacle's z", obstacle.position().Z, 10.999, 11.001)
	between(t, "the car's nose", v.position().Z+2.1, 7, 7.32)
}

func TestABuriedBodyComesOutGently(t *testing.T) {
	for _, name := range []string{"plane", "heightfield", "block grid"} {
		v := add(on(floors()[name]), crate(2, 1, 2, 500), at(0, -0.2, 0))
		peak := 0.0
		v.until(2, func() bool { peak = max(peak, v.position().Y); return false })
		between(t, "greatest height on "+name, peak, 0.49, 0.52)
	}
}

func TestCrashedVehiclesComeToRestOnTopOfRidges(t *testing.T) {
	ridges := must(physics.NewHeightfield(physics.HeightfieldConfig{X: -200, Z: -200, CellSize: 2, Columns: 201, Rows: 201, Height: func(x, z float64) float64 {
		return 3*math.Sin(x/9)*math.Cos(z/7) + 0.5*math.Sin(0.9*x+z)
	}}))
	d := dice(7)
	for _, name := range []string{"truck", "boat", "helicopter", "rocket"} {
		for range 15 {
			start := turned(at(50*d.roll(), 14, 50*d.roll()), d.roll(), 2*d.roll(), d.roll())
			v := add(on(ridges), ready(name), moving(start, 20*d.roll(), -20, 20*d.roll()))
			check(v.SetWrecked(v.id, true))
			v.until(60, v.asleep)
			if ground, _ := ridges.HeightAt(v.position().X, v.position().Z); !v.asleep() || v.position().Y < ground {
				t.Errorf("a %s ended at %v over ground at %v, and asleep is %v", name, v.position(), ground, v.asleep())
			}
		}
	}
}
