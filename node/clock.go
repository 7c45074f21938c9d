package node

import (
	"sync/atomic"
	"time"

	"github.com/motorpool/motorpool/core"
)

// Clock is the time that all nodes share, and with it the step count. It stands at 0 until its node has joined,
// and never runs backwards, even over a restart of the whole cluster. Goroutines may share one.
type Clock struct {
	local   core.Clock
	setting atomic.Pointer[clockSetting] // nil until it runs
}

// clockSetting is the shared time at a local one, and what is slewed in from then on.
type clockSetting struct {
	local, shared core.Time
	correction    time.Duration
}

// slewRatio is how much time passes while a unit of error is slewed away.
const slewRatio = 50

// NewClock returns a clock for one node and its world. It follows a monotonic local one, or the system's if that is nil.
func NewClock(local core.Clock) *Clock {
	if local == nil {
		local = core.SystemClock()
	}
	return &Clock{local: local}
}

// Now returns the shared time.
func (c *Clock) Now() core.Time { return c.at(c.Local()) }

// Local returns the time on the local clock.
func (c *Clock) Local() core.Time { return c.local.Now() }

func (c *Clock) isRunning() bool { return c.setting.Load() != nil }

// at returns the shared time at a local one.
func (c *Clock) at(local core.Time) core.Time {
	s := c.setting.Load()
	if s == nil {
		return 0
	}
	elapsed := local.Sub(s.local)
	most := max(elapsed, 0) / slewRatio
	return s.shared.Add(elapsed + min(max(s.correction, -most), most))
}

// advanceTo starts the clock, and steps it to a time unless it is there already.
func (c *Clock) advanceTo(shared core.Time) {
	if local := c.Local(); !c.isRunning() || c.at(local) < shared {
		c.setting.Store(&clockSetting{local: local, shared: shared})
	}
}

// slewTo has the clock approach the local time plus an offset, and returns how far it is from that.
func (c *Clock) slewTo(offset time.Duration) time.Duration {
	local := c.Local()
	shared := c.at(local)
	correction := local.Add(offset).Sub(shared)
	c.setting.Store(&clockSetting{local, shared, correction})
	return correction
}
