package replica

import (
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/timesync"
)

// serverClock estimates the server's time from the readings in its packets.
type serverClock struct {
	offset         timesync.Offset
	reading        core.Time // the last one
	readAt         core.Time // local time of the last reading
	quietSince     core.Time // local time of the last reading, or request for one
	mayHaveStepped bool      // the local clock, since the last reading
}

const (
	askInterval   = 300 * time.Millisecond // while the estimate is in doubt and no readings come
	longFrame     = 250 * time.Millisecond // which may be a step of the local clock
	checkInterval = time.Second            // while no readings come, and something that is shown goes by the estimate
)

// shouldAsk reports whether to ask the server for the time in this frame. Motion
// brings readings with it, so that is needed only while nothing in view moves.
func (c *serverClock) shouldAsk(now core.Time, frame time.Duration) bool {
	c.mayHaveStepped = c.mayHaveStepped || frame >= longFrame
	ask := !c.trusted() && now.Sub(c.quietSince) >= askInterval
	if ask {
		c.quietSince = now
	}
	return ask
}

func (c *serverClock) trusted() bool { return !c.mayHaveStepped && !c.offset.InDoubt() }

// credible bounds a drawn time by the last reading, while a step of the local clock may have put it far ahead.
func (c *serverClock) credible(drawn core.Time) core.Time {
	if c.trusted() {
		return drawn
	}
	return min(drawn, c.reading.Add(maxAhead))
}

// checkDue reports true once in each checkInterval without a reading.
func (c *serverClock) checkDue(now core.Time) bool {
	due := now.Sub(c.quietSince) >= checkInterval
	if due {
		c.quietSince = now
	}
	return due
}

func (c *serverClock) start(tick core.Tick, now core.Time) {
	c.offset.Observe(now.Sub(core.Time(time.Duration(tick)*time.Millisecond)), now)
	c.quietSince = now
}

func (c *serverClock) at(now core.Time) core.Time { return now.Add(-c.offset.Value()) }

// unwrap returns the time of a tick, which is within 24 days of now.
func (c *serverClock) unwrap(tick core.Tick, now core.Time) core.Time {
	return nearest(tick, c.at(now))
}

func (c *serverClock) observe(tick core.Tick, now core.Time) {
	c.reading = c.unwrap(tick, now)
	c.offset.Observe(now.Sub(c.reading), now)
	c.readAt, c.quietSince = now, now
	c.mayHaveStepped = false
}

// nearest returns the time with this tick that is nearest to a reference.
func nearest(tick core.Tick, reference core.Time) core.Time {
	whole := core.Time(time.Duration(reference).Truncate(time.Millisecond))
	return whole.Add(tick.Sub(whole.Tick()))
}
