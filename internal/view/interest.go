package view

import (
	"slices"

	"github.com/motorpool/motorpool/internal/batch"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/frame"
	"github.com/motorpool/motorpool/internal/grid"
	"github.com/motorpool/motorpool/internal/quantise"
)

// What streaming one entity in costs, where looking at one costs 1.
const (
	copyWork   = 2
	encodeWork = 12
)

// interest keeps a viewer's sight in line with the frame. Its searches only have to find every entity
// whose state may be wrong, as reconcile decides. One task of the pass owns it, for one viewer at a time.
type interest struct {
	*shared
	viewer  *viewer
	scratch frame.Scratch

	rows        []entity.Row          // that a search found
	inLanes     dense.Set[entity.Row] // empty between uses
	leftLanes   dense.Set[entity.Row] // and still to be taken out of them
	anyLeft     bool
	partial     []entity.Row // roots of the assemblies that the notices have left partly in view
	indivisible bool         // the viewer's output of this tick is about an assembly
	work        int          // so far, in units of looking at one entity

	// What the pass leaves for the serial step after it.
	entered, left []entity.Row
	toExpose      []entity.Row
	encoded       []encodedCreate
	encodedBytes  []byte
}

// encodedCreate is the messages that streamed a parked vehicle in, for the catalog to keep.
type encodedCreate struct {
	row  entity.Row
	size int32 // of its part of encodedBytes
}

// lookAround moves the anchor to where the viewer is now, reads its notices, and finds what has crossed a radius.
func (in *interest) lookAround(eye grid.Site) {
	v, x, from := in.viewer, &in.frame.Index, in.viewer.anchor
	jumped := v.jumped || !from.Near(eye, in.margin())
	v.anchor, v.jumped = eye, false
	v.origin = batch.OriginAt(eye.Position(in.config.Up))
	if jumped {
		v.sight.dropQueues()
	} else if from != eye && !v.sight.mustSearch && !v.sight.borderline.covers(eye, in.margin()) { // before the notices add to it
		in.rows = x.AppendBorderline(in.rows[:0], from, in.margin())
		v.sight.borderline.renew(x, from.Point, in.rows)
	}
	in.readNotices()
	if v.sight.mustSearch {
		in.reviewAll()
	} else {
		in.reviewCrossings(from)
	}
	in.tidyLanes()
}

// margin is the longest move of an anchor that is no jump.
func (in *interest) margin() grid.Length { return 2 * in.frame.MaxDrift }

// readNotices passes on the changes to what is in view. What is out of range streams out first, so that no change leaks.
func (in *interest) readNotices() {
	v, x := in.viewer, &in.frame.Index
	for _, index := range v.inbox {
		n := &in.frame.Notices[index]
		removed := x.Places[n.Row].Kind == entity.Vacant
		at := v.sight.seen.find(n.Row)
		if at >= 0 && (removed || x.InRange(v.row, v.anchor, n.Row, true)) {
			in.deliver(n)
		}
		switch {
		case !removed && (n.Recheck || at >= 0):
			in.reconcile(n.Row)
		case at >= 0:
			in.forget(at)
		}
		if n.Recheck {
			v.sight.borderline.add(x, n.Row)
		}
	}
	in.completeAssemblies()
	v.inbox = v.inbox[:0]
	if cap(v.inbox) > 4*shortQueue {
		v.inbox = nil
	}
	in.tidyLanes()
}

func (in *interest) deliver(n *frame.Notice) {
	if v := in.viewer; n.Except != v.row && (!n.Pose || n.Exposed == in.takesExposed(n.Row)) {
		v.teach(n.Model)
		v.outbox.reliable.Append(&n.Messages)
		in.indivisible = in.indivisible || n.Regrouped || in.frame.Index.Places[n.Row].Assembled
	}
}

// reviewAll goes through all that is in view. A search must follow.
func (in *interest) reviewAll() {
	v, x := in.viewer, &in.frame.Index
	v.sight.seen.filter(func(held slot) bool {
		row := held.row()
		if x.InRange(v.row, v.anchor, row, true) {
			return true
		}
		in.frame.Catalog.AddRemove(&in.scratch, &v.outbox.reliable.Messages, row)
		in.noteLeft(held)
		return false
	})
	for at, held := range v.sight.seen.slots {
		if held != 0 {
			in.updateLane(held.row(), at)
		}
	}
}

// reviewCrossings finds what a short move of the anchor, or a move of its own, has taken across a radius.
func (in *interest) reviewCrossings(from grid.Site) {
	v, x := in.viewer, &in.frame.Index
	horizon := min(x.In, v.sight.vehicles.horizon(), v.sight.people.horizon())
	in.rows = x.AppendMoving(in.rows[:0], v.anchor, horizon)
	found := len(in.rows)
	known := 0 // of those
	for _, row := range v.lanes.rows {
		place := &x.Places[row]
		distance := place.Site.DistSq(v.anchor.Point)
		if distance > x.Out.Squared() || place.Root != row || place.Overridden || place.Site.Bucket != v.anchor.Bucket {
			in.rows = append(in.rows, row)
		} else {
			known += int(quantise.Bit(distance <= horizon.Squared()))
		}
	}
	if v.exposed != nil {
		in.rows = append(in.rows, v.exposed.rows...)
	}
	newcomers := 0
	if known < found {
		newcomers = in.withoutLanes(in.rows[:found])
	}
	in.rows = slices.Delete(in.rows, newcomers, found)
	if from != v.anchor {
		in.rows = v.sight.borderline.appendCrossed(in.rows, x, from, v.anchor)
	}
	in.rows = x.AppendOverridden(in.rows, v.row, v.anchor, in.frame.Travel+in.margin())
	in.reconcileRows()
}

// withoutLanes moves the rows that are not in the viewer's lanes to the front, and returns how many there are.
func (in *interest) withoutLanes(rows []entity.Row) int {
	lanes := in.viewer.lanes.rows
	for _, row := range lanes {
		in.inLanes.Add(row)
	}
	kept := 0
	for _, row := range rows {
		if !in.inLanes.Has(row) {
			rows[kept] = row
			kept++
		}
	}
	for _, row := range lanes {
		in.inLanes.Remove(row)
	}
	return kept
}

// search queues all that is in range and not in view.
func (in *interest) search() {
	v, x := in.viewer, &in.frame.Index
	in.rows = x.AppendAll(in.rows[:0], v.anchor) // a vehicle that stays in view may have new riders
	in.rows = x.AppendOverridden(in.rows, v.row, v.anchor, 0)
	v.sight.beginSearch()
	in.reconcileRows()
	v.sight.endSearch()
	in.work += len(in.rows)
}

func (in *interest) reconcileRows() {
	for _, row := range in.rows {
		in.reconcile(row)
	}
}

// reconcile queues an entity and its riders, streams them out or changes their lanes, as their range says.
func (in *interest) reconcile(row entity.Row) {
	if place := &in.frame.Index.Places[row]; place.Assembled {
		in.reconcileAssembly(place.Root)
		return
	}
	queued := in.reconcileOne(row, true)
	in.reconcileRiders(row, !queued) // a vehicle that streams in brings its riders
}

func (in *interest) reconcileRiders(vehicle entity.Row, mayQueue bool) {
	places := in.frame.Index.Places
	if !places[vehicle].HasRiders {
		return
	}
	for _, rider := range in.table.Children(vehicle) {
		if !places[rider].Assembled {
			in.reconcileOne(rider, mayQueue)
		}
	}
}

func (in *interest) reconcileOne(row entity.Row, mayQueue bool) (queued bool) {
	v, x := in.viewer, &in.frame.Index
	at := v.sight.seen.find(row)
	switch {
	case at < 0:
		queued = mayQueue && !v.sight.mustSearch && in.mayEnter(row)
		if queued {
			v.sight.enqueue(row, x.Places[row].Kind, x.Site(row).DistSq(v.anchor.Point))
		}
	case x.InRange(v.row, v.anchor, row, true):
		in.updateLane(row, at)
	default:
		in.streamOut(row, at)
		// A rider's vehicle leaves with it. If it stayed, and came back into range, nothing would bring the rider in again.
		if root := x.Places[row].Root; !x.Places[root].Overridden && v.sight.seen.has(root) {
			in.reconcile(root)
		}
	}
	return queued
}

// mayEnter reports whether an entity that is out of view is in range. A rider is while its vehicle stays in view.
func (in *interest) mayEnter(row entity.Row) bool {
	v, x := in.viewer, &in.frame.Index
	root := x.Places[row].Root
	return x.InRange(v.row, v.anchor, row, root != row && v.sight.seen.has(root))
}

func (in *interest) streamOut(row entity.Row, at int) {
	in.frame.Catalog.AddRemove(&in.scratch, &in.viewer.outbox.reliable.Messages, row)
	in.forget(at)
	in.updateStanders(row)
}

func (in *interest) forget(at int) {
	seen := &in.viewer.sight.seen
	in.noteLeft(seen.slots[at])
	seen.removeAt(at)
}

func (in *interest) noteLeft(held slot) {
	if held&inLane != 0 {
		in.leaveLane(held.row())
	}
	in.left = append(in.left, held.row())
	in.indivisible = in.indivisible || in.frame.Index.Places[held.row()].Assembled
}

// updateLane keeps what moves in the lanes. A rider is there only while its vehicle is out of view, to be noticed when it leaves.
func (in *interest) updateLane(row entity.Row, at int) {
	v, x := in.viewer, &in.frame.Index
	root, held := x.Places[row].Root, &v.sight.seen.slots[at]
	if in.frame.Crowd.On && x.Places[row].Kind == entity.Person {
		in.updateExposure(row, held)
	}
	wanted := x.Places[root].Moving && (root == row || !v.sight.seen.has(root)) || x.Places[row].Aiming
	switch {
	case wanted == (*held&inLane != 0):
		return
	case !wanted:
		in.leaveLane(row)
	case in.leftLanes.Has(row):
		in.leftLanes.Remove(row)
	default:
		v.lanesFor(*held).add(row, x.Site(row).DistSq(v.anchor.Point) <= in.near, in.frame.Motion.Beat)
	}
	*held ^= inLane
}

func (in *interest) leaveLane(row entity.Row) {
	in.leftLanes.Add(row)
	in.anyLeft = true
}

// tidyLanes takes all that has left the lanes out at once, as each alone would cost a search.
func (in *interest) tidyLanes() {
	if !in.anyLeft {
		return
	}
	v := in.viewer
	in.anyLeft = false
	v.lanes.remove(&in.leftLanes)
	if v.exposed != nil {
		v.exposed.remove(&in.leftLanes)
		if len(v.exposed.rows) == 0 {
			v.exposed = nil
		}
	}
}

// streamIn shows the viewer an entity, if that is in range and not in view, and reports whether it did.
func (in *interest) streamIn(row entity.Row) bool {
	v, x := in.viewer, &in.frame.Index
	if v.sight.seen.has(row) || in.frame.Removing && in.table.At(row).Removed {
		return false
	}
	if !in.mayEnter(row) {
		v.sight.borderline.add(x, row)
		return false
	}
	if place := &x.Places[row]; place.Assembled {
		in.showAssembly(place.Root)
	} else {
		in.show(row)
	}
	return true
}

// show adds the messages that stream one entity in, and queues its riders.
func (in *interest) show(row entity.Row) {
	v, catalog := in.viewer, &in.frame.Catalog
	place, out := &in.frame.Index.Places[row], &v.outbox.reliable.Messages
	v.teach(catalog.Model(row))
	start := len(out.Bytes)
	cached := catalog.AddCreate(&in.scratch, out, row)
	if cached {
		in.work += copyWork
	} else {
		in.work += encodeWork
	}
	if !cached && !v.direct && place.Kind == entity.Vehicle && !place.Moving && place.Root == row {
		in.encodedBytes = append(in.encodedBytes, out.Bytes[start:]...)
		in.encoded = append(in.encoded, encodedCreate{row, int32(len(out.Bytes) - start)})
	}
	at := v.sight.seen.add(row)
	if place.Kind == entity.Person && in.frame.Crowd.On {
		in.showPose(row, &v.sight.seen.slots[at])
	}
	in.updateLane(row, at)
	in.entered = append(in.entered, row)
	in.reconcileRiders(row, true)
	in.updateStanders(row)
}
