package flat

import (
	"slices"
	"sync"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/physics"
)

// chunks is terrain whose parts come and go while clients on other threads use it.
type chunks struct {
	mutex   sync.RWMutex
	keys    []uint32 // in order, so that the order of loading changes no result
	grounds []physics.Terrain
}

func (c *chunks) Gather(region Box, patch *physics.Patch) {
	c.mutex.RLock()
	defer c.mutex.RUnlock()
	for _, ground := range c.grounds {
		ground.Gather(region, patch)
	}
}

// set puts ground under a key, or with nil takes away what is there.
func (c *chunks) set(key uint32, ground physics.Terrain) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	i, found := slices.BinarySearch(c.keys, key)
	if found {
		c.keys = slices.Delete(c.keys, i, i+1)
		c.grounds = slices.Delete(c.grounds, i, i+1)
	}
	if ground != nil {
		c.keys = slices.Insert(c.keys, i, key)
		c.grounds = slices.Insert(c.grounds, i, ground)
	}
}

// NewChunks makes an empty terrain, for a game that loads its world piece by piece with [SetChunk].
func NewChunks() (TerrainHandle, error) {
	return (&terrain{ground: new(chunks), hasChunks: true}).register()
}

// SetChunk puts a part in a terrain from [NewChunks], under a key of the game's choosing, or with part 0 takes it out.
// Prediction goes on meanwhile. The part must have no chunks of its own.
func SetChunk(handle TerrainHandle, key uint32, part TerrainHandle) error {
	t, err := findTerrain(handle)
	if err != nil {
		return err
	}
	whole, isChunks := t.ground.(*chunks)
	if !isChunks {
		return core.ErrInvalid.Because("terrain %d was not made of chunks", uint32(handle))
	}
	if part == 0 {
		whole.set(key, nil)
		return nil
	}
	chunk, err := findTerrain(part)
	if err != nil {
		return err
	}
	if chunk.hasChunks {
		return core.ErrCycle.Because("terrain %d has chunks, so it cannot be one", uint32(part))
	}
	whole.set(key, chunk.ground)
	return nil
}
