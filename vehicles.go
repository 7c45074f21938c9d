package motorpool

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/vehicles"
)

// Vehicles reads every vehicle of a world, and changes any of them with the host's authority.
type Vehicles struct {
	vehicles.Reader
	vehicles.Editor
	world *World
}

// Vehicles returns the world's vehicles.
func (w *World) Vehicles() Vehicles { return Vehicles{w.vehicles.Reader, w.vehicles.Editor, w} }

// Viewers returns the players that a vehicle is streamed to as of the last tick, in order.
func (v Vehicles) Viewers(id core.VehicleID) []core.PlayerID { return v.world.streamer.Viewers(id) }
