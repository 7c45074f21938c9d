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

// protobufServer is a tuned server in everyday Go: a grid in a map, reused
// buffers, and each update encoded once for all viewers.
type protobufServer struct {
	crowd     bool // it sends people, and not vehicles
	now       int
	refreshes int
	entities  []*entity
	viewers   []*protobufViewer
	grid      map[cell][]*entity
	buffer    []byte
	err       error // the first from encoding
}

type cell struct{ x, z int32 }

type entity struct {
	position geom.Vec
	seenAt   int // the refresh that last found it visible, which saves a set for each viewer
	id       uint32
	moving   bool
	cell     cell
	encoded  []byte // message, as last marshalled
	message  proto.Message
}

func (e *entity) fill(tick int, m city.Motion) {
	switch message := e.message.(type) {
	case *pb.Motion:
		fillMessage(message, int(e.id), tick, m)
	case *pb.Pose:
		fillPose(message, int(e.id), tick, m)
	}
}

type protobufViewer struct {
	car            *entity
	moving, parked []*entity // what it sees
}

func cellOf(p geom.Vec) cell {
	return cell{int32(math.Floor(p.X / city.StreamIn)), int32(math.Floor(p.Z / city.StreamIn))}
}

func newProtobufServer(scene *city.Scene) server {
	s := &protobufServer{crowd: scene.Layout == city.Crowd, grid: map[cell][]*entity{}}
	entities := make([]entity, scene.Vehicles())
	for i := range entities {
		m := scene.Motion(i, 0)
		e := &entities[i]
		*e = entity{id: uint32(i), position: m.Pose.Position, cell: cellOf(m.Pose.Position), moving: i < scene.Drivers, message: &pb.Motion{}}
		if s.crowd {
			e.message = &pb.Pose{}
		}
		e.fill(0, m)
		s.encode(e)
		s.entities, s.grid[e.cell] = append(s.entities, e), append(s.grid[e.cell], e)
		if e.moving {
			s.viewers = append(s.viewers, &protobufViewer{car: e})
		}
	}
	return s
}

func (s *protobufServer) receive(tick int, frame []city.Motion) error {
	s.now = tick
	for i, m := range frame {
		s.entities[i].position = m.Pose.Position
		s.entities[i].fill(tick, m)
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
	s.refreshes++
	s.buffer, v.car.seenAt = s.buffer[:0], s.refreshes
	v.moving, v.parked = s.dropFar(v, v.moving), s.dropFar(v, v.parked)
	eye := v.car.position
	for i := range int32(9) {
		for _, e := range s.grid[cell{v.car.cell.x + i%3 - 1, v.car.cell.z + i/3 - 1}] {
			if e.position.DistSq(eye) > city.StreamIn*city.StreamIn || e.seenAt == s.refreshes {
				continue
			}
			s.appendEntry(createdField, e)
			if e.moving {
				v.moving = append(v.moving, e)
			} else {
				v.parked = append(v.parked, e)
			}
		}
	}
}

func (s *protobufServer) dropFar(v *protobufViewer, entities []*entity) []*entity {
	kept, eye := entities[:0], v.car.position
	for _, e := range entities {
		if e.position.DistSq(eye) <= city.StreamOut*city.StreamOut {
			e.seenAt, kept = s.refreshes, append(kept, e)
			continue
		}
		s.buffer = protowire.AppendVarint(protowire.AppendTag(s.buffer, removedField, protowire.VarintType), uint64(e.id))
	}
	return kept
}

func (s *protobufServer) client(int) client {
	if s.crowd {
		return protobufCrowdClient{}
	}
	return protobufClient{}
}
