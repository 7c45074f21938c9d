package physics_test

import (
	"bytes"
	"encoding/json"
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
)

func TestAnyValidVehicleStaysFinite(t *testing.T) {
	terrain := physics.Union(hills(64), physics.Pool(box(5, -9, -50, 50, 1, 50)), must(physics.NewBoxes(physics.Solid{Box: box(-9, 0, 6, 9, 2, 7)})))
	rapid.Check(t, func(t *rapid.T) {
		space := must(physics.NewSpace(physics.Config{Terrain: terrain, Gravity: core.Some(rapid.Float64Range(0, 100).Draw(t, "gravity"))}))
		pair := []vehicle{add(space, drawDefinition(t), drawMotion(t)), add(space, drawDefinition(t), drawMotion(t))}
		for range 6 {
			for _, v := range pair {
				v.press(drawInput(t))
			}
			pair[0].wait(0.4)
			for _, v := range pair {
				// Parse refuses any value that is not finite, or is out of its range.
				if _, err := new(physics.State).Parse(v.state().Append(nil)); err != nil {
					t.Fatal(err)
				}
			}
		}
	})
}

// energy returns the kinetic and potential energy of a body, in joules.
func (v vehicle) energy() float64 {
	r := v.read()
	spin, inertia := r.Pose.Rotation.Inverse().Rotate(r.Spin), r.Model.Inertia()
	height := r.Pose.ToWorld(r.Model.Center()).Y
	return r.Model.Mass()*(r.Velocity.Dot(r.Velocity)/2+physics.StandardGravity*height) + spin.Dot(inertia.Apply(spin))/2
}

func TestWithoutDriveEnergyNeverGrows(t *testing.T) {
	terrains := []physics.Terrain{physics.Plane{}, hills(256), blockFloor()}
	rapid.Check(t, func(t *rapid.T) {
		space := on(rapid.SampledFrom(terrains).Draw(t, "terrain"))
		side, wheeled := rapid.Float64Range(0.3, 3), rapid.Bool().Draw(t, "wheeled")
		var all []vehicle
		mass := 0.0
		for i := range 3 {
			d := crate(side.Draw(t, "width"), side.Draw(t, "height"), side.Draw(t, "length"), rapid.Float64Range(500, 5000).Draw(t, "mass"))
			if wheeled {
				d = ready(rapid.SampledFrom([]string{"car", "truck"}).Draw(t, "name"))
				d.Car.MaxTilt = math.Pi // the limit is a force that can right it
			}
			motion := drawMotion(t)
			motion.Pose.Position, motion.Velocity = geom.V(0, 7+10*float64(i), 0), drawVec(t, "velocity", 5)
			v := add(space, d, motion)
			v.press(drive.Input{Right: rapid.Float64Range(-1, 1).Draw(t, "right"), Jump: rapid.Bool().Draw(t, "handbrake")})
			all, mass = append(all, v), mass+v.read().Model.Mass()
		}
		// Lifting a body out of an overlap raises it a little. Springs and wheels hold energy that this does not count.
		allowance := mass * physics.StandardGravity * 0.02
		if wheeled {
			allowance *= 25
		}
		total := func() float64 { return all[0].energy() + all[1].energy() + all[2].energy() }
		least := total()
		all[0].until(8, func() bool {
			if total() > least+allowance {
				t.Fatalf("energy rose from %v to %v J, or %v m of height", least, total(), (total()-least)/mass/physics.StandardGravity)
			}
			least = min(least, total())
			return false
		})
	})
}

func TestARestoredSpaceReplaysTheSameBits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		config := physics.Config{Terrain: physics.Union(physics.Plane{}, physics.Pool(box(3, 0, -50, 50, 2, 50)))}
		space := must(physics.NewSpace(config))
		for range 5 {
			add(space, ready(rapid.SampledFrom(physics.ReadyNames()).Draw(t, "name")), drawMotion(t))
		}
		check(space.Remove(2))
		vehicle{space, 1}.wait(rapid.Float64Range(0, 6).Draw(t, "before"))
		snapshot, in := space.Snapshot(), drawInput(t)
		replay := func(space *physics.Space) (states []byte) {
			vehicle{space, 3}.hold(in, 1)
			for _, id := range []core.VehicleID{1, 3, 4, 5} {
				states = vehicle{space, id}.state().Append(states)
			}
			return states
		}
		want := replay(space)
		for _, restored := range []*physics.Space{space, must(physics.NewSpace(config))} {
			if check(restored.Restore(snapshot)); !bytes.Equal(want, replay(restored)) {
				t.Fatal("the replay differs")
			}
		}
	})
}

func TestOneBodyReplaysFromItsBytesInAnotherSpace(t *testing.T) {
	terrain := physics.Union(hills(256), physics.Sea{Level: -0.2})
	rapid.Check(t, func(t *rapid.T) {
		d := ready(rapid.SampledFrom(physics.ReadyNames()).Draw(t, "name"))
		server, client := add(on(terrain), d, drawMotion(t)), add(on(terrain), d, at(50, 9, 0))
		add(server.Space, d, at(200, 9, 200))
		server.hold(drawInput(t), rapid.Float64Range(0, 4).Draw(t, "before"))
		client.hold(drawInput(t), 0.5)

		var sent physics.State
		if rest, err := sent.Parse(append(server.state().Append(nil), 42)); err != nil || !bytes.Equal(rest, []byte{42}) {
			t.Fatal(rest, err)
		}
		check(client.SetState(client.id, &sent))
		for range 3 {
			in := drawInput(t)
			server.hold(in, 0.5)
			client.hold(in, 0.5)
		}
		if diff := cmp.Diff(server.state(), client.state()); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestJSONKeepsADefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := drawDefinition(t)
		if diff := cmp.Diff(d, must(physics.ParseDefinition(must(json.Marshal(d)))), sameDefinition); diff != "" {
			t.Fatal(diff)
		}
	})
}

// tour takes a vehicle over land and water, and returns where it was each second, from start.
func tour(d physics.Definition, up geom.Up, start geom.Vec) (path []geom.Vec) {
	level := start.Dot(up.Vec())
	terrain := physics.Union(physics.Plane{Height: level})
	if d.Boat != nil {
		terrain = physics.Union(physics.Plane{Height: level - 9}, physics.Sea{Level: level})
	}
	origin := geom.Pose{Position: start, Rotation: up.Heading(0)}
	lift := up.Vec().Scale(must(physics.Compile(d)).SpawnHeight())
	v := add(must(physics.NewSpace(physics.Config{Terrain: terrain, Up: up})), d, physics.Motion{Pose: geom.Pose{Position: start.Add(lift)}})
	for _, in := range []drive.Input{{Lift: 1}, {Accelerate: 0.7, Lift: 1}, {Accelerate: -0.2, Right: 0.3}, {Accelerate: 0.3, Right: -0.5}} {
		for range 4 {
			v.hold(in, 1)
			path = append(path, origin.ToLocal(v.position()))
		}
	}
	return path
}

func withMass(d physics.Definition, mass float64) physics.Definition {
	scale := mass / must(physics.Compile(d)).Mass()
	d = d.Clone()
	for _, parts := range [][]physics.Part{d.Body.Boxes, d.Body.Ballast} {
		for i := range parts {
			parts[i].Mass *= scale
		}
	}
	return d
}

func TestThePathDependsOnNeitherMassNorPlaceNorAxes(t *testing.T) {
	for _, name := range physics.ReadyNames() {
		light := withMass(ready(name), 100)
		want := tour(light, geom.YUp, geom.Vec{})
		length := 0.0
		for i := range want[1:] {
			length += want[i].Dist(want[i+1])
		}
		between(t, name+" path length", length, 15, 2000)
		for change, got := range map[string][]geom.Vec{
			"at 100 t":    tour(withMass(light, 100_000), geom.YUp, geom.Vec{}),
			"100 km away": tour(light, geom.YUp, geom.V(70_711, 500, -70_711)),
			"with Z up":   tour(light, geom.ZUp, geom.Vec{}),
		} {
			worst := 0.0
			for i := range got {
				worst = max(worst, got[i].Dist(want[i]))
			}
			between(t, name+" deviation "+change, worst/length, 0, 0.01)
		}
	}
}

func TestNoVehicleOutdoesItsLimits(t *testing.T) {
	for _, name := range physics.ReadyNames() {
		var terrain physics.Terrain = physics.Plane{}
		in := drive.Input{Accelerate: 1}
		switch name {
		case "boat":
			terrain = physics.Sea{Level: 0.5}
		case "helicopter", "hover":
			in.Lift = 1
		case "plane", "rocket":
			in = drive.Input{Lift: 1}
		}
		v := parked(ready(name), terrain)
		limits, speed, fastest, sharpest := v.read().Model.Limits(physics.StandardGravity), 0.0, 0.0, 0.0
		v.press(in)
		v.until(90, func() bool {
			sharpest, speed = max(sharpest, (v.speed()-speed)*physics.StepRate), v.speed()
			fastest = max(fastest, speed)
			return v.read().Velocity.Y < -1 && speed > 10
		})
		between(t, name+" speed against its limit", fastest/limits.Speed, 0.5, 1.02)
		between(t, name+" acceleration against its limit", sharpest/limits.Acceleration, 0.2, 1)
	}
}
