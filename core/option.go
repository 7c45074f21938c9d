package core

import "reflect"

// Option is a value that may be left out, for fields where zero is a value
// too. The zero Option is left out.
type Option[T any] struct {
	value T
	given bool
}

// Some returns an Option that holds value.
func Some[T any](value T) Option[T] { return Option[T]{value, true} }

// Get returns the value, and whether one was given.
func (o Option[T]) Get() (T, bool) { return o.value, o.given }

// Or returns the value, or fallback if none was given.
func (o Option[T]) Or(fallback T) T {
	if o.given {
		return o.value
	}
	return fallback
}

// Equal reports whether both are left out, or both hold deeply equal values.
func (o Option[T]) Equal(other Option[T]) bool { return reflect.DeepEqual(o, other) }
