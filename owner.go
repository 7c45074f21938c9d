package motorpool

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
)

// Owner is a named part of the game, such as a script or a match. It can
// change only the vehicles that it made, and closing it takes away all that it added.
type Owner struct {
	Editor
	owner vehicles.Owner
	stats *stats.Ledger
}

// Owner returns the open owner of this name, opening one if there is none. The
// name has 1 to 128 characters, or else everything that the owner tries is refused.
func (w *World) Owner(name string) Owner {
	owner := w.vehicles.Owner(name)
	return Owner{Editor{owner.Editor, w}, owner, w.roster.Stats}
}

// Name returns the owner's name.
func (o Owner) Name() string { return o.owner.Name() }

// Err returns nil while the owner is open, and otherwise why it can do nothing.
func (o Owner) Err() error { return o.owner.Err() }

// Close removes the owner's vehicles, profiles, arbiters and holds on fall
// shields. From then on this value is refused with [core.ErrOwnerClosed], and
// its name opens a new owner.
func (o Owner) Close() error {
	if err := cmp.Or(o.Err(), o.world.journal.CheckNotInCallback()); err != nil {
		return err
	}
	for watcher := range Services[closeWatcher](o.world) {
		o.world.journal.Callback(func() { watcher.BeforeClose(o) })
	}
	if err := o.owner.Close(); err != nil {
		return err
	}
	return o.stats.DropOwner(o.owner.ID())
}

// Reset is [Owner.Close] for a part of the game that is reloaded. The owner stays
// open, and its vehicles with a stable key stay as they are, with their ids, occupants and keys.
func (o Owner) Reset() error {
	if err := o.owner.Reset(); err != nil {
		return err
	}
	return o.stats.DropOwner(o.owner.ID())
}

// SetFallShield takes or gives up this owner's hold on a player's fall shield,
// which is up while any owner holds it. Death drops every hold before its
// event, so a handler can raise the shield again for the respawn.
func (o Owner) SetFallShield(player core.PlayerID, held bool) error {
	if err := o.Err(); err != nil {
		return err
	}
	return o.stats.SetFallShield(player, o.owner.ID(), held)
}

// SetHitchVetoes lets this owner refuse drivers' requests to hitch and to unhitch, where the
// vehicle or the parent is its own. Either may be nil. They go when it closes or is reset.
func (o Owner) SetHitchVetoes(allowHitch, allowUnhitch vehicles.HitchVeto) error {
	return o.owner.SetHitchVetoes(allowHitch, allowUnhitch)
}

// AddArbiter lets this owner cancel or rewrite every hit on a player, after the arbiters already there.
func (o Owner) AddArbiter(arbiter stats.Arbiter) (stats.ArbiterID, error) {
	if err := o.Err(); err != nil {
		return 0, err
	}
	return o.stats.AddArbiter(o.owner.ID(), arbiter)
}

// RemoveArbiter removes one of this owner's arbiters.
func (o Owner) RemoveArbiter(id stats.ArbiterID) error {
	return cmp.Or(o.Err(), o.stats.RemoveArbiter(o.owner.ID(), id))
}
