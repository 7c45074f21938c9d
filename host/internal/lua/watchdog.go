//go:build cgo && unix

package lua

import (
	"sync"
	"time"
)

// watchdog samples a state at intervals while a call is running. Short calls
// share one setting of its timer, so that they cost no more than a lock.
type watchdog struct {
	interval time.Duration
	sample   func()

	mutex          sync.Mutex
	timer          *time.Timer
	running, armed bool
}

func newWatchdog(interval time.Duration, sample func()) *watchdog {
	w := &watchdog{interval: interval, sample: sample, armed: true}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.timer = time.AfterFunc(interval, w.fire)
	return w
}

func (w *watchdog) begin() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if !w.armed {
		w.timer.Reset(w.interval)
	}
	w.running, w.armed = true, true
}

// finish returns once no sample is being taken, so the state may then be freed.
func (w *watchdog) finish() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.running = false
}

func (w *watchdog) stop() { w.timer.Stop() }

func (w *watchdog) fire() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.armed = w.running; w.running {
		w.sample()
		w.timer.Reset(w.interval)
	}
}
