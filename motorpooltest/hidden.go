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

// mayBeUnnamed says whether a player's hits and kills may have been sent without the name. They stay so once the player is shown.
type mayBeUnnamed func(core.PlayerID) bool

func (may mayBeUnnamed) ignoreWithheld(want *core.PlayerID, got core.PlayerID) {
	if got == 0 && may(*want) {
		*want = 0
	}
}

// noteHidden remembers who is hidden in the tick that is about to run.
func (s *Sim) noteHidden() {
	players := s.World.Players()
	for player := range players.All() {
		if players.HiddenFrom(player.ID, 0) {
			s.everHidden[player.ID] = true
		}
	}
}

// mayHaveBeenHidden includes those who have left, as they may have come and gone between two ticks.
func (s *Sim) mayHaveBeenHidden(id core.PlayerID) bool {
	_, joined := s.World.Players().Get(id)
	return !joined || s.everHidden[id] || s.World.Players().HiddenFrom(id, 0)
}
