package remote

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/stats"
)

// shotWait is how long a shot looks for the owner of what it hit, before it is raised wherever it is.
const shotWait = 2 * time.Second

// combat raises each shot on the node that can do the damage, and is the cluster as the stats see it.
type combat struct {
	*shared
	people  *people
	streams *privateStreams
	waiting []shot // for an owner
}

func (c *combat) raise(fired shots.Fired) { c.receive(&shot{fired, c.Clock.Now()}) }

func (c *combat) receive(s *shot) {
	if !c.deliver(s) {
		c.waiting = append(c.waiting, *s)
	}
}

func (c *combat) step() {
	c.waiting = slices.DeleteFunc(c.waiting, func(s shot) bool { return c.deliver(&s) })
}

// deliver reports whether it could raise a shot, or pass it on.
func (c *combat) deliver(s *shot) bool {
	target := c.Table.Person(s.Hit.Player)
	if vehicle, exists := c.Table.Vehicle(s.Hit.Vehicle); exists {
		target = vehicle
	}
	switch owner := c.ownerOf(target); {
	case target == entity.None || c.Clock.Now().Sub(s.traced) > shotWait || owner == c.self && !c.Journal.Frozen:
		c.Journal.Record(s.Fired)
	case c.isPeer(owner):
		c.links.send(owner, s)
	default:
		return false
	}
	return true
}

// NoteHit takes a hit that is credited here.
func (c *combat) NoteHit(hit stats.Damaged) {
	c.note(c.people.find(hit.Victim), announcement{hit: &hit})
	c.streams.confirm(&hit)
}

func (c *combat) noteTransition(player *roster.Player, t roster.Transition) {
	c.note(c.people.of(player), announcement{transition: t})
}

func (c *combat) note(p *person, a announcement) {
	a.date = c.Clock.Now()
	p.recent.add(a)
	c.Table.Record(p.Row, entity.Ties)
}

// Team returns the team of a player on any node, and whether there is such a player.
func (c *combat) Team(id core.PlayerID) (stats.Team, bool) {
	if e := c.directory.present(id); e != nil {
		return e.team, true
	}
	return stats.NoTeam, false
}

// OwnerName returns the name that an owner has on every node.
func (c *combat) OwnerName(id core.OwnerID) string { return c.Rows.OwnerName(id) }

// OwnerID undoes OwnerName.
func (c *combat) OwnerID(name string) core.OwnerID { return c.Rows.OwnerID(name) }
