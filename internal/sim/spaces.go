// Package sim runs the physics of a world: one space for each bucket that
// needs one, the input of those who drive, and the hand-over of leased vehicles.
package sim

import (
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/finder"
	"github.com/motorpool/motorpool/internal/grid"
	"github.com/motorpool/motorpool/internal/journal"
	"github.com/motorpool/motorpool/internal/rigging"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

// Config sets up the spaces.
type Config struct {
	Space        physics.Config  // with the terrain of buckets that have none of their own
	StandIn      *physics.Model  // the shape of a vehicle without a model; nil for a car's
	Fallback     physics.Terrain // for vehicles in server mode, in buckets without terrain
	FallDepth    float64         // m
	InputTimeout time.Duration
	ImpactRate   float64 // events a second

	Clock    core.Clock
	Journal  *journal.Journal
	Table    *entity.Table
	Vehicles Registry
	Finder   *finder.Finder
}

// Registry is what the simulation needs of the vehicles' rules.
type Registry interface {
	At(entity.Row) vehicles.Vehicle
	CheckPilot(core.PlayerID, core.VehicleID, core.Option[authority.Epoch]) (entity.Row, error)
	CheckEditor(vehicles.Editor, core.VehicleID) (entity.Row, error)
	Simulated(row entity.Row, reading *vehicles.Reading, date core.Time)
	Pushed(row, by entity.Row, velocity geom.Vec)
	Crash(*physics.Impact)
	TakeJolts() []entity.Jolt
	Attachment(entity.Row) (vehicles.Attachment, bool)
	Break(entity.Row)
	Halt(entity.Row)
	Coast(entity.Row)
	SetFallen(row entity.Row, fallen bool)
}

// Spaces holds every body.
type Spaces struct {
	Config
	steps    stepCounter
	terrains terrains
	pilots   pilots
	bodies   bodies
	parking  parking
	impacts  impacts
	results  results
	pushes   pushes
	arrivals arrivals
	empty    *physics.Space // never has a body
}

// New returns spaces with no body.
func New(config Config) (*Spaces, error) {
	config.Space.Gravity = core.Some(config.Space.Gravity.Or(physics.StandardGravity))
	empty, err := physics.NewSpace(config.Space)
	if err != nil {
		return nil, err
	}
	if config.StandIn == nil {
		config.StandIn = rigging.DefaultStandIn()
	}
	trial, _ := physics.NewSpace(config.Space)
	now := config.Clock.Now()
	s := &Spaces{Config: config, empty: empty}
	s.steps = stepCounter{next: stepsBy(now), lastTick: now}
	s.terrains = terrains{map[core.Bucket]physics.Terrain{}, config.Space.Terrain, config.Fallback}
	s.pilots = pilots{steps: &s.steps, timeout: config.InputTimeout}
	s.parking = parking{Config: &s.Config, terrains: &s.terrains, byBucket: map[core.Bucket]int{}, trial: trial}
	s.bodies = bodies{
		Config: &s.Config, steps: &s.steps, terrains: &s.terrains, pilots: &s.pilots, parking: &s.parking, assemblies: assemblies{Config: &s.Config},
		changes: config.Table.Follow(entity.Any &^ (entity.Sight | entity.Gauge | entity.Appearance | entity.Ties)), spaces: map[core.Bucket]*space{},
	}
	s.bodies.deferred = deferred{bodies: &s.bodies, grid: grid.New[entity.Row](grid.Metres(2 * searchMargin))}
	s.pushes = pushes{bodies: &s.bodies}
	s.arrivals = arrivals{bodies: &s.bodies}
	s.impacts = impacts{bodies: &s.bodies}
	return s, nil
}

// Running reports whether any vehicle is simulated, or takes input for the host.
func (s *Spaces) Running() bool { return s.bodies.simulated > 0 || s.pilots.anyHosted() }
