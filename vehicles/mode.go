package vehicles

import (
	"cmp"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
)

// Mode says who moves a vehicle. The values are part of the protocol.
type Mode uint8

// The modes.
const (
	ModeClient Mode = iota // the lease holder's game
	ModeServer             // the world's physics, from the driver's input or the owner's
	ModeHost               // the owner, through [Editor.Supply]
)

// String returns "client", "server" or "host".
func (m Mode) String() string {
	return [...]string{"client", "server", "host", "unknown"}[min(m, ModeHost+1)]
}

// CheckSimulation refuses a mode that does not exist, or that needs a model and has none.
func CheckSimulation(mode Mode, hasModel bool) error {
	if mode == ModeServer && !hasModel {
		return core.ErrInvalid.Because("the server can only simulate a vehicle that has Physics")
	}
	return core.CheckRange("mode", float64(mode), 0, float64(ModeHost))
}

// SetMode changes who moves a vehicle, under a new epoch and with no jump.
func (ed Editor) SetMode(id core.VehicleID, mode Mode) error {
	e, err := ed.edit(id)
	if err != nil || mode == e.Mode {
		return err
	}
	if err := CheckSimulation(mode, e.Physics != nil); err != nil {
		return err
	}
	e.Mode, e.Gear = mode, 0
	e.lease.Place(e.Position, ed.registry.clock.Now())
	ed.registry.reconfigure(e)
	return nil
}

// SetPhysics gives a vehicle another model, or none for nil, under a new epoch
// and with no jump. The model's seats replace the vehicle's. A vehicle that
// the server simulates loses its driver with its model, and returns to [ModeClient].
func (ed Editor) SetPhysics(id core.VehicleID, model *physics.Model) error {
	e, err := ed.edit(id)
	if err != nil || model == e.Physics {
		return err
	}
	seats, points := e.Seats, e.points
	if given := seatPointsOf(model); len(given) > 0 {
		if len(given) != len(seatPointsOf(e.Physics)) {
			seats = len(given)
		}
		points = given[:min(seats, len(given))]
	}
	if err := cmp.Or(checkModel(model), checkSeats(seats, points)); err != nil {
		return err
	}
	r := ed.registry
	if e.Physics = model; model == nil && e.Mode == ModeServer {
		e.Mode = ModeClient
		r.unseat(e.Driver(), ReasonOwner)
	}
	if model == nil && e.Settings.Referee {
		e.Settings.Referee = false
		r.mark(e, PartSettings)
	}
	if checkGear(model, e.Gear) != nil {
		e.Gear = 0
	}
	r.refit(e, seats, points)
	r.reconfigure(e)
	return nil
}

// refit gives a vehicle other seats, and puts out whoever is left without one.
func (r *Registry) refit(e *entry, seats int, points []SeatPoints) {
	for _, occupant := range e.Occupants {
		if int(occupant.Seat) >= seats {
			r.unseat(occupant.Player, ReasonOwner)
		}
	}
	r.dropHolds(e, func(h seatHold) bool { return int(h.seat) >= seats })
	kept := r.seats.Remove(e.ID)
	_ = r.seats.Add(e.ID, seats) // the caller has checked the count
	for _, occupant := range kept {
		_, _ = r.seats.Take(occupant.Player, occupancy.Place{Vehicle: e.ID, Seat: occupant.Seat}) // it was free just now
	}
	e.Seats, e.points = seats, points
	e.notePoints()
}

// reconfigure starts an epoch in which whoever was in control still is, as far as the mode allows.
func (r *Registry) reconfigure(e *entry) {
	r.revise(e, PartSimulation|PartTrim) // the trim carries the new revision
	if driver := e.Driver(); e.Mode == ModeClient && driver != 0 {
		r.grant(e, driver, ReasonSimulation)
	} else {
		r.endLease(e, ReasonSimulation)
	}
}

// Supply moves a vehicle in [ModeHost], as of now. Call it every tick while the vehicle moves.
func (ed Editor) Supply(id core.VehicleID, motion authority.Motion) error {
	e, err := ed.beginOn(id, ed.registry.journal.AdmitRemoval())
	if err = cmp.Or(err, motion.Validate()); err != nil {
		return err
	}
	if err := e.checkMode(ModeHost); err != nil {
		return err
	}
	ed.registry.setMotion(e, &motion, ed.registry.clock.Now())
	return nil
}

func (e *entry) checkMode(mode Mode) error {
	if e.Mode != mode {
		return core.ErrWrongMode.Because("the mode is %v, and must be %v", e.Mode, mode)
	}
	return nil
}

// SetGear selects a gear of a vehicle that the server simulates.
func (ed Editor) SetGear(id core.VehicleID, gear drive.Gear) error {
	e, err := ed.edit(id)
	if err != nil {
		return err
	}
	if err := cmp.Or(e.checkMode(ModeServer), checkGear(e.Physics, gear)); err != nil {
		return err
	}
	e.Gear = gear
	ed.registry.mark(e, PartControls)
	return nil
}

// SetFuel sets the share of a rocket's tank that is left, 0..1.
func (ed Editor) SetFuel(id core.VehicleID, fuel float64) error {
	e, err := ed.edit(id)
	if err = cmp.Or(err, core.CheckRange("fuel", fuel, 0, 1)); err == nil {
		e.Fuel = fuel
		ed.registry.mark(e, PartControls)
	}
	return err
}

func checkGear(model *physics.Model, gear drive.Gear) error {
	var lowest, highest drive.Gear
	if model != nil {
		lowest, highest = model.GearRange()
	}
	return core.CheckRange("gear", float64(gear), float64(lowest), float64(highest))
}

func checkModel(model *physics.Model) error {
	if model != nil && !(model.Mass() > 0) {
		return core.ErrInvalid.Because("Physics must come from physics.Compile")
	}
	return nil
}

func (d *Definition) checkSimulation() error {
	if moves := d.Velocity != (geom.Vec{}) || d.Spin != (geom.Vec{}); moves && (d.Physics == nil || d.Mode == ModeHost) {
		return core.ErrInvalid.Because("only a vehicle with Physics, and not in host mode, can start with velocity or spin")
	}
	return cmp.Or(
		CheckSimulation(d.Mode, d.Physics != nil), checkModel(d.Physics), checkGear(d.Physics, d.Gear),
		core.CheckRange("fuel", d.Fuel.Or(1), 0, 1), checkReferee(d.Settings, d.Physics),
		authority.CheckVec("velocity", d.Velocity, authority.MaxVelocity), authority.CheckVec("spin", d.Spin, authority.MaxSpin),
	)
}

func seatPointsOf(model *physics.Model) (points []SeatPoints) {
	if model != nil {
		for _, seat := range model.Seats() {
			points = append(points, SeatPoints{seat.Position, seat.Exit})
		}
	}
	return points
}
