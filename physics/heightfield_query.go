package physics

import (
	"math"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/collide"
)

// facet is the triangle of a heightfield under a point, with Y up.
type facet struct {
	collide.Plane // its Point is right under or over that point
	bend          float64
}

func (h *Heightfield) facetAt(p geom.Vec, f *facet) (inside bool) {
	perCell := 1 / h.cellSize
	u, v := float64((p.X-h.x)*perCell), float64((p.Z-h.z)*perCell)
	if !(u >= 0 && v >= 0 && u < float64(h.columns-1) && v < float64(h.rows-1)) {
		return false
	}
	column, row := int(u), int(v)
	u, v = u-float64(column), v-float64(row)
	i := row*h.columns + column
	first, last := float64(h.heights[i]), float64(h.heights[i+h.columns+1])
	var riseX, riseZ float64
	if u > v {
		corner := float64(h.heights[i+1])
		riseX, riseZ = corner-first, last-corner
	} else {
		corner := float64(h.heights[i+h.columns])
		riseX, riseZ = last-corner, corner-first
	}
	normal := geom.V(-riseX, h.cellSize, -riseZ)
	f.Point, f.Normal = geom.V(p.X, first+float64(u*riseX)+float64(v*riseZ), p.Z), normal.Scale(1/math.Sqrt(normal.Dot(normal)))
	f.Grip, f.bend = h.grip(column, row), float64(h.bends[h.tile(column, row)])
	return true
}

// smooth reports whether a wheel of this radius can take a facet for the whole
// ground, and be wrong by no more than about 2 mm.
func (h *Heightfield) smooth(f *facet, radius float64) bool {
	return radius <= h.cellSize && radius*f.bend*f.bend < 0.004
}

// inSpace returns the facet's plane in a space's own axes.
func (f *facet) inSpace(up geom.Up) collide.Plane {
	return collide.Plane{Point: upright(up, f.Point), Normal: upright(up, f.Normal), Grip: f.Grip}
}

// span returns the samples at the corners of the cells that a region covers. There may be none.
func (h *Heightfield) span(up geom.Up, region *geom.Box) (x0, x1, z0, z1 int) {
	low, high := upright(up, region.Min), upright(up, region.Max)
	x0, x1 = cellsOver(low.X-h.x, high.X-h.x, h.cellSize)
	z0, z1 = cellsOver(low.Z-h.z, high.Z-h.z, h.cellSize)
	return max(x0, 0), min(x1+1, h.columns-1), max(z0, 0), min(z1+1, h.rows-1)
}

// beneath reports whether all the ground in a region is lower, along a direction, than limit from origin.
func (h *Heightfield) beneath(up geom.Up, region *geom.Box, origin, direction geom.Vec, limit float64) bool {
	x0, x1, z0, z1 := h.span(up, region)
	if x0 > x1 {
		return true
	}
	origin, direction = upright(up, origin), upright(up, direction)
	limit -= geom.V(h.x+float64(float64(x0)*h.cellSize), 0, h.z).Sub(origin).Dot(direction)
	perColumn, perRow := direction.X*h.cellSize, direction.Z*h.cellSize
	for row := z0; row <= z1; row++ {
		room := limit - float64(float64(row)*perRow)
		for _, height := range h.heights[row*h.columns+x0 : row*h.columns+x1+1] {
			if float64(height)*direction.Y > room {
				return false
			}
			room -= float64(perColumn)
		}
	}
	return true
}

// triangulate adds the field's triangles in the patch's region.
func (h *Heightfield) triangulate(patch *Patch) {
	x0, x1, z0, z1 := h.span(patch.up, &patch.region)
	bottom := upright(patch.up, patch.region.Min).Y
	for row := z0; row < z1; row++ {
		for column := x0; column < x1; column++ {
			a, b, c, d := h.sample(column, row), h.sample(column+1, row), h.sample(column+1, row+1), h.sample(column, row+1)
			if max(a.Y, b.Y, c.Y, d.Y) >= bottom {
				a, c, grip := upright(patch.up, a), upright(patch.up, c), Grip(h.grip(column, row))
				patch.AddTriangle(a, upright(patch.up, b), c, grip)
				patch.AddTriangle(a, c, upright(patch.up, d), grip)
			}
		}
	}
}

// triangulate turns the patch's heightfields into triangles. One that has
// swallowed the point inside becomes a plane instead, which lifts the body out.
func (p *Patch) triangulate(inside geom.Vec) {
	inside = upright(p.up, inside)
	for _, h := range p.fields {
		var under facet
		if h.facetAt(inside, &under) && under.Point.Y > inside.Y {
			p.scene.Planes = append(p.scene.Planes, under.inSpace(p.up))
		} else {
			h.triangulate(p)
		}
	}
	p.fields = p.fields[:0]
}
