package physics

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/physics/drive"
)

// Place moves a body at once, as if it had got there by itself: the wheels
// roll at its speed in a fitting gear, and if the next step finds it more than
// a metre from the ground, a rotor is running and a plane's throttle is open.
// On a moving deck, the wheels go by its speed over the deck.
// Bodies that are joined to it stay where they are, so place each of them too.
func (s *Space) Place(id core.VehicleID, motion Motion) error {
	b, err := s.change(id)
	motion, invalid := motion.admit(s.config.Up)
	if err := cmp.Or(err, invalid); err != nil {
		return err
	}
	if !b.obstacle || motion != b.motion() {
		s.wakeAround(b)
		s.place(b, motion)
	}
	return nil
}

func (s *Space) place(b *body, motion Motion) {
	b.setMotion(motion)
	b.placed, b.rested = true, 0
	b.asleep = b.obstacle && b.Velocity == (geom.Vec{}) && b.Spin == (geom.Vec{})
	if b.wheels.Rig != nil && !b.obstacle {
		surroundings := s.surroundings(b)
		b.wheels.Match(&surroundings)
	}
	s.enter(b)
	s.wakeAround(b)
}

// SetObstacle makes a body an obstacle, or a vehicle again as [Space.Place]
// would. Vehicles hit an obstacle, but nothing moves it: it ignores gravity,
// input and terrain, and keeps the velocity and spin it was last placed with.
// One that has neither costs nothing. It pushes a heavier vehicle with an empty seat only by their ratio of masses.
func (s *Space) SetObstacle(id core.VehicleID, obstacle bool) error {
	b, err := s.change(id)
	if err == nil && b.obstacle != obstacle {
		b.obstacle = obstacle
		s.place(b, b.motion())
	}
	return err
}

// SetModel changes a body's blocks, wheels, seats or settings from the next
// step. It keeps its pose, velocity, input, gear, fuel and tuning.
func (s *Space) SetModel(id core.VehicleID, model *Model) error {
	b, err := s.change(id)
	if err := cmp.Or(err, checkModel(model)); err != nil {
		return err
	}
	s.wakeAround(b)
	wheels := len(b.model.probes)
	b.given = model
	b.setModel(model.tuned(b.model.tuning))
	for _, j := range b.joints {
		j.fit()
	}
	b.craft.stopAbsent(&model.definition)
	b.setMotion(b.motion())
	if len(model.probes) != wheels && model.rig != nil {
		surroundings := s.surroundings(b)
		b.wheels.Match(&surroundings)
	}
	s.wake(b)
	s.enter(b)
	s.wakeAround(b)
	return nil
}

func (b *body) setModel(model *Model) {
	switch {
	case model.rig == nil:
		b.wheels = car.Controller{}
	case b.wheels.Rig == nil:
		b.wheels = car.NewController(model.rig)
	default:
		b.wheels.Rig = model.rig
		model.rig.Fit(&b.wheels.State)
	}
	b.model = model
}

// stopAbsent stops the drives that a definition lacks, so that one fitted later starts at rest.
func (c *craftState) stopAbsent(d *Definition) {
	if d.Boat == nil {
		c.boat = drive.BoatState{}
	}
	if d.Helicopter == nil {
		c.helicopter = drive.HelicopterState{}
	}
	if d.Plane == nil {
		c.plane = drive.PlaneState{}
	}
	if d.Rocket == nil {
		c.rocket = drive.RocketState{Burnt: c.rocket.Burnt}
	}
	if d.Hover == nil {
		c.hover = drive.HoverState{}
	}
}

// ApplyImpulse applies an impulse, in N·s, at a point of the world. An obstacle ignores it.
func (s *Space) ApplyImpulse(id core.VehicleID, impulse, point geom.Vec) error {
	b, err := s.change(id)
	if err := cmp.Or(err, core.CheckVec("impulse", impulse, 1e15), core.CheckVec("point", point, MaxCoordinate)); err != nil {
		return err
	}
	if !b.obstacle {
		b.frozen = false // the next step will find out again
		b.weigh()
		b.Push(&b.Motion, point.Sub(b.Center), impulse)
		b.restrain()
		s.wake(b)
	}
	return nil
}

// SetTerrain replaces the terrain, and wakes every body.
func (s *Space) SetTerrain(terrain Terrain) error {
	if s.stepping {
		return core.ErrInCallback
	}
	s.config.Terrain = terrain
	return s.TerrainChanged(geom.Box{}.Grow(MaxCoordinate))
}

// TerrainChanged wakes the bodies whose hull or wheels reach a region of the world.
func (s *Space) TerrainChanged(region geom.Box) error {
	if s.stepping {
		return core.ErrInCallback
	}
	if err := checkRegion(region); err != nil {
		return err
	}
	s.nearby = s.grid.Search(s.nearby[:0], region)
	for _, slot := range s.nearby {
		if b := s.bodies[slot]; b.bounds(&b.model.reach).Grow(contactSkin).Overlaps(region) {
			s.wake(b)
		}
	}
	return nil
}

func checkRegion(region geom.Box) error {
	if err := cmp.Or(core.CheckVec("region.min", region.Min, MaxCoordinate), core.CheckVec("region.max", region.Max, MaxCoordinate)); err != nil {
		return err
	}
	if region.Min.Max(region.Max) != region.Max {
		return core.ErrInvalid.Because("region.min %v is past region.max %v", region.Min, region.Max)
	}
	return nil
}
