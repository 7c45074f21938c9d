package view

import (
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/batch"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/frame"
	"github.com/motorpool/motorpool/wire"
)

// peopleFull is the size from which a message of people has no room for another record.
const peopleFull = batch.MaxPacket - batch.LongPersonSize + 1

// peopleWriter builds a viewer's message of people, while the sender's writer has the vehicles.
type peopleWriter struct {
	buffer *batch.Buffer
	size   int    // bytes so far, or 0 before the start
	count  int    // records
	kept   []byte // this tick's packets that have only people
}

// isPerson reports whether a record that is due is a person's.
func isPerson(r *frame.Record) bool { return r.Size <= batch.LongPersonSize }

// leadingVehicles returns the start of a lane, up to its next person and at most a packet's worth.
func leadingVehicles(records []frame.Record, lane []entity.Row) []entity.Row {
	lane = lane[:min(len(lane), batch.MaxPacket/batch.ShortSize)]
	for i, row := range lane {
		if isPerson(&records[row]) {
			return lane[:i]
		}
	}
	return lane
}

// addPeople adds the people at the start of a lane while there is room, and returns how many rows it has been through.
func (s *sender) addPeople(records []frame.Record, lane []entity.Row, since frame.Beat, room int) int {
	if s.viewer.direct {
		return s.listPeople(records, lane, since, room)
	}
	w := &s.people
	if w.size >= peopleFull {
		s.finishPeople()
	}
	if w.buffer == nil {
		w.buffer = new(batch.Buffer)
	}
	before := w.size
	done := w.fill(records, lane, since, s.viewer.row, room)
	s.sent += w.size - before
	return done
}

// fill is the hot loop of a crowd.
func (w *peopleWriter) fill(records []frame.Record, lane []entity.Row, since frame.Beat, viewer entity.Row, room int) int {
	buffer, used, count := w.buffer, max(w.size, batch.PeopleHeaderSize), w.count
	done := 0
	for size := min(used+room, peopleFull); done < len(lane) && used < size; done++ {
		r := &records[lane[done]]
		if !isPerson(r) {
			break
		}
		if r.Beat > since && r.Holder != viewer {
			*buffer.At(used).Person() = *r.Packed.Person()
			used += int(r.Size)
			count++
		}
	}
	if count > 0 {
		w.size, w.count = used, count
	}
	return done
}

// listPeople is addPeople for a direct player.
func (s *sender) listPeople(records []frame.Record, lane []entity.Row, since frame.Beat, room int) int {
	done := 0
	for limit := s.sent + room; done < len(lane) && s.sent < limit && isPerson(&records[lane[done]]); done++ {
		r := &records[lane[done]]
		if r.Beat <= since || r.Holder == s.viewer.row {
			continue
		}
		if typed := s.crowd.Typed(lane[done]); typed != nil {
			s.typed = append(s.typed, typed)
			s.sent += batch.LongPersonSize
		}
	}
	return done
}

func (w *peopleWriter) take(tick core.Tick) []byte {
	message := w.buffer.FinishPeople(byte(new(wire.People).Kind()), tick, w.size, w.count)
	w.size, w.count = 0, 0
	return message
}

// withPeople returns a packet of vehicles with the people after them, if they fit, as each packet costs the host a write.
func (s *sender) withPeople(packet []byte, buffer *batch.Buffer) []byte {
	if packet == nil || s.people.size == 0 || len(packet)+s.people.size > batch.MaxPacket {
		return packet
	}
	return slices.Clip(append(buffer[:len(packet)], s.people.take(s.tick)...))
}

// finishPeople makes a packet of the people that have been added.
func (s *sender) finishPeople() {
	w := &s.people
	switch {
	case w.size == 0:
	case s.send != nil:
		s.send(s.viewer.id, core.Unreliable, w.take(s.tick))
	default:
		start := len(w.kept)
		w.kept = append(w.kept, w.take(s.tick)...)
		s.packets = append(s.packets, slices.Clip(w.kept[start:]))
	}
}
