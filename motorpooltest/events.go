package motorpooltest

import (
	"errors"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
)

// Err returns the errors that either side's Receive has given since the last call, or nil.
func (s *Sim) Err() error { return errors.Join(drain(&s.failures)...) }

// Events returns the world's events since the last call, up to the last tick.
func (s *Sim) Events() []core.Event { return drain(&s.events) }

// Updates returns the direct players' updates since the last call.
func (s *Sim) Updates() []motorpool.Update { return drain(&s.updates) }

// Only returns the events of one type.
func Only[E core.Event](events []core.Event) (matching []E) {
	for _, event := range events {
		if e, ok := event.(E); ok {
			matching = append(matching, e)
		}
	}
	return matching
}

func deliver[T any](item T, handle func(T), kept *[]T) {
	if handle != nil {
		handle(item)
	} else {
		*kept = append(*kept, item)
	}
}

func drain[T any](kept *[]T) []T {
	items := *kept
	*kept = nil
	return items
}
