package entity

import "github.com/motorpool/motorpool/core"

// IDs returns the id of a vehicle or of a person, and 0 for the other.
func (e *Entity) IDs() (core.VehicleID, core.PlayerID) {
	if e.Kind == Vehicle {
		return e.VehicleID(), 0
	}
	return 0, e.PlayerID()
}
