package vehicles

import (
	"cmp"
	"slices"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
)

// AssignLease gives an empty vehicle's lease to a viewer on behalf of an
// editor, for towing or shunting, and returns its epoch. The holder loses it to
// any driver, and in a world by going beyond [Rules.TowRange] or out of the bucket.
func (r *Registry) AssignLease(by Editor, actor Actor, id core.VehicleID) (authority.Epoch, error) {
	e, err := by.edit(id)
	if err != nil {
		return 0, err
	}
	if !e.control.assigned || e.control.holder != actor.ID {
		if err := r.leases.assign(e, actor); err != nil {
			return 0, err
		}
	}
	return e.control.epoch, nil
}

// RevokeLease ends a vehicle's lease, if anyone holds it. A driver may ask again.
func (ed Editor) RevokeLease(id core.VehicleID) error {
	e, err := ed.editEvenIfFull(id)
	if err == nil && e.control.holder != 0 {
		ed.registry.leases.end(e, ReasonOwner)
	}
	return err
}

func (l *leases) assign(e *entry, actor Actor) error {
	if len(e.cabin.occupants) > 0 {
		return core.ErrOccupied
	}
	err := cmp.Or(
		e.checkRoot(), e.Mode.Require(ModeClient), actor.checkAlive(), e.checkNotDestroyed(),
		actor.checkSameBucket(e), actor.checkViewerWithin(e, l.rules.TowRange),
	)
	if err != nil {
		return err
	}
	if len(l.assignedTo[actor.ID]) >= l.rules.MaxTowed {
		return core.ErrLimit.Because("MaxTowed is %d", l.rules.MaxTowed)
	}
	l.resetOdometer(e)
	e.resumeMotion(l.clock.Now())
	l.grant(e, actor.ID, ReasonOwner)
	e.control.assigned = true
	l.assigned = append(l.assigned, e)
	l.assignedTo.add(actor.ID, e.ID)
	return nil
}

func (l *leases) unassign(e *entry) {
	e.control.assigned = false
	l.assigned = slices.DeleteFunc(l.assigned, func(other *entry) bool { return other == e })
	l.assignedTo.remove(e.control.holder, e.ID)
}

func (l *leases) endIfAssigned(e *entry, reason Reason) {
	if e.control.assigned {
		l.end(e, reason)
	}
}

func (l *leases) endAssignedTo(player core.PlayerID, reason Reason) {
	for _, id := range l.assignedTo.sorted(player) {
		l.end(l.get(id), reason)
	}
}

// endStrayed ends the assigned leases whose holders have gone too far. Only a world knows where they are.
func (l *leases) endStrayed() {
	for _, e := range slices.Backward(l.assigned) { // backwards, as ending one takes it off the list
		person := l.table.Person(e.control.holder)
		if person == entity.None {
			continue
		}
		holder := l.table.Locate(person)
		if holder.Bucket != e.Bucket || holder.Position.Dist(e.Position) > l.rules.TowRange {
			l.end(e, ReasonStrayed)
		}
	}
}
