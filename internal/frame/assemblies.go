package frame

import (
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/physics"
)

// assembly is what a frame keeps of a root that has members.
type assembly struct {
	rows    []entity.Row // the root and its members, parents first
	hitched []hitched
	since   core.Time // when it last gained or lost a vehicle
}

// hitched is a member whose pose in its parent's frame can change.
type hitched struct {
	row    entity.Row
	onRope bool // its position does not follow from its rotation
}

// Assembly returns a root and its members, parents first, or nil if it has none.
func (f *Frame) Assembly(root entity.Row) []entity.Row {
	if a := f.Motion.movers[root].assembly; a != nil {
		return a.rows
	}
	return nil
}

// assemblyOf returns the vehicles of a vehicle's assembly as the table has it now, borrowed until the next call.
func (b *Builder) assemblyOf(row entity.Row) []entity.Row {
	table := b.sources.Table
	b.members = table.AppendAssembly(b.members[:0], table.Root(row))
	return b.members
}

// regroup follows a change to what a vehicle's assembly is made of. Every vehicle of it has one in the same tick.
func (b *Builder) regroup(e *entity.Entity) {
	f, table := &b.Frame, b.sources.Table
	root := table.Root(e.Row)
	for _, child := range table.Children(e.Row) {
		if table.At(child).Kind == entity.Person {
			f.Index.Places[child].Root = root
		}
	}
	rows := b.assemblyOf(e.Row)
	f.Index.Places[e.Row].Assembled = len(rows) > 1
	f.Motion.movers[e.Row].assembly = nil
	f.Motion.repack(root)
	if root != e.Row || len(rows) == 1 {
		return
	}
	a := &assembly{rows: slices.Clone(rows), since: f.Now}
	for _, row := range rows[1:] {
		if attachment, _ := b.sources.Vehicles.Attachment(row); attachment.Kind != physics.FixedJoint {
			a.hitched = append(a.hitched, hitched{row, attachment.Kind == physics.RopeJoint})
		}
	}
	f.Motion.movers[root].assembly = a
	f.Motion.HasLinks = f.Motion.HasLinks || len(a.hitched) > 0
}

// repack outdates a root's record even if it has not moved, as that goes with those of its members.
func (m *Motion) repack(root entity.Row) { m.movers[root].unpacked = true }

// Members is [Frame.Assembly] without the root.
func (f *Frame) Members(root entity.Row) []entity.Row {
	rows := f.Assembly(root)
	return rows[min(1, len(rows)):]
}
