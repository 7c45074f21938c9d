package dense

import "math/bits"

// Set is a set of slots that is listed in order. The zero value is empty.
type Set[Slot ~uint32] struct {
	words []uint64 // up to the highest slot that is in, so that an empty set costs nothing
}

// Add puts a slot in.
func (s *Set[Slot]) Add(slot Slot) { *At(&s.words, slot/64) |= 1 << (slot % 64) }

// Take moves all of another set's slots into this one.
func (s *Set[Slot]) Take(other *Set[Slot]) {
	for i, word := range other.words {
		*At(&s.words, Slot(i)) |= word
	}
	other.words = other.words[:0]
}

// Drain appends the slots in order, and empties the set.
func (s *Set[Slot]) Drain(slots []Slot) []Slot {
	for i, word := range s.words {
		for ; word != 0; word &= word - 1 {
			slots = append(slots, Slot(64*i+bits.TrailingZeros64(word)))
		}
	}
	s.words = s.words[:0]
	return slots
}
