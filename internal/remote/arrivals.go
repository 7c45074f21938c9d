package remote

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
)

// joinWait bounds a newcomer's wait for their former person to leave, which may need a recovery, and for a held seat.
const joinWait = 8 * time.Second

// arrivals takes players who have joined to the seats that are held for them, on any node, and then raises their joining.
type arrivals struct {
	*shared
	people  *people
	publish func(*entry)
	waiting []*person
}

// add takes a newcomer that this node owns.
func (a *arrivals) add(p *person) {
	if a.Journal.Frozen || !a.settle(p) {
		a.waiting = append(a.waiting, p)
	}
}

func (a *arrivals) step() {
	a.waiting = slices.DeleteFunc(a.waiting, func(p *person) bool {
		return a.people.find(p.ID) != p || p.Guest || !p.Newcomer || a.settle(p)
	})
}

// settle reports whether a newcomer has nothing more to wait for.
func (a *arrivals) settle(p *person) bool {
	e, now := a.directory.entries[p.ID], a.Clock.Now()
	vehicle, _ := a.Rows.HeldFor(p.ID)
	heldHere := vehicle != entity.None && !a.Table.At(vehicle).Guest
	if !heldHere && now.Sub(p.opened) < joinWait {
		switch {
		case vehicle != entity.None:
			a.approach(p, a.Table.Locate(vehicle))
			a.cluster.Meet(a.Table.Root(p.Row), a.Table.Root(vehicle))
			return false
		case e.held.until > now:
			a.approach(p, e.held.spot)
			return false
		case e.awaitsPrevious():
			return false
		}
	}
	a.people.ledger.RaiseLife(p.ID)
	_ = a.Roster.Welcome(p.Player) // only a callback refuses it
	a.publish(&entry{player: p.ID, stay: stay{connection: p.connection}, raisedJoin: p.connection})
	return true
}

func (a *arrivals) approach(p *person, seat entity.Spot) {
	if at := a.Table.Locate(p.Row); at.Bucket != seat.Bucket || at.Position.Dist(seat.Position) > meetRange {
		_ = a.Roster.Teleport(p.ID, seat) // the person is own, and the spot is in the world
	}
}

// heldSeat returns the seat that one of this node's vehicles holds for a player, which may be none.
func (a *arrivals) heldSeat(id core.PlayerID) heldSeat {
	held := heldSeat{dated: a.Clock.Now()}
	if vehicle, until := a.Rows.HeldFor(id); vehicle != entity.None && !a.Table.At(vehicle).Guest {
		held.until, held.spot = until, a.Table.Locate(vehicle)
	}
	return held
}

// news lists what the others must hear of the seats that are held here: where each is, once its player is back, and which have lapsed.
func (a *arrivals) news(yield func(*entry) bool) {
	for _, id := range a.Rows.Awaited() {
		e, held := a.directory.entries[id], a.heldSeat(id)
		if e == nil || held.until == 0 || e.held.until == held.until && (e.hasLeft() || e.held.spot == held.spot) {
			continue
		}
		if !yield(&entry{player: id, stay: stay{connection: e.connection}, held: held}) {
			return
		}
	}
}
