package view

import (
	"github.com/motorpool/motorpool/internal/batch"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/frame"
)

// fillLinked is fill for a world in which records may have links. It finishes the packet if the next record does not fit.
func (s *sender) fillLinked(records []frame.Record, lane []entity.Row, since frame.Beat, size int) int {
	w, links, viewer := &s.writer, s.frame.Motion.Links, s.viewer.row
	buffer, used, count := w.Buffer, w.Size, w.Count
	done, full := 0, false
	for ; done < len(lane) && used < size; done++ {
		r := &records[lane[done]]
		if r.Beat <= since || r.Holder == viewer {
			continue
		}
		after := used + int(r.Size) + int(r.LinkSize)
		if after > batch.MaxPacket {
			full = true
			break
		}
		r.Packed.CopyTo(buffer.At(used - s.trailer.Size))
		if r.LinkSize > 0 {
			s.trailer.Add(links[lane[done]], int(r.LinkSize))
		}
		used = after
		count++
	}
	w.Size, w.Count = used, count
	if full {
		s.finishPacket()
	}
	return done
}

// listMembers gives a direct player the motion of a root's members.
func (s *sender) listMembers(root entity.Row) {
	for _, row := range s.frame.Members(root) {
		if typed := s.frame.Motion.Typed(row); typed != nil {
			s.typed = append(s.typed, typed)
			s.sent += typedRecordSize
		}
	}
}
