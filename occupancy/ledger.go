// Package occupancy records who sits where: at most one seat for each player,
// and at most one player in each seat.
package occupancy

import (
	"cmp"
	"slices"

	"github.com/motorpool/motorpool/core"
)

// Place is one seat of one vehicle. The zero value is no place.
type Place struct {
	Vehicle core.VehicleID
	Seat    Seat
}

// Occupant is a player in a seat.
type Occupant struct {
	Player core.PlayerID
	Seat   Seat
}

// Ledger holds the seats of many vehicles. The zero value is an empty ledger.
type Ledger struct {
	cabins map[core.VehicleID]cabin
	places map[core.PlayerID]Place
}

type cabin struct {
	seats     int
	occupants []Occupant // in seat order
}

func (c cabin) find(seat Seat) (index int, taken bool) {
	return slices.BinarySearchFunc(c.occupants, seat, func(o Occupant, s Seat) int { return cmp.Compare(o.Seat, s) })
}

// Add enters an empty vehicle with 1 to [MaxSeats] seats.
func (l *Ledger) Add(vehicle core.VehicleID, seats int) error {
	if _, known := l.cabins[vehicle]; known || vehicle == 0 {
		return core.ErrInvalid.Because("vehicle %d is 0 or already in the ledger", vehicle)
	}
	if err := core.CheckRange("seats", float64(seats), 1, MaxSeats); err != nil {
		return err
	}
	if l.cabins == nil {
		l.cabins, l.places = map[core.VehicleID]cabin{}, map[core.PlayerID]Place{}
	}
	l.cabins[vehicle] = cabin{seats: seats}
	return nil
}

// Remove forgets a vehicle, and returns who was in it.
func (l *Ledger) Remove(vehicle core.VehicleID) []Occupant {
	occupants := l.cabins[vehicle].occupants
	for _, occupant := range occupants {
		delete(l.places, occupant.Player)
	}
	delete(l.cabins, vehicle)
	return occupants
}

// Check returns the refusal that [Ledger.Take] would give.
func (l *Ledger) Check(player core.PlayerID, place Place) error {
	c, known := l.cabins[place.Vehicle]
	switch {
	case player == 0:
		return core.ErrUnknownPlayer
	case !known:
		return core.ErrUnknownVehicle
	}
	if i, taken := c.find(place.Seat); taken && c.occupants[i].Player != player {
		return core.ErrSeatTaken
	}
	return place.Seat.Within(c.seats)
}

// Take seats a player, and returns the place that this frees, if any. A
// player who is refused keeps the old place.
func (l *Ledger) Take(player core.PlayerID, place Place) (left Place, err error) {
	if err := l.Check(player, place); err != nil || l.places[player] == place {
		return Place{}, err
	}
	left, _ = l.Leave(player)
	c := l.cabins[place.Vehicle]
	i, _ := c.find(place.Seat)
	c.occupants = slices.Insert(c.occupants, i, Occupant{player, place.Seat})
	l.cabins[place.Vehicle], l.places[player] = c, place
	return left, nil
}

// Leave frees a player's seat, and returns it, if there was one.
func (l *Ledger) Leave(player core.PlayerID) (Place, bool) {
	place, seated := l.places[player]
	if seated {
		c := l.cabins[place.Vehicle]
		i, _ := c.find(place.Seat)
		c.occupants = slices.Delete(c.occupants, i, i+1)
		l.cabins[place.Vehicle] = c
		delete(l.places, player)
	}
	return place, seated
}

// PlaceOf returns where a player sits, if anywhere.
func (l *Ledger) PlaceOf(player core.PlayerID) (Place, bool) {
	place, seated := l.places[player]
	return place, seated
}

// Occupants returns a copy of who is in a vehicle, in seat order, or nil for nobody.
func (l *Ledger) Occupants(vehicle core.VehicleID) []Occupant {
	return append([]Occupant(nil), l.cabins[vehicle].occupants...)
}
