package border

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
)

// placer stores records in a world. All of a message go through put, then attach, and then move, as they refer to each other.
type placer struct{ *Parts }

// put stores a record's state, and takes it off a parent that it no longer has. It leaves the row None if the person is refused.
func (p *placer) put(r *record, raise uint64) {
	former, guest := r.ref.rowIn(p.Table), r.form != formOwned
	if r.ref.Kind == entity.Vehicle {
		r.row = r.vehicle.Put(r.spot(), guest)
	} else if r.row = r.person.Put(r.spot(), guest, raise); r.row == entity.None {
		return
	}
	e, isNew := p.Table.At(r.row), r.row != former
	if r.parent != p.parentOf(e) {
		p.Vehicles.Detach(r.row)
	}
	if e.Parent == entity.None {
		p.Table.SetBucket(r.row, r.bucket)
	}
	if e.Placements != r.placements && !isNew && (e.Kind == entity.Vehicle || r.parent == 0) {
		p.Table.Record(r.row, entity.Placed)
	}
	e.Placements = r.placements
	if isNew && e.Kind == entity.Person {
		p.Vehicles.NotePlayer(e.PlayerID())
	}
}

// parentOf returns 0 for a root.
func (p *placer) parentOf(e *entity.Entity) core.VehicleID {
	if e.Parent == entity.None {
		return 0
	}
	return p.Table.At(e.Parent).VehicleID()
}

// attach puts a rider on its parent. If it cannot, as for None, the rider is left where it is in the world.
func (p *placer) attach(r *record, parent entity.Row) {
	switch {
	case parent == entity.None:
	case r.ref.Kind == entity.Vehicle && r.vehicle.Link(parent):
		return
	case r.ref.Kind == entity.Person && p.Vehicles.Seat(core.PlayerID(r.ref.ID), parent, r.seat):
		return
	}
	p.Vehicles.Detach(r.row)
	p.Table.Place(r.row, r.spot(), p.Clock.Now())
	if r.ref.Kind == entity.Vehicle {
		loose := entity.Movement{Date: p.Clock.Now()}
		loose.Pose = r.pose
		p.Table.SetMovement(r.row, &loose)
	}
}

// move gives a row its record's movement, and reports whether it is on the parent that the movement is relative to.
func (p *placer) move(r *record) bool {
	e := p.Table.At(r.row)
	if r.parent != p.parentOf(e) {
		return false
	}
	switch {
	case e.Kind == entity.Person:
	case e.Parent != entity.None && e.Motion != r.movement.Motion: // a member's motion is sent with its root's
		p.Table.Record(p.Table.Root(r.row), entity.Moved)
	case e.Guest:
		p.Vehicles.NoteMove(r.row, &r.movement)
	}
	p.Table.SetMovement(r.row, &r.movement)
	return true
}
