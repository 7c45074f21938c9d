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
	start := max(w.size, batch.PeopleHeaderSize)
	done, end := fillPeople(w.buffer, start, min(start+room, peopleFull), records, lane, since, s.viewer.row)
	if end > start {
		s.sent += end - w.size
		w.size = end
	}
	return done
}

// fillPeople is the hot loop of a crowd. It returns how many rows it has been through, and the size that it has reached.
func fillPeople(buffer *batch.Buffer, used, size int, records []frame.Record, lane []entity.Row, since frame.Beat, viewer entity.Row) (int, int) {
	for done, row := range lane {
		r := &records[row]
		if used >= size || !isPerson(r) {
			return done, used
		}
		if r.Beat > since && r.Holder != viewer {
			*buffer.At(used).Person() = *r.Packed.Person()
			used += int(r.Size)
		}
	}
	return len(lane), used
}

// listPeople is addPeople for a direct player.
func (s *sender) listPeople(records []frame.Record, lane []entity.Row, since frame.Beat, room int) int {
	done := 0
	for limit := s.sent + room; done < len(lane) && s.sent < limit && isPerson(&records[lane[done]]); done++ {
		r := &records[lane[done]]
		if r.Beat <= since || r.Holder == s.viewer.row {
			continue
		}
		if typed := s.frame.Crowd.Typed(lane[done]); typed != nil {
			s.typed = append(s.typed, typed)
			s.sent += batch.LongPersonSize
		}
	}
	return done
}

func (w *peopleWriter) take(tick core.Tick) []byte {
	message := w.buffer.FinishPeople(byte(new(wire.People).Kind()), tick, w.size)
	w.size = 0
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
