//go:build !linux

package batching

import "syscall"

// Poller needs Linux's epoll. Elsewhere each reader wakes for each packet.
type Poller struct{}

// Watch never holds a reader up.
type Watch struct{}

// NewPoller returns a poller.
func NewPoller() (*Poller, error) { return &Poller{}, nil }

// Watch returns a watch.
func (*Poller) Watch(syscall.RawConn) *Watch { return &Watch{} }

// Close does nothing.
func (*Poller) Close() {}

// Wait returns at once.
func (*Watch) Wait() {}

// Stop does nothing.
func (*Watch) Stop() {}
