package view

import (
	"slices"

	"github.com/motorpool/motorpool/internal/entity"
)

// reconcileAssembly is reconcile for a root that has members. A viewer has all of them or none.
func (in *interest) reconcileAssembly(root entity.Row) {
	v, rows := in.viewer, in.frame.Assembly(root)
	queued := false
	switch {
	case !slices.ContainsFunc(rows, v.sight.seen.has):
		queued = in.reconcileOne(root, true)
	case in.frame.Index.InRange(v.row, v.anchor, root, true):
		in.keepAssembly(rows)
	default:
		for _, row := range slices.Backward(rows) {
			if at := v.sight.seen.find(row); at >= 0 {
				in.streamOut(row, at)
			}
		}
	}
	for _, row := range rows {
		in.reconcileRiders(row, !queued)
	}
}

// keepAssembly is for one that is in range, and at least partly in view.
func (in *interest) keepAssembly(rows []entity.Row) {
	whole := true
	for _, row := range rows {
		if at := in.viewer.sight.seen.find(row); at >= 0 {
			in.updateLane(row, at)
		} else {
			whole = false
		}
	}
	if !whole {
		in.partial = append(in.partial, rows[0])
	}
}

// completeAssemblies streams in what has been attached to something in view, whatever the budget. It
// comes after the notices, whose changes the new vehicles have already.
func (in *interest) completeAssemblies() {
	for _, root := range in.partial {
		in.showAssembly(root)
	}
	in.partial = in.partial[:0]
}

// showAssembly streams in all of an assembly that is not in view, parents first.
func (in *interest) showAssembly(root entity.Row) {
	for _, row := range in.frame.Assembly(root) {
		if at := in.viewer.sight.seen.find(row); at >= 0 {
			in.updateLane(row, at)
			in.reconcileRiders(row, true) // whose root may have just come into view
		} else {
			in.show(row)
		}
	}
	in.indivisible = true
}
