package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/collide"
	"github.com/motorpool/motorpool/physics/internal/digest"
)

// HeightfieldConfig lays out a [Heightfield]. Columns run along the world's X,
// and rows along its Z, or its Y in a Z-up space.
type HeightfieldConfig struct {
	X, Z          float64 // m, where the first sample is; Z is the world's Y in a Z-up space
	CellSize      float64 // m between samples
	Columns, Rows int     // samples each way, at least 2
	// Height returns the height in metres at a place. It is called once a sample, by NewHeightfield.
	Height func(x, z float64) float64
	// Grip, if not nil, is called likewise, for the cell that starts at each sample.
	Grip func(x, z float64) Grip
	// Surface, if not nil, is called as Grip is.
	Surface func(x, z float64) Surface
}

// Heightfield is ground whose height is sampled on a grid, two triangles to a
// cell, and kept as float32. It is solid below, and nothing lies past its edge.
type Heightfield struct {
	x, z, cellSize float64
	perCell        float64 // 1 / cellSize
	columns, rows  int
	bounds         geom.Box // with Y up
	heights        []float32
	surfaces       []cellSurface // nil is tarmac everywhere
	bends          []float32     // by tile: the most that the slope changes between triangles in or near it
	digest         digest.Digest
}

type cellSurface struct {
	grip, drag float32
	id         uint16
}

const (
	tileCells  = 8
	tileMargin = 3 // cells around a tile that count toward its bend
)

// NewHeightfield samples a heightfield.
func NewHeightfield(c HeightfieldConfig) (*Heightfield, error) {
	if err := c.validate(); err != nil {
		return nil, err
	}
	h := &Heightfield{x: c.X, z: c.Z, cellSize: c.CellSize, perCell: 1 / c.CellSize, columns: c.Columns, rows: c.Rows}
	h.heights = make([]float32, c.Columns*c.Rows)
	if c.Grip != nil || c.Surface != nil {
		h.surfaces = make([]cellSurface, len(h.heights))
	}
	for i := range h.heights {
		at := h.sample(i%c.Columns, i/c.Columns)
		height := c.Height(at.X, at.Z)
		if err := core.CheckRange("height", height, -1e6, 1e6); err != nil {
			return nil, err
		}
		h.heights[i] = float32(height)
		if h.surfaces != nil {
			h.surfaces[i] = c.surfaceAt(at.X, at.Z)
		}
	}
	h.bounds = geom.Box{Min: h.sample(0, 0), Max: h.sample(c.Columns-1, c.Rows-1)}
	h.bounds.Min.Y, h.bounds.Max.Y = -MaxCoordinate, float64(slices.Max(h.heights))
	h.measureBends()
	h.digest = h.computeDigest()
	return h, nil
}

func (c *HeightfieldConfig) surfaceAt(x, z float64) cellSurface {
	var surface Surface
	var grip Grip
	if c.Surface != nil {
		surface = c.Surface(x, z)
	}
	if c.Grip != nil {
		grip = c.Grip(x, z)
	}
	scaled := surface.scaled(grip)
	return cellSurface{float32(scaled.Grip), scaled.Drag, scaled.ID}
}

func (c *HeightfieldConfig) validate() error {
	if c.Height == nil {
		return core.ErrInvalid.Because("height is nil")
	}
	return cmp.Or(
		core.CheckRange("x", c.X, -MaxCoordinate, MaxCoordinate),
		core.CheckRange("z", c.Z, -MaxCoordinate, MaxCoordinate),
		core.CheckRange("cellSize", c.CellSize, 0.05, 10_000),
		core.CheckRange("columns", float64(c.Columns), 2, 1<<16),
		core.CheckRange("rows", float64(c.Rows), 2, 1<<16),
		core.CheckRange("columns × rows", float64(c.Columns)*float64(c.Rows), 4, 1<<28),
	)
}

func (h *Heightfield) measureBends() {
	h.bends = make([]float32, h.tile(h.columns-1, h.rows-1)+1)
	for row := range h.rows {
		for column := range h.columns {
			at := func(dx, dz int) float64 {
				return float64(h.heights[min(max(row+dz, 0), h.rows-1)*h.columns+min(max(column+dx, 0), h.columns-1)])
			}
			here := at(0, 0)
			twist := math.Abs(here + at(1, 1) - at(1, 0) - at(0, 1))
			curve := max(math.Abs(at(-1, 0)+at(1, 0)-here-here), math.Abs(at(0, -1)+at(0, 1)-here-here))
			bend := float32((curve + twist + twist) / h.cellSize)
			for _, z := range [...]int{max(row-tileMargin, 0), min(row+tileMargin, h.rows-1)} {
				for _, x := range [...]int{max(column-tileMargin, 0), min(column+tileMargin, h.columns-1)} {
					h.bends[h.tile(x, z)] = max(h.bends[h.tile(x, z)], bend)
				}
			}
		}
	}
}

func (h *Heightfield) tile(column, row int) int {
	return int(uint(row)/tileCells*(uint(h.columns)/tileCells+1) + uint(column)/tileCells)
}

// sample returns a vertex, with Y up.
func (h *Heightfield) sample(column, row int) geom.Vec {
	return geom.V(h.x+float64(float64(column)*h.cellSize), float64(h.heights[row*h.columns+column]), h.z+float64(float64(row)*h.cellSize))
}

func (h *Heightfield) surface(column, row int) collide.Surface {
	if h.surfaces == nil {
		return collide.Surface{Grip: 1}
	}
	s := &h.surfaces[row*h.columns+column]
	return collide.Surface{Grip: float64(s.grip), Drag: s.drag, ID: s.id}
}

// HeightAt returns the height of the surface at a place, and whether the field reaches there.
func (h *Heightfield) HeightAt(x, z float64) (float64, bool) {
	var under facet
	inside := h.facetAt(geom.V(x, 0, z), &under)
	return under.Point.Y, inside
}

// Gather implements [Terrain].
func (h *Heightfield) Gather(_ geom.Box, patch *Patch) {
	if len(h.heights) > 0 {
		patch.fields = append(patch.fields, h)
	}
}
