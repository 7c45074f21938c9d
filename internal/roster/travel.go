package roster

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/pack"
)

// Pack codes what the roster keeps of a player: whole for a new owner, and otherwise for a guest.
func (p *Player) Pack(c *pack.Coder, whole bool) {
	c.Props(&p.Props)
	pack.Uint(c, &p.AnnouncedLife)
	pack.Uint(c, &p.Snaps)
	c.Floats(&p.MaxSpeed)
	c.Bools(&p.dead, &p.Newcomer)
	if !whole {
		return
	}
	w, s := &p.walker, &p.speedometer
	w.odometer.Pack(c)
	w.aims.Pack(c)
	pack.Uint(c, &w.placements, &s.revision)
	pack.Uint(c, &w.carrier)
	c.Vecs(&w.advance, &s.from, &s.velocity)
	c.Times(&s.since)
}

// AddRow gives a row to a person from another node. [Roster.Put] must follow.
func (r *Roster) AddRow(id core.PlayerID, spot entity.Spot) *Player {
	p := &Player{Entity: r.table.AddPerson(id, spot, r.config.Clock.Now()), ID: id}
	r.MakeRemote(p)
	*dense.At(&r.players, p.Row) = p
	r.table.Record(p.Row, entity.Props)
	return p
}

// MakeRemote has a player count as one who joined on another node.
func (r *Roster) MakeRemote(p *Player) {
	p.Remote = true
	r.remote++
}

// Put gives a player what [Player.Pack] has read.
func (r *Roster) Put(p, read *Player) {
	if !p.Props.Equal(read.Props) {
		r.table.Record(p.Row, entity.Props)
	}
	read.Entity, read.ID, read.Remote = p.Entity, p.ID, p.Remote
	*p = *read
}

// Drop takes away the row of a person who has no seat, and raises no event.
func (r *Roster) Drop(p *Player) {
	r.table.Remove(p.Row)
	r.players[p.Row] = nil
	if p.Remote {
		r.remote--
	}
}
