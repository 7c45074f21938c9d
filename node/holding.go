package node

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/border"
)

const (
	maxRecord = 512 << 10 // bytes, beyond which changes wait for the next record
	maxParcel = 64        // roots
	// minLogLength is how many records a log may have before all is written anew, so that a successor reads it quickly.
	minLogLength = 32
	// nodeOriginLife is how long the count of a node's crossings is kept after the last.
	nodeOriginLife = 24 * time.Hour
)

// holding is a region that this node owns: what is in it, and what its log does not have yet.
type holding struct {
	*base
	claim
	log       appender
	heldUntil core.Time
	closing   bool // it is to be released
	released  bool // its last record is on the way

	entities set[border.Ref]
	keys     keyTable
	outbox   outbox
	adopted  map[origin]adoptedCount
	stored   map[origin]uint64 // the counts that the log has

	removed      set[border.Ref]
	freed        map[regionIndex][]border.Ref // the removed vehicles whose keys another region keeps
	arrivals     []border.Ref                 // that must be in the same record as their count
	arrivalBytes int
	hasAdopted   bool // since the last record
	dirty        refQueue
	nextSave     core.Time
	rewrite      rewrite
}

// rewrite is the progress of writing every entity anew, after which older records are not needed.
type rewrite struct {
	running bool
	left    int      // of the dirty queue
	from    Sequence // its first record
	records int      // that it has taken
	since   int      // records after it
}

// refQueue is a set in the order of adding.
type refQueue struct {
	refs   []border.Ref
	queued set[border.Ref]
}

func (q *refQueue) push(ref border.Ref) {
	if !q.queued[ref] {
		q.queued.add(ref)
		q.refs = append(q.refs, ref)
	}
}

func (q *refQueue) pop(most int) []border.Ref {
	count := min(most, len(q.refs))
	popped := q.refs[:count:count]
	q.refs = q.refs[count:]
	q.queued.remove(popped...)
	return popped
}

// newHolding takes over from a candidate whose claim is stored.
func newHolding(b *base, c *candidate) *holding {
	latest := &c.history.latest
	h := &holding{
		base: b, claim: claim{c.region, c.log.last}, log: c.log, heldUntil: c.log.startedAt.Add(b.timing.hold),
		entities: set[border.Ref]{}, removed: set[border.Ref]{}, dirty: refQueue{queued: set[border.Ref]{}},
		keys: c.history.keys, freed: map[regionIndex][]border.Ref{},
		adopted: map[origin]adoptedCount{}, stored: map[origin]uint64{},
		outbox: outbox{origin(c.region), latest.RecoveredAt, latest.Sent, c.history.departures},
	}
	if !c.history.isFree() {
		h.outbox.recoveredAt = b.clock.Now()
	}
	for _, count := range latest.Sent {
		h.outbox.confirm(count.To, count.Confirmed)
	}
	for _, count := range latest.Adopted {
		if _, isRegion := count.From.region(); isRegion || b.clock.Now().Sub(count.Time) < nodeOriginLife {
			h.adopted[count.From] = count
			h.stored[count.From] = count.Number
		}
	}
	return h
}

func (h *holding) isHeld() bool { return !h.released && h.now() < h.heldUntil }

// noteGone has the log learn that entities are gone for good, and frees their keys if this region keeps them.
func (h *holding) noteGone(refs ...border.Ref) {
	h.removed.add(refs...)
	h.keys.remove(refs...)
}

func (h *holding) startRewrite() {
	for _, ref := range slices.Concat(sortedRefs(h.entities), sortedRefs(h.keys.byVehicle)) {
		h.dirty.push(ref)
	}
	h.rewrite = rewrite{running: true, left: len(h.dirty.refs)}
}

// nextRecord returns what must be appended now, or nil. A checkpoint has all changes, as far as they fit, and renews
// the claim. Other records only have crossings. With mayRelease, the checkpoint that completes a rewrite ends the term.
func (h *holding) nextRecord(mayRelease bool) (r *record, checkpoint bool) {
	for _, keeper := range sortedKeys(h.freed) {
		h.outbox.add(crossing{To: keeper, Time: h.clock.Now(), Freed: h.freed[keeper]})
	}
	clear(h.freed)
	departures := h.outbox.uncommitted()
	checkpoint = h.now() >= h.nextSave || mayRelease
	if !checkpoint && len(departures) == 0 && !h.hasAdopted {
		return nil, false
	}
	r = &record{
		Kind: recordChanges, Term: h.Term, RecoveredAt: h.outbox.recoveredAt,
		Removed: sortedRefs(h.removed), Departures: departures, Sent: h.outbox.counts,
	}
	for _, from := range sortedKeys(h.adopted) {
		r.Adopted = append(r.Adopted, h.adopted[from])
	}
	p := packer{holding: h, record: r, packed: set[border.Ref]{}, keyed: set[border.Ref]{}}
	for _, x := range departures {
		p.addKeys(x.Refs)
	}
	p.add(h.arrivals)
	clear(h.removed)
	h.arrivals, h.arrivalBytes, h.hasAdopted = nil, 0, false
	if checkpoint {
		h.addChanges(&p, mayRelease)
	}
	return r, checkpoint
}

func (h *holding) addChanges(p *packer, mayRelease bool) {
	if !h.rewrite.running && h.rewrite.since >= max(minLogLength, 4*h.rewrite.records) {
		h.startRewrite()
	}
	for len(h.dirty.refs) > 0 && (p.size < maxRecord || mayRelease && h.rewrite.left <= 0) {
		refs := h.dirty.pop(maxParcel)
		h.rewrite.left -= len(refs)
		p.add(refs)
	}
	if len(h.dirty.refs) > 0 {
		return
	}
	h.nextSave = h.now().Add(h.timing.checkpoint)
	if mayRelease {
		p.record.Kind = recordRelease
	}
}

// noteStored takes a record that the log now has.
func (h *holding) noteStored(checkpoint bool) {
	h.outbox.commit(h.log.last)
	w := &h.rewrite
	if checkpoint {
		h.heldUntil = h.log.startedAt.Add(h.timing.hold)
		h.metrics.Checkpoints++
	}
	if !checkpoint || !w.running {
		w.since++
		return
	}
	if w.records == 0 {
		w.from = h.log.last
	}
	w.records++
	if w.left <= 0 {
		w.running = false
		h.trim(w.from)
	}
}

func (h *holding) trim(before Sequence) {
	if len(h.outbox.pending) > 0 {
		before = min(before, h.outbox.pending[0].entry)
	}
	h.transport.Trim(h.log.log, before)
}

// packer adds entities to a record, each once.
type packer struct {
	holding *holding
	record  *record
	packed  set[border.Ref]
	keyed   set[border.Ref]
	size    int
}

// addKeys adds those that the region keeps for some vehicles.
func (p *packer) addKeys(refs []border.Ref) {
	for _, ref := range refs {
		if key, kept := p.holding.keys.byVehicle[ref]; kept && !p.keyed[ref] {
			p.keyed.add(ref)
			p.size += len(key)
			p.record.Keys = append(p.record.Keys, takenKey{ref, key})
		}
	}
}

// add packs the assemblies of those refs that are still in the region, and the keys of all.
func (p *packer) add(refs []border.Ref) {
	p.addKeys(refs)
	port := p.holding.port
	var roots, counted []border.Ref
	for _, ref := range refs {
		unit, exists := port.Unit(ref)
		if !exists || !p.holding.entities[ref] || p.packed[ref] || slices.Contains(roots, unit.Root) {
			continue
		}
		roots = append(roots, unit.Root)
		for _, member := range port.Members(unit.Root) {
			if p.holding.entities[member] {
				counted = append(counted, member)
			}
		}
	}
	if len(roots) > 0 {
		data := port.Pack(nil, roots...)
		p.packed.add(counted...)
		p.addKeys(counted)
		p.size += len(data)
		p.record.Parcels = append(p.record.Parcels, parcel{counted, data})
	}
}
