package physics

import (
	"cmp"
	"math"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/internal/collide"
)

const (
	maxReach    = 1e5 // m
	maxCastSize = 10  // m, of a radius and of a half axis
	hullLeg     = 32  // m, the length of the pieces in which a cast searches the grid
)

// Ray is a line to look along.
type Ray struct {
	Origin    geom.Vec
	Direction geom.Vec       // of any length but 0
	Reach     float64        // m, at most 100 km
	Ignore    core.VehicleID // such as the shooter's own
}

// Cast is a ray, or a sphere or capsule whose centre moves along one.
type Cast struct {
	Ray
	Radius   float64   // m, at most 10; 0 for a ray
	HalfAxis geom.Vec  // m from a capsule's centre to the centre of one end, at most 10 along each axis; zero for a sphere
	Ignores  GroupMask // it passes through the vehicles of these groups
	Only     Target
}

// Target says what a [Cast] can hit. The zero value is terrain and vehicles both.
type Target uint8

// The targets that leave something out.
const (
	OnlyTerrain Target = iota + 1
	OnlyVehicles
)

func (c *Cast) validate() error {
	return cmp.Or(
		core.CheckVec("origin", c.Origin, MaxCoordinate), core.CheckVec("direction", c.Direction, MaxCoordinate),
		core.CheckRange("the length of direction", c.Direction.Len(), 1e-100, math.MaxFloat64), core.CheckRange("reach", c.Reach, 0, maxReach),
		core.CheckRange("radius", c.Radius, 0, maxCastSize), core.CheckVec("halfAxis", c.HalfAxis, maxCastSize),
		core.CheckRange("only", float64(c.Only), 0, float64(OnlyVehicles)),
	)
}

// CastRay returns the first hull along a ray. It sees through terrain, which [Space.Cast] does not.
func (s *Space) CastRay(ray Ray) (Hit, error) { return s.Cast(Cast{Ray: ray, Only: OnlyVehicles}) }

// Cast returns the first terrain or hull that a cast meets, at distance 0 if it
// starts in one. Water stops nothing. It calls the terrain as a step does, so
// from inside a terrain's callback it is refused unless it is for vehicles only.
func (s *Space) Cast(c Cast) (Hit, error) {
	if err := c.validate(); err != nil {
		return Hit{}, err
	}
	sweep := collide.Sweep{Origin: c.Origin, Direction: c.Direction.Unit(), HalfAxis: c.HalfAxis, Radius: c.Radius, Reach: c.Reach}
	var hit Hit
	if c.Only != OnlyVehicles {
		if s.stepping {
			return Hit{}, core.ErrInCallback
		}
		s.stepping = true
		defer func() { s.stepping = false }()
		hit = s.caster.cast(s.config.Terrain, s.config.Up, &sweep)
	}
	if c.Only != OnlyTerrain {
		hit = cmp.Or(s.castHulls(&c, sweep), hit)
	}
	return hit, nil
}

func (s *Space) castHulls(c *Cast, sweep collide.Sweep) (nearest Hit) {
	var room [32]int32
	for from := 0.0; from <= sweep.Reach; from += hullLeg {
		for _, slot := range s.grid.Search(room[:0], sweep.Bounds(from, min(from+hullLeg, sweep.Reach))) {
			b := s.bodies[slot]
			if c.Ignores>>b.filter.Group&1 != 0 {
				continue
			}
			for shape := range b.shapes {
				if shape.id == c.Ignore {
					continue
				}
				if hit := shape.cast(&sweep); hit.Found() && (!nearest.Found() || nearer(hit, nearest) < 0) {
					nearest, sweep.Reach = hit, hit.Distance
				}
			}
		}
	}
	return nearest
}

func (b *shape) cast(world *collide.Sweep) Hit {
	hull, struck := &b.model.hull, 0
	sweep := collide.Sweep{
		Origin: b.axes.Unapply(world.Origin.Sub(b.pose.Position)), Direction: b.axes.Unapply(world.Direction),
		HalfAxis: b.axes.Unapply(world.HalfAxis), Radius: world.Radius, Reach: world.Reach,
	}
	if _, near := sweep.Enters(hull.bounds); !near {
		return Hit{}
	}
	hull.tree.Along(sweep.Origin, sweep.Direction, sweep.Half(), sweep.Reach, func(part int) float64 {
		before := sweep.Hits
		if sweep.Block(&collide.Block{Box: hull.boxes[part]}); sweep.Hits > before {
			struck = part
		}
		return sweep.Reach
	})
	if sweep.Hits == 0 {
		return Hit{}
	}
	hit := b.hit(struck, sweep.Hit.Point, sweep.Reach)
	hit.Normal = b.axes.Apply(sweep.Hit.Normal)
	return hit
}
