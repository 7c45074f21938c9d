package damage

import "github.com/motorpool/motorpool/core"

// The body is a grid of cells: two layers of five rows of three columns.
const (
	Layers    = 2
	Rows      = 5
	Columns   = 3
	CellCount = Layers * Rows * Columns
)

// Cell returns the index in a [Body] of a cell. Layers run from low to high,
// rows from back to front, and columns from left to right.
func Cell(layer, row, column int) int { return (layer*Rows+row)*Columns + column }

// Cells is a set of body cells, with bit i for index i.
type Cells uint32

const (
	bothLayers = 1 | 1<<(Rows*Columns)
	middleRows = 1<<Columns | 1<<(2*Columns) | 1<<(3*Columns)
	frontRow   = 1 << (4 * Columns)
)

// The built-in zones. The first nine split the body between them, through both layers.
const (
	BackLeft   Cells = bothLayers
	Back       Cells = BackLeft << 1
	BackRight  Cells = BackLeft << 2
	Left       Cells = bothLayers * middleRows
	Center     Cells = Left << 1
	Right      Cells = Left << 2
	FrontLeft  Cells = bothLayers * frontRow
	Front      Cells = FrontLeft << 1
	FrontRight Cells = FrontLeft << 2
	Lower      Cells = 1<<(Rows*Columns) - 1
	Roof       Cells = Lower << (Rows * Columns)
	AllCells   Cells = Lower | Roof
)

// Zones returns the built-in zones by name.
func Zones() map[string]Cells {
	return map[string]Cells{
		"backLeft": BackLeft, "back": Back, "backRight": BackRight,
		"left": Left, "center": Center, "right": Right,
		"frontLeft": FrontLeft, "front": Front, "frontRight": FrontRight,
		"lower": Lower, "roof": Roof, "all": AllCells,
	}
}

// Has reports whether the set holds the cell with this index.
func (c Cells) Has(index int) bool { return c>>uint(index)&1 != 0 }

func (c Cells) validate(field string) error {
	if c&^AllCells != 0 {
		return core.ErrOutOfRange.Because("%s holds a cell outside 0..%d", field, CellCount-1)
	}
	return nil
}
