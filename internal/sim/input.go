package sim

import (
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// pilotOf returns the pilot of a vehicle that a driver steers, or the owner for 0, with every change so far taken in.
func (s *Spaces) pilotOf(row entity.Row, driver core.PlayerID) *pilot {
	s.bodies.sync()
	if s.pilots.of(row) == nil {
		s.pilots.add(row, driver)
		s.pilots.of(row).hosted = s.bodies.byRow[row].hosted
	}
	return s.pilots.of(row)
}

// SetInput takes the owner's input, for a vehicle with no driver or one who has sent none yet.
func (s *Spaces) SetInput(by vehicles.Editor, id core.VehicleID, in drive.Input) error {
	row, err := s.Vehicles.CheckEditor(by, id)
	if err != nil {
		return err
	}
	if err := s.Vehicles.At(row).Mode.Require(vehicles.ModeServer); err != nil {
		return err
	}
	if s.Table.At(row).Parent != entity.None {
		return core.ErrAttached.Because("only the root of an assembly takes input")
	}
	in, err = in.Clamp()
	if err != nil {
		return err
	}
	p := s.pilotOf(row, 0)
	if p.hasSent {
		return core.ErrNotDriver.Because("only the driver's input counts")
	}
	p.set(in, false)
	return nil
}

// Steer takes a driver's input for the next step.
func (s *Spaces) Steer(player core.PlayerID, id core.VehicleID, in drive.Input, horn bool) error {
	row, err := s.Vehicles.CheckPilot(player, id, core.Option[authority.Epoch]{})
	if err != nil {
		return err
	}
	in, err = in.Clamp()
	if err != nil {
		return err
	}
	in.Vacant = false
	p := s.pilotOf(row, player)
	p.noteHeard(s.Clock.Now())
	p.set(in, horn)
	return nil
}

// Queue takes a driver's numbered changes of input, each for its own step.
func (s *Spaces) Queue(player core.PlayerID, m *wire.Input) error {
	row, err := s.Vehicles.CheckPilot(player, m.Vehicle, core.Some(m.Epoch))
	if err != nil {
		return err
	}
	if len(m.Changes) == 0 {
		return core.ErrOutOfRange.Because("the input has no change")
	}
	p := s.pilotOf(row, player)
	return s.pilots.receive(p, m, s.arrivals.missedBy(row), s.Clock.Now())
}

// TakeInput returns the driver's input of a vehicle in host mode, and uses up its gear presses.
func (s *Spaces) TakeInput(by vehicles.Editor, id core.VehicleID) (in drive.Input, horn bool, err error) {
	row, err := s.Vehicles.CheckEditor(by, id)
	if err != nil {
		return drive.Input{}, false, err
	}
	v := s.Vehicles.At(row)
	if err := v.Mode.Require(vehicles.ModeHost); err != nil {
		return drive.Input{}, false, err
	}
	s.bodies.sync()
	switch p := s.pilots.of(row); {
	case p != nil:
		p.dequeue(s.Step())
		return p.takeInput(), p.horn, nil
	case v.Driver() != 0:
		return idleInput(), false, nil
	}
	return drive.EmptySeat(), false, nil
}

// applyInput gives each body its input for the next step.
func (s *Spaces) applyInput() {
	for _, p := range s.pilots.all {
		p.dequeue(s.Step())
		if b := &s.bodies.byRow[p.row]; p.pending && b.role == simulated {
			_ = b.space.SetInput(b.id, p.takeInput()) // it was clamped on its way in
		}
	}
}
