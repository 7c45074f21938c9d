package wire

import (
	"encoding/binary"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

// Handle is the short name that a [Batch] has for one vehicle in one epoch.
// [Create] and [Authority] say what it is.
type Handle uint32

// HandleBits is how many bits of a handle travel.
const HandleBits = 27

// Record is the motion of one vehicle in a [Batch].
type Record struct {
	Handle Handle
	Tick   core.Tick // on the server's clock, at most 4 s before the batch's
	// Detailed says that the record also has spin, gear, maximum rpm, speed,
	// wheel phase and loads, and that its position may be anywhere. Otherwise
	// those read as zero, and it must be within [ShortReach] of the batch's origin.
	Detailed bool
	authority.Motion
}

// ShortReach is how far, in metres on each axis, a record without detail can be from its batch's origin.
const ShortReach = 960

const (
	shortSize    = 25
	detailedSize = 41
	detailFlag   = 1 << (HandleBits % 8) // in byte 3

	stepsPerMetre = 128
	nearBits      = 18 // of each axis, in every record
	farBits       = 10 // above those, in the detail
	tickBits      = 12
)

// PackedRecord is a record's bytes, ready to be copied into any viewer's batch.
type PackedRecord [48]byte // padded, as whole vector moves are quicker than an exact copy

// Pack encodes valid motion whose rotation has unit length.
func (p *PackedRecord) Pack(handle Handle, tick core.Tick, m *authority.Motion) {
	d := &m.Drivetrain
	x, y, z := nearest(m.Position.X*stepsPerMetre), nearest(m.Position.Y*stepsPerMetre), nearest(m.Position.Z*stepsPerMetre)
	flags := bit(d.Burnout) | bit(d.Reversing)<<1 | bit(d.OnGround)<<2 | bit(d.Horn)<<3
	le := binary.LittleEndian
	le.PutUint32(p[0:], uint32(handle)&(1<<HandleBits-1)|uint32(flags)<<28)
	le.PutUint64(p[4:], lowBits(x, nearBits)|lowBits(y, nearBits)<<18|lowBits(z, nearBits)<<36|
		packRoot(d.RPM, authority.MaxRPM, 11)<<54) // never negative, so its sign bit may fall off the end
	le.PutUint64(p[12:], packRotation(m.Rotation)|lowBits(int64(tick), tickBits)<<35|
		lowBits(nearest(d.Steering*60), 7)<<47|lowBits(nearest(d.Throttle*30), 5)<<54|lowBits(nearest(d.Brake*30), 5)<<59)
	le.PutUint64(p[20:], packRoots(m.Velocity, authority.MaxVelocity, 13))

	le.PutUint64(p[25:], lowBits(x>>nearBits, farBits)|lowBits(y>>nearBits, farBits)<<10|lowBits(z>>nearBits, farBits)<<20|
		packRoots(m.Spin, authority.MaxSpin, 11)<<30)
	le.PutUint64(p[33:], lowBits(int64(d.Gear), 6)|lowBits(nearest(d.MaxRPM/10), 13)<<6|
		packRoot(d.Speed, authority.MaxVelocity, 13)<<19|packPhase(d.WheelPhase, 8)<<32|
		packRoot(d.LongitudinalLoad, authority.MaxLoad, 12)<<40|packRoot(d.LateralLoad, authority.MaxLoad, 12)<<52)
}

// unpack decodes a record of a batch with this tick and this origin, in position steps.
func (p *PackedRecord) unpack(tick core.Tick, origin [3]int64) Record {
	le := binary.LittleEndian
	head, place, turn, far := le.Uint32(p[0:]), le.Uint64(p[4:]), le.Uint64(p[12:]), le.Uint64(p[25:])
	r := Record{
		Handle:   Handle(head & (1<<HandleBits - 1)),
		Tick:     tick - (tick-core.Tick(turn>>35))&(1<<tickBits-1),
		Detailed: p[3]&detailFlag != 0,
	}
	var metres [3]float64
	for axis, from := range origin {
		near := place >> (nearBits * axis)
		steps := from + signed(near-uint64(from), nearBits)
		if r.Detailed {
			steps = signed(far>>(farBits*axis), farBits)<<nearBits | int64(near&(1<<nearBits-1))
		}
		metres[axis] = float64(steps) / stepsPerMetre
	}
	r.Position, r.Rotation = authority.Confine(geom.V(metres[0], metres[1], metres[2])), unpackRotation(turn)
	r.Velocity = unpackRoots(le.Uint64(p[20:]), authority.MaxVelocity, 13)
	r.Drivetrain = authority.Drivetrain{
		RPM:      unpackRoot(place>>54, authority.MaxRPM, 11),
		Steering: min(max(float64(signed(turn>>47, 7))/60, -1), 1),
		Throttle: min(float64(turn>>54&31)/30, 1),
		Brake:    min(float64(turn>>59)/30, 1),
		Burnout:  head>>28&1 != 0, Reversing: head>>29&1 != 0, OnGround: head>>30&1 != 0, Horn: head>>31 != 0,
	}
	if r.Detailed {
		d, slow := &r.Drivetrain, le.Uint64(p[33:])
		r.Spin = unpackRoots(far>>30, authority.MaxSpin, 11)
		d.Gear, d.MaxRPM = max(int8(signed(slow, 6)), -authority.MaxGear), min(float64(slow>>6&(1<<13-1))*10, authority.MaxRPM)
		d.Speed, d.WheelPhase = unpackRoot(slow>>19, authority.MaxVelocity, 13), unpackPhase(slow>>32, 8)
		d.LongitudinalLoad, d.LateralLoad = unpackRoot(slow>>40, authority.MaxLoad, 12), unpackRoot(slow>>52, authority.MaxLoad, 12)
	}
	return r
}
