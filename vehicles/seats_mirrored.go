package vehicles

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/occupancy"
)

// mirror seats a player as another world has, in place of any guest. It raises no event and no revision, and touches no lease.
func (s *seats) mirror(player core.PlayerID, e *entry, seat occupancy.Seat) bool {
	if s.isAt(player, occupancy.Place{Vehicle: e.ID, Seat: seat}) {
		return true
	}
	for _, occupant := range e.cabin.occupants {
		if occupant.Seat == seat && s.isGuestPlayer(occupant.Player) {
			s.unseat(occupant.Player)
		}
	}
	if s.checkFree(player, e, seat) != nil {
		return false
	}
	if left, seated := s.ledger.Leave(player); seated {
		s.noteOccupants(s.get(left.Vehicle), player)
	}
	occupant := occupancy.Occupant{Player: player, Seat: seat}
	s.addOccupant(e, occupant)
	s.noteOccupants(e, player)
	s.attach(e, occupant)
	return true
}

// unseat undoes mirror, and leaves the player at the seat's exit point.
func (s *seats) unseat(player core.PlayerID) {
	place, _ := s.ledger.Leave(player)
	e := s.get(place.Vehicle)
	s.noteOccupants(e, player)
	s.table.Place(s.table.Person(player), entity.Spot{Bucket: e.Bucket, Position: e.seatPoints(place.Seat).Exit}, s.clock.Now())
}

// unseatFrom unseats those whose seat has at least a number.
func (s *seats) unseatFrom(e *entry, first int) {
	for _, occupant := range e.cabin.occupants {
		if int(occupant.Seat) >= first {
			s.unseat(occupant.Player)
		}
	}
}

func (s *seats) noteOccupants(e *entry, changed core.PlayerID) {
	e.cabin.occupants = s.ledger.Occupants(e.ID)
	if s.table.At(s.table.Person(changed)).Hidden {
		s.table.Record(e.Row, entity.Seats|entity.Secrecy)
	} else {
		s.table.Record(e.Row, entity.Seats|entity.PublicSeats)
	}
}
