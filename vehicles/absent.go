package vehicles

import (
	"maps"
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/occupancy"
)

// LeaveHolding is [Registry.Leave] with the seat held for at least a grace, whatever the rules say.
func (s rows) LeaveHolding(player core.PlayerID, grace time.Duration) error {
	return s.registry.leave(player, max(grace, s.registry.rules.SeatGrace))
}

// Hold keeps a seat, if it is free, for a player who has left another world.
func (s rows) Hold(player core.PlayerID, vehicle entity.Row, seat occupancy.Seat, grace time.Duration) {
	r, e := s.registry, s.registry.byRow[vehicle]
	if !e.Guest && r.seats.checkFree(player, e, seat) == nil && e.checkNotHeld(seat) == nil {
		r.holds.add(e, seatHold{player: player, seat: seat, until: r.clock.Now().Add(max(grace, r.rules.SeatGrace))})
	}
}

// HeldFor returns the vehicle in which a seat is held for a player, or None, and until when.
func (s rows) HeldFor(player core.PlayerID) (entity.Row, core.Time) {
	if e, hold := s.registry.holds.of(player); e != nil {
		return e.Row, hold.until
	}
	return entity.None, 0
}

// Awaited returns the players for whom a seat is held, in order.
func (s rows) Awaited() []core.PlayerID { return slices.Sorted(maps.Keys(s.registry.holds.byPlayer)) }

// ForgetPlayer drops the keys, visibilities and assigned leases of a player who has left another world.
func (s rows) ForgetPlayer(player core.PlayerID) {
	s.registry.operation++
	s.registry.leases.endAssignedTo(player, ReasonDisconnect)
	s.registry.ties.forgetPlayer(player)
}

// Unseat prepares for a guest player's row to go.
func (s rows) Unseat(player core.PlayerID) {
	k := custody{registry: s.registry}
	k.Detach(s.registry.table.Person(player))
	k.NotePlayer(player)
}

// OwnerName returns the name of an open owner, or "".
func (s rows) OwnerName(id core.OwnerID) string {
	for name, o := range s.registry.owners.byName {
		if o.id == id {
			return name
		}
	}
	return ""
}

// OwnerID undoes OwnerName, and opens the owner if need be.
func (s rows) OwnerID(name string) core.OwnerID { return s.registry.ownerNamed(name).id }
