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
func (p *boxPair) along(direction geom.Vec, reach, allowance float64) (apart bool) {
	distance := direction.Dot(p.center)
	if distance > 0 {
		direction = direction.Neg()
	}
	_, apart = p.try(direction, math.Abs(distance)-reach-direction.Abs().Dot(p.half), allowance)
	return apart
}

// meet chooses an axis, and reports whether the boxes may meet. grazing says
// that they could meet only along an edge, by less than the allowance each way.
func (p *boxPair) meet(exact bool) (meets, grazing bool) {
	spread := geom.Mat3{X: p.axes.X.Abs(), Y: p.axes.Y.Abs(), Z: p.axes.Z.Abs()}
	offset := p.axes.Unapply(p.center)
	theirs := offset.Abs().Sub(p.size).Sub(spread.Unapply(p.half))
	own := p.center.Abs().Sub(p.half).Sub(spread.Apply(p.size))
	// Most pairs are well apart, and this much shows it.
	if far := p.slack + p.travel.Len(); own.X > far || own.Z > far || theirs.X > far || theirs.Z > far {
		return false, false
	}
	holding := 0
	for axis := range 3 {
		score, apart := p.try(p.edge(axis).Scale(math.Copysign(1, -offset.At(axis))), theirs.At(axis), theirFace)
		if _, alsoApart := p.try(unit(axis).Scale(math.Copysign(1, -p.center.At(axis))), own.At(axis), ownFace); apart || alsoApart {
			return false, false
		}
		if score >= holds {
			holding++
		}
	}
	// Two vehicles side by side on the same ground have no edge axis that differs much from a face's.
	if !exact && spread.Y.Y > 0.99 && math.Abs(p.best.normal.Y) < 0.2 {
		return true, holding > 1
	}
	return p.edgesMeet(), holding > 1
}

func (p *boxPair) edgesMeet() bool {
	for axis := range 3 {
		for _, direction := range edgeAxes(p.edge(axis)) {
			if length := direction.Dot(direction); length > parallel {
				direction = direction.Scale(1 / math.Sqrt(length))
				if p.along(direction, p.axes.Unapply(direction).Abs().Dot(p.size), edgePair) {
					return false
				}
			}
		}
	}
	return true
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

func (m *Mover) touchBox(touches []Touch, other *Box) []Touch {
	var p boxPair
	p.set(m, other)
	if meets, grazing := p.meet(false); !meets || grazing {
		return touches
	}
	return p.touch(touches, m, 1)
}

// Overlaps reports whether two boxes share a point.
func (b *Box) Overlaps(other *Box) bool {
	var p boxPair
	p.set(&Mover{Box: *b}, other)
	meets, _ := p.meet(true)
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
