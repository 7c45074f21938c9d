package stream

import (
	"slices"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/vehicles"
)

// traffic is the vehicles that one viewer sees in motion, in two lanes: near
// ones, sent in every frame, and far ones, sent together every few frames.
// Each lane is sent in rounds. A round that the budget cuts short goes on in
// the next frame, so the rate falls for all alike and none starves.
type traffic struct {
	slots     []vehicles.Slot // the near lane, then the far one
	split     int32           // where the far one begins
	near, far round
	farRounds uint8
}

type round struct {
	next  int32  // index in its lane
	began uint32 // in this frame
	since uint32 // the frame in which the last one began; only newer records are sent
	open  bool
}

func (r *round) begin(frame uint32) { *r = round{began: frame, since: r.began, open: true} }

// spot is a position to the metre, wrapped to 16 bits. It only chooses a lane.
type spot struct{ x, y, z int16 }

func spotAt(p geom.Vec) spot { return spot{int16(int32(p.X)), int16(int32(p.Y)), int16(int32(p.Z))} }

func (s spot) distSq(t spot) int64 {
	x, y, z := int64(s.x-t.x), int64(s.y-t.y), int64(s.z-t.z)
	return x*x + y*y + z*z
}

func (t *traffic) add(slab *dense.Slab[vehicles.Slot], slot vehicles.Slot, near bool) {
	if t.slots = slab.Append(t.slots, slot); near {
		t.slots[t.split], t.slots[len(t.slots)-1] = slot, t.slots[t.split]
		t.split++
	}
}

func (t *traffic) remove(slot vehicles.Slot) {
	i := slices.Index(t.slots, slot)
	if i < int(t.split) {
		t.split--
		t.slots[i], i = t.slots[t.split], int(t.split)
	}
	t.slots = dense.Drop(t.slots, i)
}

// sort puts each vehicle in the lane for its distance now. The near ones keep their order.
func (t *traffic) sort(records []record, eye spot, nearSq int64) {
	split := 0
	for i, slot := range t.slots {
		if records[slot].spot.distSq(eye) <= nearSq {
			t.slots[i], t.slots[split] = t.slots[split], slot
			split++
		}
	}
	t.split = int32(split)
}
