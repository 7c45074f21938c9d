package replication

import (
	"github.com/motorpool/motorpool/bench/internal/city"
	"github.com/motorpool/motorpool/core"
)

// boundServer shows about how little the work can cost: flat arrays, and a
// coarse record copied for each pair. It has no framing, removals or packet limit.
type boundServer struct {
	now     int
	frame   []city.Motion
	spots   []spot // by vehicle
	records []record
	moving  [][]int32 // what each viewer sees
	parked  [][]int32
	marks   []int // by vehicle: the refresh that last found it visible
	refresh int

	corner  float32 // m from the origin to the grid's edge
	columns int
	cells   [2][][]spot // moving, then parked
	buffer  []byte
}

// spot is flat, as the city nearly is.
type spot struct {
	x, z    float32
	vehicle int32
}

func (s spot) within(eye spot, radius float32) bool {
	x, z := s.x-eye.x, s.z-eye.z
	return x*x+z*z <= radius*radius
}

func newBoundServer(scene *city.Scene) server {
	n := scene.Vehicles()
	s := &boundServer{
		spots: make([]spot, n), records: make([]record, n), marks: make([]int, n),
		moving: make([][]int32, scene.Drivers), parked: make([][]int32, scene.Drivers),
		corner: float32(scene.Side/2) + 2*city.StreamIn,
	}
	s.columns = int(2*s.corner/city.StreamIn) + 1
	s.cells = [2][][]spot{make([][]spot, s.columns*s.columns), make([][]spot, s.columns*s.columns)}
	for i := scene.Drivers; i < n; i++ {
		m := scene.Motion(i, 0)
		s.place(i, &m, s.cells[1])
	}
	return s
}

func (s *boundServer) cellOf(p spot) int {
	return int((p.z+s.corner)/city.StreamIn)*s.columns + int((p.x+s.corner)/city.StreamIn)
}

func (s *boundServer) place(vehicle int, m *city.Motion, cells [][]spot) {
	p := spot{float32(m.Pose.Position.X), float32(m.Pose.Position.Z), int32(vehicle)}
	s.spots[vehicle] = p
	s.records[vehicle].pack(vehicle, m)
	at := s.cellOf(p)
	cells[at] = append(cells[at], p)
}

func (s *boundServer) receive(tick int, frame []city.Motion) error {
	s.now, s.frame = tick, frame
	return nil
}

func (s *boundServer) tick(send func(packet)) {
	for i, c := range s.cells[0] {
		s.cells[0][i] = c[:0]
	}
	for i := range s.frame {
		s.place(i, &s.frame[i], s.cells[0])
	}
	for viewer := range s.moving {
		buffer := s.buffer[:0]
		if (viewer+s.now)%interestTicks == 0 {
			var kept int
			s.moving[viewer], _ = s.look(viewer, s.moving[viewer], s.cells[0])
			s.parked[viewer], kept = s.look(viewer, s.parked[viewer], s.cells[1])
			buffer = s.appendRecords(buffer, s.parked[viewer][kept:])
		}
		s.buffer = s.appendRecords(buffer, s.moving[viewer])
		send(packet{viewer, core.Unreliable, s.buffer})
	}
}

func (s *boundServer) appendRecords(buffer []byte, vehicles []int32) []byte {
	for _, vehicle := range vehicles {
		buffer = append(buffer, s.records[vehicle][:]...)
	}
	return buffer
}

// look updates a list of visible vehicles. Those from index kept on are new.
func (s *boundServer) look(viewer int, before []int32, cells [][]spot) (visible []int32, kept int) {
	s.refresh++
	eye := s.spots[viewer]
	s.marks[viewer], visible = s.refresh, before[:0]
	for _, vehicle := range before {
		if s.spots[vehicle].within(eye, city.StreamOut) {
			s.marks[vehicle], visible = s.refresh, append(visible, vehicle)
		}
	}
	kept = len(visible)
	at := s.cellOf(eye)
	for row := at - s.columns; row <= at+s.columns; row += s.columns {
		for _, c := range cells[row-1 : row+2] {
			for _, p := range c {
				if p.within(eye, city.StreamIn) && s.marks[p.vehicle] != s.refresh {
					visible = append(visible, p.vehicle)
				}
			}
		}
	}
	return visible, kept
}

func (s *boundServer) client(int) client { return &boundClient{drivers: len(s.moving), seen: view{}} }
