package vehicles

import (
	"slices"
	"sort"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/occupancy"
)

// holds keeps seats for players who have dropped.
type holds struct {
	timers   *timers
	byPlayer map[core.PlayerID]*entry
	queue    []seatHold // soonest first; some are over already
}

type seatHold struct {
	player   core.PlayerID
	seat     occupancy.Seat
	lockedIn bool
	until    core.Time
}

// Leave forgets a player who has disconnected: the seat, leases, keys and
// visibility. With [Rules.SeatGrace], the seat is held for [Registry.Rejoin].
func (r *Registry) Leave(player core.PlayerID) error { return r.leave(player, r.rules.SeatGrace) }

func (r *Registry) leave(player core.PlayerID, grace time.Duration) error {
	place, seated := r.PlaceOf(player)
	lockedIn := r.LockedIn(player)
	if err := r.Release(player, ReasonDisconnect); err != nil {
		return err
	}
	r.ties.forgetPlayer(player)
	if seated && grace > 0 && !r.get(place.Vehicle).Guest {
		r.holds.add(r.get(place.Vehicle), seatHold{player, place.Seat, lockedIn, r.clock.Now().Add(grace)})
	}
	return nil
}

// Rejoin puts a player back in the seat that was held, if there is one.
func (r *Registry) Rejoin(player core.PlayerID) error {
	if err := r.begin(r.journal.CheckNotInCallback()); err != nil {
		return err
	}
	e, hold := r.holds.of(player)
	if e == nil || e.Guest || r.isGuestPlayer(player) {
		return nil
	}
	r.holds.dropOf(player)
	if r.clock.Now() < hold.until {
		r.seats.take(player, e, hold.seat, ReasonReconnect)
		e.cabin.lockIn(hold.seat, hold.lockedIn)
	}
	return nil
}

// HeldSeat returns the seat that is held for a player who has dropped, if any.
func (rd Reader) HeldSeat(player core.PlayerID) (occupancy.Place, bool) {
	if e, hold := rd.source.holds.of(player); e != nil {
		return occupancy.Place{Vehicle: e.ID, Seat: hold.seat}, true
	}
	return occupancy.Place{}, false
}

func (e *entry) checkNotHeld(seat occupancy.Seat) error {
	if slices.ContainsFunc(e.holds, func(h seatHold) bool { return h.seat == seat }) {
		return core.ErrSeatTaken.Because("the seat is held for a player who may reconnect")
	}
	return nil
}

// of returns a nil entry if no seat is held for the player.
func (hs *holds) of(player core.PlayerID) (*entry, seatHold) {
	e := hs.byPlayer[player]
	if e == nil {
		return nil, seatHold{}
	}
	return e, e.holds[slices.IndexFunc(e.holds, func(h seatHold) bool { return h.player == player })]
}

func (hs *holds) add(e *entry, hold seatHold) {
	hs.dropOf(hold.player)
	e.holds = append(e.holds, hold)
	at := sort.Search(len(hs.queue), func(i int) bool { return hs.queue[i].until > hold.until })
	hs.queue = slices.Insert(hs.queue, at, hold)
	hs.byPlayer[hold.player] = e
	hs.noteChange(e)
}

// replace gives a guest the holds that its owner has. It leaves out that of a player who has one on an owned vehicle.
func (hs *holds) replace(e *entry, held []seatHold) {
	if slices.Equal(e.holds, held) {
		return
	}
	hs.drop(e, func(seatHold) bool { return true })
	for _, hold := range held {
		if other := hs.byPlayer[hold.player]; (other == nil || other.Guest) && int(hold.seat) < e.cabin.seats {
			hs.add(e, hold)
		}
	}
}

func (hs *holds) noteChange(e *entry) {
	hs.timers.noteUse(e)
	hs.timers.table.Record(e.Row, entity.Ties)
}

func (hs *holds) dropOf(player core.PlayerID) {
	if e := hs.byPlayer[player]; e != nil {
		hs.drop(e, func(h seatHold) bool { return h.player == player })
	}
}

func (hs *holds) drop(e *entry, matches func(seatHold) bool) {
	for i, hold := range slices.Backward(e.holds) {
		if matches(hold) {
			delete(hs.byPlayer, hold.player)
			e.holds = slices.Delete(e.holds, i, i+1)
			hs.noteChange(e)
		}
	}
}

func (hs *holds) expire(now core.Time) {
	for len(hs.queue) > 0 && hs.queue[0].until <= now {
		if e := hs.byPlayer[hs.queue[0].player]; e != nil {
			hs.drop(e, func(h seatHold) bool { return h.until <= now })
		}
		hs.queue = hs.queue[1:]
	}
}
