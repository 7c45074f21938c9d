package vehicles

import (
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
)

// CheckPilot returns a vehicle's row if the server or the host moves it by this
// player's input, under this epoch or, if none is given, any.
func (s rows) CheckPilot(player core.PlayerID, id core.VehicleID, epoch core.Option[authority.Epoch]) (entity.Row, error) {
	e, err := s.registry.findOwned(id)
	if err != nil {
		return 0, err
	}
	if e.Mode == ModeHost {
		return e.Row, e.checkHostedDriver(player)
	}
	assumed := e.control.epoch
	if player != e.control.player { // then what a recent driver sent is late, and no lie
		assumed--
	}
	err = e.control.lease.Check(player, epoch.Or(assumed))
	switch {
	case core.CodeOf(err) == core.ErrNotHolder:
		return 0, e.refuseInput(player)
	case err != nil:
		return 0, err
	}
	return e.Row, e.Mode.Require(ModeServer)
}

// checkHostedDriver needs no epoch, as a driver in host mode has no lease.
func (e *entry) checkHostedDriver(player core.PlayerID) error {
	if player != 0 && player == e.activeDriver() {
		return nil
	}
	return e.refuseInput(player)
}

// refuseInput is for a player who is not in control. That of a recent driver may have been sent in time, in any mode.
func (e *entry) refuseInput(player core.PlayerID) error {
	if player != 0 && player == e.cabin.driver() || e.cabin.formerDrivers.Has(player) {
		return core.ErrStaleEpoch
	}
	return core.ErrNotDriver
}

// CheckEditor returns a vehicle's row if an editor may change it now.
func (s rows) CheckEditor(by Editor, id core.VehicleID) (entity.Row, error) {
	e, err := by.editEvenIfFull(id)
	if err != nil {
		return 0, err
	}
	return e.Row, nil
}

// Simulated stores where in the world the physics has brought the vehicle in a row. At rest, it stops
// coasting. A parent comes before its members.
func (s rows) Simulated(row entity.Row, reading *Reading, date core.Time) {
	e := s.registry.byRow[row]
	if e.Gear != reading.Gear {
		e.Gear = reading.Gear
		s.registry.table.Record(row, entity.Ties)
	}
	s.registry.setFuel(e, min(reading.Fuel, e.Fuel)) // a body may round it up
	s.registry.motions.setSimulated(e, &reading.Motion, max(date, e.Date))
	e.prolongBlame(date)
	if reading.Asleep && e.Coasting {
		s.Halt(row)
	} else if reading.Asleep && e.link == nil && e.trails { // nothing else would stop those that trail
		s.registry.haltMembers(e)
	}
}

// Attachment returns how the vehicle in a row hangs from its parent, if it is a member.
func (s rows) Attachment(row entity.Row) (Attachment, bool) {
	return s.registry.byRow[row].attachment()
}

// Break detaches the member in a row, as its joint has broken.
func (s rows) Break(row entity.Row) {
	if e := s.registry.byRow[row]; e.link != nil {
		_ = s.registry.begin(nil)
		s.registry.assemblies.detach(e, ReasonBroken, 0)
	}
}

// Halt stops the assembly of the vehicle in a row where it is, as nothing simulates it any more.
func (s rows) Halt(row entity.Row) {
	e := s.registry.byRow[row].root()
	s.registry.haltAssembly(e)
	e.Coasting = false
	e.Date = s.registry.clock.Now()
	s.registry.leases.resetOdometer(e)
	s.registry.table.Record(e.Row, entity.Moved|entity.Controls)
}

// Coast hands a parked vehicle with physics, or its root, to the server until it rests again.
func (s rows) Coast(row entity.Row) {
	row = s.registry.table.Root(row)
	s.registry.byRow[row].Coasting = true
	s.registry.table.Record(row, entity.Controls)
}

// SetFallen says whether the vehicle in a row, or its root, hangs below the terrain.
func (s rows) SetFallen(row entity.Row, fallen bool) {
	row = s.registry.table.Root(row)
	s.registry.byRow[row].Fallen = fallen
	s.registry.table.Record(row, entity.Controls)
}
