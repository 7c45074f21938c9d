package physics

import (
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/digest"
)

// Fingerprint tells terrains apart, and is the same on every CPU. It is 0 for a terrain that cannot be compared.
type Fingerprint uint64

// FingerprintOf returns the fingerprint of a terrain's shapes, surfaces and water, each number rounded to a float32.
// The order of faces, boxes and parts does not count, nor does winding. The cost grows only with the parts of a [Union].
//
// It is 0 for nil, for [Voxels], for a [BlockGrid] with unknown cells, for a type of your own, and for a union with one of those.
func FingerprintOf(terrain Terrain) Fingerprint {
	sum, known := digestOf(terrain)
	if !known {
		return 0
	}
	return Fingerprint(sum.Int(1))
}

// digestOf goes by exact types, as one that embeds a built-in terrain may add to it.
func digestOf(terrain Terrain) (sum digest.Digest, known bool) {
	switch t := terrain.(type) {
	case Plane:
		return digest.Plane.Float(t.Height).Surface(t.Surface.scaled(t.Grip)), true
	case Sea:
		return digest.Sea.Float(t.Level), true
	case Pool:
		return digest.Pool.Box(geom.Box(t)), true
	case *Boxes:
		return t.digest, true
	case *Mesh:
		return t.triangles.Digest(), true
	case *Heightfield:
		return t.digest, true
	case *BlockGrid:
		return t.digest.sum, t.digest.unknown == 0
	case union:
		return t.digest()
	}
	return 0, false
}

func (u union) digest() (sum digest.Digest, known bool) {
	for _, part := range u {
		own, known := digestOf(part)
		if !known {
			return 0, false
		}
		sum += own
	}
	return sum, true
}

func (h *Heightfield) computeDigest() digest.Digest {
	d := digest.Heightfield.Float(h.x).Float(h.z).Float(h.cellSize).Int(int64(h.columns))
	for _, height := range h.heights {
		d = d.Float(float64(height))
	}
	for i := range h.surfaces {
		column, row := i%h.columns, i/h.columns
		startsCell := column < h.columns-1 && row < h.rows-1
		if startsCell && h.surfaces[i] != (cellSurface{grip: 1}) { // tarmac counts as no surfaces do
			d = d.Int(int64(i)).Surface(h.surface(column, row))
		}
	}
	return d
}

// gridDigest follows the edits of a [BlockGrid]. It sums each cell's digest times a weight for each of its
// coordinates, so that a new grid takes three short sums and an edit one term.
type gridDigest struct {
	sum     digest.Digest
	unknown int             // cells that are not loaded
	entries []digest.Digest // of the palette
}

func newGridDigest(g *BlockGrid) gridDigest {
	var d gridDigest
	for i := range g.palette {
		d.entries = append(d.entries, g.palette[i].digest(g.size))
	}
	if g.palette[0].Unknown {
		d.unknown = len(g.cells)
	}
	d.sum = d.entries[0]
	for axis, first := range g.first {
		var weights digest.Digest
		for i := range g.count[axis] {
			weights += axisWeight(axis, first+i)
		}
		d.sum *= weights
	}
	return d
}

func (d *gridDigest) replace(palette []Cell, x, y, z, from, to int) {
	d.sum += (d.entries[to] - d.entries[from]) * axisWeight(0, x) * axisWeight(1, y) * axisWeight(2, z)
	if palette[from].Unknown {
		d.unknown--
	}
	if palette[to].Unknown {
		d.unknown++
	}
}

// axisWeight is odd, so that multiplying by it loses no bits.
func axisWeight(axis, coordinate int) digest.Digest {
	return digest.Axis.Int(int64(axis)).Int(int64(coordinate)) | 1
}

// digest is 0 for air, so that a grid's extent does not count.
func (c *Cell) digest(size float64) (sum digest.Digest) {
	start := digest.Cell.Float(size)
	solid := start.Surface(c.Surface.scaled(c.Grip))
	if c.Solid {
		return solid.Box(geom.Box{Max: geom.V(1, 1, 1)})
	}
	for _, box := range c.Boxes {
		sum += solid.Box(box)
	}
	if c.Water > 0 {
		sum += start.Float(min(c.Water, 1))
	}
	return sum
}
