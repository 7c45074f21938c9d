package drive

import (
	"fmt"
	"math"
	"strconv"
)

// Kind names a way of moving. Of a vehicle's drives, the one with the lowest Kind fills the dashboard.
type Kind uint8

// The kinds of drive.
const (
	KindNone Kind = iota
	KindHelicopter
	KindPlane
	KindRocket
	KindHover
	KindWheels
	KindBoat
)

func (k Kind) String() string {
	names := [...]string{"none", "helicopter", "plane", "rocket", "hover", "wheels", "boat"}
	if int(k) >= len(names) {
		return "kind " + strconv.Itoa(int(k))
	}
	return names[k]
}

// Gear is a gearbox's position: 1 and up are forward, 0 is neutral, -1 and down are reverse.
type Gear int8

// String returns "D 3", "N", "R" or "R2".
func (g Gear) String() string {
	switch {
	case g > 0:
		return "D " + strconv.Itoa(int(g))
	case g == 0:
		return "N"
	case g == -1:
		return "R"
	}
	return "R" + strconv.Itoa(-int(g))
}

// Dashboard is what a driver's instruments show. Fields that its Kind lacks are zero.
type Dashboard struct {
	Kind     Kind
	Speed    float64 // m/s; over the ground for a helicopter, hover ship or boat
	Climb    float64 // m/s: helicopter, plane, hover ship
	RPM      float64 // of the engine, rotor or propeller: wheels, helicopter, plane, boat
	Throttle float64 // 0..1: plane, rocket, and a hover ship in a space
	Fuel     float64 // 0..1: rocket, and any vehicle in a space
	Gear     Gear    // wheels
	Stalled  bool    // plane
}

// String returns one line for a head-up display, such as "72 km/h | D 3 | 3400 rpm".
func (d Dashboard) String() string {
	speed := fmt.Sprintf("%.0f km/h", math.Abs(d.Speed)*3.6)
	// Adding 0 turns the -0 of a tiny descent into 0.
	climb := fmt.Sprintf("climb %+.1f m/s", math.Round(d.Climb*10)/10+0)
	throttle := fmt.Sprintf("throttle %.0f%%", d.Throttle*100)
	switch d.Kind {
	case KindHelicopter:
		return fmt.Sprintf("%s | %s | rotor %.0f rpm", speed, climb, d.RPM)
	case KindPlane:
		if d.Stalled {
			climb += " | STALL"
		}
		return fmt.Sprintf("%s | %s | %s", speed, throttle, climb)
	case KindRocket:
		return fmt.Sprintf("%s | %s | fuel %.0f%%", speed, throttle, d.Fuel*100)
	case KindHover:
		return fmt.Sprintf("%s | %s", speed, climb)
	case KindWheels:
		return fmt.Sprintf("%s | %v | %.0f rpm", speed, d.Gear, d.RPM)
	case KindBoat:
		return fmt.Sprintf("%s | propeller %.0f rpm", speed, d.RPM)
	default:
		return speed
	}
}
