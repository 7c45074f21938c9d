package batch

import (
	"encoding/binary"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/quantise"
)

// The sizes of a link, in bytes.
const (
	TurnSize = 8  // with only a rotation
	PoseSize = 20 // with a position and a velocity too
)

const (
	linkedFlag = 1 << 7 // in the last byte of a short record
	moreFlag   = 1 << HandleBits
	placedFlag = 1 << (HandleBits + 1)

	linkPositionBits  = 21
	linkStepsPerMetre = 1024
	linkReach         = 1023 // m on each axis
	linkVelocityBits  = 10
	linkSpeed         = 64 // m/s on each axis
)

// Link is a pose in another vehicle's frame, which goes with a record: that of a hitched
// member in its parent's frame, or that of the record's own vehicle on its carrier.
type Link struct {
	Handle  Handle // of the member, or of the carrier
	Carrier bool
	geom.Pose
	Velocity geom.Vec // m/s
}

// Links is the memory for one record's links: a carrier and 15 members.
type Links [16 * PoseSize]byte

// Linked reports whether the record has links.
func (r *Record) Linked() bool { return r[ShortSize-1]&linkedFlag != 0 }

// SetLinked says that a packed record has links.
func (r *Record) SetLinked() { r[ShortSize-1] |= linkedFlag }

// Append encodes a link whose rotation has unit length. more says that another of the same record follows.
func (l *Link) Append(to []byte, more bool) []byte {
	le := binary.LittleEndian
	head := uint64(l.Handle)&(1<<HandleBits-1) | uint64(quantise.Bit(more))*moreFlag | quantise.PackRotation(l.Rotation)<<(HandleBits+2)
	if !l.Carrier && l.Position == (geom.Vec{}) && l.Velocity == (geom.Vec{}) {
		return le.AppendUint64(to, head)
	}
	steps := within(l.Position, linkReach).Scale(linkStepsPerMetre)
	place := axes(quantise.Nearest(steps.X), quantise.Nearest(steps.Y), quantise.Nearest(steps.Z), linkPositionBits)
	to = le.AppendUint64(to, head|placedFlag)
	to = le.AppendUint64(to, place|uint64(quantise.Bit(l.Carrier))<<63)
	return le.AppendUint32(to, uint32(quantise.PackRoots(within(l.Velocity, linkSpeed), linkSpeed, linkVelocityBits)))
}

func within(v geom.Vec, bound float64) geom.Vec {
	limit := geom.V(bound, bound, bound)
	return v.Min(limit).Max(limit.Neg())
}

// Read decodes the link at the start of some bytes, and returns its size, which is 0 if it is cut short.
func (l *Link) Read(from []byte) (size int, more bool) {
	le := binary.LittleEndian
	if len(from) < TurnSize {
		return 0, false
	}
	head := le.Uint64(from)
	*l = Link{Handle: Handle(head & (1<<HandleBits - 1)), Pose: geom.Pose{Rotation: quantise.UnpackRotation(head >> (HandleBits + 2))}}
	more = head&moreFlag != 0
	if head&placedFlag == 0 {
		return TurnSize, more
	}
	if len(from) < PoseSize {
		return 0, false
	}
	place := le.Uint64(from[TurnSize:])
	metres := func(axis int) float64 {
		return float64(quantise.Signed(place>>(linkPositionBits*axis), linkPositionBits)) / linkStepsPerMetre
	}
	l.Position = geom.V(metres(0), metres(1), metres(2))
	l.Carrier = place>>63 != 0
	l.Velocity = quantise.UnpackRoots(uint64(le.Uint32(from[16:])), linkSpeed, linkVelocityBits)
	return PoseSize, more
}

// Trailer collects the links of a packet's records, which go after the last record.
type Trailer struct {
	bytes [sizeMask + 1 + len(Links{})]byte
	Size  int
}

// Add copies one record's links. A trailer must stay smaller than a packet.
func (t *Trailer) Add(links *Links, size int) {
	type vector = [16]byte
	to := (*Links)(t.bytes[t.Size&sizeMask:])
	*(*vector)(to[:]) = vector(links[:])
	if size > len(vector{}) {
		copy(to[:], links[:size])
	}
	t.Size += size
}

// MoveTo ends a packet with the links. The writer's size must include them already.
func (t *Trailer) MoveTo(w *Writer) {
	if t.Size > 0 {
		copy(w.Buffer[w.Size-t.Size:], t.bytes[:t.Size])
		t.Size = 0
	}
}
