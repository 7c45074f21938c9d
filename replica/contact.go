package replica

import (
	"math"
	"time"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
)

const (
	contactSlop  = 0.02 // m by which hulls may overlap, as they do in the physics
	restingDepth = 0.15 // m of overlap up or down within which one hull rests on the other
	maxHullBoxes = 64   // of a hull that is kept apart box by box
)

// hullBoxes is a copy of a model's hull, as asking for it allocates.
type hullBoxes struct {
	model *physics.Model
	boxes []geom.Box
}

func (h *hullBoxes) of(model *physics.Model) []geom.Box {
	if h.model != model {
		*h = hullBoxes{model, model.Hull()}
	}
	return h.boxes
}

// overlapOf returns the shortest level move that takes a vehicle, as it is drawn, out of the local player's.
// Its depth, in metres, is 0 if they are apart.
func overlapOf(own *vehicle, n neighbour) (normal geom.Vec, depth float64) {
	other := n.vehicle
	pair := newHullPair(own.animation.drawn.Pose, other.animation.drawn.Pose)
	if !own.Physics.Bounds().Overlaps(pair.inFirst(n.model.Bounds())) {
		return normal, 0
	}
	ownBoxes := own.animation.hull.of(own.Physics)
	if len(ownBoxes) > maxHullBoxes {
		return normal, 0
	}
	for _, theirs := range other.animation.hull.of(n.model) {
		around := pair.inFirst(theirs)
		for _, ours := range ownBoxes {
			if !ours.Overlaps(around) {
				continue
			}
			if n, d := pair.separate(ours, theirs); d > depth {
				normal, depth = n, d
			}
		}
	}
	return own.animation.drawn.Rotation.Rotate(normal), depth
}

// hullPair is one vehicle's frame within another's.
type hullPair struct {
	origin geom.Vec
	axes   geom.Mat3
}

func newHullPair(first, second geom.Pose) hullPair {
	return hullPair{first.ToLocal(second.Position), first.Rotation.Inverse().Mul(second.Rotation).Mat3()}
}

// inFirst returns the box, along the first frame's axes, around a box of the second.
func (p *hullPair) inFirst(box geom.Box) geom.Box {
	return geom.BoxAround(p.origin.Add(p.axes.Apply(box.Center())), p.axes.Reach(box.Half()))
}

// separate returns the upright face across which two boxes overlap least, with its normal towards the second.
func (p *hullPair) separate(first, second geom.Box) (normal geom.Vec, depth float64) {
	const steep = 0.7 // of a unit normal along the first's up
	between := p.inFirst(second).Center().Sub(first.Center())
	depth = math.Inf(1)
	for _, axis := range [...]geom.Vec{{X: 1}, {Y: 1}, {Z: 1}, p.axes.X, p.axes.Y, p.axes.Z} {
		overlap := axis.Abs().Dot(first.Half()) + p.axes.Unapply(axis).Abs().Dot(second.Half()) - math.Abs(axis.Dot(between))
		vertical := math.Abs(axis.Y) > steep
		if vertical && overlap < restingDepth {
			return normal, 0
		}
		if !vertical && overlap < depth {
			normal, depth = axis.Scale(math.Copysign(1, axis.Dot(between))), overlap
		}
	}
	return normal, max(depth-contactSlop, 0)
}

// maxPush returns how far, in metres, two vehicles can have moved into each other in a frame. A deeper overlap is undone over several.
func maxPush(own, other *vehicle, elapsed time.Duration) float64 {
	const spare = 3 // m/s
	a, b := &own.animation, &other.animation
	blending := (a.blend.offset.Len() + b.blend.offset.Len()) / blendTime.Seconds()
	return (a.drawn.Velocity.Dist(b.drawn.Velocity) + blending + spare) * elapsed.Seconds()
}
