package physics_test

import (
	"cmp"
	"testing"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
)

func TestModelsWithTheSameLoadNameTheirOwnCargo(t *testing.T) {
	compile := func(name string) *physics.Model {
		definition, _ := physics.Ready(name)
		model, _ := physics.Compile(definition)
		return model
	}
	model, car := compile("semitrailer"), compile("car")
	space, _ := physics.NewSpace(physics.Config{})
	loads := []geom.Vec{geom.V(0, 1, 0), geom.V(0, 1, 0), geom.V(0, 1, -4)}
	for i, at := range loads {
		var err error
		model, err = model.Laden(physics.Cargo{ID: core.VehicleID(10 + i), Model: car, Pose: geom.Pose{Position: at, Rotation: geom.Identity()}})
		if err == nil {
			err = space.Add(core.VehicleID(1+i), model, physics.Motion{Pose: geom.Pose{Position: geom.V(float64(20*i), 0, 0)}})
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := cmp.Or(space.SetTuning(2, physics.Tuning{Immobilized: true}), space.Restore(space.Snapshot())); err != nil {
		t.Fatal(err)
	}
	for i, at := range loads {
		hit, _ := space.CastRay(physics.Ray{Origin: at.Add(geom.V(float64(20*i), 5, 0)), Direction: geom.V(0, -1, 0), Reach: 10})
		if want := core.VehicleID(10 + i); hit.Vehicle != want {
			t.Errorf("a ray at load %d hit vehicle %d", want, hit.Vehicle)
		}
	}
}
