package interest

import (
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/grid"
)

// tracker keeps an anchor for each thing of one kind: the site that streaming
// goes by. An anchor trails its thing by a bounded time and distance, so that
// the search around it runs a few times a second and not on every sample.
type tracker[Slot ~uint32] struct {
	anchors *grid.Grid[Slot]
	trails  []trail // by slot
	waiting []Slot  // those that have moved lately
	ripe    []Slot
}

type trail struct {
	site    grid.Site // where the thing really is
	due     core.Time // when its anchor must follow
	waiting bool
	gone    bool
}

// at is the anchor that something is moved from or to. It is absent before an add and after a removal.
type at struct {
	grid.Site
	present bool
}

func (a at) near(site grid.Site, radius grid.Length) bool { return a.present && a.Near(site, radius) }

func (t *tracker[Slot]) anchor(slot Slot) at {
	site, present := t.anchors.Site(slot)
	return at{site, present}
}

// touch notes where a thing is now.
func (t *tracker[Slot]) touch(slot Slot, site grid.Site, urgent bool, x *ranges) {
	tr := dense.At(&t.trails, slot)
	tr.site, tr.gone = site, false
	if !tr.waiting {
		// Things that set off together are spread over the ticks, by a multiplicative hash of the slot.
		tr.waiting, tr.due = true, x.now.Add((x.Lag-x.tickGap)*time.Duration(uint8(slot*157))/256)
		t.waiting = append(t.waiting, slot)
	}
	if urgent || !t.anchor(slot).near(site, x.leash) {
		tr.due = x.now
	}
}

// due returns the things whose anchors must move in this tick, as the next would be too late.
func (t *tracker[Slot]) due(x *ranges) []Slot {
	t.ripe = t.ripe[:0]
	kept := t.waiting[:0]
	for _, slot := range t.waiting {
		tr := &t.trails[slot]
		if tr.due > x.now && tr.due >= x.now.Add(x.tickGap) {
			kept = append(kept, slot)
		} else if tr.waiting = !tr.gone && t.anchor(slot) != (at{tr.site, true}); tr.waiting {
			tr.due = x.now.Add(x.Lag)
			kept, t.ripe = append(kept, slot), append(t.ripe, slot)
		}
	}
	t.waiting = kept
	return t.ripe
}

// follow moves an anchor to its thing.
func (t *tracker[Slot]) follow(slot Slot) (from, to at) {
	from, to = t.anchor(slot), at{t.trails[slot].site, true}
	t.anchors.Put(slot, to.Site)
	return from, to
}

// remove takes a thing away, and returns where its anchor was.
func (t *tracker[Slot]) remove(slot Slot) at {
	from := t.anchor(slot)
	t.anchors.Remove(slot)
	dense.At(&t.trails, slot).gone = true
	return from
}
