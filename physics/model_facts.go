package physics

import (
	"reflect"

	"github.com/motorpool/motorpool/physics/drive"
)

// Equal reports whether two models have the same definition. Either may be nil.
func (m *Model) Equal(other *Model) bool {
	return m == other || m != nil && other != nil && reflect.DeepEqual(m.definition, other.definition)
}

// GearRange returns the lowest and the highest gear. Without wheels both are neutral.
func (m *Model) GearRange() (lowest, highest drive.Gear) {
	if m.rig == nil {
		return 0, 0
	}
	return m.rig.GearRange()
}

// MaxRPM returns the top speed of the engine, rotor or propeller that the dashboard shows, or 0.
func (m *Model) MaxRPM() float64 {
	switch d := &m.definition; m.Kind() {
	case drive.KindHelicopter:
		return d.Helicopter.MaxRPM
	case drive.KindPlane:
		return d.Plane.MaxRPM
	case drive.KindWheels:
		return d.Car.MaxRPM
	case drive.KindBoat:
		return d.Boat.MaxRPM
	default:
		return 0
	}
}
