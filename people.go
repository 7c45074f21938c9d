package motorpool

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/wire"
)

// JoinUnconnected adds a person who has no client, such as a guard or a bus driver. To every other call, and to
// clients, it is a player. It sees nothing and is sent nothing, and its revives and respawns need no confirming.
func (w *World) JoinUnconnected(player core.PlayerID, spawn Spawn) error {
	return w.gate.JoinUnconnected(player, entity.Spot(spawn))
}

// Connected reports whether a player has joined, and not through [World.JoinUnconnected].
func (ps Players) Connected(id core.PlayerID) bool {
	p, err := ps.world.roster.Find(id)
	return err == nil && !p.Unconnected
}

// SetPose is [Players.Move] for a whole pose. With a vehicle in it, the player stands on that and is carried along.
// For an occupant it must have the seat's vehicle and [people.Seated], and only the heading, the pitch and the bits count.
func (ps Players) SetPose(id core.PlayerID, pose people.Pose) error {
	return ps.world.roster.SetPose(id, &pose)
}

// Pose returns a player's pose in the world's frame, so its Vehicle is 0.
func (ps Players) Pose(id core.PlayerID) (people.Pose, bool) {
	if row := ps.world.table.Person(id); row != entity.None {
		ps.world.table.CheckCarriage(row)
		return ps.world.table.WorldPose(row), true
	}
	return people.Pose{}, false
}

// LocalPose returns a player's pose in the frame of the vehicle that they sit in or stand on. With none it is [Players.Pose].
func (ps Players) LocalPose(id core.PlayerID) (people.Pose, bool) {
	if row := ps.world.table.Person(id); row != entity.None {
		ps.world.table.CheckCarriage(row)
		return ps.world.table.LocalPose(row), true
	}
	return people.Pose{}, false
}

// ReportPose is [Requests.Walk] for a whole pose, or for the aim from a seat.
func (r Requests) ReportPose(report wire.PoseReport) error {
	return r.call(core.RequestWalk, &report)
}
