package sim

import (
	"iter"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// Predictor returns the driver of a vehicle that [Spaces.Simulates], if that driver predicts it, or 0.
func (s *Spaces) Predictor(row entity.Row) core.PlayerID {
	if p := s.pilots.of(row); p != nil && p.predicts {
		return p.driver
	}
	return 0
}

// WheelReader has the memory for reading wheels. Between steps, several can read at once.
type WheelReader struct {
	state  physics.State
	wheels []wire.Wheel
}

// Read returns how a vehicle's wheels stand, until the next call. There are none unless the vehicle is simulated.
func (r *WheelReader) Read(s *Spaces, row entity.Row) wire.Wheels {
	if !s.Simulates(row) {
		return wire.Wheels{}
	}
	b := &s.bodies.byRow[row]
	_ = b.space.ReadState(b.id, &r.state)
	r.wheels = r.wheels[:0]
	for i := range r.state.Car.Wheels {
		wheel := &r.state.Car.Wheels[i]
		r.wheels = append(r.wheels, wire.Wheel{Length: max(wheel.Length, 0), Steer: wheel.Steer})
	}
	return wire.Wheels{Vehicle: b.id, Wheels: r.wheels}
}

// Driven is a simulated vehicle with a driver, or one in host mode whose driver has sent input.
type Driven struct {
	Row       entity.Row
	Driver    core.PlayerID
	Predicts  bool
	Surprised bool // something that the driver could not foresee has happened in the last second
}

// Driven lists those vehicles.
func (s *Spaces) Driven() iter.Seq[Driven] {
	return func(yield func(Driven) bool) {
		for _, p := range s.pilots.all {
			if p.driver != 0 && (p.hosted || s.Simulates(p.row)) && !yield(Driven{p.row, p.driver, p.predicts, s.isSurprised(p)}) {
				return
			}
		}
	}
}

// isSurprised is false for an assembly whose state is too long to send more often.
func (s *Spaces) isSurprised(p *pilot) bool {
	const maxBodies = 4
	a := s.bodies.byRow[p.row].assembly
	return s.steps.next < p.mispredictedUntil && (a == nil || a.dynamic <= maxBodies)
}

// DashboardMessage returns what the driver of a [Driven] vehicle is shown.
func (s *Spaces) DashboardMessage(row entity.Row) wire.Dashboard {
	b := &s.bodies.byRow[row]
	if p := s.pilots.of(row); p.hosted {
		return wire.Dashboard{Vehicle: b.id, Applied: p.applied, Dashboard: s.Vehicles.At(row).Dashboard(s.Space.Up)}
	}
	dashboard, _ := b.space.Dashboard(b.id)
	return wire.Dashboard{Vehicle: b.id, Applied: s.pilots.of(row).applied, Dashboard: dashboard}
}

// FillResume sets m to what the driver of a [Driven] vehicle predicts from.
func (s *Spaces) FillResume(row entity.Row, m *wire.Resume) {
	b := &s.bodies.byRow[row]
	p := s.pilots.of(row)
	p.echoed = true
	*m = wire.Resume{
		Vehicle: b.id, Epoch: s.Vehicles.At(row).Epoch, Step: s.Step(), Applied: p.applied,
		EchoTick: p.echo.tick, EchoStep: p.echo.step, Up: s.Space.Up, Gravity: s.Space.Gravity.Or(0),
		State: m.State, Others: m.Others[:0], // for their memory
	}
	b.readToResume(&m.State)
	for _, member := range s.bodies.rowsOf(row, new([1]entity.Row))[1:] {
		if other := &s.bodies.byRow[member]; other.role == simulated {
			other.addTo(m)
		}
	}
	if carriage := s.Table.Carriage(row); carriage != nil {
		s.addDeck(m, carriage.Carrier)
	}
}

// addDeck adds a carrier. One that is part of an assembly becomes an obstacle without cargo, as the driver does not simulate the rest.
func (s *Spaces) addDeck(m *wire.Resume, row entity.Row) {
	deck := &s.bodies.byRow[row]
	if deck.space == nil {
		return
	}
	state := deck.addTo(m)
	if unladen, _ := deck.model.Laden(); deck.assembly != nil {
		reading := &s.bodies.deck
		_ = reading.Read(deck.space.Space, deck.id, deck.model)
		state.Motion = vehicles.BodyMotion(unladen, &reading.Motion)
		state.Obstacle = true
	}
}

func (b *body) addTo(m *wire.Resume) *physics.State {
	m.Others = slices.Grow(m.Others, 1)[:len(m.Others)+1]
	added := &m.Others[len(m.Others)-1]
	added.Vehicle = b.id
	b.readToResume(&added.State)
	return &added.State
}

// readToResume reads a body's state, less the readings that a step sets before it uses them. Zeros take no bytes.
func (b *body) readToResume(state *physics.State) {
	_ = b.space.ReadState(b.id, state)
	for i := range state.Car.Wheels {
		wheel := &state.Car.Wheels[i]
		wheel.Contact = geom.Vec{}
		wheel.SlipSide = 0
	}
}
