// Package pack codes a world's inner state, exactly, for other worlds and for checkpoints.
// One function both writes and reads each type, so that the two cannot differ.
package pack

import (
	"encoding/binary"
	"math"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

// Coder moves values to bytes or from them. After a failed read it keeps the first error, and reads zeros.
type Coder struct {
	Bytes  []byte    // written so far, or left to read
	Origin core.Time // that times are counted from

	reading bool
	err     error
}

// Writer returns a coder that appends to data.
func Writer(data []byte, origin core.Time) Coder { return Coder{Bytes: data, Origin: origin} }

// Reader returns a coder that reads data.
func Reader(data []byte, origin core.Time) Coder {
	return Coder{Bytes: data, Origin: origin, reading: true}
}

// Reading reports whether values are being read.
func (c *Coder) Reading() bool { return c.reading }

// Err returns why reading failed, or nil.
func (c *Coder) Err() error { return c.err }

// Check fails a read with an error, unless that is nil. A write cannot fail.
func (c *Coder) Check(err error) {
	if err != nil && c.reading && c.err == nil {
		c.err, c.Bytes = err, nil
	}
}

func (c *Coder) failShort() {
	if c.err == nil {
		c.Check(core.ErrMalformed.Because("the data is cut short"))
	}
}

// take returns the next n bytes, or nil after failing.
func (c *Coder) take(n int) []byte {
	if len(c.Bytes) < n {
		c.failShort()
		return nil
	}
	taken := c.Bytes[:n]
	c.Bytes = c.Bytes[n:]
	return taken
}

func (c *Coder) varint(value uint64) uint64 {
	if !c.reading {
		c.Bytes = binary.AppendUvarint(c.Bytes, value)
		return value
	}
	value, width := binary.Uvarint(c.Bytes)
	if width <= 0 {
		c.failShort()
		return 0
	}
	c.Bytes = c.Bytes[width:]
	return value
}

func (c *Coder) zigzag(value int64) int64 {
	coded := c.varint(uint64(value<<1 ^ value>>63))
	return int64(coded>>1) ^ -int64(coded&1)
}

func errTooLarge() error { return core.ErrMalformed.Because("a number is too large for its field") }

// Uint codes unsigned integers.
func Uint[T ~uint8 | ~uint16 | ~uint32 | ~uint64](c *Coder, values ...*T) {
	for _, p := range values {
		value := c.varint(uint64(*p))
		if *p = T(value); uint64(*p) != value {
			c.Check(errTooLarge())
		}
	}
}

// Int codes signed integers and durations.
func Int[T ~int | ~int8 | ~int16 | ~int32 | ~int64](c *Coder, values ...*T) {
	for _, p := range values {
		value := c.zigzag(int64(*p))
		if *p = T(value); int64(*p) != value {
			c.Check(errTooLarge())
		}
	}
}

// Times codes instants by their distance from the origin. Zero stays zero, as it often means never.
func (c *Coder) Times(values ...*core.Time) {
	for _, p := range values {
		coded := int64(*p - c.Origin)
		if *p == 0 {
			coded = 0
		} else if coded >= 0 {
			coded++
		}
		switch coded = c.zigzag(coded); {
		case coded == 0:
			*p = 0
		case coded > 0:
			*p = c.Origin + core.Time(coded-1)
		default:
			*p = c.Origin + core.Time(coded)
		}
	}
}

// Bools codes up to 64 booleans.
func (c *Coder) Bools(values ...*bool) {
	var bits uint64
	for i, p := range values {
		if *p {
			bits |= 1 << i
		}
	}
	bits = c.varint(bits)
	for i, p := range values {
		*p = bits>>i&1 != 0
	}
}

// Flag codes a boolean that is not stored anywhere, and returns it.
func (c *Coder) Flag(value bool) bool {
	c.Bools(&value)
	return value
}

// Floats codes up to 64 finite numbers with every bit. A zero takes one bit.
func (c *Coder) Floats(values ...*float64) {
	if c.reading {
		c.readFloats(values)
		return
	}
	var present uint64
	for i, p := range values {
		if math.Float64bits(*p) != 0 {
			present |= 1 << i
		}
	}
	data := binary.AppendUvarint(c.Bytes, present)
	for i, p := range values {
		if present>>i&1 != 0 {
			data = binary.LittleEndian.AppendUint64(data, math.Float64bits(*p))
		}
	}
	c.Bytes = data
}

func (c *Coder) readFloats(values []*float64) {
	present := c.varint(0)
	for i, p := range values {
		*p = 0
		if present>>i&1 == 0 {
			continue
		}
		bits := c.take(8)
		if bits == nil {
			continue
		}
		if value := math.Float64frombits(binary.LittleEndian.Uint64(bits)); math.Abs(value) <= math.MaxFloat64 {
			*p = value
		} else {
			c.Check(core.ErrNotFinite.Because("a number is %v", value))
		}
	}
}

// Vecs codes vectors.
func (c *Coder) Vecs(values ...*geom.Vec) {
	for _, v := range values {
		c.Floats(&v.X, &v.Y, &v.Z)
	}
}

// Poses codes poses.
func (c *Coder) Poses(values ...*geom.Pose) {
	for _, pose := range values {
		p, q := &pose.Position, &pose.Rotation
		c.Floats(&p.X, &p.Y, &p.Z, &q.X, &q.Y, &q.Z, &q.W)
	}
}
