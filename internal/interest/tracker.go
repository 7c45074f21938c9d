package interest

import (
	"math"
	"math/bits"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/grid"
)

// tracker keeps an anchor for each thing of one kind: the site that streaming
// goes by. An anchor trails its thing by a bounded time and distance, so that
// the search around it runs a few times a second and not on every sample.
type tracker[Slot ~uint32] struct {
	usual   *grid.Grid[Slot] // the anchors of things with the world's radii
	layers  []layer[Slot]    // the others
	anchors []anchor         // by slot
	trails  []trail          // likewise
	waiting []Slot           // those that have moved lately
	ripe    []Slot
}

// layer holds the things whose own stream-out radius is at most reach, and more than half of it.
type layer[Slot ~uint32] struct {
	reach grid.Length
	grid  *grid.Grid[Slot]
}

// radii are the distances at which a thing streams in and out. The zero value is the world's.
type radii struct{ in, out grid.Length }

type anchor struct {
	at
	radii
}

type trail struct {
	site    grid.Site // where the thing really is
	due     core.Time // when its anchor must follow
	waiting bool
	hurried bool // it must follow in this tick, out of its turn
	gone    bool
}

// at is where an anchor is. It is absent before an add and after a removal.
type at struct {
	grid.Site
	present bool
}

func (a at) near(site grid.Site, radius grid.Length) bool { return a.present && a.Near(site, radius) }

// distSq is beyond any radius for an absent anchor, and for another bucket.
func (a *at) distSq(site grid.Site) grid.Squared {
	if !a.present || a.Bucket != site.Bucket {
		return math.MaxInt64
	}
	return a.DistSq(site.Point)
}

// touch notes where a thing is now.
func (t *tracker[Slot]) touch(slot Slot, site grid.Site, urgent bool, x *ranges) {
	tr, a := dense.At(&t.trails, slot), dense.At(&t.anchors, slot)
	tr.site, tr.gone = site, false
	if !tr.waiting {
		tr.waiting, tr.due = true, x.now.Add(spread(slot, x.Lag-x.tickGap))
		t.waiting = append(t.waiting, slot)
	}
	if urgent || !a.near(site, x.leash) {
		tr.due, tr.hurried = x.now, true
	}
}

// spread returns a share of a time, by a multiplicative hash of the slot. It keeps things
// that set off or were placed together from following in the same tick ever after.
func spread[Slot ~uint32](slot Slot, over time.Duration) time.Duration {
	return over * time.Duration(uint8(slot*157)) / 256
}

// due returns the things whose anchors must move in this tick, as the next would be too late.
func (t *tracker[Slot]) due(x *ranges) []Slot {
	t.ripe = t.ripe[:0]
	kept := t.waiting[:0]
	for _, slot := range t.waiting {
		tr := &t.trails[slot]
		if tr.due > x.now && tr.due >= x.now.Add(x.tickGap) {
			kept = append(kept, slot)
		} else if tr.waiting = !tr.gone && t.anchors[slot].at != (at{tr.site, true}); tr.waiting {
			if tr.due = x.now.Add(x.Lag); tr.hurried {
				tr.due, tr.hurried = x.now.Add(min(x.tickGap+spread(slot, x.Lag.Truncate(x.tickGap)), x.Lag)), false
			}
			kept, t.ripe = append(kept, slot), append(t.ripe, slot)
		}
	}
	t.waiting = kept
	return t.ripe
}

// follow moves an anchor to its thing.
func (t *tracker[Slot]) follow(slot Slot) (from, to at) {
	a := &t.anchors[slot]
	from, a.at = a.at, at{t.trails[slot].site, true}
	t.gridFor(a.radii).Put(slot, a.Site)
	return from, a.at
}

// remove takes a thing away, and returns where its anchor was.
func (t *tracker[Slot]) remove(slot Slot) at {
	a := dense.At(&t.anchors, slot)
	from := a.at
	t.gridFor(a.radii).Remove(slot)
	*a, dense.At(&t.trails, slot).gone = anchor{}, true
	return from
}

func (t *tracker[Slot]) gridFor(own radii) *grid.Grid[Slot] {
	if own == (radii{}) {
		return t.usual
	}
	reach := grid.Length(1) << bits.Len64(uint64(own.out-1))
	for _, l := range t.layers {
		if l.reach == reach {
			return l.grid
		}
	}
	t.layers = append(t.layers, layer[Slot]{reach, grid.New[Slot](reach)})
	return t.layers[len(t.layers)-1].grid
}
