package remote

import (
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/pack"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/save"
	"github.com/motorpool/motorpool/stats"
)

// PersonChanges are those after which guests need [Relay.WritePerson] again.
const PersonChanges = entity.Created | entity.Placed | entity.Props | entity.Stats | entity.Life | entity.Visibility | entity.Ties

// PersonCopy is a person from another node, but for the row's movement and the seat.
type PersonCopy struct {
	relay *Relay
	id    core.PlayerID

	stay      stay
	player    *roster.Player
	recent    recent
	roundTrip core.Option[time.Duration]
	putStats  func(guest bool, raise uint64)
	stats     core.Option[stats.Saved]

	spot   entity.Spot // as given to Put
	stored *person     // by Put, unless it refused
}

func (pc *PersonCopy) pack(c *pack.Coder, whole bool) {
	pc.stay.pack(c)
	pc.player.Pack(c, whole)
	pc.recent.pack(c)
	packRoundTrip(c, &pc.roundTrip)
}

// WritePerson appends the person in a row: all that an owner needs if whole is set, and otherwise what a guest has.
func (r *Relay) WritePerson(c *pack.Coder, row entity.Row, whole bool) {
	p := r.people.byRow[row]
	p.recent.trim(r.Clock.Now())
	pc := PersonCopy{stay: r.directory.entries[p.ID].stay, player: p.Player, recent: p.recent, roundTrip: r.people.roundTrip(p)}
	if pc.stay.connection != p.connection { // it is about to leave
		pc.stay = stay{p.connection, p.Unconnected, traits{hidden: p.Hidden}}
	}
	pc.pack(c, whole)
	r.people.ledger.Write(c, p.ID, whole)
}

// ReadPerson undoes [Relay.WritePerson], and changes nothing.
func (r *Relay) ReadPerson(c *pack.Coder, id core.PlayerID, whole bool) *PersonCopy {
	pc := &PersonCopy{relay: r, id: id, player: &roster.Player{}}
	pc.pack(c, whole)
	pc.putStats, pc.stats = r.people.ledger.Read(c, id, whole)
	return pc
}

// IsOfAnotherStay reports whether the player has a row here that is from an earlier or a later join.
func (pc *PersonCopy) IsOfAnotherStay() bool {
	p := pc.relay.people.find(pc.id)
	return p != nil && p.connection != pc.stay.connection
}

// Put stores the person, in a new row at a spot if there is none. After a recovery, raise is added to each counter.
// It returns None for a person who has left or been replaced, and for a guest's copy of an own one.
func (pc *PersonCopy) Put(at entity.Spot, guest bool, raise uint64) entity.Row {
	r := pc.relay
	pc.spot = at
	e := r.presence.learn(&entry{player: pc.id, stay: pc.stay})
	p := r.people.find(pc.id)
	if !pc.isWanted(e, p, guest) {
		return entity.None
	}
	if p != nil && p.connection != pc.stay.connection {
		r.presence.evict(p, seatGrace)
		p = nil
	}
	if p == nil {
		p = r.people.add(r.AddRemote(pc.id, at), pc.stay.connection)
		p.Unconnected, p.recent.count = pc.stay.unconnected, pc.recent.count
		r.people.applySecrecy(p, e)
	}
	if p.Guest != guest {
		p.Guest = guest
		r.Table.Record(p.Row, entity.Custody)
	}
	r.Roster.Put(p.Player, pc.player)
	pc.putStats(guest, raise)
	r.people.noteRoundTrip(p, pc.roundTrip)
	pc.recent.announce(r.Table, p.Row, p.recent.count)
	p.recent = pc.recent
	p.recent.count += raise
	pc.stored = p
	return p.Row
}

// isWanted takes over a person whose connection is over, who then leaves from here with all that the host may save.
func (pc *PersonCopy) isWanted(e *entry, existing *person, guest bool) bool {
	c := pc.stay.connection
	switch {
	case e.left.compare(c) >= 0:
		return false
	case existing != nil && existing.connection != c:
		return existing.compare(c) < 0 && (!guest || existing.Guest || !pc.relay.Journal.Frozen)
	case !guest:
		return true
	case existing != nil:
		return existing.Guest
	}
	return c == e.connection && (c.home != pc.relay.self || e.status == open)
}

// Settle ends an adoption. The vehicle is the one that the person sat in, or None.
func (pc *PersonCopy) Settle(vehicle entity.Row, seat occupancy.Seat) {
	r, p := pc.relay, pc.stored
	if p == nil {
		pc.leaveUnseen(vehicle, seat)
		return
	}
	r.presence.due = append(r.presence.due, p.ID)
	r.presence.noteTeam(p)
	r.locator.tell(p)
	if p.Newcomer {
		r.arrivals.waiting = append(r.arrivals.waiting, p)
	} else {
		r.Journal.Record(core.PlayerArrived{Player: p.ID})
	}
}

// leaveUnseen is the leaving of a person who could get no row.
func (pc *PersonCopy) leaveUnseen(vehicle entity.Row, seat occupancy.Seat) {
	r, c := pc.relay, pc.stay.connection
	news := &entry{player: pc.id, stay: pc.stay, left: c}
	if r.directory.entries[pc.id].raisedLeave.compare(c) < 0 && !pc.player.Newcomer {
		news.raisedLeave = c
		last := roster.Unsaved{ID: pc.id, Spot: pc.spot, Player: save.Player{Stats: pc.stats, Props: pc.player.Props}}
		last.Left, last.Unconnected = true, pc.stay.unconnected
		r.Roster.NoteLeft(last)
	}
	if vehicle != entity.None {
		r.Rows.Hold(pc.id, vehicle, seat, seatGrace)
	}
	news.held = r.arrivals.heldSeat(pc.id)
	r.presence.publish(news)
}

// Release makes an own person a guest.
func (r *Relay) Release(row entity.Row) {
	p := r.people.byRow[row]
	r.presence.noteTeam(p)
	p.Guest, p.owner, p.locatedAt = true, 0, r.Clock.Now()
	p.located = r.Table.Locate(row)
	r.Table.Record(row, entity.Custody)
	r.people.ledger.Release(p.ID)
	if !p.Newcomer {
		r.Journal.Record(core.PlayerDeparted{Player: p.ID})
	}
}

// Pinned reports whether the person in a row is connected to this node, and so must keep the row.
func (r *Relay) Pinned(row entity.Row) bool { return r.people.isConnectedHere(r.people.byRow[row]) }

// Drop removes a guest, unless that is [Relay.Pinned].
func (r *Relay) Drop(row entity.Row) {
	if !r.Pinned(row) {
		r.people.drop(r.people.byRow[row])
	}
}
