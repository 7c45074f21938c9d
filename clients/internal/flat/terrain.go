package flat

import (
	"cmp"
	"math"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/physics"
)

// TerrainHandle names ground, walls or water, which clients and threads may share. 0 is none, and none is ever reused.
//
//flat:id
type TerrainHandle uint32

// Surface is a kind of ground, such as gravel or mud. All zero is dry tarmac.
type Surface = physics.Surface

// Solid is a static box along the world's axes.
type Solid = physics.Solid

// HeightGrid lays out a heightfield. Columns run along the world's X, and rows along its Z, or its Y in a Z-up world.
type HeightGrid struct {
	X, Z          float64 // m, where the first sample is
	CellSize      float64 // m between samples
	Columns, Rows uint32  // samples each way, at least 2
}

type terrain struct {
	ground    physics.Terrain
	hasChunks bool    // itself, or in one of its parts
	blocks    *blocks // nil unless it is a block world
	caster    caster
}

func findTerrain(handle TerrainHandle) (*terrain, error) {
	return lookUp[terrain]("terrain", uint32(handle))
}

func (t *terrain) register() (TerrainHandle, error) {
	handle, err := handles.add(t)
	return TerrainHandle(handle), err
}

// addTerrain gives a handle to what a constructor of package physics returned.
func addTerrain(ground physics.Terrain, err error) (TerrainHandle, error) {
	if err != nil {
		return 0, err
	}
	return (&terrain{ground: ground}).register()
}

// SetTerrain gives a client the terrain of the local player's bucket, to predict on, and to keep nearby
// vehicles out of. It must be the server's. With 0, nothing is predicted.
func SetTerrain(handle ClientHandle, terrain TerrainHandle) error {
	return useClient(handle, func(c *client) error {
		if terrain == 0 {
			c.replica.SetTerrain(nil)
			return nil
		}
		t, err := findTerrain(terrain)
		if err != nil {
			return err
		}
		c.replica.SetTerrain(t.ground)
		return nil
	})
}

// FreeTerrain ends a handle. Clients and other terrains that use the terrain keep it.
func FreeTerrain(handle TerrainHandle) error {
	if _, err := findTerrain(handle); err != nil {
		return err
	}
	handles.remove(uint32(handle))
	return nil
}

func checkLevel(name string, level float64) error {
	return core.CheckRange(name, level, -physics.MaxCoordinate, physics.MaxCoordinate)
}

// NewPlane makes level ground without end, at a height in metres.
func NewPlane(height float64, surface Surface) (TerrainHandle, error) {
	return addTerrain(physics.Plane{Height: height, Surface: surface}, checkLevel("height", height))
}

// NewSea makes water without end or bottom, up to a level in metres. Ground that rises above it is dry.
func NewSea(level float64) (TerrainHandle, error) {
	return addTerrain(physics.Sea{Level: level}, checkLevel("level", level))
}

// NewPool makes a box full of water.
func NewPool(box Box) (TerrainHandle, error) {
	err := cmp.Or(core.CheckVec("box.min", box.Min, physics.MaxCoordinate), core.CheckVec("box.max", box.Max, physics.MaxCoordinate))
	return addTerrain(physics.Pool(box), err)
}

// NewBoxes makes terrain of any number of static boxes.
func NewBoxes(solids []Solid) (TerrainHandle, error) { return addTerrain(physics.NewBoxes(solids...)) }

// NewHeightfield makes ground that is solid below, from heights in metres, row by row. The cell that starts at each sample
// has the surface that its index picks. Without indexes all have the first surface, and without surfaces all are tarmac.
func NewHeightfield(grid HeightGrid, heights []float32, surfaces []Surface, surfaceIndexes []uint16) (TerrainHandle, error) {
	if samples := uint64(grid.Columns) * uint64(grid.Rows); uint64(len(heights)) != samples {
		return 0, core.ErrInvalid.Because("there are %d heights, and %d columns of %d rows need %d", len(heights), grid.Columns, grid.Rows, samples)
	}
	palette := surfacePalette{surfaces, surfaceIndexes}
	if err := palette.check(len(heights), "samples"); err != nil {
		return 0, err
	}
	config := physics.HeightfieldConfig{X: grid.X, Z: grid.Z, CellSize: grid.CellSize, Columns: int(grid.Columns), Rows: int(grid.Rows)}
	config.Height = func(x, z float64) float64 { return float64(heights[grid.sampleAt(x, z)]) }
	if len(surfaces) > 0 {
		config.Surface = func(x, z float64) Surface { return palette.at(grid.sampleAt(x, z)) }
	}
	return addTerrain(physics.NewHeightfield(config))
}

func (g *HeightGrid) sampleAt(x, z float64) int {
	column, row := math.Round((x-g.X)/g.CellSize), math.Round((z-g.Z)/g.CellSize)
	return int(row)*int(g.Columns) + int(column)
}

// NewMesh makes terrain of triangles that are solid from both sides. Each three coordinates are a vertex in metres, and each
// three corners are the indexes of a triangle's vertices. Each triangle has a surface as a heightfield's cell does.
func NewMesh(coordinates []float64, corners []uint32, surfaces []Surface, surfaceIndexes []uint16) (TerrainHandle, error) {
	if len(coordinates)%3 != 0 || len(corners)%3 != 0 {
		return 0, core.ErrInvalid.Because("there are %d coordinates and %d corners, and both must come in threes", len(coordinates), len(corners))
	}
	palette := surfacePalette{surfaces, surfaceIndexes}
	if err := palette.check(len(corners)/3, "triangles"); err != nil {
		return 0, err
	}
	vertices := make([]Vec, len(coordinates)/3)
	for i := range vertices {
		vertices[i] = Vec{X: coordinates[3*i], Y: coordinates[3*i+1], Z: coordinates[3*i+2]}
	}
	faces := make([]physics.Face, len(corners)/3)
	for i := range faces {
		faces[i] = physics.Face{Corners: [3]int{int(corners[3*i]), int(corners[3*i+1]), int(corners[3*i+2])}, Surface: palette.at(i)}
	}
	return addTerrain(physics.NewMesh(vertices, faces))
}

// surfacePalette gives each piece of a terrain its surface.
type surfacePalette struct {
	surfaces []Surface
	indexes  []uint16
}

func (p surfacePalette) check(count int, pieces string) error {
	if len(p.indexes) != 0 && len(p.indexes) != count {
		return core.ErrInvalid.Because("there are %d surface indexes for %d %s", len(p.indexes), count, pieces)
	}
	for i, index := range p.indexes {
		if int(index) >= len(p.surfaces) {
			return core.ErrOutOfRange.Because("surface index %d is %d, and there are %d surfaces", i, index, len(p.surfaces))
		}
	}
	return nil
}

func (p surfacePalette) at(piece int) Surface {
	switch {
	case len(p.indexes) > 0:
		return p.surfaces[p.indexes[piece]]
	case len(p.surfaces) > 0:
		return p.surfaces[0]
	}
	return Surface{}
}

// NewUnion makes the terrain that has all of the parts.
func NewUnion(parts []TerrainHandle) (TerrainHandle, error) {
	var union terrain
	grounds := make([]physics.Terrain, len(parts))
	for i, handle := range parts {
		part, err := findTerrain(handle)
		if err != nil {
			return 0, err
		}
		grounds[i] = part.ground
		union.hasChunks = union.hasChunks || part.hasChunks
	}
	union.ground = physics.Union(grounds...)
	return union.register()
}
