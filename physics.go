package motorpool

import (
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/sim"
	"github.com/motorpool/motorpool/internal/view"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/physics/drive"
)

// PhysicsConfig sets up the server's simulation. The server simulates nothing
// in a bucket without terrain or a fallback; for empty space, use [physics.Union] of nothing.
type PhysicsConfig struct {
	Terrain      physics.Terrain      // of every bucket that is not given its own; by default none
	Fallback     physics.Terrain      // in buckets without terrain, for vehicles in server mode alone; by default none
	FallDepth    float64              // m below both height 0 and where it last stood, at which a vehicle stops with [vehicles.Fell]; default 1,000
	Gravity      core.Option[float64] // m/s²; default 9.81
	StandIn      *physics.Model       // the shape of vehicles without a model; by default a box of 1.8 × 1.2 × 4.2 m
	InputTimeout time.Duration        // of silence, after which the sticks centre and the handbrake goes on; default 500 ms
	ImpactRate   float64              // the most [vehicles.Impact] events a second from the physics, hardest first; default 200
}

// Physics is the terrain of a world's buckets, and what can be asked of its bodies.
type Physics struct {
	spaces *sim.Spaces
	views  *view.Views
}

// Physics returns the world's physics.
func (w *World) Physics() Physics { return Physics{w.spaces, w.views} }

// SetTerrain gives a bucket a terrain of its own, or none for nil. Inside the
// terrain's callbacks, reads work and changes are refused; with a
// [Config.ParallelFor] they run on several goroutines, and must not use the world.
func (p Physics) SetTerrain(bucket core.Bucket, terrain physics.Terrain) error {
	p.views.NoteTerrainChange()
	return p.spaces.SetTerrain(bucket, terrain)
}

// TerrainChanged wakes the vehicles that reach a region where the host has changed its terrain.
func (p Physics) TerrainChanged(bucket core.Bucket, region geom.Box) error {
	p.views.NoteTerrainChange()
	return p.spaces.TerrainChanged(bucket, region)
}

// CastRay returns the first vehicle of a bucket along a ray, whoever moves it, or the zero hit.
// It sees through terrain.
func (p Physics) CastRay(bucket core.Bucket, ray physics.Ray) (physics.Hit, error) {
	return p.spaces.CastRay(bucket, ray)
}

// Cast returns the first terrain or vehicle of a bucket that a ray, sphere or capsule meets, or the zero hit.
func (p Physics) Cast(bucket core.Bucket, cast physics.Cast) (physics.Hit, error) {
	return p.spaces.Cast(bucket, cast)
}

// Overlaps returns the vehicles of a bucket whose hulls overlap a box, nearest to its centre first.
func (p Physics) Overlaps(bucket core.Bucket, region geom.Box) ([]physics.Hit, error) {
	return p.spaces.Overlaps(bucket, region)
}

// Dashboard returns the instruments of a vehicle that the server is simulating,
// which it does from the end of the tick after that was asked for.
func (p Physics) Dashboard(id core.VehicleID) (drive.Dashboard, error) { return p.spaces.Dashboard(id) }

// Wheels returns what each wheel is doing, for a vehicle that has a [Physics.Dashboard].
func (p Physics) Wheels(id core.VehicleID) ([]car.WheelReading, error) { return p.spaces.Wheels(id) }
