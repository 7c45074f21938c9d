package collide

import (
	"math"

	"github.com/motorpool/motorpool/geom"
)

// Scene is the solid terrain near one body. Seeing its shapes together is what
// tells a real edge from a seam between two of them.
type Scene struct {
	Planes    []Plane
	Blocks    []Block
	Triangles []Triangle
}

// Clear empties the scene and keeps its memory.
func (s *Scene) Clear() {
	s.Planes, s.Blocks, s.Triangles = s.Planes[:0], s.Blocks[:0], s.Triangles[:0]
}

func (s *Scene) touch(touches []Touch, m *Mover) []Touch {
	for i := range s.Planes {
		touches = m.TouchPlane(touches, &s.Planes[i])
	}
	if len(s.Blocks)+len(s.Triangles) == 0 {
		return touches
	}
	bounds := m.Bounds()
	for i := range s.Blocks {
		if s.Blocks[i].Overlaps(bounds) {
			touches = s.touchBlock(touches, m, &s.Blocks[i], bounds)
		}
	}
	for i := range s.Triangles {
		if s.Triangles[i].Bounds.Overlaps(bounds) {
			touches = s.touchTriangle(touches, m, &s.Triangles[i])
		}
	}
	return touches
}

func (s *Scene) touchBlock(touches []Touch, m *Mover, block *Block, bounds geom.Box) []Touch {
	// Trimming a huge block keeps precision. The trim is too far off to be the shortest way out.
	bounds = bounds.Grow(2 * bounds.Size().Len())
	near := geom.Box{Min: block.Min.Max(bounds.Min), Max: block.Max.Min(bounds.Max)}
	world := geom.Diagonal(geom.V(1, 1, 1))
	var p boxPair
	p.set(m, &Box{near.Center(), near.Half(), &world})
	if meets, grazing := p.meet(); !meets || grazing {
		return touches
	}
	start := len(touches)
	if touches = p.touch(touches, m, block.Grip); len(touches) == start {
		return touches
	}
	found := touches[start:]
	seam := false
	for axis := range 3 {
		share := found[0].Normal.At(axis)
		seam = seam || math.Abs(share) > 1e-3 && s.covered(block, axis, share, found, m.Travel)
	}
	if !seam {
		return touches
	}
	// The contact pushes out of a face that a neighbour hides. Only an open face may
	// push, and only one that is not yet passed, unless the mover is in the block already.
	none := 0.0
	if p.best.score < 0 {
		none = -math.MaxFloat64
	}
	p.best.score = none
	for axis := range 3 {
		if !s.covered(block, axis, m.Center.Sub(near.Center()).At(axis), found, m.Travel) {
			p.tryTheirs(axis, p.gaps.At(axis))
		}
	}
	if p.best.score == none {
		return touches[:start]
	}
	return p.touch(touches[:start], m, block.Grip)
}

// skin is how far beside a face to look for a neighbour, in metres.
const skin = 0.004

// covered reports whether other solids hide one face of a block at all of these contacts.
func (s *Scene) covered(block *Block, axis int, side float64, touches []Touch, travel geom.Vec) bool {
	face := block.Max.At(axis) + skin
	if side < 0 {
		face = block.Min.At(axis) - skin
	}
	for _, t := range touches {
		p := t.Point
		if closing := -t.Normal.Dot(travel); t.Gap > 0 && closing > t.Gap {
			p = p.AddScaled(travel, t.Gap/closing)
		}
		p = block.Grow(-skin).Nearest(p)
		if !s.solidAt(p.AddScaled(unit(axis), face-p.At(axis))) {
			return false
		}
	}
	return true
}

func (s *Scene) solidAt(p geom.Vec) bool {
	for i := range s.Blocks {
		if s.Blocks[i].Grow(1e-6).Contains(p) {
			return true
		}
	}
	for i := range s.Planes {
		if p.Sub(s.Planes[i].Point).Dot(s.Planes[i].Normal) < 0 {
			return true
		}
	}
	return false
}

// Beneath reports whether every block and triangle is lower, along a direction, than limit from origin.
func (s *Scene) Beneath(origin, direction geom.Vec, limit float64) bool {
	for i := range s.Blocks {
		if box := &s.Blocks[i].Box; box.Center().Sub(origin).Dot(direction)+box.Half().Dot(direction.Abs()) > limit {
			return false
		}
	}
	for i := range s.Triangles {
		for _, corner := range &s.Triangles[i].Corners {
			if corner.Sub(origin).Dot(direction) > limit {
				return false
			}
		}
	}
	return true
}
