package node

import (
	"cmp"
	"maps"
	"slices"

	"github.com/motorpool/motorpool/internal/border"
)

type set[T comparable] map[T]bool

func (s set[T]) add(items ...T) {
	for _, item := range items {
		s[item] = true
	}
}

func (s set[T]) remove(items ...T) {
	for _, item := range items {
		delete(s, item)
	}
}

// sortedKeys and sortedRefs keep a map's order out of messages and logs.
func sortedKeys[K cmp.Ordered, V any](m map[K]V) []K {
	if len(m) == 0 {
		return nil // without allocating
	}
	return slices.Sorted(maps.Keys(m))
}

func sortedRefs[V any](m map[border.Ref]V) []border.Ref {
	if len(m) == 0 {
		return nil
	}
	return slices.SortedFunc(maps.Keys(m), border.Ref.Compare)
}
