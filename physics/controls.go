package physics

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/physics/car"
	"github.com/motorpool/motorpool/physics/drive"
)

const maxScale = 10 // for the torque, and for a tyre's grip

// SetInput sets what the driver is doing, until it is set again. Gear presses
// add up until a step uses them. Give [drive.EmptySeat] when the driver leaves.
func (s *Space) SetInput(id core.VehicleID, in drive.Input) error {
	b, err := s.change(id)
	if err != nil {
		return err
	}
	if in, err = in.Clamp(); err != nil {
		return err
	}
	if unused := b.input.Shift; unused != 0 {
		in.Shift = min(max(in.Shift+unused, -drive.MaxShift), drive.MaxShift)
	}
	set(s, b, &b.input, in)
	return nil
}

// set changes one of a body's values, and wakes it if that is a change.
func set[T comparable](s *Space, b *body, p *T, value T) {
	if *p != value {
		*p = value
		s.wake(b)
	}
}

// SetWrecked takes away a vehicle's drive, or gives it back. A wreck has the
// input of an empty seat, and neither a rotor nor a hover drive holds it up.
func (s *Space) SetWrecked(id core.VehicleID, wrecked bool) error {
	b, err := s.change(id)
	if err == nil {
		set(s, b, &b.wrecked, wrecked)
	}
	return err
}

// SetTorqueScale scales the torque of the engine that drives the wheels, in 0..10.
// Without wheels it does nothing.
func (s *Space) SetTorqueScale(id core.VehicleID, scale float64) error {
	b, err := s.change(id)
	if err = cmp.Or(err, core.CheckRange("scale", scale, 0, maxScale)); err == nil && b.wheels.Rig != nil {
		set(s, b, &b.wheels.State.TorqueScale, scale)
	}
	return err
}

// SetWheelGrip scales one tyre's grip, in 0..10.
func (s *Space) SetWheelGrip(id core.VehicleID, wheel int, scale float64) error {
	b, err := s.changeWheel(id, wheel)
	if err = cmp.Or(err, core.CheckRange("scale", scale, 0, maxScale)); err == nil {
		set(s, b, &b.wheels.State.Wheels[wheel].GripScale, scale)
	}
	return err
}

// SetWheelFlat lets the air out of one tyre, or mends it. A flat tyre sags, drags and
// steers vaguely, so the vehicle pulls to its side. Its grip is [Space.SetWheelGrip]'s.
func (s *Space) SetWheelFlat(id core.VehicleID, wheel int, flat bool) error {
	b, err := s.changeWheel(id, wheel)
	if err == nil {
		set(s, b, &b.wheels.State.Wheels[wheel].Flat, flat)
	}
	return err
}

func (s *Space) changeWheel(id core.VehicleID, wheel int) (*body, error) {
	b, err := s.change(id)
	if err != nil {
		return nil, err
	}
	return b, core.CheckRange("wheel", float64(wheel), 0, float64(len(b.wheels.State.Wheels)-1))
}

// SetGear selects a gear at once. A vehicle without wheels has only neutral.
func (s *Space) SetGear(id core.VehicleID, gear drive.Gear) error {
	b, err := s.change(id)
	if err != nil {
		return err
	}
	lowest, highest := b.model.GearRange()
	if err = core.CheckRange("gear", float64(gear), float64(lowest), float64(highest)); err == nil {
		set(s, b, &b.wheels.State.Gear, gear)
	}
	return err
}

// SetFuel sets the share of the tank that is left, in 0..1. An empty one stops any engine.
func (s *Space) SetFuel(id core.VehicleID, fuel float64) error {
	b, err := s.change(id)
	if err = cmp.Or(err, core.CheckRange("fuel", fuel, 0, 1)); err == nil {
		set(s, b, &b.craft.rocket.Burnt, 1-fuel)
	}
	return err
}

// Reading is what a host most often wants of a body.
type Reading struct {
	Motion
	Model    *Model
	Gear     drive.Gear
	Fuel     float64 // 0..1
	Asleep   bool
	Frozen   bool // the last step found unknown terrain near it
	Obstacle bool
	Filter   CollisionFilter
}

// Read returns a body's motion, model, gear and fuel.
func (s *Space) Read(id core.VehicleID) (Reading, error) {
	b, err := s.find(id)
	if err != nil {
		return Reading{}, err
	}
	return Reading{b.motion(), b.given, b.wheels.State.Gear, b.craft.rocket.Fuel(), b.asleep, b.frozen, b.obstacle, b.filter}, nil
}

// AppendWheels appends the reading of each of a body's wheels.
func (s *Space) AppendWheels(readings []car.WheelReading, id core.VehicleID) ([]car.WheelReading, error) {
	b, err := s.find(id)
	if err != nil {
		return readings, err
	}
	for i := range b.wheels.State.Wheels {
		readings = append(readings, b.wheels.Wheel(i, b.pose))
	}
	return readings, nil
}

// Dashboard returns what the driver's instruments show.
func (s *Space) Dashboard(id core.VehicleID) (drive.Dashboard, error) {
	b, err := s.find(id)
	if err != nil {
		return drive.Dashboard{}, err
	}
	dashboard := s.instruments(b)
	dashboard.Fuel = b.craft.rocket.Fuel()
	if dashboard.Kind == drive.KindHover && !b.wrecked && !b.engineOff() {
		dashboard.Throttle = hoverThrottle(&b.input)
	}
	return dashboard, nil
}

func (s *Space) instruments(b *body) drive.Dashboard {
	around, d, c := s.surroundings(b), &b.model.definition, &b.craft
	switch b.model.Kind() {
	case drive.KindHelicopter:
		return (&drive.Helicopter{Settings: *d.Helicopter, State: c.helicopter}).Dashboard(around)
	case drive.KindPlane:
		return (&drive.Plane{Settings: *d.Plane, State: c.plane}).Dashboard(around)
	case drive.KindRocket:
		return (&drive.Rocket{Settings: *d.Rocket, State: c.rocket}).Dashboard(around)
	case drive.KindHover:
		return (&drive.Hover{Settings: *d.Hover, State: c.hover}).Dashboard(around)
	case drive.KindWheels:
		around.Velocity = around.Velocity.Sub(b.memory.from(s.steps).carried)
		return b.wheels.Dashboard(&around)
	case drive.KindBoat:
		return (&drive.Boat{Settings: *d.Boat, State: c.boat}).Dashboard(around)
	default:
		return drive.Dashboard{Speed: b.Velocity.Len()}
	}
}
