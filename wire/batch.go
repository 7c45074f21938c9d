package wire

import (
	"encoding/binary"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

// Batch is the motion of many vehicles, on the unreliable channel. It needs no other packet to be read.
type Batch struct {
	Tick    core.Tick // the server's clock when it was sent
	Origin  geom.Vec  // near the viewer; it travels in steps of 64 m
	Records []Record
}

const (
	metresPerOriginStep = 64
	batchFrameSize      = 3 // the kind, and a length that is always written in two bytes
	batchHeaderSize     = batchFrameSize + 11
	maxRecords          = 127
)

// Kind returns [KindBatch].
func (*Batch) Kind() Kind { return KindBatch }

func (m *Batch) code(c coder) coder {
	c.batchHeader(&m.Tick, &m.Origin)
	resize(&c, &m.Records, maxRecords)
	origin := m.Origin.Scale(stepsPerMetre)
	for i := range m.Records {
		var packed, out PackedRecord
		if r := &m.Records[i]; !c.reading {
			packed.Pack(r.Handle, r.Tick, &r.Motion)
			c.bytes = append(c.bytes, out[:packed.copyTo(&out, r.Detailed)]...)
			continue
		}
		if copy(packed[:], c.take(shortSize)); packed[3]&detailFlag != 0 {
			copy(packed[shortSize:], c.take(detailedSize-shortSize))
		}
		m.Records[i] = packed.unpack(m.Tick, [3]int64{int64(origin.X), int64(origin.Y), int64(origin.Z)})
	}
	return c
}

func (c *coder) batchHeader(tick *core.Tick, origin *geom.Vec) {
	u32(c, tick)
	scaled16[int16](c, 1.0/metresPerOriginStep, &origin.X, &origin.Y, &origin.Z)
}

// copyTo writes the record with or without its detail, and returns its size.
func (p *PackedRecord) copyTo(out *PackedRecord, detailed bool) int {
	copied := *p // from pointer to pointer would be a call to memmove, as the two might overlap
	*out = copied
	out[3] = p[3] | bit(detailed)*detailFlag
	return shortSize + int(bit(detailed))*(detailedSize-shortSize)
}

// BatchRoom is the memory that a [BatchWriter] needs. It writes a little past the end of its packet.
type BatchRoom [MaxUnreliable + len(PackedRecord{})]byte

// BatchWriter builds a packet of one [Batch] from records that are already
// packed, so that each is encoded once however many viewers get it.
type BatchWriter struct {
	room  *BatchRoom
	size  int
	count uint8
}

// FullBatch is the size in bytes from which a batch has no room for another record.
const FullBatch = MaxUnreliable - detailedSize + 1

// StartBatch begins a packet at the start of room.
func StartBatch(room *BatchRoom, tick core.Tick, origin geom.Vec) BatchWriter {
	room[0] = byte(KindBatch)
	c := coder{bytes: room[:batchFrameSize]}
	c.batchHeader(&tick, &origin)
	return BatchWriter{room: room, size: batchHeaderSize}
}

// Size returns the bytes so far, or 0 for the zero writer.
func (w BatchWriter) Size() int { return w.size }

// Full reports whether another record might not fit.
func (w BatchWriter) Full() bool { return w.size >= FullBatch }

// With returns the writer with a record added. It must not be [BatchWriter.Full].
func (w BatchWriter) With(record *PackedRecord, detailed bool) BatchWriter {
	w.size += record.copyTo((*PackedRecord)(w.room[w.size:]), detailed)
	w.count++
	return w
}

// Finish returns the packet, which is a prefix of the room, or nil if it has no record.
func (w BatchWriter) Finish() []byte {
	if w.count == 0 {
		return nil
	}
	length := uint16(w.size - batchFrameSize)
	binary.LittleEndian.PutUint16(w.room[1:], length&0x7f|0x80|length>>7<<8)
	w.room[batchHeaderSize-1] = w.count
	return w.room[:w.size:w.size]
}
