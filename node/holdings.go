package node

import (
	"fmt"
	"iter"
	"slices"

	"github.com/motorpool/motorpool/internal/border"
)

// holdings is the regions that this node owns, and which of them each of its entities is in.
//
// An entity is in exactly one log. That need not be its assembly's for a moment, as one
// world's rules take no notice of borders. So even between two regions of one node it moves by a crossing.
type holdings struct {
	*base
	members  *members
	byRegion []*holding // nil where there is none
	homes    map[border.Ref]*holding
	// moving has the entities that cross between two of these regions. They stay this world's, and
	// their home is the destination, which lists them once the crossing has been committed.
	moving set[border.Ref]
	// keysOfRemoved has the moving entities that have been removed, each with its stable key or "".
	keysOfRemoved map[border.Ref]string

	beforeDrop func()
	onStored   func(*holding)    // a record has been appended
	onDropped  func(regionIndex) // its entities are guests now
}

func (hs *holdings) all() iter.Seq[*holding] {
	return func(yield func(*holding) bool) {
		for _, h := range hs.byRegion {
			if h != nil && !yield(h) {
				return
			}
		}
	}
}

// hasLapsed reports whether this node has entities that it cannot prove to be its own.
func (hs *holdings) hasLapsed() bool {
	return slices.ContainsFunc(hs.byRegion, func(h *holding) bool { return h != nil && !h.released && !h.isHeld() })
}

func (hs *holdings) runsAny() bool {
	return slices.ContainsFunc(hs.byRegion, func(h *holding) bool { return h != nil && !h.released })
}

// open adopts all that the log of a newly claimed region has.
func (hs *holdings) open(c *candidate) {
	past := &c.history
	adoption := border.Adoption{Recovered: !past.isFree(), Skip: func(ref border.Ref) bool { return !past.entities[ref] }}
	if _, err := hs.port.Adopt(adoption, past.newestFirst()...); err != nil {
		hs.fail(fmt.Errorf("the log %q: %w", c.log.log, err))
		return
	}
	h := newHolding(hs.base, c)
	hs.byRegion[h.Region] = h
	for _, ref := range sortedRefs(past.entities) {
		if !hs.settle(ref, h) {
			h.removed.add(ref)
		}
	}
	h.startRewrite()
	if adoption.Recovered {
		hs.metrics.Recoveries++
	}
	hs.members.noteTerm(hs.self, h.claim)
	hs.raise(Claimed{hs.layout.name(h.Region), h.Term, past.term, past.isFresh(), adoption.Recovered})
}

// settle gives an adopted entity its home. It refuses one that the world did not take, such as a player who has reconnected since.
func (hs *holdings) settle(ref border.Ref, h *holding) bool {
	if !hs.owns(ref) || hs.homes[ref] != nil {
		return false
	}
	hs.homes[ref] = h
	h.entities.add(ref)
	return true
}

// forget takes an entity out of its region. The caller sees to it that the log learns of that.
func (hs *holdings) forget(ref border.Ref) {
	if h := hs.homes[ref]; h != nil {
		h.entities.remove(ref)
	}
	delete(hs.homes, ref)
	delete(hs.moving, ref)
	delete(hs.keysOfRemoved, ref)
}

// noteRemoval leaves a moving entity for its arrival, as its crossing would otherwise bring it back after a failure.
func (hs *holdings) noteRemoval(ref border.Ref, stableKey string) {
	h := hs.homes[ref]
	if h == nil {
		return
	}
	if hs.moving[ref] {
		hs.keysOfRemoved[ref] = stableKey
		return
	}
	h.noteGone(ref)
	hs.forget(ref)
	if keeper := hs.layout.keeperOf(stableKey); stableKey != "" && keeper != h.Region {
		h.freed[keeper] = append(h.freed[keeper], ref)
	}
}

// noteArrival ends an entity's move to a region.
func (hs *holdings) noteArrival(ref border.Ref, h *holding) {
	if !hs.moving[ref] || hs.homes[ref] != h {
		return
	}
	stableKey, removed := hs.keysOfRemoved[ref]
	delete(hs.keysOfRemoved, ref)
	hs.moving.remove(ref)
	h.entities.add(ref)
	if removed && !hs.owns(ref) { // a player may have joined again
		hs.noteRemoval(ref, stableKey)
	}
}

// close starts handing a region over.
func (hs *holdings) close(h *holding) {
	if !h.closing {
		h.closing = true
		h.startRewrite() // which also has what changes without notice, such as budgets
	}
}

func (hs *holdings) isAnyClosing() bool {
	return slices.ContainsFunc(hs.byRegion, func(h *holding) bool { return h != nil && h.closing && !h.released })
}

// write appends what is due. With settled, no assembly is spread over two regions.
func (hs *holdings) write(settled bool) {
	for h := range hs.all() {
		if h.log.isBusy() {
			continue
		}
		r, checkpoint := h.nextRecord(h.closing && settled && len(hs.moving) == 0)
		if r == nil {
			continue
		}
		h.log.append(r, func(stored bool) { hs.finishWrite(h, r, checkpoint, stored) })
		if r.Kind == recordRelease {
			hs.disown(h, false)
		}
	}
}

func (hs *holdings) finishWrite(h *holding, r *record, checkpoint, stored bool) {
	switch {
	case hs.byRegion[h.Region] != h:
	case h.released:
		hs.byRegion[h.Region] = nil
	case !stored:
		hs.loseAll()
	default:
		h.noteStored(checkpoint)
		for _, count := range r.Adopted {
			h.stored[count.From] = count.Number
		}
		hs.onStored(h)
	}
}

// disown makes guests of a region's entities.
func (hs *holdings) disown(h *holding, lost bool) {
	hs.beforeDrop()
	var roots []border.Ref
	for _, ref := range sortedRefs(hs.homes) {
		if hs.homes[ref] != h {
			continue
		}
		hs.forget(ref)
		if unit, exists := hs.port.Unit(ref); exists && !unit.Guest {
			roots = append(roots, unit.Root)
		}
	}
	slices.SortFunc(roots, border.Ref.Compare)
	hs.port.Disown(slices.Compact(roots)...)
	h.released = true
	hs.onDropped(h.Region)
	hs.raise(Released{hs.layout.name(h.Region), h.Term, lost})
}

// loseAll drops every region once one has been taken. The others have lapsed too, as a
// rule, and their entities may be tied up with the lost one's. Each is recovered from its log.
func (hs *holdings) loseAll() {
	for h := range hs.all() {
		if !h.released {
			hs.disown(h, true)
			hs.byRegion[h.Region] = nil
		}
	}
}

// appendClaims appends those that this node can prove, and those whose release is not stored yet.
func (hs *holdings) appendClaims(claims []claim) []claim {
	for h := range hs.all() {
		if hs.now() < h.heldUntil {
			claims = append(claims, h.claim)
		}
	}
	return claims
}
