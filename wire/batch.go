package wire

import (
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/batch"
)

// Batch is the motion of many vehicles, on the unreliable channel. It needs no other packet to be read.
type Batch struct {
	Tick    core.Tick // the server's clock when it was sent
	Origin  geom.Vec  // near the viewer; it travels in steps of 64 m
	Records []Record
	Links   []Link
}

// Handle is the short name that a [Batch] has for one vehicle in one epoch.
// It is below 2^27, and [Create] and [Authority] say what it is.
type Handle uint32

// Record is the motion of one vehicle in a [Batch].
type Record struct {
	Handle Handle
	Tick   core.Tick // on the server's clock, at most 4 s before the batch's
	// Detailed says that the record also has spin, gear, maximum rpm, speed,
	// wheel phase and loads, and that its position may be anywhere. Otherwise
	// those read as zero, and it must be within 960 m of the batch's origin on each axis.
	Detailed bool
	authority.Motion
}

const maxRecords = 127

// Kind returns 73.
func (*Batch) Kind() Kind { return 73 }

func (m *Batch) code(c coder) coder {
	if c.reading {
		m.read(&c)
	} else {
		m.write(&c)
	}
	return c
}

func (m *Batch) write(c *coder) {
	var header [batch.HeaderSize]byte
	batch.Header{Tick: m.Tick, Origin: batch.OriginAt(m.Origin)}.Put(&header)
	c.bytes = append(c.bytes, header[:]...)
	resize(c, &m.Records, maxRecords)
	links := m.Links
	for i := range m.Records {
		r := &m.Records[i]
		var packed batch.Record
		packed.Pack(batch.Handle(r.Handle), r.Tick, &r.Motion, r.Detailed)
		for ; len(links) > 0 && links[0].Record == i; links = links[1:] {
			packed.SetLinked()
		}
		c.bytes = append(c.bytes, packed[:packed.Size()]...)
	}
	m.writeLinks(c)
}

func (m *Batch) read(c *coder) {
	var raw [batch.HeaderSize]byte
	copy(raw[:], c.take(len(raw)))
	header := batch.ReadHeader(&raw)
	m.Tick = header.Tick
	m.Origin = header.Origin.Position()
	resize(c, &m.Records, maxRecords)
	linked := make([]uint8, 0, maxRecords)
	for i := range m.Records {
		r := &m.Records[i]
		var packed batch.Record
		copy(packed[:], c.take(batch.ShortSize))
		r.Detailed = packed.Detailed()
		if r.Detailed {
			copy(packed[batch.ShortSize:], c.take(batch.DetailedSize-batch.ShortSize))
		}
		handle, tick := packed.Unpack(header, &r.Motion)
		r.Handle, r.Tick = Handle(handle), tick
		if packed.Linked() {
			linked = append(linked, uint8(i))
		}
	}
	m.readLinks(c, linked)
}
