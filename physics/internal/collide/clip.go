package collide

import (
	"math"

	"github.com/motorpool/motorpool/geom"
)

// polygon is a face of the other shape, in the mover's frame. Clipping adds at most four corners.
type polygon struct {
	corners [8]geom.Vec
	count   int
}

// touch appends the contacts between a face of the other shape and the mover's face that is turned to it.
func (m *Mover) touch(touches []Touch, c *chooser, face *polygon, grip float64) []Touch {
	best := &c.best
	side := Dominant(best.normal)
	facing, half := best.normal.At(side), toSide(m.Half, side)
	outward := math.Copysign(1, -facing)

	// Clip where they will be when they meet.
	closing := -best.normal.Dot(c.travel)
	var shift geom.Vec
	meets := best.gap < closing
	if meets && best.gap > 0 {
		shift = c.travel.Scale(best.gap / closing)
	}
	var middle geom.Vec
	for i := range face.count {
		face.corners[i] = toSide(face.corners[i].Sub(shift), side)
		middle = middle.Add(face.corners[i])
	}
	middle = middle.Scale(1 / float64(face.count))
	var spare polygon
	face.clipInto(&spare, half.X)
	spare.clipInto(face, half.Y)
	face.clipInto(&spare, half.X)
	spare.clipInto(face, half.Y)

	normal, reach, shifted := m.Axes.Apply(best.normal), c.slack+max(closing, 0), best.normal.Dot(shift)
	add := func(p geom.Vec, gap float64) {
		onMover := fromSide(geom.V(p.X, p.Y, float64(outward*half.Z)), side)
		touches = append(touches, Touch{})
		t := &touches[len(touches)-1] // filling it in place saves a slow copy
		t.Point, t.Normal, t.Gap, t.Grip = m.Center.Add(m.Axes.Apply(onMover)), normal, gap, grip
	}
	for _, p := range face.corners[:face.count] {
		if gap := max(float64((float64(outward*p.Z)-half.Z)*math.Abs(facing))-shifted, best.gap); gap <= reach {
			add(p, gap)
		}
	}
	if face.count == 0 && best.score < holds {
		add(geom.BoxAround(geom.Vec{}, half).Nearest(middle), best.gap)
	}
	return touches
}

// clipInto keeps the part with x up to limit, and turns it a quarter about z for the next side.
func (p *polygon) clipInto(kept *polygon, limit float64) {
	count := 0
	if p.count > 0 {
		from := p.corners[p.count-1]
		for _, to := range p.corners[:p.count] {
			if (from.X <= limit) != (to.X <= limit) && count < len(kept.corners) {
				cut := from.Lerp(to, (limit-from.X)/(to.X-from.X))
				kept.corners[count] = geom.V(cut.Y, -limit, cut.Z)
				count++
			}
			if to.X <= limit && count < len(kept.corners) {
				kept.corners[count] = geom.V(to.Y, -to.X, to.Z)
				count++
			}
			from = to
		}
	}
	kept.count = count
}

// toSide cycles the components so that the given axis becomes Z.
func toSide(v geom.Vec, axis int) geom.Vec {
	switch axis {
	case 0:
		return geom.V(v.Y, v.Z, v.X)
	case 1:
		return geom.V(v.Z, v.X, v.Y)
	}
	return v
}

// fromSide undoes toSide.
func fromSide(v geom.Vec, axis int) geom.Vec { return toSide(v, 1-axis) }
