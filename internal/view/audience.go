package view

import (
	"slices"

	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/frame"
	"github.com/motorpool/motorpool/internal/grid"
)

// audience finds viewers by row and by place, and lists those that the next pass must serve.
type audience struct {
	frame   *frame.Frame
	byRow   []*viewer
	anchors *grid.Grid[entity.Row]
	dormant *grid.Grid[entity.Row] // the anchors of those who are
	found   []entity.Row
	arrived []entity.Row // viewers who have been greeted or have jumped, and so may be in another bucket

	busy     dense.Set[entity.Row]
	busyRows []entity.Row // the same, mostly with neighbours side by side
	idleRows bool         // some of busyRows are not busy any more
}

func newAudience(f *frame.Frame) audience {
	return audience{frame: f, anchors: grid.New[entity.Row](f.Index.Out), dormant: grid.New[entity.Row](f.Index.Out)}
}

// at returns the viewer of a person's row, or nil after it has left.
func (a *audience) at(row entity.Row) *viewer {
	if int(row) >= len(a.byRow) {
		return nil
	}
	return a.byRow[row]
}

func (a *audience) add(v *viewer) {
	*dense.At(&a.byRow, v.row) = v
	a.wake(v)
}

func (a *audience) remove(v *viewer) {
	a.byRow[v.row] = nil
	a.anchors.Remove(v.row)
	a.dormant.Remove(v.row)
}

// wake has the next pass serve a viewer in full, and returns it.
func (a *audience) wake(v *viewer) *viewer {
	if v.phase == unconnected {
		return v
	}
	v.pending = true
	if !a.busy.Has(v.row) {
		a.busy.Add(v.row)
		a.busyRows = append(a.busyRows, v.row)
	}
	return v
}

// anchor files a viewer where it has looked around.
func (a *audience) anchor(v *viewer) {
	a.anchors.Put(v.row, v.anchor)
	if v.dormant {
		a.dormant.Put(v.row, v.anchor)
	} else {
		a.dormant.Remove(v.row)
	}
}

// takeBusy appends the viewers to serve. They stay busy unless [audience.rest] says otherwise.
func (a *audience) takeBusy(rows []entity.Row, reorder bool) []entity.Row {
	// Neighbours read the same records, so serving them in turn saves cache misses.
	if reorder && 4*len(a.busyRows) > a.anchors.Len() {
		a.busyRows = slices.DeleteFunc(a.busyRows, a.anchors.Has)
		for row := range a.anchors.All() {
			if a.busy.Has(row) {
				a.busyRows = append(a.busyRows, row)
			}
		}
	}
	return append(rows, a.busyRows...)
}

// rest takes a viewer off the list. [audience.dropRested] must follow before any is woken.
func (a *audience) rest(row entity.Row) {
	a.busy.Remove(row)
	a.idleRows = true
}

func (a *audience) dropRested() {
	if a.idleRows {
		a.busyRows = slices.DeleteFunc(a.busyRows, func(row entity.Row) bool { return !a.busy.Has(row) })
		a.idleRows = false
	}
}

// near returns the viewers whose anchors are within a radius. The slice is borrowed until the next search.
func (a *audience) near(site grid.Site, radius grid.Length) []entity.Row {
	a.found = a.anchors.Within(a.found[:0], site, radius)
	return a.found
}

// viewersOf returns who has an entity in view, in no order. The slice is borrowed until the next search.
func (a *audience) viewersOf(row entity.Row) []entity.Row {
	x := &a.frame.Index
	site, reach := x.Site(row), x.Reach(row)+a.frame.Travel
	a.found = x.AppendDistantViewers(a.found[:0], row)
	a.found = slices.DeleteFunc(a.found, func(viewer entity.Row) bool {
		return a.at(viewer) == nil || a.at(viewer).anchor.Near(site, reach) // the search finds the near ones
	})
	a.found = a.anchors.Within(a.found, site, reach)
	return slices.DeleteFunc(a.found, func(viewer entity.Row) bool { return !a.byRow[viewer].sight.seen.has(row) })
}

// route puts each of the frame's notices in the inbox of those whom it may concern, and wakes those whom something approaches.
func (a *audience) route(table *entity.Table) {
	f := a.frame
	for i := range f.Notices {
		if !f.Notices[i].OnlyLook() {
			a.routeNotice(table, int32(i))
		}
	}
	// A viewer who has jumped goes through everything anyway, and needs no notice that only says to look.
	for i := range f.Notices {
		if n := &f.Notices[i]; n.Jumped || n.Placed {
			a.noteAllPlaced(table, n.Row, n.Jumped)
		}
	}
	for i := range f.Notices {
		if f.Notices[i].OnlyLook() {
			a.routeNotice(table, int32(i))
		}
	}
	if a.dormant.Len() > 0 {
		a.wakeApproached()
	}
}

func (a *audience) routeNotice(table *entity.Table, index int32) {
	n := &a.frame.Notices[index]
	reach := n.Reach + a.frame.Travel
	a.post(index, n.Distant)
	if n.Recheck || !n.Jumped {
		a.post(index, a.near(n.To, reach))
	}
	if n.Jumped && table.Viewers(n.Row) > 0 {
		a.post(index, a.near(n.From, reach))
	}
}

func (a *audience) post(notice int32, viewers []entity.Row) {
	silent := a.frame.Notices[notice].OnlyLook()
	for _, row := range viewers {
		v := a.at(row)
		switch {
		case v == nil || v.phase == unconnected:
		case silent && v.sight.mustSearch: // a look then goes through everything
			a.wake(v).looks = true
		case len(v.inbox) == 0 || v.inbox[len(v.inbox)-1] != notice:
			v.inbox = append(v.inbox, notice)
			a.wake(v)
		}
	}
}

// noteAllPlaced is notePlacement for a row and all that rides on it.
func (a *audience) noteAllPlaced(table *entity.Table, row entity.Row, jumped bool) {
	a.notePlacement(row, jumped)
	for _, child := range table.Children(row) {
		a.noteAllPlaced(table, child, jumped)
	}
}

// notePlacement has a row's viewer, if it has one, look around. A jump also drops its anchor, and the pass gives it the next.
func (a *audience) notePlacement(row entity.Row, jumped bool) {
	v := a.at(row)
	if v == nil {
		return
	}
	a.wake(v).looks = true
	if jumped {
		v.jumped = true
		a.anchors.Remove(row)
		a.arrived = append(a.arrived, row)
	}
}

// takeArrived returns the rows that have arrived since the last call, borrowed until another does.
func (a *audience) takeArrived() []entity.Row {
	rows := a.arrived
	a.arrived = rows[:0]
	return rows
}

func (a *audience) wakeApproached() {
	x := &a.frame.Index
	for _, row := range a.frame.Approaching {
		a.found = a.dormant.Within(a.found[:0], x.Site(row), x.Reach(row))
		for _, viewer := range a.found {
			a.wake(a.byRow[viewer]).looks = true
		}
	}
}
