package motorpool

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/save"
	"github.com/motorpool/motorpool/vehicles"
)

// Snapshot returns every vehicle for saving. Taking it is quick, and it shares
// nothing with the world, so package save can encode it on another goroutine.
func (w *World) Snapshot() vehicles.Snapshot { return w.vehicles.Snapshot() }

// Load adds all of a snapshot's vehicles, under their ids and owners, or none,
// and names what is wrong. Call it before any vehicle is created, and save once
// after it: see [vehicles.Registry.Load].
func (w *World) Load(snapshot vehicles.Snapshot) error { return w.vehicles.Load(snapshot) }

// Unsaved drains the vehicles with a stable key that have changed or gone
// since the last call, motion included, for a store that writes only those.
// The first call returns them all, and starts the tracking.
func (v Vehicles) Unsaved() []vehicles.Unsaved { return v.world.vehicles.Unsaved() }

// ReserveKeys keeps a new vehicle from taking a stored one's key: see [vehicles.Registry.ReserveKeys].
func (v Vehicles) ReserveKeys(holderOf func(key string) string) {
	v.world.vehicles.ReserveKeys(holderOf)
}

// UnsavedPlayer is a player who has changed or left.
type UnsavedPlayer struct {
	ID    core.PlayerID
	Where Spawn
	save.Player
	Left bool // this is the player's last state
}

// Unsaved is [Vehicles.Unsaved] for players. Those who left come first, so a
// player who left and rejoined is listed twice, with the newer state last.
// People without a connection are left out. Once it has been called, the last state
// of those who leave is kept until it is drained.
func (ps Players) Unsaved() (changes []UnsavedPlayer) {
	for _, p := range ps.world.roster.Unsaved() {
		changes = append(changes, UnsavedPlayer{p.ID, Spawn(p.Spot), p.Player, p.Left})
	}
	return changes
}

// Export returns a player's stats and props for saving, if the player is joined.
func (ps Players) Export(id core.PlayerID) (save.Player, bool) {
	p, err := ps.world.roster.Find(id)
	if err != nil {
		return save.Player{}, false
	}
	return ps.world.roster.Export(p), true
}

// Import replaces a living player's stats and props, or neither.
func (ps Players) Import(id core.PlayerID, saved save.Player) error {
	return ps.world.roster.Import(id, saved)
}
