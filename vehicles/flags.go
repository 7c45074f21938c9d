package vehicles

import "strings"

// Flags is a set of a vehicle's switches. The values are part of the protocol.
type Flags uint16

// The flags.
const (
	EngineOn Flags = 1 << iota
	Locked
	Destroyed // mirrors the damage state
	Exploded  // likewise
	Invulnerable
	Immortal
	LightsOn
	HighBeams
	SirenOn
	Pinned // parked, it stays where it is: nothing pushes it, and it needs no ground

	// Electrics are the flags that a lease holder reports, and that the end of a lease clears.
	Electrics = EngineOn | LightsOn | HighBeams | SirenOn
	// AllFlags holds every flag.
	AllFlags = Pinned<<1 - 1
)

// Has reports whether all of other's flags are set.
func (f Flags) Has(other Flags) bool { return f&other == other }

func (f Flags) String() string {
	return bitNames(f, "engineOn", "locked", "destroyed", "exploded", "invulnerable", "immortal", "lightsOn", "highBeams", "sirenOn", "pinned")
}

// with returns f with other's flags switched on or off.
func with[Mask Flags | Doors | seatSet](f, other Mask, on bool) Mask {
	if on {
		return f | other
	}
	return f &^ other
}

func bitNames[Mask Flags | Doors](mask Mask, names ...string) string {
	var set []string
	for bit, name := range names {
		if mask>>bit&1 != 0 {
			set = append(set, name)
		}
	}
	if mask>>len(names) != 0 {
		set = append(set, "unknown")
	}
	if set == nil {
		return "none"
	}
	return strings.Join(set, "|")
}
