package physics

import (
	"cmp"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

const minBlockSize, maxBlockSize = 0.05, 100 // m

// Cell is what one cell of a block world holds. The zero value is air.
type Cell struct {
	Solid   bool       // the whole cell
	Boxes   []geom.Box // or parts of it, such as a slab or stairs, in 0..1 along each axis
	Grip    Grip
	Surface Surface
	Water   float64 // the share of its height that holds water, 0..1
	Unknown bool    // not loaded: bodies that reach it freeze until it is
}

// Voxels is a block world that the host owns. Cell (0, 0, 0) reaches from the
// origin to one block's size along each axis.
type Voxels struct {
	size float64
	cell func(x, y, z int) Cell
}

// NewVoxels returns the terrain that cell describes, with blocks size metres
// wide. The function is called as [Terrain]'s Gather is. Report edits with [Space.TerrainChanged].
func NewVoxels(size float64, cell func(x, y, z int) Cell) (*Voxels, error) {
	if cell == nil {
		return nil, core.ErrInvalid.Because("cell is nil")
	}
	if err := core.CheckRange("size", size, minBlockSize, maxBlockSize); err != nil {
		return nil, err
	}
	return &Voxels{size, cell}, nil
}

// Gather implements [Terrain].
func (v *Voxels) Gather(region geom.Box, patch *Patch) {
	if v.cell == nil {
		return
	}
	// Going layer by layer lets the patch merge a floor into one box.
	low, high := upright(patch.up, region.Min), upright(patch.up, region.Max)
	x0, x1 := cellsOver(low.X, high.X, v.size)
	y0, y1 := cellsOver(low.Y, high.Y, v.size)
	z0, z1 := cellsOver(low.Z, high.Z, v.size)
	for y := y0; y <= y1; y++ {
		for z := z0; z <= z1 && !patch.unknown; z++ {
			for x := x0; x <= x1; x++ {
				if patch.up == geom.ZUp {
					v.add(patch, x, z, y)
				} else {
					v.add(patch, x, y, z)
				}
			}
		}
	}
}

func (v *Voxels) add(patch *Patch, x, y, z int) {
	cell, corner := v.cell(x, y, z), geom.V(float64(x), float64(y), float64(z))
	place := func(low, high geom.Vec) geom.Box {
		return geom.Box{Min: corner.Add(low).Scale(v.size), Max: corner.Add(high).Scale(v.size)}
	}
	switch {
	case cell.Unknown:
		patch.MarkUnknown()
	case cell.Solid:
		patch.addBox(place(geom.Vec{}, geom.V(1, 1, 1)), cell.Surface.scaled(cell.Grip))
	default:
		for _, box := range cell.Boxes {
			patch.addBox(place(box.Min, box.Max), cell.Surface.scaled(cell.Grip))
		}
		if cell.Water > 0 {
			patch.AddWater(place(geom.Vec{}, upright(patch.up, geom.V(1, min(cell.Water, 1), 1))))
		}
	}
}

// BlockGrid is a block world of fixed extent that keeps its own cells, at one
// byte each. Outside it is air. Do not Set while a space that uses it is stepping.
type BlockGrid struct {
	Voxels
	first, count [3]int
	palette      []Cell
	cells        []uint8
	digest       gridDigest
}

// NewBlockGrid returns count cells along x, y and z, starting at the cell first.
// Each holds an index into the palette, and starts at 0.
func NewBlockGrid(size float64, first, count [3]int, palette []Cell) (*BlockGrid, error) {
	g := &BlockGrid{first: first, count: count, palette: slices.Clone(palette)}
	g.Voxels = Voxels{size, g.At}
	err := cmp.Or(
		core.CheckRange("size", size, minBlockSize, maxBlockSize),
		core.CheckRange("the length of palette", float64(len(palette)), 1, 256),
		core.CheckRange("the least of count", float64(slices.Min(count[:])), 1, 1<<30),
		core.CheckRange("the product of count", float64(count[0])*float64(count[1])*float64(count[2]), 1, 1<<30),
	)
	if err != nil {
		return nil, err
	}
	for i := range g.palette {
		g.palette[i].Boxes = slices.Clone(g.palette[i].Boxes)
	}
	g.cells = make([]uint8, count[0]*count[1]*count[2])
	g.digest = newGridDigest(g)
	return g, nil
}

// At returns a cell.
func (g *BlockGrid) At(x, y, z int) Cell {
	if i, inside := g.index(x, y, z); inside {
		return g.palette[g.cells[i]]
	}
	return Cell{}
}

// Set gives a cell an entry of the palette. Report it with [Space.TerrainChanged].
func (g *BlockGrid) Set(x, y, z, entry int) error {
	i, inside := g.index(x, y, z)
	if !inside {
		return core.ErrOutOfRange.Because("cell (%d, %d, %d) is not among the %v from %v", x, y, z, g.count, g.first)
	}
	if err := core.CheckRange("entry", float64(entry), 0, float64(len(g.palette)-1)); err != nil {
		return err
	}
	g.digest.replace(g.palette, x, y, z, int(g.cells[i]), entry)
	g.cells[i] = uint8(entry)
	return nil
}

func (g *BlockGrid) index(x, y, z int) (index int, inside bool) {
	x, y, z = x-g.first[0], y-g.first[1], z-g.first[2]
	return (y*g.count[2]+z)*g.count[0] + x, uint(x) < uint(g.count[0]) && uint(y) < uint(g.count[1]) && uint(z) < uint(g.count[2])
}
