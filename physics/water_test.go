package physics_test

import (
	"testing"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
)

func TestABodyFloatsAtItsDraftAndRightsItself(t *testing.T) {
	lake := must(physics.NewVoxels(1, func(_, y, _ int) physics.Cell {
		return physics.Cell{Water: min(max(0.5-float64(y), 0), 1)}
	}))
	for name, water := range map[string]physics.Terrain{"sea": physics.Sea{Level: 0.5}, "pool": physics.Pool(box(-9, -9, -9, 9, 0.5, 9)), "blocks": lake} {
		for _, roll := range []float64{0, 1, 3.141592653589793} {
			v := add(on(water), crate(2, 2, 5, 800), turned(at(0, 3, 0), 0, 0, roll))
			between(t, "time to sleep in the "+name, v.until(10, v.asleep), 1, 8)
			between(t, "share under water", (0.5-(v.position().Y-1))/2, 0.59, 0.61)
			between(t, "uprightness", v.top().Y, 0.9999, 1)
		}
	}
}

func TestABodyWithADraftOverOneSinks(t *testing.T) {
	d := crate(1, 1, 1, 800)
	d.Body.Draft = core.Some(2.0)
	v := add(on(physics.Sea{}, physics.Plane{Height: -5}), d, at(0, 0, 0))
	v.wait(12)
	between(t, "height", v.position().Y, -4.51, -4.49)
}

func TestAnAmphibianDrivesInAndOutOfALakeInEitherKindOfWorld(t *testing.T) {
	lake := must(physics.NewHeightfield(physics.HeightfieldConfig{X: -50, Z: -20, CellSize: 2, Columns: 51, Rows: 200, Height: func(_, z float64) float64 {
		return min(max(max(z-60, 60-z)/5-9, -4), 1)
	}}))
	for _, up := range []geom.Up{geom.YUp, geom.ZUp} {
		space := must(physics.NewSpace(physics.Config{Up: up, Terrain: physics.Union(lake, physics.Sea{})}))
		v := add(space, ready("amphibian"), physics.Motion{Pose: geom.Pose{Position: up.Vec().Scale(2.1)}})
		v.press(drive.Input{Accelerate: 1})
		ahead := func(distance float64) func() bool {
			return func() bool { return v.position().Dot(up.Heading(0).Rotate(geom.V(0, 0, 1))) > distance }
		}
		v.until(30, ahead(85))
		between(t, "speed afloat", v.speed(), 5, 7)
		between(t, "time to get out", v.until(30, ahead(125)), 2, 15)
		between(t, "height on the far bank", v.position().Dot(up.Vec()), 1.7, 2.3)
	}
}
