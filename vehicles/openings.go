package vehicles

import (
	"math/bits"
	"strings"

	"github.com/motorpool/motorpool/core"
)

// Doors is a set of doors, or of the windows in the first four. The values are part of the protocol.
type Doors uint8

// The doors.
const (
	FrontLeft Doors = 1 << iota
	FrontRight
	BackLeft
	BackRight
	Trunk
	Hood

	AllWindows = Trunk - 1
	AllDoors   = Hood<<1 - 1
)

// Has reports whether all of other's doors are in the set.
func (d Doors) Has(other Doors) bool { return d&other == other }

func (d Doors) String() string {
	return bitNames(d, "frontLeft", "frontRight", "backLeft", "backRight", "trunk", "hood")
}

// ParseDoor reads a door's name, such as frontLeft or front_left, in any letter case.
func ParseDoor(name string) (Doors, error) {
	for door := FrontLeft; door <= Hood; door <<= 1 {
		if strings.EqualFold(strings.ReplaceAll(name, "_", ""), door.String()) {
			return door, nil
		}
	}
	return 0, core.ErrUnknownName.Because("there is no door %q", name)
}

// Opening is a player's report that one door, or its window, opened or closed.
type Opening struct {
	Door   Doors
	Window bool // the door's window, not the door
	Open   bool
}

// Validate refuses anything but exactly one door or window.
func (o Opening) Validate() error {
	all := AllDoors
	if o.Window {
		all = AllWindows
	}
	if bits.OnesCount8(uint8(o.Door)) != 1 || !all.Has(o.Door) {
		return core.ErrOutOfRange.Because("door is %v, and must be one of %v", o.Door, all)
	}
	return nil
}
