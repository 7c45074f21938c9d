package drill

import (
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/motorpool/motorpool/cluster/internal/history"
	"github.com/motorpool/motorpool/core"
)

// Durations is a sample of times.
type Durations []time.Duration

// Quantile returns the time that a share of them are within, or 0 if there are none.
func (d Durations) Quantile(share float64) time.Duration {
	if len(d) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(d))[int(share*float64(len(d)-1))].Round(100 * time.Microsecond)
}

// Mean returns the average, or 0 if there are none.
func (d Durations) Mean() time.Duration {
	var sum time.Duration
	for _, one := range d {
		sum += one
	}
	return (sum / time.Duration(max(len(d), 1))).Round(100 * time.Microsecond)
}

// Timings are what the nodes and the clients have measured.
type Timings struct {
	Crossings Durations
	// The round trips of a client's message, if its own node owns the player, and if another does.
	Direct, Forwarded Durations
}

// record is what happened in a drill. Any goroutine may add to it.
type record struct {
	start    time.Time
	timeline io.Writer

	mutex     sync.Mutex
	writes    history.History
	lastWrite map[core.VehicleID]history.Instant
	outages   []history.Span // in which JetStream took no writes
	timings   Timings
	failures  []error
}

func (r *record) update(change func()) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	change()
}

// say adds a line to the timeline.
func (r *record) say(format string, values ...any) {
	r.update(func() {
		fmt.Fprintf(r.timeline, "%6.1f s  %s\n", time.Since(r.start).Seconds(), fmt.Sprintf(format, values...))
	})
}

func (r *record) fail(format string, values ...any) {
	const most = 20
	failure := fmt.Errorf("at %.1f s, %s", time.Since(r.start).Seconds(), fmt.Sprintf(format, values...))
	r.update(func() {
		if len(r.failures) < most {
			r.failures = append(r.failures, failure)
		}
	})
}

func (r *record) wrote(writes history.History) {
	r.update(func() {
		r.writes = append(r.writes, writes...)
		for _, write := range writes {
			r.lastWrite[write.Vehicle] = max(r.lastWrite[write.Vehicle], write.From)
		}
	})
}

// writtenSince returns how many vehicles have been written to since an instant.
func (r *record) writtenSince(instant history.Instant) (count int) {
	r.update(func() {
		for _, last := range r.lastWrite {
			if last > instant {
				count++
			}
		}
	})
	return count
}

func (r *record) crossed(took time.Duration) {
	r.update(func() { r.timings.Crossings = append(r.timings.Crossings, took) })
}

func (r *record) echoed(took time.Duration, forwarded bool) {
	sample := &r.timings.Direct
	if forwarded {
		sample = &r.timings.Forwarded
	}
	r.update(func() { *sample = append(*sample, took) })
}
