package vehicles

import (
	"iter"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/occupancy"
)

// Reader reads vehicles, whoever owns them. Everything it returns is a copy.
// Listings are in order of id, and the loop's body may change anything: a
// vehicle that it removes is skipped, and one that it creates is not listed.
type Reader struct{ source *Registry }

// Get returns a vehicle, if it exists.
func (rd Reader) Get(id core.VehicleID) (vehicle Vehicle, exists bool) {
	e := rd.source.get(id)
	if e != nil {
		e.read(&vehicle)
		vehicle.Occupants = slices.Clone(vehicle.Occupants)
	}
	return vehicle, e != nil
}

// Find returns the vehicle with a stable key, if there is one.
func (rd Reader) Find(stableKey string) (core.VehicleID, bool) {
	if e := rd.source.byKey[stableKey]; e != nil {
		return e.ID, true
	}
	return 0, false
}

// Count returns how many vehicles there are.
func (rd Reader) Count() int { return rd.source.byID.count }

// All lists every vehicle.
func (rd Reader) All() iter.Seq[Vehicle] { return copies(rd.source.byID.all) }

// Owned lists the vehicles that this editor's owner made, without the guests.
func (ed Editor) Owned() iter.Seq[Vehicle] { return copies(ed.owner.owned) }

// InBucket lists the vehicles of one bucket.
func (rd Reader) InBucket(bucket core.Bucket) iter.Seq[Vehicle] {
	return copies(func(yield func(*entry) bool) {
		for _, id := range rd.source.index.InBucket(bucket) {
			if e := rd.source.get(id); e != nil && !yield(e) {
				return
			}
		}
	})
}

func copies(entries iter.Seq[*entry]) iter.Seq[Vehicle] {
	return func(yield func(Vehicle) bool) {
		var vehicle Vehicle
		for e := range entries {
			e.read(&vehicle)
			vehicle.Occupants = slices.Clone(vehicle.Occupants)
			if !yield(vehicle) {
				return
			}
		}
	}
}

// PlaceOf returns the vehicle and seat that a player is in, if any.
func (rd Reader) PlaceOf(player core.PlayerID) (occupancy.Place, bool) {
	return rd.source.seats.ledger.PlaceOf(player)
}

// SeatPoints returns where in the world a seat and its exit point are now.
func (rd Reader) SeatPoints(place occupancy.Place) (SeatPoints, error) {
	e, err := rd.source.find(place.Vehicle)
	if err != nil {
		return SeatPoints{}, err
	}
	if err := place.Seat.Within(e.cabin.seats); err != nil {
		return SeatPoints{}, err
	}
	return e.seatPoints(place.Seat), nil
}
