package spaces

import (
	"iter"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// Audience is the streamer's note of whether anyone was near enough to see the wheels of a vehicle that [Spaces.Simulates].
func (s *Spaces) Audience(slot vehicles.Slot) *bool { return &s.bodies[slot].audience }

// Predicted reports whether the driver of a vehicle that [Spaces.Simulates] predicts it.
func (s *Spaces) Predicted(slot vehicles.Slot) bool {
	p := s.bodies[slot].pilot
	return p != nil && p.predicts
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
	Slot      vehicles.Slot
	Driver    core.PlayerID
	Predicts  bool
	Surprised bool // something that the driver could not foresee has happened in the last second
}

// Driven lists the simulated vehicles that have a driver.
func (s *Spaces) Driven() iter.Seq[Driven] {
	return func(yield func(Driven) bool) {
		for _, p := range s.pilots {
			if p.driver != 0 && s.bodies[p.slot].simulated && !yield(Driven{p.slot, p.driver, p.predicts, s.next < p.calmAt}) {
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
	m.EchoTick, m.EchoStep, b.pilot.echoed = b.pilot.echo.tick, b.pilot.echo.step, true
	m.Up, m.Gravity = s.config.Space.Up, s.config.Space.Gravity.Or(0)
	_ = b.space.ReadState(b.id, &m.State)
}
