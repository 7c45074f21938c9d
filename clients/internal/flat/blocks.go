package flat

import (
	"sync"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/physics"
)

// BlockRange is a box of cells in a block world. Cell (0, 0, 0) reaches from the origin to one block's size along each axis.
type BlockRange struct {
	X, Y, Z                int32 // of its first cell
	CountX, CountY, CountZ uint32
}

func (r *BlockRange) first() [3]int { return [3]int{int(r.X), int(r.Y), int(r.Z)} }

func (r *BlockRange) count() [3]int { return [3]int{int(r.CountX), int(r.CountY), int(r.CountZ)} }

func (r *BlockRange) contains(other *BlockRange) bool {
	for axis := range 3 {
		start := other.first()[axis] - r.first()[axis]
		if start < 0 || start+other.count()[axis] > r.count()[axis] {
			return false
		}
	}
	return true
}

// Block is one kind of cell of a block world. All zero is air.
type Block struct {
	Solid   bool // the whole cell
	Unknown bool // not loaded: a prediction that reaches it waits until it is
	Surface Surface
	Water   float64 // the share of its height that holds water, 0..1
}

// BlockPart is a solid part of one kind of cell, such as a slab or a step.
type BlockPart struct {
	Block uint8 // the index in the palette
	Box   Box   // in 0..1 along each axis
}

// blocks is what an edit of a block world is checked against.
type blocks struct {
	edits  sync.Mutex
	grid   *physics.BlockGrid
	extent BlockRange
	kinds  int
}

// NewBlockGrid makes a block world with air around it, whose blocks are a size in metres wide. Each cell holds an
// index into a palette of up to 256 kinds, and starts at 0.
func NewBlockGrid(size float64, extent BlockRange, palette []Block, parts []BlockPart) (TerrainHandle, error) {
	cells := make([]physics.Cell, len(palette))
	for i, block := range palette {
		cells[i] = physics.Cell{Solid: block.Solid, Unknown: block.Unknown, Surface: block.Surface, Water: block.Water}
	}
	for i, part := range parts {
		if int(part.Block) >= len(cells) {
			return 0, core.ErrOutOfRange.Because("part %d is of block %d, and the palette has %d", i, part.Block, len(cells))
		}
		cells[part.Block].Boxes = append(cells[part.Block].Boxes, part.Box)
	}
	grid, err := physics.NewBlockGrid(size, extent.first(), extent.count(), cells)
	if err != nil {
		return 0, err
	}
	return (&terrain{ground: grid, blocks: &blocks{grid: grid, extent: extent, kinds: len(cells)}}).register()
}

// SetBlocks gives cells of a block world their indexes into its palette. They run along X first, then Z, then Y.
// A frame that runs on another thread meanwhile may see some of the cells changed, and not others.
func SetBlocks(handle TerrainHandle, cells BlockRange, indexes []byte) error {
	t, err := findTerrain(handle)
	if err != nil {
		return err
	}
	if t.blocks == nil {
		return core.ErrInvalid.Because("terrain %d is not a block world", uint32(handle))
	}
	if err := t.blocks.check(&cells, indexes); err != nil {
		return err
	}
	t.blocks.set(&cells, indexes)
	return nil
}

func (b *blocks) check(cells *BlockRange, indexes []byte) error {
	if !b.extent.contains(cells) {
		return core.ErrOutOfRange.Because("the %v cells from %v are not among the %v from %v", cells.count(), cells.first(), b.extent.count(), b.extent.first())
	}
	if count := int(cells.CountX * cells.CountY * cells.CountZ); len(indexes) != count {
		return core.ErrInvalid.Because("there are %d indexes for %d cells", len(indexes), count)
	}
	for i, index := range indexes {
		if int(index) >= b.kinds {
			return core.ErrOutOfRange.Because("index %d is %d, and the palette has %d", i, index, b.kinds)
		}
	}
	return nil
}

func (b *blocks) set(cells *BlockRange, indexes []byte) {
	b.edits.Lock()
	defer b.edits.Unlock()
	first, count := cells.first(), cells.count()
	for i, index := range indexes {
		row := i / count[0]
		_ = b.grid.Set(first[0]+i%count[0], first[1]+row/count[2], first[2]+row%count[2], int(index)) // check has passed them
	}
}
