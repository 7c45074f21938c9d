// Package journal is the ordered queue of events that the parts of one world, or of one replica, share.
package journal

import (
	"cmp"
	"iter"

	"github.com/motorpool/motorpool/core"
)

// DefaultLimit is how many events may wait before changes are refused.
const DefaultLimit = 1 << 18

// Journal is the queue. It also decides whether a change may start now. The zero value is ready.
type Journal struct {
	// Limit is how many events may wait before changes are refused. Default [DefaultLimit].
	Limit int
	// Frozen refuses changes, as a node of a cluster cannot prove what it owns.
	Frozen bool

	events    []core.Event
	next      int                  // index of the first event not yet drained
	refusals  map[core.Refused]int // how often each waiting refusal has happened, by its key
	callbacks int                  // how many callbacks are running
}

// CheckRoom returns nil if a change may start now.
func (j *Journal) CheckRoom() error {
	limit := cmp.Or(j.Limit, DefaultLimit)
	if waiting := len(j.events) - j.next; waiting >= limit && j.callbacks == 0 {
		return core.ErrEventsFull.Because("%d events are waiting, and the limit is %d: drain Events", waiting, limit)
	}
	return j.CheckNotFrozen()
}

// CheckNotFrozen is CheckRoom for changes that a full queue must not stop, and a frozen world must.
func (j *Journal) CheckNotFrozen() error {
	if j.Frozen {
		return core.ErrFrozen
	}
	return j.CheckNotInCallback()
}

// CheckNotInCallback is CheckRoom for changes that a full queue must not stop: those
// that take something away or raise no event.
func (j *Journal) CheckNotInCallback() error {
	if j.callbacks > 0 {
		return core.ErrInCallback
	}
	return nil
}

// Callback runs code of the host's, and admits no change meanwhile.
func (j *Journal) Callback(run func()) {
	j.callbacks++
	defer func() { j.callbacks-- }()
	run()
}

// Record queues an event. It never drops one: ask CheckRoom before the change.
func (j *Journal) Record(event core.Event) { j.events = append(j.events, event) }

// Refuse queues a [core.Refused], or counts it in a like one that is still waiting.
func (j *Journal) Refuse(refused core.Refused) {
	if j.refusals == nil {
		j.refusals = map[core.Refused]int{}
	}
	key := likeness(refused)
	if j.refusals[key]++; j.refusals[key] == 1 {
		j.Record(refused)
	}
}

func likeness(r core.Refused) core.Refused {
	return core.Refused{Player: r.Player, Request: r.Request, Code: r.Code}
}

// Events drains the queue in order, including what the loop's body raises.
// Whatever a break leaves stays queued. Inside a callback it yields nothing.
func (j *Journal) Events() iter.Seq[core.Event] {
	return func(yield func(core.Event) bool) {
		for j.next < len(j.events) && j.callbacks == 0 {
			if !yield(j.take()) {
				return
			}
		}
	}
}

func (j *Journal) take() core.Event {
	event := j.events[j.next]
	j.next++
	// Compacting at the half keeps a queue that never quite empties from growing.
	if 2*j.next >= len(j.events) {
		kept := copy(j.events, j.events[j.next:])
		clear(j.events[kept:])
		j.events, j.next = j.events[:kept], 0
	}
	if refused, ok := event.(core.Refused); ok {
		key := likeness(refused)
		refused.Count = max(j.refusals[key], refused.Count)
		delete(j.refusals, key)
		return refused
	}
	return event
}
