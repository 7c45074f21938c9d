package replica

import (
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/journal"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/wire"
)

// terrainCheckInterval is also the least time that a game has to follow a change of the server's terrain.
const terrainCheckInterval = 500 * time.Millisecond

// TerrainMismatch says that the replica's terrain has not been the server's for half a second or more, so its
// predictions will be corrected. It is raised once, until either terrain changes. See [physics.FingerprintOf].
type TerrainMismatch struct{ Server, Local physics.Fingerprint }

// terrainCheck compares the replica's terrain with the server's.
type terrainCheck struct {
	journal   *journal.Journal
	predictor *predictor

	server    wire.Terrain
	checkedAt core.Time
	last      TerrainMismatch // what the last check found, or zero
	raised    bool            // that
}

func (c *terrainCheck) tick(now core.Time) {
	if now.Sub(c.checkedAt) < terrainCheckInterval {
		return
	}
	c.checkedAt = now
	found := c.compare()
	if found != c.last {
		c.last = found
		c.raised = false
	} else if found != (TerrainMismatch{}) && !c.raised {
		c.raised = true
		c.journal.Record(found)
	}
}

// compare returns zero unless both terrains can be compared, and differ.
func (c *terrainCheck) compare() TerrainMismatch {
	drivesSimulated := c.predictor.vehicle != nil && !c.predictor.hosted
	if c.server.Fingerprint == 0 || c.server.Fallback && !drivesSimulated {
		return TerrainMismatch{}
	}
	local := physics.FingerprintOf(c.predictor.terrain)
	if local == 0 || local == c.server.Fingerprint {
		return TerrainMismatch{}
	}
	return TerrainMismatch{c.server.Fingerprint, local}
}
