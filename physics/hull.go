package physics

import (
	"slices"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/boxtree"
)

// hull is what a body collides with: its blocks merged into few boxes, then its own boxes.
type hull struct {
	boxes      []geom.Box
	fromBlocks int // how many of the boxes come from blocks
	tree       boxtree.Tree
	bounds     geom.Box
	whole      extent // the bounds again
}

// extent is a box in the grid frame, by its centre and half size.
type extent struct{ center, half geom.Vec }

func extentOf(box geom.Box) extent { return extent{box.Center(), box.Half()} }

func newHull(b *Body) hull {
	boxes := mergeBlocks(b.Blocks, b.BlockSize.Or(1))
	fromBlocks := len(boxes)
	for _, part := range b.Boxes {
		boxes = append(boxes, part.box())
	}
	return hullOf(boxes, fromBlocks)
}

func hullOf(boxes []geom.Box, fromBlocks int) hull {
	h := hull{boxes: boxes, fromBlocks: fromBlocks, bounds: boxes[0]}
	for _, box := range h.boxes {
		h.bounds = h.bounds.Union(box)
	}
	h.tree, h.whole = boxtree.New(h.boxes), extentOf(h.bounds)
	return h
}

// radiusAbout returns how far, in metres, the farthest corner of the bounds is from a point of the grid.
func (h *hull) radiusAbout(point geom.Vec) float64 {
	return h.whole.center.Sub(point).Abs().Add(h.whole.half).Len()
}

// mergeBlocks grows a box from each block that is still free, along z, then x, then y.
func mergeBlocks(blocks []Block, size float64) []geom.Box {
	free := make(cellSet, len(blocks))
	cells := make([][3]int, len(blocks))
	for i, block := range blocks {
		free[block.At], cells[i] = true, block.At
	}
	slices.SortFunc(cells, func(a, b [3]int) int { return slices.Compare(a[:], b[:]) })
	var boxes []geom.Box
	for _, first := range cells {
		if !free.take(first, first) {
			continue
		}
		last := first
		for _, axis := range [...]int{2, 0, 1} {
			for {
				from, to := first, last
				from[axis], to[axis] = last[axis]+1, last[axis]+1
				if !free.take(from, to) {
					break
				}
				last = to
			}
		}
		boxes = append(boxes, cellBox(first, last, size))
	}
	return boxes
}

type cellSet map[[3]int]bool

// take removes the cells from first to last if the set has them all.
func (s cellSet) take(first, last [3]int) bool {
	var cells [][3]int
	for x := first[0]; x <= last[0]; x++ {
		for y := first[1]; y <= last[1]; y++ {
			for z := first[2]; z <= last[2]; z++ {
				if !s[[3]int{x, y, z}] {
					return false
				}
				cells = append(cells, [3]int{x, y, z})
			}
		}
	}
	for _, cell := range cells {
		delete(s, cell)
	}
	return true
}

func cellBox(first, last [3]int, size float64) geom.Box {
	return geom.Box{
		Min: geom.V(float64(first[0]), float64(first[1]), float64(first[2])).Scale(size),
		Max: geom.V(float64(last[0])+1, float64(last[1])+1, float64(last[2])+1).Scale(size),
	}
}

// weigh returns the parts' mass, their centre of mass, and their inertia about it.
func weigh(parts []Part) (mass float64, center geom.Vec, inertia geom.Mat3) {
	for _, part := range parts {
		mass += part.Mass
		center = center.AddScaled(part.box().Center(), part.Mass)
	}
	center = center.Scale(1 / mass)
	var spread geom.Mat3 // the second moment of mass
	for _, part := range parts {
		offset, size := part.box().Center().Sub(center), part.box().Size()
		spread = spread.AddScaled(geom.Outer(offset, offset), part.Mass)
		spread = spread.AddScaled(geom.Diagonal(geom.V(size.X*size.X, size.Y*size.Y, size.Z*size.Z)), part.Mass/12)
	}
	// The slight excess keeps the inertia of a long, thin body invertible.
	trace := (spread.X.X + spread.Y.Y + spread.Z.Z) * (1 + 1e-7)
	inertia = geom.Diagonal(geom.V(trace, trace, trace))
	return mass, center, inertia.AddScaled(spread, -1)
}
