package flat

import (
	"sync"

	"github.com/motorpool/motorpool/clients/internal/status"
	"github.com/motorpool/motorpool/physics"
)

// Cast is a ray, or a sphere or capsule whose centre moves along one.
type Cast struct {
	Origin    Vec
	Direction Vec     // of any length but 0
	Reach     float64 // m, at most 100 km
	Radius    float64 // m, at most 10; 0 for a ray
	HalfAxis  Vec     // m from a capsule's centre to the centre of one end; zero for a sphere
}

func (c *Cast) physics() physics.Cast {
	return physics.Cast{Ray: physics.Ray{Origin: c.Origin, Direction: c.Direction, Reach: c.Reach}, Radius: c.Radius, HalfAxis: c.HalfAxis}
}

// Hit is the first thing that a cast meets.
type Hit struct {
	Found    bool
	Unknown  bool              // the cast stopped a little short of terrain that is not loaded
	Surface  physics.SurfaceID // the terrain's
	Point    Vec               // m
	Normal   Vec               // out of what was hit
	Distance float64           // m that the cast went
}

// ModelHit is a place on a model, in its own frame.
type ModelHit = physics.ModelHit

// Sweep is the game's own test of a cast against its static world. It is given a hit that is all zero, and fills it in if the cast meets something.
type Sweep func(cast *Cast, hit *Hit)

// SetSweep gives a client the game's own sweep test, for a game that has no terrain to give. It keeps nearby vehicles out
// of walls and the ground, and stops shots. It is called during [Tick] and [Shoot], on their thread. With none, the terrain is used.
func SetSweep(handle ClientHandle, sweep Sweep) error {
	return useClient(handle, func(c *client) error {
		if sweep == nil {
			c.replica.CastWith(nil)
			return nil
		}
		cast, hit := new(Cast), new(Hit)
		c.replica.CastWith(func(asked physics.Cast) physics.Hit {
			*cast = Cast{asked.Origin, asked.Direction, asked.Reach, asked.Radius, asked.HalfAxis}
			*hit = Hit{}
			sweep(cast, hit)
			if !hit.Found && !hit.Unknown {
				return physics.Hit{}
			}
			return physics.Hit{Terrain: hit.Found, Unknown: hit.Unknown, Surface: hit.Surface, Point: hit.Point, Normal: hit.Normal, Distance: hit.Distance}
		})
		return nil
	})
}

// CastAtTerrain gives what a cast meets in a terrain, whose world has this axis up.
func CastAtTerrain(handle TerrainHandle, up Up, cast Cast) (Hit, error) {
	t, err := findTerrain(handle)
	if err != nil {
		return Hit{}, err
	}
	hit, err := t.caster.cast(t.ground, up, cast.physics())
	return Hit{hit.Terrain, hit.Unknown, hit.Surface, hit.Point, hit.Normal, hit.Distance}, err
}

// caster keeps an empty space on one terrain, to cast in.
type caster struct {
	mutex sync.Mutex
	up    Up
	space *physics.Space // nil until it is needed
}

func (c *caster) cast(ground physics.Terrain, up Up, cast physics.Cast) (physics.Hit, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.space == nil || c.up != up {
		space, err := physics.NewSpace(physics.Config{Up: up, Terrain: ground})
		if err != nil {
			return physics.Hit{}, err
		}
		c.space, c.up = space, up
	}
	return c.space.Cast(cast)
}

// FindModelHit gives where a cast in a vehicle's own frame first meets its hull or a wheel, if it has a model.
func FindModelHit(handle ClientHandle, vehicle VehicleID, cast Cast) (ModelHit, error) {
	return readClient(handle, func(c *client) (ModelHit, error) {
		model, err := c.findModel(vehicle)
		if err != nil {
			return ModelHit{}, err
		}
		hit, found := model.Cast(cast.physics())
		if !found {
			return ModelHit{}, status.Absent
		}
		return hit, nil
	})
}
