package core

import (
	"sync/atomic"
	"time"
)

// Time is an instant on a [Clock], in nanoseconds since that clock's origin.
type Time int64

// Add returns the instant d after t.
func (t Time) Add(d time.Duration) Time { return t + Time(d) }

// Sub returns the time from u to t.
func (t Time) Sub(u Time) time.Duration { return time.Duration(t - u) }

// Tick returns t in whole milliseconds, wrapped to 32 bits.
func (t Time) Tick() Tick { return Tick(time.Duration(t).Milliseconds()) }

func (t Time) String() string { return time.Duration(t).String() }

// Tick is a clock reading in milliseconds that wraps around every 49 days.
// Compare ticks with [Tick.Sub], never with < or >.
type Tick uint32

// Sub returns the time from u to t, negative when t is the earlier.
func (t Tick) Sub(u Tick) time.Duration { return time.Duration(int32(t-u)) * time.Millisecond }

// Clock tells the time. It should never run backwards: a World or a Replica
// whose clock does carries on from the time that it had, but other types do not.
type Clock interface {
	Now() Time
}

// SystemClock returns a monotonic clock that starts now.
func SystemClock() Clock {
	origin := time.Now()
	return &systemClock{func() Time { return Time(time.Since(origin)) }}
}

// systemClock keeps its origin in a closure, as a [time.Time] field would link the parsing and printing of dates into the wasm client.
type systemClock struct{ now func() Time }

func (c *systemClock) Now() Time { return c.now() }

// ManualClock is a clock that moves only when told to. The zero value stands
// at time 0. Goroutines may share one.
type ManualClock struct{ now atomic.Int64 }

// Now returns the sum of all advances.
func (c *ManualClock) Now() Time { return Time(c.now.Load()) }

// Advance moves the clock forward by d. A negative d does nothing.
func (c *ManualClock) Advance(d time.Duration) { c.now.Add(int64(max(d, 0))) }
