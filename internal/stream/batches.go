package stream

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// farDetailEvery is how many of a far vehicle's records share one with the slow fields.
const farDetailEvery = 6

// courier builds the motion packets of some viewers. Each has its own memory, so several can run at once.
type courier struct {
	arena   arena
	batches [][]byte
	due     []vehicles.Slot // for direct players
}

// delivery is the part of a courier's output that is for one viewer, and that the host has not taken.
type delivery struct {
	courier  *courier
	from, to int32
}

// packing is one viewer's motion while it is being written.
type packing struct {
	*courier
	records []record
	movers  []mover
	self    roster.Slot
	direct  bool
	tick    core.Tick
	origin  *geom.Vec
	batch   wire.BatchWriter
	bytes   int // in the finished batches
}

// sendMotion gives a viewer this frame's records. It writes only to the viewer and the courier.
func (s *Streamer) sendMotion(v *viewer, c *courier) {
	mo, t := &s.motion, &v.traffic
	if mo.farEvery == 1 {
		t.split = int32(len(t.slots))
	} else if !t.far.open && (mo.frame+uint32(v.slot))%mo.farEvery == 0 {
		t.sort(mo.records, spotAt(v.eye), mo.nearSq)
		t.far.begin(mo.frame)
		t.farRounds++
	}
	if !t.near.open {
		t.near.begin(mo.frame)
	}
	p := packing{courier: c, records: mo.records, movers: mo.movers, self: v.slot, direct: v.direct, tick: mo.tick, origin: &v.eye}
	v.delivery = delivery{c, p.count(), 0}
	// However much else is sent, motion gets half of the budget, and each lane half of that.
	allowance := max(s.credit(v), mo.leastAllowance)
	if t.far.open {
		p.send(&t.near, t.slots[:t.split], allowance/2, 0)
		p.send(&t.far, t.slots[t.split:], allowance, uint32(t.farRounds)+1)
	}
	p.send(&t.near, t.slots[:t.split], allowance, 0)
	p.finishBatch()
	v.delivery.to = p.count()
	s.charge(v, p.bytes)
}

func (p *packing) count() int32 {
	if p.direct {
		return int32(len(p.due))
	}
	return int32(len(p.batches))
}

// send goes on with a round until it ends or the viewer's bytes reach the
// allowance. A far round has a turn above 0, which picks its detailed records.
func (p *packing) send(r *round, lane []vehicles.Slot, allowance int, turn uint32) {
	for r.open {
		rest := lane[min(int(r.next), len(lane)):]
		room := allowance - p.bytes - p.batch.Size()
		if r.open = len(rest) > 0; !r.open || room <= 0 {
			return
		}
		if p.direct {
			r.next += int32(p.list(rest, r.since, room))
			continue
		}
		if p.batch.Size() == 0 || p.batch.Full() {
			p.finishBatch()
			p.batch = wire.StartBatch(p.arena.room(), p.tick, *p.origin)
		}
		r.next += int32(p.fill(rest, r.since, p.batch.Size()+room, turn))
	}
}

// fill is the hot loop of a tick. It adds records until the batch is full or
// has reached a size, and returns how many vehicles it has been through.
func (p *packing) fill(lane []vehicles.Slot, since uint32, size int, turn uint32) int {
	batch, records, self := p.batch, p.records, p.self
	size = min(size, wire.FullBatch)
	done := 0
	for ; done < len(lane) && batch.Size() < size; done++ {
		r := &records[lane[done]]
		if int32(r.frame-since) <= 0 || r.holder == self {
			continue
		}
		detailed := r.detailed
		if turn != 0 {
			detailed = r.urgent || turn%farDetailEvery == 0
		}
		batch = batch.With(&r.packed, detailed)
	}
	p.batch = batch
	return done
}

// list is fill for a direct player, whose records count as if they had been encoded.
func (p *packing) list(lane []vehicles.Slot, since uint32, room int) int {
	const usualRecord = 28 // bytes
	done := 0
	for limit := p.bytes + room; done < len(lane) && p.bytes < limit; done++ {
		if r := &p.records[lane[done]]; int32(r.frame-since) > 0 && r.holder != p.self && p.movers[lane[done]].typed != nil {
			p.due, p.bytes = append(p.due, lane[done]), p.bytes+usualRecord
		}
	}
	return done
}

func (p *packing) finishBatch() {
	if packet := p.batch.Finish(); packet != nil {
		p.arena.keep(packet)
		p.batches, p.bytes = append(p.batches, packet), p.bytes+len(packet)
	}
	p.batch = wire.BatchWriter{}
}
