package view

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/batch"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/frame"
	"github.com/motorpool/motorpool/internal/grid"
	"github.com/motorpool/motorpool/wire"
)

const (
	// typedRecordSize is what a direct player's record counts for, in bytes.
	typedRecordSize = 28
	pageSize        = 32 << 10 // bytes
)

// sender builds the motion packets of one task's viewers.
type sender struct {
	*shared
	pages   [][]byte // hold a tick's packets back to back, and are reused
	used    int      // pages
	free    []byte   // the rest of the last one
	packets [][]byte
	typed   []wire.Message // for direct players

	viewer  *viewer
	crowd   *frame.Crowd // whose records are being sent
	writer  batch.Writer
	trailer batch.Trailer
	people  peopleWriter
	sent    int // bytes for the viewer, without those in the writer
}

// delivery is the part of a sender's output that is for one viewer, and that the host has not taken.
type delivery struct{ from, to int32 }

func (s *sender) begin() {
	s.used, s.free = 0, nil
	s.packets, s.typed, s.people.kept = s.packets[:0], s.typed[:0], s.people.kept[:0]
}

// serve gives a viewer this beat's records.
func (s *sender) serve(v *viewer, eye grid.Point) {
	f := s.frame
	s.viewer, s.sent = v, 0
	v.delivery.from = s.count()
	// However much else is sent, motion gets half of the budget.
	allowance := max(int(v.budget.Tokens(s.byteLimit, f.Now)), s.leastMotion)
	if v.exposed != nil { // with their share by number
		count := len(v.exposed.rows)
		s.crowd = &f.Exposed.Crowd
		s.sendLanes(v.exposed, eye, max(allowance*count/(count+len(v.lanes.rows)), 2), f.Exposed.Near, f.Exposed.Far)
	}
	s.crowd = &f.Crowd
	s.sendLanes(&v.lanes, eye, allowance, f.Motion.Near, f.Motion.Far)
	s.finishPacket()
	s.finishPeople()
	v.delivery.to = s.count()
	v.budget.Charge(s.byteLimit, float64(s.sent), f.Now)
}

// sendLanes gives each lane at least half of an allowance.
func (s *sender) sendLanes(l *lanes, eye grid.Point, allowance int, near, far []frame.Record) {
	motion := &s.frame.Motion
	if motion.FarEvery == 1 {
		l.split, l.farOpen = int32(len(l.rows)), false
	} else if !l.farOpen && motion.FarDue(s.viewer.row) {
		l.sort(s.frame.Index.Places, eye, s.near)
		l.far.begin(motion.Beat)
		l.farOpen = true
	}
	if !l.near.open {
		l.near.begin(motion.Beat)
	}
	if l.farOpen {
		s.sendRound(&l.near, l.rows[:l.split], allowance/2, near)
		s.sendRound(&l.far, l.rows[l.split:], allowance, far)
		l.farOpen = l.far.open
	}
	s.sendRound(&l.near, l.rows[:l.split], allowance, near)
}

func (s *sender) count() int32 {
	if s.viewer.direct {
		return int32(len(s.typed))
	}
	return int32(len(s.packets))
}

// sendRound goes on with a round until it ends or the viewer's bytes reach the allowance.
func (s *sender) sendRound(r *round, lane []entity.Row, allowance int, records []frame.Record) {
	for r.open {
		rest := lane[min(int(r.next), len(lane)):]
		room := allowance - s.sent - s.writer.Size
		r.open = len(rest) > 0
		if !r.open || room <= 0 {
			return
		}
		if s.frame.Crowd.On {
			if isPerson(&records[rest[0]]) {
				r.next += int32(s.addPeople(records, rest, r.since, room))
				continue
			}
			rest = leadingVehicles(records, rest)
		}
		if s.viewer.direct {
			r.next += int32(s.list(rest, r.since, room))
			continue
		}
		if s.writer.Size == 0 || s.writer.Size >= batch.Full {
			s.startPacket()
		}
		size := min(s.writer.Size+room, batch.Full)
		if s.frame.Motion.HasLinks {
			r.next += int32(s.fillLinked(records, rest, r.since, size))
		} else {
			r.next += int32(fill(&s.writer, records, rest, r.since, s.viewer.row, size))
		}
	}
}

// fill is the hot loop of a tick. It adds records until the packet has reached a size, and returns how many rows it has been through.
func fill(w *batch.Writer, records []frame.Record, lane []entity.Row, since frame.Beat, viewer entity.Row, size int) int {
	buffer, used := w.Buffer, w.Size
	done := 0
	for ; done < len(lane) && used < size; done++ {
		r := &records[lane[done]]
		if r.Beat <= since || r.Holder == viewer {
			w.Count--
			continue
		}
		r.Packed.CopyTo(buffer.At(used))
		used += int(r.Size)
	}
	w.Size = used
	w.Count += done
	return done
}

// list is fill for a direct player.
func (s *sender) list(lane []entity.Row, since frame.Beat, room int) int {
	motion, done := &s.frame.Motion, 0
	for limit := s.sent + room; done < len(lane) && s.sent < limit; done++ {
		r, typed := &motion.Near[lane[done]], motion.Typed(lane[done])
		if r.Beat > since && r.Holder != s.viewer.row && typed != nil {
			s.typed = append(s.typed, typed)
			s.sent += typedRecordSize
			s.listMembers(lane[done])
		}
	}
	return done
}

func (s *sender) startPacket() {
	s.finishPacket()
	if len(s.free) < len(batch.Buffer{}) {
		if s.used == len(s.pages) {
			s.pages = append(s.pages, make([]byte, pageSize))
		}
		s.free = s.pages[s.used]
		s.used++
	}
	s.writer = batch.Start((*batch.Buffer)(s.free), byte(new(wire.Batch).Kind()), batch.Header{Tick: s.tick, Origin: s.viewer.origin})
}

func (s *sender) finishPacket() {
	s.trailer.MoveTo(&s.writer)
	packet := s.writer.Finish()
	s.sent += len(packet)
	packet = s.withPeople(packet, s.writer.Buffer)
	s.writer = batch.Writer{}
	switch {
	case packet == nil:
	case s.send != nil:
		s.send(s.viewer.id, core.Unreliable, packet)
	default:
		s.free = s.free[len(packet):]
		s.packets = append(s.packets, packet)
	}
}
