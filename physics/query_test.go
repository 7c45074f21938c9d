package physics_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
)

func TestARayFindsTheVehicleThePointAndTheBlock(t *testing.T) {
	space := on()
	add(space, blockCar(), turned(at(100, 0, 0), 0, 1.5707963267948966, 0)) // facing +X
	add(space, crate(2, 2, 2, 9), at(300, 1, -1))
	ray := physics.Ray{Origin: geom.V(0, 1.5, -1.5), Direction: geom.V(5, 0, 0), Reach: 1000}
	past, short := ray, ray
	past.Ignore, short.Reach = 1, 99
	got := []physics.Hit{must(space.CastRay(ray)), must(space.CastRay(past)), must(space.CastRay(short))}
	want := []physics.Hit{
		{Vehicle: 1, Point: geom.V(100, 1.5, -1.5), Local: geom.V(1.5, 1.5, 0), Normal: geom.V(-1, 0, 0), Distance: 100, Block: [3]int{1, 1, 0}, OnBlock: true},
		{Vehicle: 2, Point: geom.V(299, 1.5, -1.5), Local: geom.V(-1, 0.5, -0.5), Normal: geom.V(-1, 0, 0), Distance: 299},
		{},
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-9)); diff != "" {
		t.Error(diff)
	}
}

func TestABoxQueryTestsTheHullAndNotItsBounds(t *testing.T) {
	space := on()
	add(space, crate(1, 1, 10, 9), turned(at(0, 0, 0), 0, 0.785, 0))
	add(space, blockCar(), at(4, -1, 0))
	corner, both := must(space.AppendOverlaps(nil, box(-3, 0, 2, -2, 1, 3))), must(space.AppendOverlaps(nil, box(2, 0, 2, 5, 1, 3)))
	if len(corner) != 0 || len(both) != 2 || both[0].Vehicle != 1 || both[1].Block != [3]int{0, 1, 2} {
		t.Errorf("the empty corner gave %+v, and the box over both gave %+v", corner, both)
	}
}

func TestQueriesFindBodiesOfAnySizeWhereverTheyHaveGone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		space := on(physics.Plane{Height: -500})
		for range 30 {
			side := rapid.Float64Range(0.1, 100).Draw(t, "side")
			motion := drawMotion(t)
			motion.Pose.Position = drawVec(t, "position", 300)
			add(space, crate(side, 1, side/2, 100), motion)
		}
		vehicle{space, 1}.wait(0.5)
		for id := core.VehicleID(1); id <= 30; id++ {
			r := must(space.Read(id))
			corner, found := r.Pose.ToWorld(r.Model.Bounds().Max.Scale(0.99)), 0
			for _, hit := range must(space.AppendOverlaps(nil, geom.Box{Min: corner, Max: corner})) {
				if hit.Vehicle == id {
					found++
				}
			}
			if found != 1 {
				t.Fatalf("body %d was found %d times at its own corner", id, found)
			}
		}
	})
}
