package replica

import (
	"time"

	"github.com/motorpool/motorpool/core"
)

// serverClock estimates the server's time from the readings in its packets.
// Every reading is late, so the least late is the best. The estimate leaks
// towards later ones, to follow drift and a route that has become slower.
type serverClock struct {
	offset   time.Duration // from the local clock to the server's
	lastRead core.Time     // local
}

const (
	leakPerReading = 250 * time.Microsecond
	leakOnePartIn  = 1000 // of the time between readings
)

func (c *serverClock) start(tick core.Tick, now core.Time) {
	c.offset, c.lastRead = core.Time(time.Duration(tick)*time.Millisecond).Sub(now), now
}

func (c *serverClock) at(now core.Time) core.Time { return now.Add(c.offset) }

// unwrap returns the time of a tick, which is within 24 days of now.
func (c *serverClock) unwrap(tick core.Tick, now core.Time) core.Time {
	reference := core.Time(time.Duration(c.at(now)).Truncate(time.Millisecond))
	return reference.Add(tick.Sub(reference.Tick()))
}

func (c *serverClock) read(tick core.Tick, now core.Time) {
	leaked := c.offset - leakPerReading - now.Sub(c.lastRead)/leakOnePartIn
	c.offset, c.lastRead = max(c.unwrap(tick, now).Sub(now), leaked), now
}
