package shared

import (
	"errors"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
)

// The island's size and levels, in metres.
const (
	LandHalf   = 600 // from the middle to an edge
	LandCell   = 8
	WaterLevel = -0.8
	SeaBed     = -9
)

// Map is the island as numbers. The server sends them, as sines differ between processors and prediction needs the same bits.
type Map struct {
	Heights [][]float64 `json:"heights"` // by z, then x, a cell apart
	Ramps   []Ramp      `json:"ramps"`
	Trees   []geom.Vec  `json:"trees"`
}

// Land is the terrain of a [Map].
type Land struct {
	Terrain physics.Terrain
	ground  *physics.Heightfield
	ramps   []Ramp
}

// NewLand builds the terrain.
func NewLand(m Map) (*Land, error) {
	ground, groundErr := physics.NewHeightfield(physics.HeightfieldConfig{
		X: -LandHalf, Z: -LandHalf, CellSize: LandCell, Columns: len(m.Heights), Rows: len(m.Heights),
		Height: func(x, z float64) float64 { return m.Heights[int(z+LandHalf)/LandCell][int(x+LandHalf)/LandCell] },
	})
	var trunks []physics.Solid
	for _, foot := range m.Trees {
		trunks = append(trunks, physics.Solid{Box: geom.BoxAround(foot, geom.V(0.3, 6, 0.3))})
	}
	wood, woodErr := physics.NewBoxes(trunks...)
	ramps, rampErr := rampMesh(m.Ramps)
	if err := errors.Join(groundErr, woodErr, rampErr); err != nil {
		return nil, err
	}
	terrain := physics.Union(ground, wood, ramps, physics.Sea{Level: WaterLevel}, physics.Plane{Height: SeaBed - 1})
	return &Land{Terrain: terrain, ground: ground, ramps: m.Ramps}, nil
}

// FloorAt returns the height of the ground or of a ramp on it.
func (l *Land) FloorAt(x, z float64) float64 {
	height, inside := l.ground.HeightAt(x, z)
	if !inside {
		return SeaBed
	}
	for _, r := range l.ramps {
		height = max(height, r.heightAt(x, z))
	}
	return height
}

// IsWater reports whether a place is in the lake or the sea.
func (l *Land) IsWater(x, z float64) bool { return l.FloorAt(x, z) < WaterLevel }

// IsInWater reports whether a vehicle at a position is lower than it would be if it stood on the water there.
func (l *Land) IsInWater(model *physics.Model, at geom.Vec) bool {
	return l.IsWater(at.X, at.Z) && at.Y < WaterLevel+model.SpawnHeight()
}
