package physics

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/physics/internal/broad"
)

// StandardGravity is the default gravity, in m/s².
const StandardGravity = 9.81

// Config sets up a [Space]. The zero value is an empty Y-up world.
type Config struct {
	Up      geom.Up
	Gravity core.Option[float64] // m/s² against Up, in 0..100; default [StandardGravity]
	Terrain Terrain              // nil is none

	NoSleep    bool    // resting bodies stay awake
	MinImpact  float64 // m/s, the least change of speed that is reported; default 1
	MaxCatchUp int     // the most steps that one Advance runs; default 15
	MaxBodies  int     // default 1,048,576

	// ParallelFor, if not nil, calls do once for each i in 0..n-1, in any order
	// and on any goroutines, and returns when all have. It changes no result.
	ParallelFor func(n int, do func(i int))
}

// Space moves bodies over a terrain and collides them. The host names each body
// with a vehicle id of its choosing; an unknown one is refused with
// [core.ErrUnknownVehicle]. One goroutine owns a space.
type Space struct {
	config  Config
	gravity float64
	bodies  []*body // by slot; nil where free
	free    []int32
	byID    map[core.VehicleID]*body
	joints  map[JointID]*joint
	grid    broad.Grid
	roster  roster
	owed    int64 // time that Advance has not yet run, in nanoseconds × StepRate

	stepping bool
	steps    uint64  // run so far
	marks    uint64  // counts listings, so that each can mark the bodies it has seen
	settled  []*body // fell asleep in the last Step or Advance
	impacts  []Impact
	broken   []BrokenJoint
	workers  []*worker
	active   []*worker // those with a share of this phase
	phases   phases
	reserved reservation
	islands  islandFinder
	nearby   []int32
	riders   []*body
	caster   terrainCaster
}

// NewSpace returns an empty space.
func NewSpace(config Config) (*Space, error) {
	config.MinImpact = cmp.Or(config.MinImpact, 1)
	config.MaxCatchUp = cmp.Or(config.MaxCatchUp, StepRate/4)
	config.MaxBodies = cmp.Or(config.MaxBodies, 1<<20)
	gravity := config.Gravity.Or(StandardGravity)
	err := cmp.Or(
		core.CheckRange("up", float64(config.Up), float64(geom.YUp), float64(geom.ZUp)),
		core.CheckRange("gravity", gravity, 0, 100),
		core.CheckRange("minImpact", config.MinImpact, 0.01, MaxSpeed),
		core.CheckRange("maxCatchUp", float64(config.MaxCatchUp), 1, 3600*StepRate),
		core.CheckRange("maxBodies", float64(config.MaxBodies), 1, 1<<26),
	)
	if err != nil {
		return nil, err
	}
	s := &Space{config: config, gravity: gravity, byID: map[core.VehicleID]*body{}, joints: map[JointID]*joint{}, grid: broad.Grid{Up: config.Up}}
	s.phases = s.newPhases()
	return s, nil
}

// Add adds a vehicle with nobody in it, as [Space.Place] would place it.
func (s *Space) Add(id core.VehicleID, model *Model, motion Motion) error {
	return s.add(id, model, motion, false)
}

// AddObstacle is [Space.Add] for a body that starts as an obstacle; see [Space.SetObstacle].
func (s *Space) AddObstacle(id core.VehicleID, model *Model, motion Motion) error {
	return s.add(id, model, motion, true)
}

func (s *Space) add(id core.VehicleID, model *Model, motion Motion, obstacle bool) error {
	motion, err := motion.admit(s.config.Up)
	switch {
	case s.stepping:
		return core.ErrInCallback
	case id == 0 || s.byID[id] != nil:
		return core.ErrInvalid.Because("id %d is zero or in use", id)
	case len(s.byID) >= s.config.MaxBodies:
		return core.ErrLimit.Because("maxBodies is %d", s.config.MaxBodies)
	}
	if err := cmp.Or(checkModel(model), err); err != nil {
		return err
	}
	b := s.newBody(id, model)
	b.input, b.obstacle = drive.EmptySeat(), obstacle
	s.place(b, motion)
	return nil
}

func checkModel(model *Model) error {
	if model == nil || model.mass == 0 {
		return core.ErrInvalid.Because("model must come from Compile")
	}
	return nil
}

// newBody gives a body a slot. The caller gives it a motion, and enters it.
func (s *Space) newBody(id core.VehicleID, model *Model) *body {
	b := &body{id: id, slot: int32(len(s.bodies)), given: model}
	b.setModel(model.original())
	if last := len(s.free) - 1; last >= 0 {
		b.slot, s.free = s.free[last], s.free[:last]
	} else {
		s.bodies = append(s.bodies, nil)
	}
	s.bodies[b.slot], s.byID[id] = b, b
	return b
}

// Remove takes a body out with its joints, and wakes those that may have rested on it.
func (s *Space) Remove(id core.VehicleID) error {
	b, err := s.change(id)
	if err == nil {
		s.wakeAround(b)
		s.discard(b)
	}
	return err
}

func (s *Space) discard(b *body) {
	for len(b.joints) > 0 {
		s.unlink(b.joints[0])
	}
	s.grid.Remove(b.slot)
	delete(s.byID, b.id)
	s.bodies[b.slot], s.free = nil, append(s.free, b.slot)
	b.asleep, b.id, s.roster.stale = true, 0, true
}

// Len returns how many bodies there are.
func (s *Space) Len() int { return len(s.byID) }

// Has reports whether there is a body with this id.
func (s *Space) Has(id core.VehicleID) bool { return s.byID[id] != nil }

func (s *Space) find(id core.VehicleID) (*body, error) {
	if b := s.byID[id]; b != nil {
		return b, nil
	}
	return nil, core.ErrUnknownVehicle
}

// change is find for a call that changes something.
func (s *Space) change(id core.VehicleID) (*body, error) {
	if s.stepping {
		return nil, core.ErrInCallback
	}
	return s.find(id)
}
