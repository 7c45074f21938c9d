package dense

import "reflect"

const (
	firstPage   = 1 << 10 // bytes
	largestPage = 256 << 10
	firstList   = 64
)

// Slab gives many small lists their memory from shared pages, so that the few
// which outgrow theirs in a tick do not each cost an allocation. What a list
// outgrows is not reused, so a slab suits lists that are emptied and kept, and
// then wastes less than it holds. The zero value is ready.
type Slab[T any] struct {
	free []T
	page int // bytes
}

// Append is the built-in append for one element.
func (s *Slab[T]) Append(list []T, element T) []T {
	if len(list) == cap(list) {
		list = s.grow(list, 1)
	}
	return append(list, element)
}

// Extend is the built-in append for a slice.
func (s *Slab[T]) Extend(list, elements []T) []T {
	if len(list)+len(elements) > cap(list) {
		list = s.grow(list, len(elements))
	}
	return append(list, elements...)
}

func (s *Slab[T]) grow(list []T, more int) []T {
	size := int(reflect.TypeFor[T]().Size())
	room := max(2*cap(list), len(list)+more, firstList/size)
	if room*size > largestPage/16 {
		return append(make([]T, 0, room), list...)
	}
	if room > len(s.free) {
		s.page = min(max(2*s.page, firstPage, room*size), largestPage)
		s.free = make([]T, s.page/size)
	}
	grown := s.free[:0:room]
	s.free = s.free[room:]
	return append(grown, list...)
}
