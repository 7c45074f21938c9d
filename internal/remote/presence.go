package remote

import (
	"cmp"
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/roster"
)

// seatGrace is how long a seat is held at least for a player whose node has gone, or who has connected again.
const seatGrace = 30 * time.Second

// presence keeps each player to one connection and one person in the whole cluster. The newer connection wins.
type presence struct {
	*shared
	people   *people
	arrivals *arrivals

	due      []core.PlayerID // whose person may have to leave
	stopping bool
}

// Admit implements [session.Cluster].
func (pr *presence) Admit(id core.PlayerID, spot entity.Spot, unconnected bool) error {
	if err := cmp.Or(pr.Journal.CheckRoom(), bounds.CheckPosition("position", spot.Position)); err != nil {
		return err
	}
	p, e := pr.people.find(id), pr.directory.present(id)
	switch {
	case p != nil && (unconnected || p.Unconnected || !p.Remote):
		return core.ErrAlreadyJoined
	case e != nil && (unconnected || e.unconnected) && !pr.links.isLost(e.home):
		return core.ErrAlreadyJoined.Because("player %d is on another node", id)
	case p == nil:
		return nil
	}
	if err := pr.Roster.CheckRoom(); err != nil {
		return err
	}
	pr.remove(p, seatGrace)
	return nil
}

// Joined implements [session.Cluster].
func (pr *presence) Joined(player *roster.Player) {
	c := connection{max(pr.Clock.Now(), 1), pr.self}
	if e := pr.directory.entries[player.ID]; e != nil {
		c.opened = max(c.opened, e.opened+1)
	}
	p := pr.people.add(player, c)
	pr.publish(&entry{player: p.ID, stay: stay{connection: c, unconnected: p.Unconnected}})
	pr.arrivals.add(p)
}

// Leave implements [session.Cluster].
func (pr *presence) Leave(player *roster.Player) error {
	p := pr.people.of(player)
	if !pr.people.isConnectedHere(p) {
		if _, err := pr.Roster.FindOwn(p.ID); err != nil {
			return err
		}
		pr.remove(p, 0)
		return nil
	}
	news := &entry{player: p.ID, stay: stay{connection: p.connection}, status: closed}
	if pr.stopping {
		news.status = dropped
	}
	if pr.Journal.Frozen && !p.Guest { // the person leaves once this node, or another, may see to it
		pr.Disconnect(p.Player)
	} else {
		pr.remove(p, graceFor(news.status))
	}
	pr.publish(news)
	return nil
}

func graceFor(s status) time.Duration {
	if s == closed {
		return 0
	}
	return seatGrace
}

// remove has an own person leave, and drops a guest.
func (pr *presence) remove(p *person, grace time.Duration) {
	if p.Guest {
		pr.people.drop(p)
		return
	}
	news := &entry{player: p.ID, stay: stay{connection: p.connection}, left: p.connection, nextLife: pr.people.ledger.NextLife(p.ID)}
	if !p.Newcomer {
		news.raisedLeave = p.connection
	}
	pr.Close(p.Player)
	_ = pr.Roster.Leave(p.Player, grace) // only a callback refuses it
	news.held = pr.arrivals.heldSeat(p.ID)
	pr.publish(news)
}

// publish tells every node some news of a player.
func (pr *presence) publish(news *entry) { pr.links.broadcast(pr.learn(news)) }

// learn takes in some news of a player, and returns the entry.
func (pr *presence) learn(news *entry) *entry {
	var before entry
	if e := pr.directory.entries[news.player]; e != nil {
		before = *e
	}
	e := pr.directory.merge(news, pr.Clock.Now())
	if e.home != pr.self {
		pr.links.to(e.home) // so that its absence is noticed
	}
	p := pr.people.find(e.player)
	if e.left != before.left {
		pr.people.ledger.NoteLife(e.player, e.nextLife)
		if hasJoinedSince := e.raisedJoin.compare(e.left) > 0; p == nil || !hasJoinedSince {
			pr.Rows.ForgetPlayer(e.player)
		}
	}
	if p == nil {
		return e
	}
	if p.connection == e.connection && e.revision != before.revision && (e.hidden != p.Hidden || !slices.Equal(e.seenBy, before.seenBy)) {
		pr.people.applySecrecy(p, e)
	}
	pr.due = append(pr.due, p.ID)
	return e
}

// isOver reports whether a connection's person must leave.
func (pr *presence) isOver(e *entry, c connection) bool {
	return c != e.connection || e.hasLeft() || e.status != open || !e.unconnected && pr.links.isLost(e.home)
}

// endOver removes the people whose connections are over. A frozen node keeps those that it owns for later.
func (pr *presence) endOver() {
	due := pr.due
	pr.due = nil
	for _, id := range due {
		p, e := pr.people.find(id), pr.directory.entries[id]
		switch {
		case p == nil || !pr.isOver(e, p.connection):
		case p.Guest && p.Remote: // its owner says when
		case !p.Guest && pr.Journal.Frozen:
			pr.due = append(pr.due, id)
		case p.connection == e.connection:
			pr.evict(p, graceFor(e.status))
		default:
			pr.evict(p, seatGrace)
		}
	}
}

// evict is remove for a player whom the host has not had leave.
func (pr *presence) evict(p *person, grace time.Duration) {
	if pr.people.isConnectedHere(p) {
		pr.Journal.Record(core.Evicted{Player: p.ID})
	}
	pr.remove(p, grace)
}

// noteLostNode has the people leave who were connected to a node that is lost.
func (pr *presence) noteLostNode(node Node) {
	for p := range pr.people.all {
		if p.home == node {
			pr.due = append(pr.due, p.ID)
		}
	}
}

// evictUnowned closes the connections whose person no node has claimed for a long time, as it was in no checkpoint.
func (pr *presence) evictUnowned(now core.Time) {
	const patience = 20 * time.Second
	for p := range pr.people.all {
		if !p.Guest || pr.Journal.Frozen {
			p.locatedAt = now
		} else if pr.people.isConnectedHere(p) && now.Sub(p.locatedAt) > patience {
			pr.evict(p, 0)
			pr.publish(&entry{player: p.ID, stay: stay{connection: p.connection}, status: dropped})
		}
	}
}

// introduce tells a node what it cannot have from any other.
func (pr *presence) introduce(to Node) {
	for _, e := range pr.directory.sorted() {
		if p := pr.people.find(e.player); e.home == pr.self || e.home == to || p != nil && !p.Guest {
			pr.links.send(to, e)
		}
	}
}

// forgetDeparted drops the entries of players who left long ago.
func (pr *presence) forgetDeparted(now core.Time) {
	for id, e := range pr.directory.entries {
		if !pr.isOver(e, e.connection) || pr.people.find(id) != nil {
			e.changed = now
		} else if now.Sub(e.changed) > forgetAfter {
			pr.directory.forget(id)
		}
	}
}

// Hide implements [session.Cluster].
func (pr *presence) Hide(player *roster.Player, hidden bool, seenBy []core.PlayerID) {
	pr.editTraits(pr.people.of(player), func(t *traits) { t.hidden, t.seenBy = hidden, slices.Clone(seenBy) })
}

// noteTeam publishes an own person's team if it has changed.
func (pr *presence) noteTeam(p *person) {
	if team, _ := pr.Roster.Stats.Team(p.ID); team != pr.directory.entries[p.ID].team {
		pr.editTraits(p, func(t *traits) { t.team = team })
	}
}

func (pr *presence) editTraits(p *person, edit func(*traits)) {
	if s := pr.directory.entries[p.ID].stay; s.connection == p.connection {
		edit(&s.traits)
		s.revision++
		pr.publish(&entry{player: p.ID, stay: s})
	}
}

// Knows implements [session.Cluster].
func (pr *presence) Knows(id core.PlayerID) bool { return pr.directory.present(id) != nil }
