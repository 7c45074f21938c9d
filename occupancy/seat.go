package occupancy

import (
	"strconv"
	"strings"

	"github.com/motorpool/motorpool/core"
)

// Seat is a place in a vehicle, counted from 0.
type Seat uint8

// The first four seats. Only the first one drives.
const (
	Driver Seat = iota
	FrontPassenger
	RearLeft
	RearRight
)

// How many seats a vehicle has.
const (
	DefaultSeats = 4
	MaxSeats     = 32
)

// spellings returns a seat's names, the canonical one first.
func (s Seat) spellings() []string {
	switch s {
	case Driver:
		return []string{"seat_front_left", "driver", "frontLeft"}
	case FrontPassenger:
		return []string{"seat_front_right", "frontPassenger", "frontRight"}
	case RearLeft:
		return []string{"seat_back_left", "rearLeft", "backLeft"}
	case RearRight:
		return []string{"seat_back_right", "rearRight", "backRight"}
	}
	return []string{"seat_" + strconv.Itoa(int(s))}
}

// String returns the canonical name: seat_front_left, seat_front_right,
// seat_back_left, seat_back_right, and then seat_4 and so on.
func (s Seat) String() string { return s.spellings()[0] }

// ParseSeat reads a canonical name, or one such as driver, rearLeft or
// backLeft, in any letter case.
func ParseSeat(name string) (Seat, error) {
	for seat := range Seat(MaxSeats) {
		for _, spelling := range seat.spellings() {
			if strings.EqualFold(name, spelling) {
				return seat, nil
			}
		}
	}
	return 0, core.ErrUnknownName.Because("there is no seat %q", name)
}

// Within refuses a seat that a vehicle with so many seats does not have.
func (s Seat) Within(seats int) error {
	if int(s) >= seats {
		return core.ErrNoSuchSeat.Because("seat is %d, and must be in 0..%d", s, seats-1)
	}
	return nil
}
