package view

import (
	"math/bits"

	"github.com/motorpool/motorpool/internal/entity"
)

// rowSet is a hash set of rows, with flags for each. A look-up mostly reads one cache
// line, and the order of its rows depends on nothing random. The zero value is empty.
type rowSet struct {
	slots []slot // a power of two of them, probed in order
	count int32
	shift uint8
}

// slot is 0 when empty. Otherwise it is a row plus one, and the flags.
type slot uint32

const (
	inLane    slot = 1 << 31 // the row is in the viewer's lanes
	isExposed slot = 1 << 30 // the viewer has the person's exposed pose
	minSlots       = 16
)

func (s slot) row() entity.Row { return entity.Row(s&^(inLane|isExposed) - 1) }

func (s *rowSet) home(row entity.Row) int { return int(uint32(row) * 0x9e3779b9 >> (s.shift & 31)) }

func (s *rowSet) next(index int) int { return (index + 1) & (len(s.slots) - 1) }

// find returns the index of a row's slot, which is good until the set next changes, or -1.
func (s *rowSet) find(row entity.Row) int {
	if s.count == 0 {
		return -1
	}
	for i := s.home(row); s.slots[i] != 0; i = s.next(i) {
		if s.slots[i].row() == row {
			return i
		}
	}
	return -1
}

func (s *rowSet) has(row entity.Row) bool { return s.find(row) >= 0 }

// add puts in a row that is absent, and returns its index.
func (s *rowSet) add(row entity.Row) int {
	s.count++
	if 4*int(s.count) > 3*len(s.slots) {
		s.resize(max(2*len(s.slots), minSlots))
	}
	return s.insert(slot(row + 1))
}

func (s *rowSet) insert(added slot) int {
	i := s.home(added.row())
	for s.slots[i] != 0 {
		i = s.next(i)
	}
	s.slots[i] = added
	return i
}

// removeAt empties a slot, and moves back the later rows whose probe passed over it.
func (s *rowSet) removeAt(gap int) {
	s.count--
	mask := len(s.slots) - 1
	for i := s.next(gap); s.slots[i] != 0; i = s.next(i) {
		if (i-s.home(s.slots[i].row()))&mask >= (i-gap)&mask {
			s.slots[gap] = s.slots[i]
			gap = i
		}
	}
	s.slots[gap] = 0
}

// filter keeps some of the rows, and gives up the memory of the others.
func (s *rowSet) filter(keep func(slot) bool) {
	before := s.count
	for i, held := range s.slots {
		if held != 0 && !keep(held) {
			s.slots[i] = 0
			s.count--
		}
	}
	if s.count < before {
		s.resize(min(max(2<<bits.Len32(uint32(s.count)), minSlots), len(s.slots)))
	}
}

func (s *rowSet) resize(size int) {
	old := s.slots
	s.slots = make([]slot, size)
	s.shift = uint8(bits.LeadingZeros32(uint32(size - 1)))
	for _, kept := range old {
		if kept != 0 {
			s.insert(kept)
		}
	}
}

func (s *rowSet) appendRows(rows []entity.Row) []entity.Row {
	for _, held := range s.slots {
		if held != 0 {
			rows = append(rows, held.row())
		}
	}
	return rows
}
