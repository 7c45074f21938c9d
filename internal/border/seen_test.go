package border_test

import (
	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
)

// seenPlayers is the highest id of a player whose keys and visibilities are read.
const seenPlayers = 4

// seenVehicle is all that a host can read of a vehicle.
type seenVehicle struct {
	vehicles.Vehicle
	Attachment vehicles.Attachment
	Ties       [seenPlayers]vehicles.Tie
	Found      core.VehicleID
}

func (s *site) seeVehicle(id core.VehicleID) (seen seenVehicle) {
	seen.Vehicle, _ = s.cars.Get(id)
	seen.Guest = false
	seen.Attachment, _ = s.cars.Attachment(id)
	seen.Found, _ = s.cars.Find(seen.StableKey)
	for i := range seen.Ties {
		seen.Ties[i] = s.cars.Tie(id, core.PlayerID(i+1))
	}
	return seen
}

type seenPlayer struct {
	motorpool.Player
	Pose     people.Pose
	Life     stats.Life
	LockedIn bool
	Stats    stats.Stats
	Team     stats.Team
}

func (s *site) seePlayer(id core.PlayerID) (seen seenPlayer) {
	seen.Player, _ = s.Players().Get(id)
	seen.Guest = false
	seen.Pose, _ = s.Players().LocalPose(id)
	seen.Life, _ = s.Stats().Life(id)
	seen.Stats, _ = s.Stats().Stats(id)
	seen.Team, _ = s.Combat().Team(id)
	seen.LockedIn = s.cars.LockedIn(id)
	return seen
}
