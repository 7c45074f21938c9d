package core

import "iter"

// DefaultEventLimit is how many events may wait before changes are refused.
const DefaultEventLimit = 1 << 18

// Journal is the ordered queue of events that the parts of one world share.
// It also decides whether a change may start now. The zero value is ready.
type Journal struct {
	// Limit is how many events may wait before changes are refused. Default [DefaultEventLimit].
	Limit int

	events    []Event
	next      int             // index of the first event not yet drained
	refusals  map[Refused]int // how often each waiting refusal has happened, by its key
	callbacks int             // how many callbacks are running
}

// Admit returns nil if a change may start now.
func (j *Journal) Admit() error {
	limit := j.Limit
	if limit == 0 {
		limit = DefaultEventLimit
	}
	if waiting := len(j.events) - j.next; waiting >= limit && j.callbacks == 0 {
		return ErrEventsFull.Because("%d events are waiting, and the limit is %d: drain Events", waiting, limit)
	}
	return j.AdmitRemoval()
}

// AdmitRemoval is Admit for changes that a full queue must not stop: those
// that take something away or raise no event.
func (j *Journal) AdmitRemoval() error {
	if j.callbacks > 0 {
		return ErrInCallback
	}
	return nil
}

// Callback runs code of the host's, and admits no change meanwhile.
func (j *Journal) Callback(run func()) {
	j.callbacks++
	defer func() { j.callbacks-- }()
	run()
}

// Record queues an event. It never drops one: ask Admit before the change.
func (j *Journal) Record(event Event) { j.events = append(j.events, event) }

// Refuse queues a [Refused], or counts it in a like one that is still waiting.
func (j *Journal) Refuse(refused Refused) {
	if j.refusals == nil {
		j.refusals = map[Refused]int{}
	}
	key := refused.likeness()
	if j.refusals[key]++; j.refusals[key] == 1 {
		j.Record(refused)
	}
}

func (r Refused) likeness() Refused {
	return Refused{Player: r.Player, Request: r.Request, Code: r.Code}
}

// Events drains the queue in order, including what the loop's body raises.
// Whatever a break leaves stays queued. Inside a callback it yields nothing.
func (j *Journal) Events() iter.Seq[Event] {
	return func(yield func(Event) bool) {
		for j.next < len(j.events) && j.callbacks == 0 {
			if !yield(j.take()) {
				return
			}
		}
	}
}

func (j *Journal) take() Event {
	event := j.events[j.next]
	j.next++
	// Compacting at the half keeps a queue that never quite empties from growing.
	if 2*j.next >= len(j.events) {
		kept := copy(j.events, j.events[j.next:])
		clear(j.events[kept:])
		j.events, j.next = j.events[:kept], 0
	}
	if refused, ok := event.(Refused); ok {
		key := refused.likeness()
		refused.Count = max(j.refusals[key], refused.Count)
		delete(j.refusals, key)
		return refused
	}
	return event
}
