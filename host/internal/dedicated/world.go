package dedicated

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/internal/bots"
	"github.com/motorpool/motorpool/host/runner"
	"github.com/motorpool/motorpool/host/terrain"
	"github.com/motorpool/motorpool/physics"
)

func (s *server) makeWorld() error {
	config := s.World
	config.Up = geom.ZUp
	config.Shots.On = config.Shots.On || config.Streaming.People
	water, err := s.water()
	if err != nil {
		return err
	}
	// The game's own map is not this plane, so it is only for the vehicles that the server drives.
	config.Physics.Fallback = flooded(physics.Plane{}, water)
	if s.Terrain != "" {
		ground, err := terrain.Load(s.Terrain, s.TerrainOptions)
		if err != nil {
			return err
		}
		config.Physics.Terrain = flooded(ground, water)
	}
	if s.StandIn != (geom.Box{}) {
		hull := physics.Part{Min: s.StandIn.Min, Max: s.StandIn.Max, Mass: 1500}
		config.Physics.StandIn, err = physics.Compile(physics.Definition{Body: physics.Body{Boxes: []physics.Part{hull}}})
		if err != nil {
			return fmt.Errorf("stand-in: %w", err)
		}
	}
	// The workers call nothing of ours but the terrain, which never changes once loaded.
	pool := runner.NewPool(runtime.GOMAXPROCS(0))
	s.closers = append(s.closers, func() error {
		pool.Close()
		return nil
	})
	config.ParallelFor = pool.For
	if s.world, err = motorpool.New(config); err != nil {
		return err
	}
	s.depot, err = bots.NewDepot(s.world, s.Terrain == "" && len(water) == 0, func(player core.PlayerID) bool {
		return s.TokenKey == "" || strings.HasPrefix(s.hub.Subject(player), bots.SubjectPrefix)
	})
	return err
}

func flooded(ground physics.Terrain, water []physics.Terrain) physics.Terrain {
	if len(water) == 0 {
		return ground
	}
	return physics.Union(append(water, ground)...)
}

func (c Config) water() (water []physics.Terrain, err error) {
	if level, given := c.SeaLevel.Get(); given {
		if err := c.checkSurface("sea-level", level); err != nil {
			return nil, err
		}
		water = append(water, physics.Sea{Level: level})
	}
	for i, pool := range c.Pools {
		name := fmt.Sprintf("pools[%d]", i+1)
		if size := pool.Max.Sub(pool.Min); !(min(size.X, size.Y, size.Z) > 0) {
			return nil, fmt.Errorf("%s: max must be above min on each axis", name)
		}
		if err := c.checkSurface(name, pool.Max.Z); err != nil {
			return nil, err
		}
		water = append(water, physics.Pool(pool))
	}
	return water, nil
}

func (c Config) checkSurface(name string, z float64) error {
	if c.Terrain == "" && z <= 0 {
		return fmt.Errorf("%s: the flat ground at z = 0 would cover this water; raise it, or give a terrain", name)
	}
	return core.CheckRange(name, z, -authority.MaxCoordinate, authority.MaxCoordinate)
}
