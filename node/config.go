package node

import (
	"cmp"
	"time"

	"github.com/motorpool/motorpool/core"
)

// Config sets up a [Node]. The zero value works. All nodes of a cluster must have the same Regions and Hold.
type Config struct {
	Regions []Region      // by default one, for everything
	Margin  float64       // m that something must be over a border to cross it; default 10
	Hold    time.Duration // that an owner acts after a checkpoint, which is the most that a failure loses; default 1 s

	// Observe is told of each [Event], in [Node.Poll]. It may use the world.
	Observe func(Event)
	// Handle runs the calls that reach what this node owns, in [Node.Poll]. See [Node.CallVehicle].
	Handle func(Call) ([]byte, error)
}

// resolved returns the config with its defaults, or what is wrong with it.
func (c Config) resolved() (Config, error) {
	if len(c.Regions) == 0 {
		c.Regions = []Region{{Name: "all"}}
	}
	c.Margin = cmp.Or(c.Margin, 10)
	c.Hold = cmp.Or(c.Hold, time.Second)
	return c, cmp.Or(
		checkRegions(c.Regions),
		core.CheckRange("Margin", c.Margin, 1, 100),
		core.CheckRange("Hold in seconds", c.Hold.Seconds(), 0.2, 60),
	)
}

// retryInterval is how long a node waits for an answer, or after a failure, before it tries again.
const retryInterval = 100 * time.Millisecond

// timing holds the periods that follow from [Config.Hold].
type timing struct {
	hold       time.Duration
	checkpoint time.Duration // between two, so that one may fail without a freeze
	lapse      time.Duration // that a log must stand still before it is taken; the excess over hold covers drift and a slow tick
	heartbeat  time.Duration // between two
	silence    time.Duration // after which a node counts as gone
}

func timingOf(hold time.Duration) timing {
	return timing{hold: hold, checkpoint: hold * 3 / 10, lapse: hold * 3 / 2, heartbeat: hold / 5, silence: hold * 7 / 10}
}
