package collide

import (
	"math"

	"github.com/motorpool/motorpool/geom"
)

// boxPair is a mover and another box, in the mover's frame.
type boxPair struct {
	chooser
	center, size geom.Vec  // the other's; size is its half size
	axes         geom.Mat3 // the other's
}

func (p *boxPair) set(m *Mover, other *Box) {
	p.chooser, p.center, p.size = m.chooser(), m.Axes.Unapply(other.Center.Sub(m.Center)), other.Half
	p.axes = geom.Mat3{X: m.Axes.Unapply(other.Axes.X), Y: m.Axes.Unapply(other.Axes.Y), Z: m.Axes.Unapply(other.Axes.Z)}
}

func (p *boxPair) edge(axis int) geom.Vec {
	switch axis {
	case 0:
		return p.axes.X
	case 1:
		return p.axes.Y
	}
	return p.axes.Z
}

// along tries a direction, along which the other box reaches so far from its centre.
func (p *boxPair) along(direction geom.Vec, reach, allowance float64) (score float64, apart bool) {
	distance := direction.Dot(p.center)
	if distance > 0 {
		direction = direction.Neg()
	}
	return p.try(direction, math.Abs(distance)-reach-direction.Abs().Dot(p.half), allowance)
}

// meet chooses an axis, and reports whether the boxes may meet. grazing says
// that they could meet only along an edge, by less than the allowance each way.
func (p *boxPair) meet() (meets, grazing bool) {
	holding := 0
	for axis := range 3 {
		score, apart := p.along(p.edge(axis), p.size.At(axis), theirFace)
		if apart {
			return false, false
		}
		if score >= holds {
			holding++
		}
	}
	reach := p.axes.Reach(p.size)
	for axis := range 3 {
		if _, apart := p.along(unit(axis), reach.At(axis), ownFace); apart {
			return false, false
		}
	}
	for axis := range 3 {
		for _, direction := range edgeAxes(p.edge(axis)) {
			if length := direction.Dot(direction); length > parallel {
				direction = direction.Scale(1 / math.Sqrt(length))
				if _, apart := p.along(direction, p.axes.Unapply(direction).Abs().Dot(p.size), edgePair); apart {
					return false, false
				}
			}
		}
	}
	return true, holding > 1
}

func (p *boxPair) touch(touches []Touch, m *Mover, grip float64) []Touch {
	toward := p.axes.Unapply(p.best.normal)
	side := Dominant(toward)
	middle := p.center.AddScaled(p.edge(side), math.Copysign(p.size.At(side), toward.At(side)))
	u, v := p.edge((side+1)%3).Scale(p.size.At((side+1)%3)), p.edge((side+2)%3).Scale(p.size.At((side+2)%3))
	face := polygon{count: 4}
	face.corners[0], face.corners[1] = middle.Add(u).Add(v), middle.Sub(u).Add(v)
	face.corners[2], face.corners[3] = middle.Sub(u).Sub(v), middle.Add(u).Sub(v)
	return m.touch(touches, &p.chooser, &face, grip)
}

// TouchBox appends the mover's contacts with another box.
func (m *Mover) TouchBox(touches []Touch, other *Box, grip float64) []Touch {
	var p boxPair
	p.set(m, other)
	if meets, grazing := p.meet(); !meets || grazing {
		return touches
	}
	return p.touch(touches, m, grip)
}

// Overlaps reports whether two boxes share a point.
func (b *Box) Overlaps(other *Box) bool {
	var p boxPair
	p.set(&Mover{Box: *b}, other)
	meets, _ := p.meet()
	return meets
}

// Ray returns how far along a ray it enters a box, and through which face.
// A ray that starts inside enters at 0, facing back along itself.
func Ray(box geom.Box, origin, direction geom.Vec, reach float64) (distance float64, normal geom.Vec, hit bool) {
	normal = direction.Neg()
	for axis := range 3 {
		low, high, pace := box.Min.At(axis)-origin.At(axis), box.Max.At(axis)-origin.At(axis), direction.At(axis)
		if pace == 0 {
			if low > 0 || high < 0 {
				return 0, geom.Vec{}, false
			}
			continue
		}
		if enter := min(low/pace, high/pace); enter > distance {
			distance, normal = enter, unit(axis).Scale(math.Copysign(1, -pace))
		}
		reach = min(reach, max(low/pace, high/pace))
	}
	return distance, normal, distance <= reach
}
