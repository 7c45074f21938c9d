package batch

import (
	"encoding/binary"
	"math"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/quantise"
	"github.com/motorpool/motorpool/people"
)

// The sizes of a person's record.
const (
	PersonSize       = 13 // bytes
	LongPersonSize   = 14 // bytes, with a handle that does not fit shortHandleBits
	PersonHandleBits = 23
	PersonPeriod     = 256 // m after which a record's coordinates repeat

	shortHandleBits     = 15
	personStepsPerMetre = 64
	personAxisBits      = 14
	personTickBits      = 11
	headingBits         = 9
	pitchSteps          = 63 / (math.Pi / 2) // in a radian
)

// Person is one person's pose as bytes, padded to one vector move.
type Person [16]byte

// Person returns the start of a record's memory, to hold a person's.
func (r *Record) Person() *Person { return (*Person)(r[:]) }

// Size returns how many of the record's bytes are sent. The first byte says that.
func (r *Person) Size() int { return PersonSize + int(r[0]&1) }

// Pack encodes a valid pose, without its vehicle and its velocity.
func (r *Person) Pack(handle Handle, tick core.Tick, pose *people.Pose, still bool) {
	steps := pose.Position.Scale(personStepsPerMetre)
	place := axes(quantise.Nearest(steps.X), quantise.Nearest(steps.Y), quantise.Nearest(steps.Z), personAxisBits)
	high := uint8(handle >> shortHandleBits)
	le := binary.LittleEndian
	le.PutUint16(r[0:], uint16(handle<<1)|uint16(quantise.Bit(high != 0)))
	le.PutUint16(r[2:], pose.Bits)
	le.PutUint64(r[4:], place|quantise.LowBits(int64(tick), personTickBits)<<42|quantise.PackPhase(pose.Heading, headingBits)<<53|uint64(pose.Stance)<<62)
	r[12] = uint8(round(pose.Pitch*pitchSteps, 7)) | quantise.Bit(still)<<7
	r[13] = high
}

// Unpack decodes a record that was sent at a tick. The position is within half of [PersonPeriod] of 0.
func (r *Person) Unpack(sent core.Tick, pose *people.Pose) (handle Handle, tick core.Tick, still bool) {
	le := binary.LittleEndian
	word := le.Uint64(r[4:])
	axis := func(i uint) float64 {
		return float64(quantise.Signed(word>>(i*personAxisBits), personAxisBits)) / personStepsPerMetre
	}
	*pose = people.Pose{
		Position: geom.V(axis(0), axis(1), axis(2)),
		Heading:  float64(quantise.Signed(word>>53, headingBits)) * (2 * math.Pi / (1 << headingBits)),
		Pitch:    max(float64(quantise.Signed(uint64(r[12]), 7))/pitchSteps, -math.Pi/2),
		Stance:   people.Stance(word >> 62),
		Bits:     le.Uint16(r[2:]),
	}
	handle = Handle(le.Uint16(r[0:]) >> 1)
	if r.Size() == LongPersonSize {
		handle |= Handle(r[13]) << shortHandleBits
	}
	age := (sent - core.Tick(word>>42)) & (1<<personTickBits - 1)
	return handle, sent - age, r[12]>>7 != 0
}

// PeopleHeaderSize is the bytes of a message of people before its first record: the framing, a tick and a count.
const PeopleHeaderSize = framingSize + 5

// FinishPeople writes the header of a message of people, whose records are in place, and returns the message.
func (b *Buffer) FinishPeople(kind byte, tick core.Tick, size, count int) []byte {
	b[0] = kind
	length := uint16(size - framingSize)
	binary.LittleEndian.PutUint16(b[1:], length&0x7f|0x80|length>>7<<8)
	binary.LittleEndian.PutUint32(b[framingSize:], uint32(tick))
	b[PeopleHeaderSize-1] = uint8(count)
	return b[:size:size]
}

// Nearest returns the point nearest to a reference that has the same record as a position.
func Nearest(position, reference geom.Vec) geom.Vec {
	periods := reference.Sub(position).Scale(1.0 / PersonPeriod)
	return position.AddScaled(geom.V(math.Round(periods.X), math.Round(periods.Y), math.Round(periods.Z)), PersonPeriod)
}
