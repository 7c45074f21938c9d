package node

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/border"
)

// base is what all parts of a node share. Their deadlines are on the local clock, unless they say otherwise.
type base struct {
	self      ID // 0 until it has registered
	clock     *Clock
	timing    timing
	layout    *layout
	port      *border.Port
	transport Transport
	mail      mail

	events  []Event
	metrics Metrics
	err     error
}

func (b *base) now() core.Time { return b.clock.Local() }

func (b *base) raise(event Event) { b.events = append(b.events, event) }

// fail stops the node for good, unless the error is nil.
func (b *base) fail(err error) { b.err = cmp.Or(b.err, err) }

// owns reports whether the world has an entity, and not as a guest.
func (b *base) owns(ref border.Ref) bool { return b.port.Owns(ref) }
