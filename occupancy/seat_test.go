package occupancy_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/occupancy"
)

func TestEverySpellingOfASeatIsReadInAnyCase(t *testing.T) {
	for seat, names := range map[occupancy.Seat][]string{
		0:  {"seat_front_left", "driver", "frontLeft"},
		1:  {"seat_front_right", "frontPassenger", "frontRight"},
		2:  {"seat_back_left", "rearLeft", "backLeft"},
		3:  {"seat_back_right", "rearRight", "backRight"},
		4:  {"seat_4"},
		31: {"seat_31"},
	} {
		same(t, "canonical name", names[0], seat.String())
		for _, name := range append(names, strings.ToUpper(names[0])) {
			if got, err := occupancy.ParseSeat(name); got != seat || err != nil {
				t.Errorf("ParseSeat(%q) = %d, %v, want %d", name, got, err, seat)
			}
		}
	}
}

func TestAnUnknownSeatNameIsRefused(t *testing.T) {
	for _, name := range []string{"", "seat_32", "seat_-1", "boot"} {
		_, err := occupancy.ParseSeat(name)
		same(t, name, core.ErrUnknownName, core.CodeOf(err))
	}
}

func ExampleLedger() {
	var seats occupancy.Ledger
	if err := seats.Add(7, occupancy.DefaultSeats); err != nil {
		panic(err)
	}
	for player := core.PlayerID(1); player <= 2; player++ {
		_, err := seats.Take(player, occupancy.Place{Vehicle: 7, Seat: occupancy.Driver})
		fmt.Println(player, err)
	}
	fmt.Println(seats.Occupants(7))
	// Output:
	// 1 <nil>
	// 2 seat_taken
	// [{1 seat_front_left}]
}
