package replication

import (
	"math"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/motorpool/motorpool/bench/internal/city"
	"github.com/motorpool/motorpool/bench/internal/replication/pb"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

const maxDatagram = 1100 // bytes

// The field numbers of pb.Packet.
const (
	movedField protowire.Number = 1 + iota
	createdField
	removedField
)

// protobufServer is a tuned server in everyday Go: a hash grid, a map of what
// each viewer sees, reused buffers, and each update encoded once for all viewers.
type protobufServer struct {
	now      int
	entities []*entity
	viewers  []*protobufViewer
	grid     map[cell][]*entity
	buffer   []byte
	err      error // the first from encoding
}

type cell struct{ x, z int32 }

type entity struct {
	position geom.Vec
	cell     cell
	moving   bool
	encoded  []byte // message, as last marshalled
	message  *pb.Motion
}

type protobufViewer struct {
	car     *entity
	visible map[uint32]*entity
	moving  []*entity // of visible, so that a tick need not walk the parked cars
}

func cellOf(p geom.Vec) cell {
	return cell{int32(math.Floor(p.X / city.StreamIn)), int32(math.Floor(p.Z / city.StreamIn))}
}

func newProtobufServer(scene *city.Scene) server {
	s := &protobufServer{grid: map[cell][]*entity{}}
	for i := range scene.Vehicles() {
		m := scene.Motion(i, 0)
		e := &entity{position: m.Pose.Position, cell: cellOf(m.Pose.Position), moving: i < scene.Drivers, message: &pb.Motion{}}
		fillMessage(e.message, i, 0, m)
		s.encode(e)
		s.entities, s.grid[e.cell] = append(s.entities, e), append(s.grid[e.cell], e)
		if e.moving {
			s.viewers = append(s.viewers, &protobufViewer{car: e, visible: map[uint32]*entity{}})
		}
	}
	return s
}

func (s *protobufServer) receive(tick int, frame []city.Motion) error {
	s.now = tick
	for i, m := range frame {
		s.entities[i].position = m.Pose.Position
		fillMessage(s.entities[i].message, i, tick, m)
	}
	return s.err
}

func (s *protobufServer) tick(send func(packet)) {
	for _, v := range s.viewers {
		s.encode(v.car)
		s.relocate(v.car)
	}
	for i, v := range s.viewers {
		if (i+s.now)%interestTicks == 0 {
			if s.refresh(v); len(s.buffer) > 0 {
				send(packet{i, core.Reliable, s.buffer})
			}
		}
		s.buffer = s.buffer[:0]
		for n, e := range v.moving {
			s.appendEntry(movedField, e)
			if n == len(v.moving)-1 || len(s.buffer)+2+len(v.moving[n+1].encoded) > maxDatagram {
				send(packet{i, core.Unreliable, s.buffer})
				s.buffer = s.buffer[:0]
			}
		}
	}
}

func (s *protobufServer) encode(e *entity) {
	var err error
	if e.encoded, err = (proto.MarshalOptions{}).MarshalAppend(e.encoded[:0], e.message); s.err == nil {
		s.err = err
	}
}

func (s *protobufServer) appendEntry(field protowire.Number, e *entity) {
	s.buffer = protowire.AppendBytes(protowire.AppendTag(s.buffer, field, protowire.BytesType), e.encoded)
}

func (s *protobufServer) relocate(e *entity) {
	if to := cellOf(e.position); to != e.cell {
		s.grid[e.cell] = slices.DeleteFunc(s.grid[e.cell], func(other *entity) bool { return other == e })
		e.cell, s.grid[to] = to, append(s.grid[to], e)
	}
}

// refresh updates what a viewer sees, and leaves the changes in the buffer.
func (s *protobufServer) refresh(v *protobufViewer) {
	s.buffer, v.moving = s.buffer[:0], v.moving[:0]
	eye := v.car.position
	for id, e := range v.visible {
		if e.position.DistSq(eye) > city.StreamOut*city.StreamOut {
			delete(v.visible, id)
			s.buffer = protowire.AppendVarint(protowire.AppendTag(s.buffer, removedField, protowire.VarintType), uint64(id))
		} else if e.moving {
			v.moving = append(v.moving, e)
		}
	}
	for i := range int32(9) {
		for _, e := range s.grid[cell{v.car.cell.x + i%3 - 1, v.car.cell.z + i/3 - 1}] {
			if e.position.DistSq(eye) > city.StreamIn*city.StreamIn || e == v.car || v.visible[e.message.Vehicle] != nil {
				continue
			}
			v.visible[e.message.Vehicle] = e
			s.appendEntry(createdField, e)
			if e.moving {
				v.moving = append(v.moving, e)
			}
		}
	}
}

func (s *protobufServer) client(int) client { return protobufClient{} }
