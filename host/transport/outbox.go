package transport

import (
	"sync"

	"github.com/motorpool/motorpool/core"
)

// keptBuffer is the most bytes of room that a batch keeps after a burst.
const keptBuffer = 64 << 10

// batch is packets back to back, in memory that is reused.
type batch struct {
	bytes []byte
	sizes []int
}

func (b *batch) reset() {
	if b.bytes, b.sizes = b.bytes[:0], b.sizes[:0]; cap(b.bytes) > keptBuffer {
		*b = batch{}
	}
}

// outbox passes packets from a tick to the goroutine that writes. Each stage has a batch per channel.
type outbox struct {
	limit int
	ready chan struct{}

	mutex                    sync.Mutex
	staged, flushed, writing [2]batch
	size                     int // bytes in all stages
}

func (o *outbox) add(channel core.Channel, packet []byte) (fits bool) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.size+len(packet) > o.limit {
		return false
	}
	b := &o.staged[min(channel, core.Unreliable)]
	b.bytes, b.sizes, o.size = append(b.bytes, packet...), append(b.sizes, len(packet)), o.size+len(packet)
	return true
}

func (o *outbox) flush() {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if len(o.staged[core.Reliable].sizes)+len(o.staged[core.Unreliable].sizes) == 0 {
		return
	}
	if stale := &o.flushed[core.Unreliable]; len(o.staged[core.Unreliable].sizes) > 0 {
		o.size -= len(stale.bytes)
		stale.reset()
	}
	for channel := range o.staged {
		from, to := &o.staged[channel], &o.flushed[channel]
		to.bytes, to.sizes = append(to.bytes, from.bytes...), append(to.sizes, from.sizes...)
		from.reset()
	}
	select {
	case o.ready <- struct{}{}:
	default:
	}
}

// drain writes what has been flushed, reliable packets first.
func (o *outbox) drain(write func(core.Channel, []byte) error) error {
	o.mutex.Lock()
	o.flushed, o.writing = o.writing, o.flushed
	o.mutex.Unlock()
	written := 0
	for channel := range o.writing {
		b := &o.writing[channel]
		rest := b.bytes
		for _, size := range b.sizes {
			if err := write(core.Channel(channel), rest[:size]); err != nil {
				return err
			}
			rest = rest[size:]
		}
		written += len(b.bytes)
		b.reset()
	}
	o.mutex.Lock()
	o.size -= written
	o.mutex.Unlock()
	return nil
}

func (o *outbox) queued() int {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.size
}
