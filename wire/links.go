package wire

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/batch"
	"github.com/motorpool/motorpool/vehicles"
)

// Link goes with a [Record], and is of the same instant. It is the pose of a hitched member of
// that vehicle's assembly in its parent's frame, or the vehicle's own pose in its carrier's.
type Link struct {
	Record  int    // an index into the batch's records, no lower than the last link's
	Handle  Handle // of the member, or of the carrier
	Carrier bool
	// A member's position is left zero unless it is on a rope: [vehicles.Attachment.Close] gives it.
	geom.Pose
	Velocity geom.Vec // m/s, at most 64 on each axis
}

func (m *Batch) writeLinks(c *coder) {
	for i := range m.Links {
		l := &m.Links[i]
		packed := batch.Link{Handle: batch.Handle(l.Handle), Carrier: l.Carrier, Pose: l.Pose, Velocity: l.Velocity}
		c.bytes = packed.Append(c.bytes, i+1 < len(m.Links) && m.Links[i+1].Record == l.Record)
	}
}

// readLinks reads the links of the records at some indexes.
func (m *Batch) readLinks(c *coder, records []uint8) {
	m.Links = m.Links[:0]
	for _, record := range records {
		for count, more := 0, true; more; count++ {
			var l batch.Link
			var size int
			size, more = l.Read(c.bytes)
			switch {
			case size == 0:
				c.failTruncated()
				return
			case count == vehicles.MaxAssembly:
				c.fail(core.ErrOutOfRange.Because("a record has over %d links", vehicles.MaxAssembly))
				return
			}
			c.take(size)
			m.Links = append(m.Links, Link{int(record), Handle(l.Handle), l.Carrier, l.Pose, l.Velocity})
		}
	}
}

func (c *coder) relative(r *vehicles.Relative) {
	varint(c, &r.To)
	c.position(&r.Position)
	scaled16[int16](c, rotationScale, &r.Rotation.X, &r.Rotation.Y, &r.Rotation.Z, &r.Rotation.W)
	c.f32(&r.Velocity.X, &r.Velocity.Y, &r.Velocity.Z, &r.Spin.X, &r.Spin.Y, &r.Spin.Z)
}
