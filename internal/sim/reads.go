package sim

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
)

// current returns a bucket's space with every vehicle where it is now, after load has given bodies to those
// that a query needs. From inside a step it is as the step has it, and may be empty.
func (s *Spaces) current(bucket core.Bucket, load func(*space)) *physics.Space {
	s.bodies.sync()
	sp := s.bodies.spaces[bucket]
	if sp == nil && (s.steps.running || len(s.Finder.InBucket(bucket)) == 0) {
		return s.empty
	}
	if !s.steps.running {
		sp = s.bodies.open(bucket)
		if sp.behind {
			s.bodies.placeObstacles(sp, 0)
		}
		load(sp)
	}
	return sp.Space
}

// CastRay returns the first vehicle of a bucket along a ray.
func (s *Spaces) CastRay(bucket core.Bucket, ray physics.Ray) (physics.Hit, error) {
	return s.Cast(bucket, physics.Cast{Ray: ray, Only: physics.OnlyVehicles})
}

// Cast returns the first terrain or vehicle of a bucket that a cast meets.
func (s *Spaces) Cast(bucket core.Bucket, cast physics.Cast) (ground physics.Hit, err error) {
	if cast.Only != physics.OnlyVehicles {
		// The empty space serves every bucket, so that looking at terrain opens none.
		if err := s.empty.SetTerrain(s.terrains.of(bucket)); err != nil {
			return physics.Hit{}, err
		}
		s.Journal.Callback(func() { ground, err = s.empty.Cast(cast) })
		if err != nil || cast.Only == physics.OnlyTerrain {
			return ground, err
		}
	}
	cast.Only = physics.OnlyVehicles
	if ground.Found() {
		cast.Reach = ground.Distance
	}
	vehicle, err := s.current(bucket, func(sp *space) { s.bodies.deferred.loadAlong(sp, &cast) }).Cast(cast)
	return cmp.Or(vehicle, ground), err
}

// Overlaps returns the vehicles of a bucket that overlap a box.
func (s *Spaces) Overlaps(bucket core.Bucket, region geom.Box) ([]physics.Hit, error) {
	if err := checkRegion(region); err != nil {
		return nil, err
	}
	return s.current(bucket, func(sp *space) { s.bodies.deferred.loadIn(sp, region) }).AppendOverlaps(nil, region)
}

const maxImpulse = 1e15 // N·s on each axis

// ApplyImpulse pushes a vehicle that the server simulates, or a parked one that it can.
func (s *Spaces) ApplyImpulse(by vehicles.Editor, id core.VehicleID, impulse, point geom.Vec) error {
	row, err := s.Vehicles.CheckEditor(by, id)
	if err != nil {
		return err
	}
	root := s.Table.Root(row)
	v := s.Vehicles.At(root)
	if v.Mode == vehicles.ModeHost || v.Holder != 0 || v.Physics == nil || !s.terrains.canSimulate(&v) {
		return core.ErrWrongMode.Because("an impulse needs a vehicle with Physics, in a bucket with terrain, that nobody else moves")
	}
	if err := cmp.Or(core.CheckVec("impulse", impulse, maxImpulse), core.CheckVec("point", point, physics.MaxCoordinate)); err != nil {
		return err
	}
	if !s.simulates(root) {
		if v.Mode == vehicles.ModeClient {
			s.Vehicles.Coast(root)
		}
		s.bodies.sync()
		s.bodies.startIfWaiting(root)
	}
	s.pilots.noteMisprediction(root)
	b := s.bodies.holderOf(row)
	if b.role != simulated { // it has fallen, or is trailed
		return nil
	}
	return b.space.ApplyImpulse(b.id, impulse, point)
}

func (s *Spaces) simulates(row entity.Row) bool {
	s.bodies.sync()
	return s.Simulates(row)
}

// Simulates reports whether the vehicle in a row had a simulated body at the end of the tick.
func (s *Spaces) Simulates(row entity.Row) bool {
	return int(row) < len(s.bodies.byRow) && s.bodies.byRow[row].role == simulated
}

func (s *Spaces) simulated(id core.VehicleID) (*space, error) {
	row, exists := s.Table.Vehicle(id)
	if !exists {
		return nil, core.ErrUnknownVehicle
	}
	if !s.simulates(row) {
		return nil, core.ErrWrongMode.Because("the server is not simulating vehicle %d", id)
	}
	return s.bodies.byRow[row].space, nil
}

// Dashboard returns the instruments of a simulated vehicle.
func (s *Spaces) Dashboard(id core.VehicleID) (drive.Dashboard, error) {
	sp, err := s.simulated(id)
	if err != nil {
		return drive.Dashboard{}, err
	}
	return sp.Dashboard(id)
}

// Wheels returns the wheels of a simulated vehicle.
func (s *Spaces) Wheels(id core.VehicleID) ([]car.WheelReading, error) {
	sp, err := s.simulated(id)
	if err != nil {
		return nil, err
	}
	return sp.AppendWheels(nil, id)
}
