package vehicles

import (
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/timesync"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
)

// seats says who sits where.
type seats struct {
	*store
	timers     *timers
	holds      *holds
	leases     *leases
	assemblies *assemblies

	ledger  occupancy.Ledger // has only the vehicles that somebody has tried to enter
	budgets seatBudgets
}

// cabin is one vehicle's seats.
type cabin struct {
	occupants     []occupancy.Occupant // replaced on each change, so readers may borrow it
	formerDrivers *timesync.Former
	lockedIn      seatSet
	inLedger      bool

	pointsFromModel bool         // so they need not be saved
	points          []SeatPoints // in the vehicle's frame
	seats           int
}

// seatSet has bit i for seat i.
type seatSet uint32

func (c *cabin) driver() core.PlayerID { return driverAmong(c.occupants) }

func (c *cabin) seatOf(player core.PlayerID) (occupancy.Seat, error) {
	for _, occupant := range c.occupants {
		if occupant.Player == player {
			return occupant.Seat, nil
		}
	}
	return 0, core.ErrNotSeated
}

func (c *cabin) has(player core.PlayerID) bool {
	_, err := c.seatOf(player)
	return err == nil
}

func (c *cabin) lockIn(seat occupancy.Seat, locked bool) {
	c.lockedIn = with(c.lockedIn, 1<<seat, locked)
}

func (c *cabin) setLayout(seats int, points []SeatPoints, model *physics.Model) {
	_, implied := (&Definition{Seats: seats, Physics: model}).seats()
	c.seats = seats
	c.points = slices.Clone(points)
	c.pointsFromModel = slices.Equal(implied, points)
}

// seatPoints returns a seat's points in the world.
func (e *entry) seatPoints(seat occupancy.Seat) SeatPoints {
	pose := e.worldPose()
	if int(seat) >= len(e.cabin.points) {
		return SeatPoints{pose.Position, pose.Position}
	}
	points := e.cabin.points[seat]
	return SeatPoints{pose.ToWorld(points.Seat), pose.ToWorld(points.Exit)}
}

func (s *seats) isAt(player core.PlayerID, place occupancy.Place) bool {
	current, seated := s.ledger.PlaceOf(player)
	return seated && current == place
}

func (s *seats) checkFreeToLeave(player core.PlayerID) error {
	place, seated := s.ledger.PlaceOf(player)
	if seated && s.get(place.Vehicle).cabin.lockedIn>>place.Seat&1 != 0 {
		return core.ErrLockedIn
	}
	return nil
}

func (s *seats) checkFree(player core.PlayerID, e *entry, seat occupancy.Seat) error {
	s.addToLedger(e)
	return s.ledger.Check(player, occupancy.Place{Vehicle: e.ID, Seat: seat})
}

func (s *seats) addToLedger(e *entry) {
	if !e.cabin.inLedger {
		e.cabin.inLedger = true
		_ = s.ledger.Add(e.ID, e.cabin.seats) // the count was checked with the definition or the model
	}
}

func (s *seats) removeFromLedger(e *entry) {
	if e.cabin.inLedger {
		e.cabin.inLedger = false
		s.ledger.Remove(e.ID)
	}
}

// take puts a player in a free seat, out of any other.
func (s *seats) take(player core.PlayerID, e *entry, seat occupancy.Seat, reason Reason) {
	mayTakeOver := reason == ReasonOwner || e.cabin.has(player)
	s.leave(player, ReasonSeatChange)
	if seat == occupancy.Driver && e.link != nil && reason != ReasonReconnect {
		s.assemblies.detach(e, ReasonSeatChange, player)
	}
	occupant := occupancy.Occupant{Player: player, Seat: seat}
	s.addOccupant(e, occupant)
	s.publish(e, OccupancyChanged{Player: player, Seat: seat, Seated: true, Reason: reason})
	s.attach(e, occupant)
	if seat != occupancy.Driver || e.link != nil {
		return
	}
	if e.control.assigned {
		s.leases.end(e, ReasonSeatChange)
	} else if e.Mode == ModeServer {
		s.leases.end(e, reason)
	}
	s.leases.resetOdometer(e)
	if mayTakeOver && s.leases.hasClient(player) && e.resumeMotion(s.clock.Now()) { // waiting to be asked would cost a round trip
		s.leases.grant(e, player, reason)
	}
}

func (s *seats) addOccupant(e *entry, occupant occupancy.Occupant) {
	s.addToLedger(e)
	_, _ = s.ledger.Take(occupant.Player, occupancy.Place{Vehicle: e.ID, Seat: occupant.Seat}) // the seat is free
}

// attach makes an occupant's row ride at the seat. A registry without a world has no rows for players.
func (s *seats) attach(e *entry, occupant occupancy.Occupant) {
	var offset geom.Vec
	if int(occupant.Seat) < len(e.cabin.points) {
		offset = e.cabin.points[occupant.Seat].Seat
	}
	if person := s.table.Person(occupant.Player); person != entity.None {
		s.table.Attach(person, e.Row, offset)
	}
}

// leave puts a player who has a seat at its exit point.
func (s *seats) leave(player core.PlayerID, reason Reason) {
	place, seated := s.ledger.PlaceOf(player)
	if !seated {
		return
	}
	e := s.get(place.Vehicle)
	if e.Guest { // its owner does the rest
		s.unseat(player)
		return
	}
	s.ledger.Leave(player)
	s.publish(e, OccupancyChanged{Player: player, Seat: place.Seat, Reason: reason})
	if person := s.table.Person(player); person != entity.None {
		s.table.Place(person, entity.Spot{Bucket: e.Bucket, Position: e.seatPoints(place.Seat).Exit}, s.clock.Now())
		s.stepOnDeck(person, e)
	}
	e.cabin.lockIn(place.Seat, false)
	if place.Seat == occupancy.Driver {
		e.cabin.formerDrivers = e.cabin.formerDrivers.With(player, s.clock.Now())
		s.table.Record(e.Row, entity.Controller)
	}
	if e.control.player == player && !e.control.assigned {
		s.leases.end(e, reason)
	}
}

// vacate detaches what hangs from a vehicle, empties its seats and ends its lease.
func (s *seats) vacate(e *entry, reason Reason) {
	s.assemblies.detachMembers(e, reason) // first, as the end of a lease may stop them
	for _, occupant := range e.cabin.occupants {
		s.leave(occupant.Player, reason)
	}
	s.holds.drop(e, func(seatHold) bool { return true })
	s.leases.endIfAssigned(e, reason)
}

// refit gives a vehicle other seats, and puts out whoever is left without one.
func (s *seats) refit(e *entry, count int, points []SeatPoints) {
	for _, occupant := range e.cabin.occupants {
		if int(occupant.Seat) >= count {
			s.leave(occupant.Player, ReasonOwner)
		}
	}
	s.holds.drop(e, func(h seatHold) bool { return int(h.seat) >= count })
	s.removeFromLedger(e)
	e.cabin.setLayout(count, points, e.Physics)
	for _, occupant := range e.cabin.occupants {
		s.addOccupant(e, occupant)
		s.attach(e, occupant)
	}
}

func (s *seats) publish(e *entry, event OccupancyChanged) {
	e.cabin.occupants = s.ledger.Occupants(e.ID)
	s.timers.noteUse(e)
	if person := s.table.Person(event.Player); person != entity.None && s.table.At(person).Hidden {
		s.table.Record(e.Row, entity.Seats|entity.Secrecy) // a gap in the revisions would tell viewers of it
	} else {
		s.revise(e, entity.Seats|entity.PublicSeats)
	}
	event.Vehicle = e.ID
	event.Revision = e.Revision
	s.journal.Record(event)
}
