package remote

import (
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/pack"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/stats"
)

// person is what the relay keeps beside a player's row.
type person struct {
	*roster.Player
	connection
	recent recent

	// The rest is for a player who is connected here.
	own, witnessed queue
	owner          Node // as last heard, or 0
	located        entity.Spot
	locatedAt      core.Time
}

// ledger is [stats.Travel].
type ledger interface {
	Write(c *pack.Coder, id core.PlayerID, whole bool)
	Read(c *pack.Coder, id core.PlayerID, whole bool) (put func(guest bool, raise uint64), saved core.Option[stats.Saved])
	Release(core.PlayerID)
	Drop(core.PlayerID)
	NextLife(core.PlayerID) stats.LifeNumber
	NoteLife(core.PlayerID, stats.LifeNumber)
	RaiseLife(core.PlayerID)
}

// people holds a person for each player who has a row.
type people struct {
	*shared
	ledger ledger
	byRow  []*person
}

func (ps *people) of(player *roster.Player) *person { return ps.byRow[player.Row] }

// find returns nil for a player without a row.
func (ps *people) find(id core.PlayerID) *person {
	if row := ps.Table.Person(id); row != entity.None {
		return ps.byRow[row]
	}
	return nil
}

// findConnection returns nil unless a player is connected here, since a time.
func (ps *people) findConnection(id core.PlayerID, opened core.Time) *person {
	if p := ps.find(id); p != nil && ps.isConnectedHere(p) && p.opened == opened {
		return p
	}
	return nil
}

// all lists the people in order of id. The loop's body may remove any.
func (ps *people) all(yield func(*person) bool) {
	for _, id := range ps.Table.PlayerIDs() {
		if p := ps.find(id); p != nil && !yield(p) {
			return
		}
	}
}

func (ps *people) add(player *roster.Player, c connection) *person {
	p := &person{Player: player, connection: c, locatedAt: ps.Clock.Now()}
	*dense.At(&ps.byRow, player.Row) = p
	return p
}

// drop removes a guest's row.
func (ps *people) drop(p *person) {
	ps.Rows.Unseat(p.ID)
	ps.Close(p.Player)
	ps.Roster.Drop(p.Player)
	ps.ledger.Drop(p.ID)
}

// isConnectedHere is false once the player has left, whoever has the row by then.
func (ps *people) isConnectedHere(p *person) bool {
	return !p.Remote && !p.Unconnected && ps.find(p.ID) == p
}

func (ps *people) roundTrip(p *person) (length core.Option[time.Duration]) {
	if value, known := ps.RoundTrip(p.Row); known {
		return core.Some(value)
	}
	return length
}

// noteRoundTrip takes the word of the node that has a player's connection.
func (ps *people) noteRoundTrip(p *person, told core.Option[time.Duration]) {
	length, given := told.Get()
	last, known := ps.RoundTrip(p.Row)
	if p.Remote && given && (!known || (length-last).Abs() >= time.Millisecond) && ps.SetRoundTrip(p.Player, length) == nil {
		ps.Table.Record(p.Row, entity.Ties)
	}
}

// applySecrecy hides a person from the players connected here, or shows them, as an entry says.
func (ps *people) applySecrecy(p *person, e *entry) {
	if !e.hidden {
		ps.Views.Secrets.Show(p.Entity)
		return
	}
	var seenBy []entity.Row
	for _, id := range e.seenBy {
		if viewer := ps.find(id); viewer != nil && ps.isConnectedHere(viewer) {
			seenBy = append(seenBy, viewer.Row)
		}
	}
	ps.Views.Secrets.Hide(p.Entity, seenBy)
}
