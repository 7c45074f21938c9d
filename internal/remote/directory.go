package remote

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/pack"
	"github.com/motorpool/motorpool/stats"
)

// forgetAfter is how long a player who has left, and a node that is lost, are remembered.
const forgetAfter = 10 * time.Minute

// connection is one stay of a player in the cluster, from a join to a leave. The zero value is none.
type connection struct {
	opened core.Time
	home   Node // where the player joined
}

func (c connection) compare(other connection) int {
	return cmp.Or(cmp.Compare(c.opened, other.opened), cmp.Compare(c.home, other.home))
}

func (c *connection) pack(coder *pack.Coder) {
	coder.Times(&c.opened)
	pack.Uint(coder, &c.home)
}

func newer(a, b connection) connection {
	if a.compare(b) < 0 {
		return b
	}
	return a
}

// status is what the home node has said of a connection. It only rises.
type status uint8

const (
	open    status = iota
	closed         // the host has had the player leave
	dropped        // likewise, but as the node stopped
)

// traits is what every node needs of a person, even one that has no row for them.
type traits struct {
	revision uint64
	team     stats.Team
	hidden   bool
	seenBy   []core.PlayerID // replaced rather than changed
}

// stay is a connection and what is known of it.
type stay struct {
	connection
	unconnected bool
	traits
}

func (s *stay) pack(c *pack.Coder) {
	s.connection.pack(c)
	c.Bools(&s.unconnected, &s.hidden)
	pack.Uint(c, &s.revision)
	pack.Uint(c, &s.team)
	pack.List(c, &s.seenBy, func(id *core.PlayerID) { pack.Uint(c, id) })
	if s.home == 0 {
		c.Check(core.ErrMalformed.Because("a player has joined on node 0"))
	}
}

// entry is what the cluster knows of a player. Entries merge to the same in any order.
type entry struct {
	player core.PlayerID
	stay
	status   status
	previous connection // the one before
	left     connection // the newest whose person has left
	// The newest for which the host has had a join, and a leave. A newcomer who is replaced gets neither.
	raisedJoin, raisedLeave connection

	nextLife stats.LifeNumber
	held     heldSeat

	changed core.Time // on this node
}

// heldSeat says where a seat waits for a player.
type heldSeat struct {
	dated, until core.Time
	spot         entity.Spot
}

func (e *entry) pack(c *pack.Coder) {
	pack.Uint(c, &e.player)
	e.stay.pack(c)
	pack.Uint(c, &e.status)
	e.previous.pack(c)
	e.left.pack(c)
	e.raisedJoin.pack(c)
	e.raisedLeave.pack(c)
	pack.Uint(c, &e.nextLife)
	c.Times(&e.held.dated, &e.held.until)
	packSpot(c, &e.held.spot)
}

func (e *entry) hasLeft() bool { return e.left == e.connection }

// awaitsPrevious reports whether the person of an earlier connection may still be somewhere.
func (e *entry) awaitsPrevious() bool {
	return e.left.compare(e.previous) < 0 || e.raisedLeave.compare(e.raisedJoin) < 0
}

func (e *entry) merge(other *entry) {
	switch order := other.compare(e.connection); {
	case order > 0:
		e.previous = e.connection
		e.stay, e.status = other.stay, other.status
	case order < 0:
		e.previous = newer(e.previous, other.connection)
	default:
		e.status = max(e.status, other.status)
		if other.revision > e.revision {
			e.traits = other.traits
		}
	}
	e.previous = newer(e.previous, other.previous)
	e.left = newer(e.left, other.left)
	e.raisedJoin = newer(e.raisedJoin, other.raisedJoin)
	e.raisedLeave = newer(e.raisedLeave, other.raisedLeave)
	e.nextLife = max(e.nextLife, other.nextLife)
	if other.held.dated > e.held.dated {
		e.held = other.held
	}
}

// directory holds an entry for every player of the cluster.
type directory struct {
	entries map[core.PlayerID]*entry
	hidden  map[core.PlayerID]*entry
}

// merge returns a player's entry with some news in it.
func (d *directory) merge(news *entry, now core.Time) *entry {
	e := d.entries[news.player]
	if e == nil {
		e = &entry{player: news.player}
		d.entries[e.player] = e
	}
	left := e.left
	e.merge(news)
	e.changed = now
	if e.hidden {
		d.hidden[e.player] = e
	} else {
		delete(d.hidden, e.player)
	}
	if e.left != left {
		d.forgetViewer(e.player)
	}
	return e
}

// forgetViewer keeps an id that comes back from seeing anyone who is hidden.
func (d *directory) forgetViewer(viewer core.PlayerID) {
	for _, e := range d.hidden {
		if at := slices.Index(e.seenBy, viewer); at >= 0 {
			e.seenBy = slices.Concat(e.seenBy[:at], e.seenBy[at+1:])
		}
	}
}

// present returns the entry of a player who has not left, or nil.
func (d *directory) present(id core.PlayerID) *entry {
	if e := d.entries[id]; e != nil && !e.hasLeft() {
		return e
	}
	return nil
}

func (d *directory) sorted() []*entry {
	return slices.SortedFunc(maps.Values(d.entries), func(a, b *entry) int { return cmp.Compare(a.player, b.player) })
}

func (d *directory) forget(id core.PlayerID) {
	delete(d.entries, id)
	delete(d.hidden, id)
}

// AnyHidden implements [view.Directory].
func (d *directory) AnyHidden() bool { return len(d.hidden) > 0 }

// HiddenFrom implements [view.Directory].
func (d *directory) HiddenFrom(player, viewer core.PlayerID) (hidden, known bool) {
	e := d.entries[player]
	if e == nil {
		return false, false
	}
	return e.hidden && viewer != player && !slices.Contains(e.seenBy, viewer), true
}
