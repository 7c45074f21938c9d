package physics

import (
	"math"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/physics/internal/collide"
	"github.com/motorpool/motorpool/physics/internal/rigid"
)

// pair is two bodies that touch in this step, or may. Only b can be an obstacle.
type pair struct {
	a, b       *body
	touches    []collide.Touch       // on a
	aOnB, bOnA []foothold            // the wheels of one that reach the other
	tangled    bool                  // see isTangled
	weak       rigid.Body            // see weaken
	unpushed   core.Option[geom.Vec] // see memory
	next       *pair                 // a's next
}

// foothold is the ground that a wheel finds on another body.
type foothold struct {
	wheel  int
	length float64 // m from its mount down to the hub
	ground car.Ground
}

// pairFinder finds which bodies touch. It reads any body, and writes only inHold, of the one that searches.
type pairFinder struct {
	pairs     []pair
	touches   []collide.Touch
	slots     []int32
	near      []*body
	footholds []foothold
}

func (f *pairFinder) clear() {
	f.pairs, f.touches, f.footholds = f.pairs[:0], f.touches[:0], f.footholds[:0]
}

// find lists the pairs that are b's to list, and reports whether any body is near it.
func (f *pairFinder) find(s *Space, b *body) (crowded bool) {
	var cut bool
	f.slots, cut = s.grid.Around(f.slots[:0], b.slot, heapSize)
	b.inHold = false
	if cut {
		f.slots = s.searchCrowd(f.slots, b)
		f.list(s, b)
		return true
	}
	return len(f.slots) > 1 && f.list(s, b)
}

// list is find among the bodies in slots.
func (f *pairFinder) list(s *Space, b *body) (crowded bool) {
	f.near = f.near[:0]
	for _, slot := range f.slots {
		other := s.bodies[slot]
		if other == b || !b.meets(other) {
			continue
		}
		crowded, b.inHold = true, b.inHold || other.keepsDry(b.Center)
		if other.searched != s.steps || !b.roused && b.listsPairWith(other) {
			f.near = append(f.near, other)
		}
	}
	if len(f.near) > maxNeighbours {
		f.keepNearest(b)
	}
	slices.SortFunc(f.near, byID)
	for _, other := range f.near {
		f.touch(s, b, other)
	}
	return crowded
}

// listsPairWith reports which of two awake bodies lists their pair: the smaller, so that a ferry need not list its cars.
func (b *body) listsPairWith(other *body) bool {
	if own, theirs := b.model.radius, other.model.radius; own != theirs {
		return own < theirs
	}
	return b.id < other.id
}

// touch lists a pair if it touches. Its order is the same in every step, so that its contacts keep their features.
func (f *pairFinder) touch(s *Space, a, b *body) {
	if a.obstacle || !b.obstacle && b.id < a.id {
		a, b = b, a
	}
	start, up, lastStep := len(f.touches), s.config.Up.Vec(), s.steps-1
	var aOnB, bOnA []foothold
	tangled := plainlyTangled(a, b, lastStep)
	if !tangled {
		aOnB, bOnA = f.collide(a, b)
		if len(f.touches) == start && len(aOnB)+len(bOnA) == 0 {
			return
		}
	}
	f.pairs = append(f.pairs, pair{a: a, b: b, touches: f.touches[start:], aOnB: aOnB, bOnA: bOnA})
	p := &f.pairs[len(f.pairs)-1]
	if tangled || p.isTangled(up, lastStep) {
		f.touches = append(f.touches[:start], p.partingTouch(up))
		p.tangled, p.aOnB, p.bOnA = true, nil, nil
	}
	p.touches = reduce(f.touches[start:])
	f.touches = f.touches[:start+len(p.touches)]
}

// collide appends the touches on a of two bodies' hulls and tyres, and returns the wheels of each that stand on the other.
func (f *pairFinder) collide(a, b *body) (aOnB, bOnA []foothold) {
	f.touches = touchBody(f.touches, a, b)
	aOnB = f.collideWheels(a, b)
	reversed := len(f.touches)
	bOnA = f.collideWheels(b, a)
	for i := reversed; i < len(f.touches); i++ {
		t := &f.touches[i]
		t.Normal, t.Feature = t.Normal.Neg(), ^t.Feature
	}
	return aOnB, bOnA
}

// collideWheels appends the touches of b's tyres with another body's hull, and returns the wheels that stand on it.
func (f *pairFinder) collideWheels(b, other *body) []foothold {
	wheels := b.wheelsNear(other)
	if wheels == 0 {
		return nil
	}
	var sweep relativeSweep
	sweep.set(b, other)
	// A tractor's wheels are within its trailer's bounds at every step, and near none of its boxes.
	for i := range b.model.probes {
		if wheels>>i&1 != 0 && other.model.hull.misses(sweep.path(b.wheelSpace(i))) {
			wheels &^= 1 << i
		}
	}
	if wheels == 0 {
		return nil
	}
	f.touches = touchWheels(f.touches, b, other, &sweep, wheels)
	if b.obstacle {
		return nil
	}
	start := len(f.footholds)
	f.footholds = appendFootholds(f.footholds, b, other, wheels)
	return f.footholds[start:]
}

// wheelSpace returns the box from the top of a tyreBox down to the foot of the wheel when it hangs free.
func (b *body) wheelSpace(wheel int) (center, half geom.Vec) {
	probe := &b.model.probes[wheel]
	top, foot := b.wheels.State.Wheels[wheel].Length-float64(probe.Radius*0.5), probe.Reach+probe.Radius
	center = geom.V(probe.Mount.X, probe.Mount.Y-float64((top+foot)*0.5), probe.Mount.Z)
	return center, geom.V(probe.Shoulder+tyreMargin, float64((foot-top)*0.5), probe.Radius+tyreMargin)
}

// wheelsNear returns a bit for each of b's wheels that may stand on another body or run into it in this step.
func (b *body) wheelsNear(other *body) (near uint64) {
	hull, probes := &other.swept, b.model.probes
	near = 1<<len(probes) - 1
	offset, travel := hull.Center.Sub(b.pose.Position), b.swept.Travel.Sub(hull.Travel)
	slack := hull.Slack + b.swept.Slack - contactSkin + tyreMargin
	// Height comes first, since hubs are mostly below a neighbour's hull.
	for _, axis := range [...]int{1, 0, 2} {
		if near == 0 {
			break
		}
		direction := hull.Axes.X
		switch axis {
		case 1:
			direction = hull.Axes.Y
		case 2:
			direction = hull.Axes.Z
		}
		local := b.axes.Unapply(direction)
		spread, middle := local.Abs(), offset.Dot(direction)
		room := hull.Half.At(axis) + slack + math.Abs(travel.Dot(direction))
		for i := range probes {
			probe := &probes[i]
			// This is the wheelSpace, which is quicker worked out in place.
			top, foot := b.wheels.State.Wheels[i].Length-float64(probe.Radius*0.5), probe.Reach+probe.Radius
			center := probe.Mount.Dot(local) - float64((top+foot)*0.5*local.Y)
			overlap := room + spread.Dot(geom.V(probe.Shoulder, (foot-top)*0.5, probe.Radius)) - math.Abs(center-middle)
			near &^= math.Float64bits(overlap) >> 63 << (i & 63) // a branch here cannot be predicted
		}
	}
	return near
}
