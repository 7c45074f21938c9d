package remote

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/pack"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/stats"
)

const (
	recentFor = time.Second
	maxRecent = 64
)

// recent holds a person's last hits, deaths and respawns. They travel with the
// person's state, so each node tells its viewers of each once, in order, even if it misses a message.
type recent struct {
	count uint64 // ever
	list  []announcement
}

// announcement is a hit, or else a transition.
type announcement struct {
	number     uint64
	date       core.Time
	hit        *stats.Damaged
	transition roster.Transition
}

func (r *recent) add(a announcement) {
	r.count++
	a.number = r.count
	r.list = append(r.list, a)
	r.trim(a.date)
}

// trim keeps the last respawn however old, as it may take a player's own node a while to follow.
func (r *recent) trim(now core.Time) {
	var respawn uint64
	for _, a := range r.list {
		if _, is := a.transition.Respawn.Get(); is {
			respawn = a.number
		}
	}
	r.list = slices.DeleteFunc(r.list, func(a announcement) bool {
		return a.number != respawn && (now.Sub(a.date) > recentFor || r.count-a.number >= maxRecent)
	})
}

// announce logs those after a number.
func (r *recent) announce(table *entity.Table, row entity.Row, after uint64) {
	for _, a := range r.list {
		switch {
		case a.number <= after:
		case a.hit != nil:
			table.Announce(row, *a.hit, entity.None) // the owner confirms it to the attacker
		default:
			table.Announce(row, a.transition, entity.None)
		}
	}
}

func (r *recent) pack(c *pack.Coder) {
	pack.Uint(c, &r.count)
	pack.List(c, &r.list, func(a *announcement) {
		pack.Uint(c, &a.number)
		c.Times(&a.date)
		pack.Pointer(c, &a.hit, func(hit *stats.Damaged) { packHit(c, hit) })
		if a.hit == nil {
			packTransition(c, &a.transition)
		}
	})
}

// packHit codes what viewers are told.
func packHit(c *pack.Coder, hit *stats.Damaged) {
	pack.Uint(c, &hit.Victim, &hit.Attacker)
	c.Floats(&hit.Amount, &hit.Health, &hit.MaxHealth)
	pack.Text(c, &hit.BodyPart)
	c.Vecs(&hit.Direction)
}

func packTransition(c *pack.Coder, t *roster.Transition) {
	t.Life.Pack(c)
	pack.Option(c, &t.Respawn, func(at *stats.Placement) {
		pack.Uint(c, &at.Bucket)
		c.Vecs(&at.Position)
		c.Floats(&at.Heading)
	})
}
