package terrain

import (
	"cmp"
	"fmt"
	"math"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/physics"
)

// maxSide bounds a heightmap, in pixels each way.
const maxSide = 8193

// heightmap is a grid of pixels, as a file has them.
type heightmap struct {
	columns, rows int
	topFirst      bool // its first row is the one towards +Y
	// level returns a pixel from 0 to 65,535, and whether it counts as grey.
	level func(column, row int) (float64, bool)
}

func checkSides(columns, rows int) error {
	if min(columns, rows) < 2 || max(columns, rows) > maxSide {
		return fmt.Errorf("the image is %d × %d pixels, and each side must have 2 to %d", columns, rows, maxSide)
	}
	return nil
}

func (h heightmap) place(options Options) (*physics.Heightfield, error) {
	cell, white := cmp.Or(options.Cell, 1), cmp.Or(options.Height, 100)
	if err := cmp.Or(core.CheckRange("the cell size", cell, 0.05, 10_000), core.CheckRange("the height", white, 0, 1e6)); err != nil {
		return nil, err
	}
	left := options.X - cell*float64(h.columns-1)/2
	bottom := options.Y - cell*float64(h.rows-1)/2
	var notGrey error
	field, err := physics.NewHeightfield(physics.HeightfieldConfig{
		X: left, Z: bottom, CellSize: cell, Columns: h.columns, Rows: h.rows,
		Height: func(x, y float64) float64 {
			column, row := int(math.Round((x-left)/cell)), int(math.Round((y-bottom)/cell))
			if h.topFirst != options.Flip {
				row = h.rows - 1 - row
			}
			level, isGrey := h.level(column, row)
			if notGrey == nil && !isGrey {
				notGrey = fmt.Errorf("the pixel at column %d, row %d is coloured or transparent; save the image as greyscale", column, row)
			}
			return options.Z + white*level/math.MaxUint16
		},
	})
	return field, cmp.Or(notGrey, err)
}
