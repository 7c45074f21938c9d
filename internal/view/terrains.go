package view

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/frame"
	"github.com/motorpool/motorpool/internal/sim"
	"github.com/motorpool/motorpool/wire"
)

// terrains tells each wire player the fingerprint of its bucket's terrain, whenever that changes.
type terrains struct {
	audience *audience
	spaces   *sim.Spaces
	table    *entity.Table
	encoder  frame.Encoder
	changed  bool                         // any bucket's terrain may have, since the last tick
	byBucket map[core.Bucket]wire.Terrain // in this tick
}

// NoteTerrainChange has the next tick look at every viewer's terrain, as buckets may share one.
func (s *Views) NoteTerrainChange() { s.terrains.changed = true }

// send looks only at the viewers who have arrived somewhere, unless a terrain has changed.
func (ts *terrains) send() {
	if ts.changed {
		ts.changed = false
		for _, v := range ts.audience.byRow {
			ts.tell(v)
		}
	}
	for _, row := range ts.audience.takeArrived() {
		ts.tell(ts.audience.at(row))
	}
	clear(ts.byBucket)
}

func (ts *terrains) tell(v *viewer) {
	if v == nil || v.phase != streaming || v.direct {
		return
	}
	bucket := ts.table.At(v.row).Bucket
	message, known := ts.byBucket[bucket]
	if !known {
		message = ts.spaces.TerrainMessage(bucket)
		ts.byBucket[bucket] = message
	}
	if message != v.terrain {
		v.terrain = message
		frame.Add(&ts.encoder, &ts.audience.wake(v).outbox.trailing, message)
	}
}
