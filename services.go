package motorpool

import (
	"iter"
	"slices"
)

type closeWatcher interface{ BeforeClose(Owner) }

// Provide lets the parts of a host that serve this world find a service, such as its store, with
// [Services], so that nobody need connect them by hand. The world itself calls only a method
// BeforeClose(Owner), if the service has one, just before an owner closes. Inside it, reads work and changes are refused.
func (w *World) Provide(service any) (withdraw func()) {
	w.services = append(w.services, &service)
	return func() {
		// A loop over Services may be reading the old list.
		w.services = slices.DeleteFunc(slices.Clone(w.services), func(other *any) bool { return other == &service })
	}
}

// Services lists what has been provided to a world and is a T, oldest first.
func Services[T any](w *World) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, provided := range w.services {
			if service, fits := (*provided).(T); fits && !yield(service) {
				return
			}
		}
	}
}
