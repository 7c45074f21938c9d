package replication

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/motorpool/motorpool/bench/internal/city"
	"github.com/motorpool/motorpool/geom"
)

// record holds the vehicle, x, y and z in centimetres as 3 bytes each, then a byte each for rotation, velocity and steering.
type record [20]byte

func (r *record) pack(vehicle int, m *city.Motion) {
	p, q, v := m.Pose.Position, m.Pose.Rotation, m.Velocity
	// Each write's fourth byte is overwritten by the next.
	binary.LittleEndian.PutUint32(r[0:], uint32(vehicle))
	binary.LittleEndian.PutUint32(r[3:], uint32(int32(p.X*100)))
	binary.LittleEndian.PutUint32(r[6:], uint32(int32(p.Y*100)))
	binary.LittleEndian.PutUint32(r[9:], uint32(int32(p.Z*100)))
	for i, value := range [...]float64{q.X * 127, q.Y * 127, q.Z * 127, q.W * 127, v.X * 2, v.Y * 2, v.Z * 2, m.Steering * 127} {
		r[12+i] = byte(int8(value))
	}
}

// boundClient hears of no removals, so it forgets moving vehicles with every packet.
type boundClient struct {
	drivers int
	seen    view
}

func (c *boundClient) view() view { return c.seen }

func (c *boundClient) receive(p packet) error {
	maps.DeleteFunc(c.seen, func(vehicle int, _ geom.Vec) bool { return vehicle < c.drivers })
	for r := range slices.Chunk(p.data, len(record{})) {
		field := func(at int) int { return int(int32(binary.LittleEndian.Uint32(r[at:])<<8) >> 8) }
		c.seen[field(0)] = geom.V(float64(field(3)), float64(field(6)), float64(field(9))).Scale(0.01)
	}
	return nil
}
