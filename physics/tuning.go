package physics

import (
	"cmp"
	"math"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/physics/internal/tuning"
)

const minTuningScale = 0.01

// Tuning makes one vehicle drive differently from the others of its model.
// Each scale is in 0.01..10, and 1 if it is left out.
type Tuning struct {
	TorqueScale   core.Option[float64] // of the engine's torque, or of a craft's thrust
	GripScale     core.Option[float64] // of every tyre's friction
	TopSpeedScale core.Option[float64] // of [Model.TopSpeed]
	Immobilized   bool                 // the engine is off, as with an empty tank
}

// Validate refuses a scale that is out of range, by name.
func (t Tuning) Validate() error {
	return cmp.Or(
		core.CheckRange("torqueScale", t.TorqueScale.Or(1), minTuningScale, maxScale),
		core.CheckRange("gripScale", t.GripScale.Or(1), minTuningScale, maxScale),
		core.CheckRange("topSpeedScale", t.TopSpeedScale.Or(1), minTuningScale, maxScale),
	)
}

// SetTuning replaces a body's tuning from the next step. It outlasts a change of
// model, and is no part of a [State]. Setting the same again costs next to nothing.
func (s *Space) SetTuning(id core.VehicleID, t Tuning) error {
	b, err := s.change(id)
	if err != nil || t == b.model.tuning {
		return err
	}
	if err := t.Validate(); err != nil {
		return err
	}
	b.setModel(b.model.tuned(t))
	s.wake(b)
	return nil
}

// original returns the model that this one is a copy of, or else itself.
func (m *Model) original() *Model { return cmp.Or(m.base, m) }

// tuned returns a model with the same hull and wheels, whose drives have a valid tuning in place of any other.
func (m *Model) tuned(t Tuning) *Model {
	base := m.original()
	if t == (Tuning{}) {
		return base
	}
	tuned := *base
	tuned.base = base
	tuned.tuning = t
	d := &tuned.definition
	d.scaleCraft(t.TorqueScale.Or(1), t.TopSpeedScale.Or(1))
	if base.rig != nil {
		d.Car = base.empty().tunedWheels(t)
		tuned.rig, _ = car.NewRig(*d.Car, base.empty().chassis()) // the settings are kept within their ranges
		if base.unladen != nil {
			tuned.rig, _ = tuned.rig.Laden(base.chassis()) // Laden has tried this chassis
		}
	}
	return &tuned
}

// scaleCraft gives a definition scaled copies of its drives, but for the wheels.
func (d *Definition) scaleCraft(thrust, speed float64) {
	d.Boat, d.Helicopter, d.Plane, d.Rocket, d.Hover = clone(d.Boat), clone(d.Helicopter), clone(d.Plane), clone(d.Rocket), clone(d.Hover)
	if s := d.Boat; s != nil {
		s.Thrust *= thrust
		s.TopSpeed *= speed
	}
	if s := d.Helicopter; s != nil {
		s.MaxLift *= thrust
		s.TopSpeed *= speed
	}
	if s := d.Plane; s != nil {
		s.Thrust *= thrust
		s.TopSpeed *= speed
	}
	if s := d.Rocket; s != nil {
		s.Thrust *= thrust
		s.TerminalSpeed *= speed
	}
	if s := d.Hover; s != nil {
		s.Acceleration *= thrust
		s.TopSpeed *= speed
	}
}

// tunedWheels lowers a top speed with a limiter. It raises one with taller gears and
// less drag, and adds the torque that keeps the force at the wheels as it was.
func (m *Model) tunedWheels(t Tuning) *car.Settings {
	s := *m.definition.Car
	torque, speed := t.TorqueScale.Or(1), t.TopSpeedScale.Or(1)
	if speed < 1 {
		s.SpeedLimit = speed * m.rig.TopSpeed()
	}
	if speed > 1 {
		area := s.DragArea.Or(tuning.AirDrag / tuning.AirForce(1, m.mass))
		s.DragArea = core.Some(min(area/(speed*speed), tuning.MaxArea))
		s.DifferentialRatio = max(s.DifferentialRatio/speed, tuning.MinDifferentialRatio)
		s.SpeedLimit *= speed
		torque *= speed
	}
	s.SpeedLimit = min(s.SpeedLimit, MaxSpeed)
	s.EngineTorque = min(s.EngineTorque*torque, tuning.MaxTorque)
	s.Wheels = make([]car.Wheel, len(s.Wheels))
	for i, wheel := range m.definition.Car.Wheels {
		wheel.Grip = min(wheel.Grip*t.GripScale.Or(1), car.MaxGrip)
		s.Wheels[i] = wheel
	}
	return &s
}

// TopSpeed returns the speed in m/s that the drive on the dashboard keeps up at
// full throttle, on the level. For a rocket it is the speed of a vertical climb.
// Tyres slip, so on wheels it can be 5% too high.
func (m *Model) TopSpeed() float64 { return m.topSpeed }

func (m *Model) findTopSpeed() float64 {
	switch d := &m.definition; {
	case d.Helicopter != nil:
		return d.Helicopter.TopSpeed
	case d.Plane != nil:
		return d.Plane.TopSpeed
	case d.Rocket != nil:
		return d.Rocket.TerminalSpeed * math.Sqrt(max(d.Rocket.Thrust-1, 0))
	case d.Hover != nil:
		return d.Hover.TopSpeed
	case m.rig != nil:
		return m.rig.TopSpeed()
	case d.Boat != nil:
		return d.Boat.TopSpeed
	}
	return 0
}
