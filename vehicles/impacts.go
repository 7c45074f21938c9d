package vehicles

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

// Impact says that a vehicle struck another, a person or the terrain. Of two vehicles, it is the one whose speed changed more.
type Impact struct {
	Vehicle     core.VehicleID
	Driver      core.PlayerID  // who moves its assembly, or 0
	Other       core.VehicleID // 0 for a person or the terrain
	OtherDriver core.PlayerID
	Person      core.PlayerID // who was hit on foot, or 0

	Point            geom.Vec // m, in the world
	Normal           geom.Vec // the way that Vehicle was pushed
	SpeedChange      float64  // m/s along Normal; without the rebound, unless a lease holder reported it
	OtherSpeedChange float64  // m/s, likewise for the other party; 0 if that is under 1, or the server's physics does not move it
}

// EventName returns "vehicle_impact".
func (Impact) EventName() string { return "vehicle_impact" }
