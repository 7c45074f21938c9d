package bind

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/vehicles"
)

func (s *Server) addOpenings(api *lua.Table, g gate) {
	api.Add("setDoorMask", s.setter(g, "doors"))
	addSwitch(api, g, [3]string{"setDoorOpen", "openDoor", "closeDoor"}, func(a arg.List, open bool) error {
		return s.Owner.SetDoors(a.At(0).Vehicle(), a.At(1).Door(), open)
	})
	addSwitch(api, g, [3]string{"setWindowOpen", "openWindow", "closeWindow"}, func(a arg.List, open bool) error {
		return s.Owner.SetWindows(a.At(0).Vehicle(), a.At(1).Window(), open)
	})
	addOpeningReads(api, g, func(id core.VehicleID) (vehicles.Trim, bool) {
		vehicle, exists := s.World.Vehicles().Get(id)
		return vehicle.Trim, exists
	})
}

func addOpeningReads(api *lua.Table, g gate, trimOf func(core.VehicleID) (vehicles.Trim, bool)) {
	api.Add(
		"isDoorOpen", g.read(func(a arg.List) lua.Value {
			trim, known := trimOf(a.At(0).Vehicle())
			return ifKnown(trim.Doors.Has(a.At(1).Door()), known)
		}),
		"isWindowOpen", g.read(func(a arg.List) lua.Value {
			trim, known := trimOf(a.At(0).Vehicle())
			return ifKnown(trim.Windows.Has(a.At(1).Window()), known)
		}),
	)
}

func (s *Server) addSeats(api *lua.Table, g gate) {
	api.Add(
		"getPlayerSeat", g.read(func(a arg.List) lua.Value {
			player := a.At(0).Player()
			place, seated := s.World.Vehicles().PlaceOf(player)
			return ifKnown(lua.Record("playerId", arg.ID(player), "vehicleId", arg.ID(place.Vehicle), "seat", place.Seat.String()), seated)
		}),
		"warpPlayerIntoVehicle", g.change(func(a arg.List) error {
			return s.Owner.Seat(a.At(1).Vehicle(), a.At(0).Player(), a.At(2).Or("driver").Seat())
		}),
		"forcePlayerOutOfVehicle", g.change(func(a arg.List) error { return s.Owner.Eject(s.vehicleOf(a.At(0)), a.At(0).Player()) }),
		"setPlayerExitLocked", g.change(func(a arg.List) error {
			return s.Owner.LockIn(s.vehicleOf(a.At(0)), a.At(0).Player(), a.At(1).Bool())
		}),
		"setLockedForPlayer", g.change(func(a arg.List) error {
			return s.Owner.SetKey(a.At(0).Vehicle(), a.At(1).Player(), !a.At(2).Bool())
		}),
		"requestAuthority", g.change(func(a arg.List) error {
			_, err := s.Owner.AssignLease(a.At(0).Vehicle(), a.At(1).Player())
			return err
		}),
	)
}

// vehicleOf returns the vehicle that a player sits in, or ends the call.
func (s *Server) vehicleOf(id arg.Value) core.VehicleID {
	player := s.joined(id)
	if player.Place.Vehicle == 0 {
		arg.Check(core.ErrNotSeated)
	}
	return player.Place.Vehicle
}
