package vehicles

import (
	"cmp"
	"container/heap"
	"iter"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
)

// timers says when vehicles that have expired or are abandoned must be removed.
type timers struct {
	*store
	sight *entity.Cursor
	queue removalQueue
}

type timerState struct {
	queuedAt  int32 // its index in the queue, plus one; 0 while no removal is scheduled
	seen      bool
	removeAt  core.Time
	expires   core.Option[core.Time]
	idleSince core.Time // when it was last occupied or seen
}

// SetTimeToLive has a vehicle removed after a time, or, if anyone is aboard its assembly then,
// once that is empty. 0 cancels that.
func (ed Editor) SetTimeToLive(id core.VehicleID, ttl time.Duration) error {
	e, err := ed.edit(id)
	if err := cmp.Or(err, checkTimer("TimeToLive", ttl)); err != nil {
		return err
	}
	ed.registry.timers.setTimeToLive(e, ttl)
	ed.registry.table.Record(e.Row, entity.Settings)
	return nil
}

func (t *timers) setTimeToLive(e *entry, ttl time.Duration) {
	e.timer.expires = core.Option[core.Time]{}
	if ttl > 0 {
		e.timer.expires = core.Some(t.clock.Now().Add(ttl))
	}
	t.schedule(e)
}

// noteUse restarts the time for which a vehicle, and the rest of its assembly, has been idle.
func (t *timers) noteUse(used *entry) {
	for e := range used.root().subtree {
		if _, expires := e.timer.expires.Get(); expires || e.Settings.AbandonAfter > 0 {
			e.timer.idleSince = t.clock.Now()
			t.schedule(e)
		}
	}
}

// inUse reports whether anyone has a seat in a vehicle's assembly, or has one held.
func (e *entry) inUse() bool {
	for vehicle := range e.root().subtree {
		if len(vehicle.cabin.occupants) > 0 || len(vehicle.holds) > 0 {
			return true
		}
	}
	return false
}

// noteSight follows which vehicles the last tick has left with any viewer.
func (t *timers) noteSight(lastTick core.Time) {
	for row := range t.sight.Read() {
		e := t.live(row)
		seen := t.table.Viewers(row) > 0
		if e != nil && e.timer.seen != seen {
			e.timer.seen = seen
			e.timer.idleSince = max(e.timer.idleSince, lastTick)
			t.schedule(e)
		}
	}
}

func (t *timers) schedule(e *entry) {
	t.cancel(e)
	at, due := e.timer.expires.Get()
	abandonedAt := e.timer.idleSince.Add(e.Settings.AbandonAfter)
	if e.Settings.AbandonAfter > 0 && !e.timer.seen && (!due || abandonedAt < at) {
		at = abandonedAt
		due = true
	}
	if due && !e.Guest && !e.inUse() {
		e.timer.removeAt = at
		heap.Push(&t.queue, e)
	}
}

func (t *timers) cancel(e *entry) {
	if e.timer.queuedAt != 0 {
		heap.Remove(&t.queue, int(e.timer.queuedAt-1))
	}
}

// due drains the vehicles whose time is up, each with the reason for removing it.
func (t *timers) due(now core.Time) iter.Seq2[*entry, Reason] {
	return func(yield func(*entry, Reason) bool) {
		for len(t.queue) > 0 && t.queue[0].timer.removeAt <= now {
			e := heap.Pop(&t.queue).(*entry)
			reason := ReasonAbandoned
			if e.timer.expires == core.Some(e.timer.removeAt) {
				reason = ReasonExpired
			}
			if !yield(e, reason) {
				return
			}
		}
	}
}

// removalQueue is a heap, soonest first.
type removalQueue []*entry

func (q removalQueue) Len() int { return len(q) }

func (q removalQueue) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(q[i].timer.removeAt, q[j].timer.removeAt), cmp.Compare(q[i].ID, q[j].ID)) < 0
}

func (q removalQueue) Swap(i, j int) {
	q[i], q[j] = q[j], q[i]
	q[i].timer.queuedAt = int32(i + 1)
	q[j].timer.queuedAt = int32(j + 1)
}

func (q *removalQueue) Push(e any) {
	*q = append(*q, e.(*entry))
	e.(*entry).timer.queuedAt = int32(len(*q))
}

func (q *removalQueue) Pop() any {
	last := (*q)[len(*q)-1]
	last.timer.queuedAt = 0
	*q = (*q)[:len(*q)-1]
	return last
}
