package spaces

import (
	"iter"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// current returns a bucket's space with every vehicle where it is now. From
// inside a step it is as the step has it, and may be empty.
func (s *Spaces) current(bucket core.Bucket) *physics.Space {
	s.needed = true
	s.sync()
	sp := s.byBucket[bucket]
	if sp == nil && (s.stepping || len(s.feed.InBucket(bucket)) == 0) {
		empty, _ := physics.NewSpace(physics.Config{})
		return empty
	}
	if !s.stepping {
		if sp = s.open(bucket); sp.behind {
			s.placeObstacles(sp)
		}
	}
	return sp.Space
}

// CastRay returns the first vehicle of a bucket along a ray.
func (s *Spaces) CastRay(bucket core.Bucket, ray physics.Ray) (physics.Hit, error) {
	return s.current(bucket).CastRay(ray)
}

// Overlaps returns the vehicles of a bucket that overlap a box.
func (s *Spaces) Overlaps(bucket core.Bucket, region geom.Box) ([]physics.Hit, error) {
	return s.current(bucket).AppendOverlaps(nil, region)
}

// ApplyImpulse pushes a vehicle that the server simulates, or a parked one that it can.
func (s *Spaces) ApplyImpulse(by vehicles.Editor, id core.VehicleID, impulse, point geom.Vec) error {
	slot, err := s.feed.CheckEditor(by, id)
	if err != nil {
		return err
	}
	v := s.feed.At(slot)
	if v.Mode == vehicles.ModeHost || v.Holder != 0 || v.Physics == nil || !s.HasTerrain(v.Bucket) {
		return core.ErrWrongMode.Because("an impulse needs a vehicle with Physics, in a bucket with terrain, that nobody else moves")
	}
	if !s.simulates(slot) {
		// The body is an obstacle, which checks an impulse and then ignores it.
		if err := s.current(v.Bucket).ApplyImpulse(id, impulse, point); err != nil {
			return err
		}
		if v.Mode == vehicles.ModeClient {
			s.feed.Coast(slot)
		}
		s.sync()
		s.start(slot)
	}
	return s.bodies[slot].space.ApplyImpulse(id, impulse, point)
}

func (s *Spaces) simulates(slot vehicles.Slot) bool {
	if s.needed {
		s.sync()
	}
	return s.Simulates(slot)
}

// Simulates reports whether the vehicle in a slot had a simulated body at the end of the tick.
func (s *Spaces) Simulates(slot vehicles.Slot) bool {
	return int(slot) < len(s.bodies) && s.bodies[slot].simulated
}

func (s *Spaces) simulated(id core.VehicleID) (*space, error) {
	slot, exists := s.feed.SlotOf(id)
	if !exists {
		return nil, core.ErrUnknownVehicle
	}
	if !s.simulates(slot) {
		return nil, core.ErrWrongMode.Because("the server is not simulating vehicle %d", id)
	}
	return s.bodies[slot].space, nil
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

// WheelsMessage returns how the wheels of a vehicle that [Spaces.Simulates] stand, in the memory of wheels.
func (s *Spaces) WheelsMessage(slot vehicles.Slot, wheels []wire.Wheel) wire.Wheels {
	b, state := &s.bodies[slot], &s.reading.State
	_ = b.space.ReadState(b.id, state)
	wheels = wheels[:0]
	for i := range state.Car.Wheels {
		wheels = append(wheels, wire.Wheel{Length: max(state.Car.Wheels[i].Length, 0), Steer: state.Car.Wheels[i].Steer})
	}
	return wire.Wheels{Vehicle: b.id, Wheels: wheels}
}

// Driven is a simulated vehicle with a driver.
type Driven struct {
	Slot     vehicles.Slot
	Driver   core.PlayerID
	Predicts bool
}

// Driven lists the simulated vehicles that have a driver.
func (s *Spaces) Driven() iter.Seq[Driven] {
	return func(yield func(Driven) bool) {
		for _, p := range s.pilots {
			if p.driver != 0 && s.bodies[p.slot].simulated && !yield(Driven{p.slot, p.driver, p.predicts}) {
				return
			}
		}
	}
}

// DashboardMessage returns what the driver of a [Driven] vehicle is shown.
func (s *Spaces) DashboardMessage(slot vehicles.Slot) wire.Dashboard {
	b := &s.bodies[slot]
	dashboard, _ := b.space.Dashboard(b.id)
	return wire.Dashboard{Vehicle: b.id, Applied: b.pilot.applied, Dashboard: dashboard}
}

// FillResume sets m to what the driver of a [Driven] vehicle predicts from.
func (s *Spaces) FillResume(slot vehicles.Slot, m *wire.Resume) {
	b := &s.bodies[slot]
	m.Vehicle, m.Epoch, m.Step, m.Applied = b.id, s.feed.At(slot).Epoch, s.Step(), b.pilot.applied
	m.EchoTick, m.EchoStep = b.pilot.echoTick, b.pilot.echoStep
	m.Up, m.Gravity = s.config.Space.Up, s.config.Space.Gravity.Or(0)
	_ = b.space.ReadState(b.id, &m.State)
}
