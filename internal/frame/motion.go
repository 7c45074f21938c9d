package frame

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/batch"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/wire"
)

const (
	// restAfter is how long an entity has not moved when it counts as parked.
	restAfter = 500 * time.Millisecond
	// One in so many of the records that a viewer gets of a vehicle has the slow fields.
	nearDetailEvery = 10
	farDetailEvery  = 6
	// fastSpin, in rad/s, is the most at which two records without spin show which way a vehicle turned.
	fastSpin = 4
	// shiftRounds is how many of a far vehicle's records carry a change of gear, so that loss hides none.
	shiftRounds = 4
	handleTags  = 1 << (batch.HandleBits - entity.RowBits)
)

// Beat numbers the ticks in which motion is sent, which may be rarer than ticks. The first is 1.
type Beat uint64

// Record is all that a viewer's loop reads of a moving entity, in one cache line.
type Record struct {
	Packed batch.Record
	Beat   Beat       // in which it was packed
	Holder entity.Row // who is not sent it
	Size   uint16     // of Packed, in bytes
	// LinkSize is how many bytes of [Motion.Links] go with it.
	LinkSize uint16
}

func (r *Record) dropDetail() {
	r.Packed.DropDetail()
	r.Size = batch.ShortSize
}

// Motion is the newest record of every moving vehicle.
type Motion struct {
	// Near and Far are by row. They differ in which records have the slow fields, and Far is in use only while FarEvery is above 1.
	Near, Far []Record
	Links     []*batch.Links // by row
	HasLinks  bool           // some record has had links
	Rows      []entity.Row   // that move
	Due       bool           // this tick has a beat
	Beat      Beat
	FarEvery  Beat // beats between two updates for a far viewer

	farBeat Beat    // counts up to FarEvery
	movers  []mover // by row
}

// advance begins the next beat. FarEvery changes only once every viewer has had a far round, so that none misses one.
func (m *Motion) advance(farEvery Beat) {
	m.Beat++
	m.farBeat++
	if m.farBeat < m.FarEvery {
		return
	}
	if m.FarEvery == 1 && farEvery > 1 { // Far has not been kept up
		for _, row := range m.Rows {
			m.Far[row] = m.Near[row]
		}
	}
	m.farBeat, m.FarEvery = 0, farEvery
}

// FarDue reports whether a viewer's far round begins in this beat.
func (m *Motion) FarDue(viewer entity.Row) bool {
	return Beat(phaseOf(viewer))*m.FarEvery/phases == m.farBeat
}

// mover is what packing keeps for one entity.
type mover struct {
	lastMoved core.Time
	typed     *wire.Motion // for direct players
	assembly  *assembly    // of a root that has members
	epoch     authority.Epoch
	handle    wire.Handle
	shifted   Beat   // of its last change of gear
	farPhase  uint16 // counts records, to space the detailed ones
	nearWait  uint8  // records until the next detailed one
	gear      int8
	distant   bool // a viewer may be too far for a short record
	moved     bool // in this tick
	unpacked  bool // it has moved since the last beat
	final     bool // its viewers have its pose reliably
	listed    bool // in Rows
}

// Typed returns a vehicle's record for a direct player, or nil if there was no such player when it was packed.
func (m *Motion) Typed(row entity.Row) *wire.Motion { return m.movers[row].typed }

// beginEpoch drops the motion of the last epoch, as the new one's pose goes out reliably.
func (m *Motion) beginEpoch(row entity.Row, epoch authority.Epoch, handle wire.Handle, holder entity.Row) {
	mover := &m.movers[row]
	mover.epoch, mover.handle = epoch, handle
	mover.unpacked, mover.final = false, true
	m.Near[row].Holder = holder
	m.expire(row)
}

// expire makes a row's record older than any that a viewer waits for.
func (m *Motion) expire(row entity.Row) { m.Near[row].Beat, m.Far[row].Beat = 0, 0 }

// start lists an entity that was parked.
func (m *Motion) start(row entity.Row) {
	mover := &m.movers[row]
	mover.nearWait, mover.farPhase = 0, 0
	m.expire(row)
	if !mover.listed {
		mover.listed = true
		m.Rows = append(m.Rows, row)
	}
}

func (m *mover) noteMove(now core.Time) {
	m.lastMoved = now
	m.unpacked, m.final = true, false
}

// pack encodes a vehicle's motion for this beat. Calls for different vehicles may run at once.
func (m *Motion) pack(e *entity.Entity, forms Forms) {
	mover, record := &m.movers[e.Row], &m.Near[e.Row]
	if e.Drivetrain.Gear != mover.gear {
		mover.gear = e.Drivetrain.Gear
		mover.nearWait, mover.shifted = 0, m.Beat
	}
	nearDetail, farDetail := m.detailFor(mover, e.Spin)
	record.Packed.Pack(batch.Handle(mover.handle), e.Date.Tick(), &e.Motion, nearDetail || farDetail)
	record.Beat, record.Size, record.LinkSize = m.Beat, uint16(record.Packed.Size()), 0
	if m.FarEvery > 1 {
		m.Far[e.Row] = *record
		if !farDetail {
			m.Far[e.Row].dropDetail()
		}
	}
	if !nearDetail {
		record.dropDetail()
	}
	mover.countRecord(m.FarEvery)
	mover.unpacked = false
	if forms&Typed == 0 {
		mover.typed = nil
		return
	}
	if mover.typed == nil {
		mover.typed = new(wire.Motion)
	}
	*mover.typed = wire.Motion{Vehicle: e.VehicleID(), Sample: authority.Sample{Epoch: mover.epoch, Tick: e.Date.Tick(), Motion: e.Motion}}
}

// detailFor reports which viewers are to get a vehicle's next record with its slow fields.
func (m *Motion) detailFor(mover *mover, spin geom.Vec) (near, far bool) {
	if mover.distant || spin.Dot(spin) > fastSpin*fastSpin {
		return true, true
	}
	// A far viewer gets one of every FarEvery records.
	far = Beat(mover.farPhase) < m.FarEvery || m.Beat-mover.shifted < shiftRounds*m.FarEvery
	return mover.nearWait == 0, far && m.FarEvery > 1
}

func (m *mover) countRecord(farEvery Beat) {
	m.nearWait = (m.nearWait + nearDetailEvery - 1) % nearDetailEvery
	m.farPhase++
	if Beat(m.farPhase) >= farDetailEvery*farEvery {
		m.farPhase = 0
	}
}

func (m *Motion) dropUnlisted() {
	m.Rows = slices.DeleteFunc(m.Rows, func(row entity.Row) bool { return !m.movers[row].listed })
}
