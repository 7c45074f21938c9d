package vehicles

import "iter"

// Watcher names a reader of the feed other than the streamer. Each has its own
// list of changed slots, which it drains when it likes, or never.
type Watcher uint8

// The watchers.
const (
	WatcherQueries Watcher = iota
	WatcherPhysics
	watchers
)

// Watched drains the slots that have changed since a watcher last looked, each
// once. A slot may hold another vehicle by now, or none: see [Feed.Live].
func (f *Feed) Watched(w Watcher) iter.Seq2[Slot, Parts] {
	return func(yield func(Slot, Parts) bool) {
		done := 0
		for more := true; more && done < len(f.watched[w]); done++ {
			slot := f.watched[w][done]
			unseen := &f.registry.store.at(slot).watched[w]
			parts := *unseen
			*unseen = 0
			more = yield(slot, parts)
		}
		f.watched[w] = f.watched[w][:copy(f.watched[w], f.watched[w][done:])]
	}
}

// Live returns the vehicle in a slot, or nil if it has been removed.
func (f *Feed) Live(slot Slot) *Vehicle {
	if e := f.registry.store.at(slot); e.ID != 0 && e.change.Parts&PartRemoved == 0 {
		return &e.Vehicle
	}
	return nil
}

func (f *Feed) tellWatchers(e *entry, parts Parts) {
	for w := range watchers {
		if e.watched[w] == 0 {
			f.watched[w] = append(f.watched[w], e.slot)
		}
		e.watched[w] |= parts
	}
}
