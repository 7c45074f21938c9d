package physics

import (
	"math"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/physics/internal/collide"
)

// tyreMargin is how far, in metres, walls are kept from a tyre, so that it finds no ledge in their seams.
const tyreMargin = 0.02

// touchTerrain finds the contacts of the hull with the patch, and of the tyres with its walls.
func (w *worker) touchTerrain(b *body) {
	patch, start := &w.patch, len(w.touches)
	if patch.clearOf(&b.swept) {
		b.ground = nil
		return
	}
	mover, given := b.swept, patch.scene.Count()
	if b.model.rig != nil {
		outline := b.outline()
		mover.Box = b.box(&outline)
	}
	missed := patch.clearOfPlanes(&b.swept) && patch.scene.Misses(&mover)
	patch.expand(&mover, &b.swept, b.Center)
	if !missed || patch.scene.Count() != given {
		w.touches = touchScene(w.touches, b, &patch.scene)
	}
	patch.scene.Truncate(given)
	b.ground = w.touches[start:]
}

func touchScene(touches []collide.Touch, b *body, scene *collide.Scene) []collide.Touch {
	mover := b.swept
	for i, box := range b.model.hull.boxes {
		part, first := extentOf(box), len(touches)
		mover.Box = b.box(&part)
		touches = scene.Touch(touches, &mover)
		collide.Label(touches[first:], uint32(i))
	}
	if !scene.MayHaveWalls(b.axes.Y) {
		return touches
	}
	for i := range b.model.probes {
		part, first := b.tyreBox(i), len(touches)
		mover.Box = b.box(&part)
		touches = scene.TouchWalls(touches, &mover)
		collide.Label(touches[first:], ^uint32(i))
	}
	return touches
}

// tyreBox returns the part of a tyre that walls stop. It starts at the hub, since the tyre climbs what is lower.
func (b *body) tyreBox(wheel int) extent {
	probe := &b.model.probes[wheel]
	half := geom.V(probe.Shoulder+tyreMargin, float64(probe.Radius*0.25), probe.Radius+tyreMargin)
	return extent{probe.Mount.Add(geom.V(0, half.Y-b.wheels.State.Wheels[wheel].Length, 0)), half}
}

// outline returns a box of the grid around the hull and every tyreBox.
func (b *body) outline() extent {
	m := b.model
	bottom, wheels := m.hull.bounds.Min.Y, b.wheels.State.Wheels
	for i := range m.probes {
		if hub := m.probes[i].Mount.Y - wheels[i].Length; hub < bottom {
			bottom = hub
		}
	}
	outline := m.reach
	trim := float64((bottom - outline.center.Y + outline.half.Y) * 0.5)
	outline.center.Y += trim
	outline.half = outline.half.Add(geom.V(tyreMargin, -trim, tyreMargin))
	return outline
}

// clearOf is a quick test that a body meets nothing, where the patch has only planes and heightfields.
func (p *Patch) clearOf(hull *collide.Mover) bool {
	if len(p.scene.Blocks)+len(p.scene.Triangles) > 0 || !p.meshes.Empty() {
		return false
	}
	for _, h := range p.fields {
		if !h.clears(p, hull) {
			return false
		}
	}
	return p.clearOfPlanes(hull)
}

// clearOfPlanes reports whether a hull stays off every plane, and its tyres can only stand on them.
func (p *Patch) clearOfPlanes(hull *collide.Mover) bool {
	for i := range p.scene.Planes {
		plane := &p.scene.Planes[i]
		if math.Abs(plane.Normal.Dot(hull.Axes.Y)) < car.MinFacing || hull.Lowest(plane.Point, plane.Normal) <= 0 {
			return false
		}
	}
	return true
}

// expand adds to the scene the pieces of heightfields and meshes that a body may touch.
func (p *Patch) expand(outline, hull *collide.Mover, center geom.Vec) {
	for _, h := range p.fields {
		if !h.clears(p, hull) {
			h.expand(p, outline, center)
		}
	}
	if !p.meshes.Empty() {
		p.scene.Triangles = p.meshes.AppendTouching(p.scene.Triangles, hull, outline)
	}
}

// inMidAir reports whether a body could drop by midAir and meet no terrain.
func (w *worker) inMidAir(b *body) bool {
	patch := &w.patch
	defer patch.scene.Truncate(patch.scene.Count())
	drop := collide.Mover{Box: b.box(&b.model.reach), Travel: patch.up.Vec().Scale(-midAir)}
	patch.expand(&drop, &drop, b.Center)
	return len(patch.scene.Touch(w.touches, &drop)) == len(w.touches)
}

// touchWheels appends the contacts of some of a's tyres with the walls of b's hull.
func touchWheels(touches []collide.Touch, a, b *body, sweep *relativeSweep, wheels uint64) []collide.Touch {
	mover := collide.Mover{Travel: a.swept.Travel.Sub(b.swept.Travel), Slack: a.swept.Slack + b.swept.Slack - contactSkin}
	axes, travel := b.axesIn(a), a.axes.Unapply(mover.Travel).Scale(0.5)
	center := a.axes.Unapply(b.swept.Center.Sub(a.pose.Position)).Sub(travel)
	reach := axes.Reach(b.swept.Half).Add(travel.Abs()).Add(geom.V(mover.Slack, mover.Slack, mover.Slack))
	for i := range a.model.probes {
		if wheels>>i&1 == 0 {
			continue
		}
		tyre := a.tyreBox(i)
		if gaps := tyre.center.Sub(center).Abs().Sub(reach).Sub(tyre.half); gaps.Y > 0 || gaps.X > 0 || gaps.Z > 0 {
			continue
		}
		mover.Box = a.box(&tyre)
		low, high := sweep.path(tyre.center, tyre.half)
		parts := b.model.hull.tree.Search(geom.Box{Min: low, Max: high})
		for j := parts.Next(); j >= 0; j = parts.Next() {
			part := extentOf(b.model.hull.boxes[j])
			box := b.box(&part)
			start := len(touches)
			touches = mover.TouchWall(touches, &box)
			collide.Label(touches[start:], ^uint32(i<<16+j))
		}
	}
	return touches
}

// maxBoxPairs bounds the work on two hulls of many boxes. Only hulls that lie inside each other come near it.
const maxBoxPairs = 4096

// touchBody appends a's contacts with b.
func touchBody(touches []collide.Touch, a, b *body) []collide.Touch {
	mover, other := a.swept, &b.swept
	mover.Travel, mover.Slack = a.swept.Travel.Sub(other.Travel), a.swept.Slack+other.Slack-contactSkin
	own, theirs := &a.model.hull, &b.model.hull
	if len(own.boxes) == 1 && len(theirs.boxes) == 1 {
		return mover.TouchBox(touches, &other.Box)
	}
	var sweep relativeSweep
	sweep.set(b, a)
	low, high := sweep.path(theirs.whole.center, theirs.whole.half)
	parts, tested := own.tree.Search(geom.Box{Min: low, Max: high}), 0
	sweep.set(a, b)
	for i := parts.Next(); i >= 0 && tested < maxBoxPairs; i = parts.Next() {
		part := extentOf(own.boxes[i])
		low, high := sweep.path(part.center, part.half)
		if theirs.misses(low, high) {
			continue
		}
		mover.Box = a.box(&part)
		near := theirs.tree.Search(geom.Box{Min: low, Max: high})
		for j := near.Next(); j >= 0 && tested < maxBoxPairs; j = near.Next() {
			tested++
			part := extentOf(theirs.boxes[j])
			box := b.box(&part)
			start := len(touches)
			touches = mover.TouchBox(touches, &box)
			collide.Label(touches[start:], uint32(i<<16+j))
		}
	}
	return touches
}

// misses is a quick test that none of a hull's boxes is between two corners. It gives up on a hull of many.
func (h *hull) misses(low, high geom.Vec) bool {
	const fewBoxes = 32
	if len(h.boxes) > fewBoxes {
		return false
	}
	for i := range h.boxes {
		box := &h.boxes[i]
		if box.Min.Y <= high.Y && low.Y <= box.Max.Y && box.Min.Z <= high.Z && low.Z <= box.Max.Z && box.Min.X <= high.X && low.X <= box.Max.X {
			return false
		}
	}
	return true
}
