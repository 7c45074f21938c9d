package physics_test

import (
	"errors"
	"math"
	"testing"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
)

func (v vehicle) load(id core.VehicleID, d physics.Definition, pose geom.Pose) {
	check(v.SetModel(v.id, must(v.read().Model.Laden(physics.Cargo{ID: id, Model: must(physics.Compile(d)), Pose: pose}))))
}

func TestCargoWeighsAsOnAFixedJoint(t *testing.T) {
	for _, tuning := range []physics.Tuning{{}, {TorqueScale: core.Some(2.0)}} {
		jointed, jointedTrailer := ladenSemi(20_000, physics.Plane{})
		merged, trailer := rig(ready("semi"), ready("semitrailer"), physics.Plane{})
		trailer.load(3, crate(2.4, 1, 12, 20_000), geom.Pose{Position: geom.V(0, 0.65, 0), Rotation: geom.Identity()})
		check(trailer.SetTuning(trailer.id, tuning))
		merged.wait(5)
		between(t, "difference in ride height", trailer.position().Y-jointedTrailer.position().Y, -0.005, 0.005)
		for _, in := range []drive.Input{{Accelerate: 1}, {Accelerate: 0.3, Right: 0.2}, {Brake: 0.3}} {
			jointed.hold(in, 10)
			merged.hold(in, 10)
		}
		between(t, "distance", jointed.position().Len(), 100, 400)
		between(t, "metres between the two", merged.position().Dist(jointed.position()), 0, 3)
	}
}

func TestCargoLowersABoat(t *testing.T) {
	ferry := add(on(physics.Sea{}), ready("ferry"), at(0, 0, 0))
	ferry.wait(20)
	empty := ferry.position().Y
	ferry.load(2, crate(4, 1, 4, 100_000), geom.Pose{Position: geom.V(0, 2, 0), Rotation: geom.Identity()})
	ferry.wait(20)
	between(t, "sinking under a third of its mass", empty-ferry.position().Y, 0.3, 0.8)
}

func TestQueriesNameCargoAndSeeItsTrueShape(t *testing.T) {
	bed := add(on(), crate(4, 0.2, 8, 1000), at(0, 0, 0))
	bed.load(7, crate(0.2, 1, 4, 100), geom.Pose{Position: geom.V(0, 0.6, 0), Rotation: geom.YUp.Heading(math.Pi / 4)})
	for _, c := range []struct {
		x, z         float64
		ignore, want core.VehicleID
	}{{1, 1, 0, 7}, {1, -1, 0, 1}, {1, 1, 7, 1}, {1, 1, 1, 7}} {
		hit := must(bed.CastRay(physics.Ray{Origin: geom.V(c.x, 5, c.z), Direction: geom.V(0, -1, 0), Reach: 10, Ignore: c.ignore}))
		if hit.Vehicle != c.want {
			t.Errorf("%+v: hit %d", c, hit.Vehicle)
		}
	}
	hits := must(bed.AppendOverlaps(nil, box(0.9, 0.5, 0.9, 1.1, 0.7, 1.1)))
	if len(hits) != 1 || hits[0].Vehicle != 7 || hits[0].Local.Dist(geom.V(0, 0, math.Sqrt2)) > 1e-9 {
		t.Errorf("the overlaps are %+v", hits)
	}
}

func TestBadCargoIsRefused(t *testing.T) {
	model := must(physics.Compile(crate(1, 1, 1, 1)))
	upright := geom.Pose{Rotation: geom.Identity()}
	laden := must(model.Laden(physics.Cargo{ID: 1, Model: model, Pose: upright}))
	for _, cargo := range []physics.Cargo{{Model: model, Pose: upright}, {ID: 1, Pose: upright}, {ID: 1, Model: laden, Pose: upright}} {
		if _, err := model.Laden(cargo); !errors.Is(err, core.ErrInvalid) {
			t.Errorf("%+v: got %v", cargo, err)
		}
	}
	if must(laden.Laden()) != model || laden.Equal(model) {
		t.Errorf("taking the cargo off must give the first model")
	}
}

func TestCarryTakesRidersAlong(t *testing.T) {
	for name, d := range map[string]physics.Definition{"on wheels": ready("car"), "on its hull": crate(1, 1, 1, 100)} {
		space := on()
		deck := add(space, crate(10, 1, 20, 1000), at(0, -0.5, 0))
		check(space.SetObstacle(deck.id, true))
		rider := add(space, d, at(0, must(physics.Compile(d)).SpawnHeight(), 3))
		rider.wait(3)
		if got := space.Support(rider.id); got != deck.id {
			t.Errorf("%s: it stands on %d", name, got)
		}
		before := deck.read().Pose.ToLocal(rider.position())
		check(space.Carry(deck.id, turned(at(30, 2, 0), 0, 1, 0)))
		rider.wait(1)
		between(t, name+": its move on the deck", deck.read().Pose.ToLocal(rider.position()).Dist(before), 0, 0.002)
	}
}

func TestParkingWakesNothing(t *testing.T) {
	space := on(physics.Plane{})
	model := must(physics.Compile(crate(1, 1, 1, 100)))
	for id := range core.VehicleID(3) {
		check(space.AddObstacle(id+1, model, at(float64(id), 0.5, 0)))
	}
	for id := range core.VehicleID(3) {
		check(space.Park(id + 1))
	}
	if awake := space.AppendAwake(nil); len(awake) > 0 {
		t.Errorf("%v are awake", awake)
	}
	add(space, crate(1, 1, 1, 1000), moving(at(-1.5, 0.5, 0), 8, 0, 0)).wait(1)
	between(t, "the last one's move", vehicle{space, 3}.position().X-2, 0.5, 10)
}
