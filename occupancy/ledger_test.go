package occupancy_test

import (
	"maps"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/occupancy"
)

const lastPlayer, lastVehicle = 5, 3

// machine plays every call on a ledger and on two plain maps.
type machine struct {
	ledger occupancy.Ledger
	seats  map[core.VehicleID]int
	sitter map[occupancy.Place]core.PlayerID
}

func same[T any](t rapid.TB, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func player(t *rapid.T) core.PlayerID {
	return core.PlayerID(rapid.IntRange(0, lastPlayer).Draw(t, "player"))
}

func vehicle(t *rapid.T) core.VehicleID {
	return core.VehicleID(rapid.IntRange(0, lastVehicle).Draw(t, "vehicle"))
}

func (m *machine) placeOf(player core.PlayerID) occupancy.Place {
	for place, sitter := range m.sitter {
		if sitter == player {
			return place
		}
	}
	return occupancy.Place{}
}

func (m *machine) occupants(id core.VehicleID) (list []occupancy.Occupant) {
	for seat := range occupancy.Seat(occupancy.MaxSeats) {
		if sitter := m.sitter[occupancy.Place{Vehicle: id, Seat: seat}]; sitter != 0 {
			list = append(list, occupancy.Occupant{Player: sitter, Seat: seat})
		}
	}
	return list
}

func (m *machine) add(t *rapid.T) {
	id, seats := vehicle(t), rapid.SampledFrom([]int{4, 2, 1, 32, 0, 33, -1}).Draw(t, "seats")
	var want core.Code
	switch {
	case id == 0 || m.seats[id] != 0:
		want = core.ErrInvalid
	case seats < 1 || seats > 32:
		want = core.ErrOutOfRange
	default:
		m.seats[id] = seats
	}
	same(t, "Add", want, core.CodeOf(m.ledger.Add(id, seats)))
}

func (m *machine) remove(t *rapid.T) {
	id := vehicle(t)
	same(t, "Remove", m.occupants(id), append([]occupancy.Occupant(nil), m.ledger.Remove(id)...))
	delete(m.seats, id)
	maps.DeleteFunc(m.sitter, func(place occupancy.Place, _ core.PlayerID) bool { return place.Vehicle == id })
}

func (m *machine) take(t *rapid.T) {
	who := player(t)
	place := occupancy.Place{Vehicle: vehicle(t), Seat: rapid.SampledFrom([]occupancy.Seat{0, 1, 3, 4, 31, 32, 255}).Draw(t, "seat")}
	var want core.Code
	var freed occupancy.Place
	switch sitter := m.sitter[place]; {
	case who == 0:
		want = core.ErrUnknownPlayer
	case m.seats[place.Vehicle] == 0:
		want = core.ErrUnknownVehicle
	case int(place.Seat) >= m.seats[place.Vehicle]:
		want = core.ErrNoSuchSeat
	case sitter == 0:
		freed = m.placeOf(who)
		delete(m.sitter, freed)
		m.sitter[place] = who
	case sitter != who:
		want = core.ErrSeatTaken
	}
	same(t, "Check", want, core.CodeOf(m.ledger.Check(who, place)))
	left, err := m.ledger.Take(who, place)
	same(t, "Take", want, core.CodeOf(err))
	same(t, "the place that Take freed", freed, left)
}

func (m *machine) leave(t *rapid.T) {
	who := player(t)
	want := m.placeOf(who)
	delete(m.sitter, want)
	left, seated := m.ledger.Leave(who)
	same(t, "Leave", []any{want, want.Vehicle != 0}, []any{left, seated})
}

func (m *machine) check(t *rapid.T) {
	for who := range core.PlayerID(lastPlayer + 1) {
		if place, seated := m.ledger.PlaceOf(who); place != m.placeOf(who) || seated != (place.Vehicle != 0) {
			t.Fatalf("player %d is at %v (seated %v), want %v", who, place, seated, m.placeOf(who))
		}
	}
	for id := range core.VehicleID(lastVehicle + 1) {
		occupants := m.ledger.Occupants(id)
		same(t, "Occupants", m.occupants(id), occupants)
		clear(occupants) // it is a copy, so this must not show in the next check
	}
}

func TestTheLedgerAgreesWithAMapOfSeats(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := machine{seats: map[core.VehicleID]int{}, sitter: map[occupancy.Place]core.PlayerID{}}
		if rapid.Bool().Draw(t, "start with vehicles") {
			for _, id := range []core.VehicleID{1, 2} {
				m.seats[id] = 4
				same(t, "Add", nil, m.ledger.Add(id, 4))
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"": m.check, "add": m.add, "remove": m.remove, "leave": m.leave,
			"take": func(t *rapid.T) {
				for range 4 { // most draws are refused
					m.take(t)
				}
			},
		})
	})
}
