package stats

import (
	"slices"

	"github.com/motorpool/motorpool/core"
)

// Embedder is a server that must act on a death or a respawn before anything
// else happens, such as by freeing the player's seat. The ledger calls it once
// the change is complete and its events are recorded.
type Embedder interface {
	PlayerDied(player core.PlayerID)
	PlayerRespawning(player core.PlayerID, at Placement)
}

// Change says what must be sent again of one player.
type Change struct {
	Player core.PlayerID
	State  bool // see [Ledger.State]
	Life   bool // see [Players.Life]
}

// NextChange takes from the feed a player who was added or changed, or returns
// false if there is none. However often a player changed, they wait in the
// feed once. Regeneration is no change, since a client works it out.
func (l *Ledger) NextChange() (Change, bool) {
	for {
		p, waiting := l.book.changes.pop()
		if !waiting {
			return Change{}, false
		}
		if change := p.unsent; change.Player != 0 { // or else removed since
			p.unsent = Change{}
			return change, true
		}
	}
}

// NextHit takes the oldest credited hit from the feed, or returns false if
// there is none. Its victim and attacker may have been removed since.
func (l *Ledger) NextHit() (Damaged, bool) { return l.book.hits.pop() }

func (b *book) report(p *player, change Change) {
	if !b.config.Feed {
		return
	}
	if p.unsent.Player == 0 {
		b.changes.push(p)
	}
	p.unsent = Change{Player: p.id, State: p.unsent.State || change.State, Life: p.unsent.Life || change.Life}
}

func (b *book) admitHitToFeed() error {
	if limit := b.config.MaxFeedHits; b.hits.len() >= limit {
		return core.ErrLimit.Because("MaxFeedHits is %d, and as many are waiting: drain NextHit", limit)
	}
	return nil
}

// queue is first in, first out, and reuses its memory.
type queue[T any] struct {
	items []T
	next  int
}

func (q *queue[T]) len() int { return len(q.items) - q.next }

func (q *queue[T]) push(item T) { q.items = append(q.items, item) }

func (q *queue[T]) pop() (item T, ok bool) {
	if q.len() == 0 {
		return item, false
	}
	item = q.items[q.next]
	if q.next++; q.next >= q.len() {
		q.items, q.next = slices.Delete(q.items, 0, q.next), 0
	}
	return item, true
}
