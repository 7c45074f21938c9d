package motorpooltest

import (
	"slices"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
)

// leaveOutHidden makes a vehicle's state what a viewer is told of it.
func leaveOutHidden(world *motorpool.World, viewer core.PlayerID, state *vehicles.State) {
	players := world.Players()
	state.Occupants = slices.DeleteFunc(state.Occupants, func(o occupancy.Occupant) bool { return players.HiddenFrom(o.Player, viewer) })
	if players.HiddenFrom(state.Holder, viewer) {
		state.Holder = 0
	}
}

// ignoreWithheld accepts that a viewer was not told of an attacker who is hidden, or who may have been before leaving.
func ignoreWithheld(world *motorpool.World, viewer core.PlayerID, want *core.PlayerID, got core.PlayerID) {
	if _, joined := world.Players().Get(*want); got == 0 && (!joined || world.Players().HiddenFrom(*want, viewer)) {
		*want = 0
	}
}
