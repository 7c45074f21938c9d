package vehicles

import (
	"cmp"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
)

// Visibility overrides whether one player sees one vehicle.
type Visibility uint8

// The choices. None of them shows a vehicle across buckets, or hides it from an occupant or the lease holder.
const (
	ByDistance Visibility = iota
	Always
	Never
)

// Tie is what sets one player apart on one vehicle. It goes when the player leaves.
type Tie struct {
	Player     core.PlayerID
	Key        bool // the lock does not apply
	Visibility Visibility
}

func (e *entry) findTie(player core.PlayerID) (int, bool) {
	return slices.BinarySearchFunc(e.ties, player, func(t Tie, p core.PlayerID) int { return cmp.Compare(t.Player, p) })
}

func (e *entry) tie(player core.PlayerID) Tie {
	if i, found := e.findTie(player); found {
		return e.ties[i]
	}
	return Tie{Player: player}
}

// ties finds the vehicles that each player has a [Tie] to.
type ties struct {
	*store
	byPlayer vehiclesByPlayer
}

// Tie returns a player's key to a vehicle and its visibility to that player.
func (rd Reader) Tie(id core.VehicleID, player core.PlayerID) Tie {
	if e := rd.source.get(id); e != nil {
		return e.tie(player)
	}
	return Tie{Player: player}
}

// SetKey gives a player a key to a vehicle, or takes it back, on behalf of an editor.
func (r *Registry) SetKey(by Editor, id core.VehicleID, player core.PlayerID, has bool) error {
	e, err := by.editEvenIfFull(id)
	if err == nil {
		r.ties.set(e, Tie{player, has, e.tie(player).Visibility})
	}
	return err
}

// SetVisibility overrides whether a player sees a vehicle, on behalf of an editor.
func (r *Registry) SetVisibility(by Editor, id core.VehicleID, player core.PlayerID, visibility Visibility) error {
	e, err := by.editEvenIfFull(id)
	if err := cmp.Or(err, core.CheckRange("visibility", float64(visibility), 0, float64(Never))); err != nil {
		return err
	}
	r.ties.set(e, Tie{player, e.tie(player).Key, visibility})
	return nil
}

func (t *ties) set(e *entry, tie Tie) {
	if tie.Visibility != e.tie(tie.Player).Visibility {
		t.table.Record(e.Row, entity.Visibility)
	}
	t.table.Record(e.Row, entity.Ties)
	i, found := e.findTie(tie.Player)
	if found {
		e.ties = slices.Delete(e.ties, i, i+1)
		t.byPlayer.remove(tie.Player, e.ID)
	}
	if tie != (Tie{Player: tie.Player}) {
		e.ties = slices.Insert(e.ties, i, tie)
		t.byPlayer.add(tie.Player, e.ID)
	}
}

func (t *ties) forgetPlayer(player core.PlayerID) {
	for _, id := range t.byPlayer.sorted(player) {
		if e := t.get(id); !e.Guest {
			t.set(e, Tie{Player: player})
		}
	}
}

func (t *ties) forgetVehicle(e *entry) {
	for _, tie := range e.ties {
		t.byPlayer.remove(tie.Player, e.ID)
	}
}
