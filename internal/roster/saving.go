package roster

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/save"
)

// Unsaved is a player as a store should have them.
type Unsaved struct {
	ID core.PlayerID
	entity.Spot
	save.Player
	Left        bool
	Unconnected bool
}

// saving follows what the host has been told of its players, once it has asked.
type saving struct {
	on   bool
	left []Unsaved
}

// EditProps changes one key of a player's own state.
func (r *Roster) EditProps(id core.PlayerID, key string, edit func(props.Bag) props.Bag) error {
	p, err := r.FindOwn(id)
	if err := cmp.Or(r.config.Journal.CheckRoom(), err); err != nil {
		return err
	}
	bag := edit(p.Props)
	if err := r.config.Vehicles.Rules().Props.Check(bag); err != nil || bag.Equal(p.Props) {
		return err
	}
	p.Props = bag
	r.table.Record(p.Row, entity.Props)
	r.config.Journal.Record(core.PlayerPropChanged{Player: id, Key: key})
	return nil
}

// Export returns a player's stats and props.
func (r *Roster) Export(p *Player) save.Player {
	saved := save.Player{Props: p.Props}
	if stats, kept := r.Stats.Export(p.ID); kept {
		saved.Stats = core.Some(stats)
	}
	return saved
}

// Import replaces a player's stats and props, or neither.
func (r *Roster) Import(id core.PlayerID, saved save.Player) error {
	p, err := r.FindOwn(id)
	if err := cmp.Or(r.config.Journal.CheckRoom(), err, r.config.Vehicles.Rules().Props.Check(saved.Props)); err != nil {
		return err
	}
	if stats, given := saved.Stats.Get(); given {
		if err := r.Stats.Import(id, stats); err != nil {
			return err
		}
	}
	for change := range saved.Props.Since(p.Props) {
		r.config.Journal.Record(core.PlayerPropChanged{Player: id, Key: change.Key})
	}
	p.Props = saved.Props
	r.table.Record(p.Row, entity.Props)
	return nil
}

// Unsaved drains the players who have left or changed since the last call:
// those who left in the order that they did, and then the others by id.
func (r *Roster) Unsaved() []Unsaved {
	changes := r.saving.left
	r.saving = saving{on: true}
	for _, id := range r.table.PlayerIDs() {
		p := r.players[r.table.Person(id)]
		if p.Unconnected || p.Guest || p.Newcomer { // the host has yet to import a newcomer's state
			continue
		}
		now := r.unsaved(p)
		was := p.saved
		if was == nil || now.Spot != was.Spot || now.Stats != was.Stats || !now.Props.Equal(was.Props) {
			kept := now
			p.saved = &kept
			changes = append(changes, now)
		}
	}
	return changes
}

func (r *Roster) unsaved(p *Player) Unsaved {
	return Unsaved{p.ID, r.table.Locate(p.Row), r.Export(p), p.Removed, p.Unconnected}
}
