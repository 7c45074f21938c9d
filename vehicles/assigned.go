package vehicles

import (
	"cmp"
	"slices"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
)

// AssignLease gives an empty vehicle's lease to a viewer on behalf of an
// editor, for towing or shunting, and returns its epoch. The holder loses it to
// any driver, and in a world by going beyond [Rules.TowRange] or out of the bucket.
// If it runs out together with the holder's lease as a driver, it comes back with that.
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
	if err != nil {
		return err
	}
	e.control.lapsedFrom = 0
	if e.control.holder != 0 {
		ed.registry.leases.end(e, ReasonOwner)
	}
	return nil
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
	l.grantAssigned(e, actor.ID)
	return nil
}

func (l *leases) grantAssigned(e *entry, player core.PlayerID) {
	l.grant(e, player, ReasonOwner)
	e.control.assigned = true
	l.listAssigned(e, player)
}

func (l *leases) listAssigned(e *entry, player core.PlayerID) {
	l.assigned = append(l.assigned, e)
	l.assignedTo.add(player, e.ID)
}

// noteLapse is called at each new epoch, while the vehicle still has its old holder.
func (l *leases) noteLapse(e *entry, reason Reason) {
	e.control.lapsedFrom = 0
	if !e.control.assigned || reason != ReasonTimeout {
		return
	}
	e.control.lapsedFrom = e.control.holder
	l.listLapsed(e)
}

func (l *leases) listLapsed(e *entry) {
	if l.lapsed == nil {
		l.lapsed = vehiclesByPlayer{}
	}
	l.lapsed.add(e.control.lapsedFrom, e.ID)
}

// restoreTows gives a driver, who is about to get a lease back, the assigned ones that ran out in the same outage.
func (l *leases) restoreTows(driven *entry, player core.PlayerID) {
	const together = time.Second
	if len(l.lapsed[player]) == 0 {
		return
	}
	for _, id := range l.lapsed.sorted(player) {
		e := l.get(id)
		if e == nil || e.control.lapsedFrom != player || driven.reason != ReasonTimeout {
			continue
		}
		sameOutage := e.control.lease.Expires().Sub(driven.control.lease.Expires()).Abs() < together
		towable := len(e.cabin.occupants) == 0 && !e.Flags.Has(Destroyed) && len(l.assignedTo[player]) < l.rules.MaxTowed
		if sameOutage && towable && e.Bucket == driven.Bucket && e.Position.Dist(driven.Position) <= l.rules.TowRange {
			l.grantAssigned(e, player)
		}
	}
	delete(l.lapsed, player)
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
	delete(l.lapsed, player)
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
