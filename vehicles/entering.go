package vehicles

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/occupancy"
)

// Enter seats a player. Coming from another seat or vehicle is one step: a
// player who is refused keeps the old seat. Requests carry a player at most
// twice [Rules.Reach] at once, and half of it a second from then on.
func (r *Registry) Enter(actor Actor, place occupancy.Place) error {
	e, err := r.beginOn(place.Vehicle, r.journal.CheckRoom())
	if err != nil || r.seats.isAt(actor.ID, place) {
		return err
	}
	if err := r.checkOwnedPlayer(actor.ID); err != nil {
		return err
	}
	distance := actor.Position.Dist(e.seatPoints(place.Seat).Seat)
	if err := r.seats.checkEntry(actor, e, place.Seat, distance); err != nil {
		return err
	}
	r.seats.budgets.chargeEntry(actor.ID, distance, !e.cabin.has(actor.ID), r.clock.Now())
	r.seats.take(actor.ID, e, place.Seat, ReasonRequest)
	return nil
}

func (s *seats) checkEntry(actor Actor, e *entry, seat occupancy.Seat, distance float64) error {
	err := cmp.Or(
		actor.checkAlive(),
		s.checkFreeToLeave(actor.ID),
		actor.checkSameBucket(e),
		e.checkNotHidden(actor.ID),
		checkDistance(distance, s.rules.Reach),
		e.checkLock(actor.ID),
		e.checkNotDestroyed(),
		s.checkFree(actor.ID, e, seat),
		e.checkNotHeld(seat),
		s.budgets.checkTravel(actor.ID, distance, s.clock.Now()),
	)
	if err == nil && seat == occupancy.Driver && e.link != nil {
		err = s.checkMayTakeWheel(actor.ID, e)
	}
	if err != nil || s.rules.AllowSeat == nil {
		return err
	}
	return s.askVeto(func() bool { return s.rules.AllowSeat(actor.ID, occupancy.Place{Vehicle: e.ID, Seat: seat}) })
}

// checkNotHidden refuses a vehicle if any of its assembly is hidden from a player who is not aboard.
func (e *entry) checkNotHidden(player core.PlayerID) error {
	if _, aboard := e.aboard(player); aboard {
		return nil
	}
	for vehicle := range e.root().subtree {
		if vehicle.tie(player).Visibility == Never {
			return core.ErrNotViewer
		}
	}
	return nil
}

// checkLock never stops an occupant, or a player with a key.
func (e *entry) checkLock(player core.PlayerID) error {
	if e.Flags.Has(Locked) && !e.cabin.has(player) && !e.tie(player).Key {
		return core.ErrLocked
	}
	return nil
}

// Exit takes a player out of this vehicle, to the seat's exit point. A driver's
// final sample goes to [Registry.Move] first, and is judged by itself.
func (r *Registry) Exit(player core.PlayerID, id core.VehicleID) error {
	e, err := r.beginOn(id, r.journal.CheckNotInCallback())
	if err != nil {
		return err
	}
	seat, err := e.cabin.seatOf(player)
	if err := cmp.Or(err, r.seats.checkFreeToLeave(player)); err != nil {
		return err
	}
	points := e.seatPoints(seat)
	r.seats.budgets.travel.Charge(player, points.Seat.Dist(points.Exit), r.clock.Now())
	r.seats.leave(player, ReasonExit)
	return nil
}

// Release frees whatever seat and leases a player has, because the player
// died, left or was moved.
func (r *Registry) Release(player core.PlayerID, reason Reason) error {
	if err := r.begin(r.journal.CheckNotInCallback()); err != nil {
		return err
	}
	r.seats.leave(player, reason)
	r.leases.endAssignedTo(player, reason)
	return nil
}

// Seat puts a player in a free seat on behalf of an editor: from any distance,
// past a lock and the veto, across buckets, and out of any other seat.
func (r *Registry) Seat(by Editor, actor Actor, place occupancy.Place) error {
	e, err := by.edit(place.Vehicle)
	if err != nil || r.seats.isAt(actor.ID, place) {
		return err
	}
	if err := cmp.Or(r.checkOwnedPlayer(actor.ID), actor.checkAlive(), e.checkNotDestroyed(), r.seats.checkFree(actor.ID, e, place.Seat)); err != nil {
		return err
	}
	r.holds.drop(e, func(h seatHold) bool { return h.seat == place.Seat })
	r.seats.take(actor.ID, e, place.Seat, ReasonOwner)
	return nil
}

// Eject puts an occupant out, at the seat's exit point. For a player who has
// dropped, it gives up the seat that is held.
func (ed Editor) Eject(id core.VehicleID, player core.PlayerID) error {
	e, err := ed.editEvenIfFull(id)
	switch {
	case err != nil:
		return err
	case ed.registry.holds.byPlayer[player] == e:
		ed.registry.holds.dropOf(player)
	case e.cabin.has(player):
		ed.registry.seats.leave(player, ReasonOwner)
	default:
		return core.ErrNotSeated
	}
	return nil
}

// LockIn stops an occupant from getting out or changing seats by request, or
// allows it again. It ends with the seat, however that ends.
func (ed Editor) LockIn(id core.VehicleID, player core.PlayerID, locked bool) error {
	e, err := ed.editEvenIfFull(id)
	if err != nil {
		return err
	}
	seat, err := e.cabin.seatOf(player)
	if err == nil {
		e.cabin.lockIn(seat, locked)
		ed.registry.table.Record(e.Row, entity.Ties)
	}
	return err
}

// LockedIn reports whether a player is locked in a seat.
func (rd Reader) LockedIn(player core.PlayerID) bool {
	return rd.source.seats.checkFreeToLeave(player) != nil
}
