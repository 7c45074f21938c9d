package vehicles

import (
	"cmp"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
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

// SetMode changes who moves a vehicle, under a new epoch and with no jump. A member's counts once it is detached.
func (ed Editor) SetMode(id core.VehicleID, mode Mode) error {
	e, err := ed.edit(id)
	if err != nil || mode == e.Mode {
		return err
	}
	if err := CheckSimulation(mode, e.Physics != nil); err != nil {
		return err
	}
	e.Mode = mode
	e.Gear = 0
	ed.registry.leases.resetOdometer(e)
	ed.registry.leases.reconfigure(e)
	return nil
}

// Supply moves a vehicle in [ModeHost], as of now. Call it every tick while the vehicle moves.
// One that keeps its place on top of a leased or simulated vehicle is drawn there; see [Reader.Carrier].
func (ed Editor) Supply(id core.VehicleID, motion authority.Motion) error {
	return ed.SupplyAssembly(id, motion)
}

// SupplyAssembly is [Editor.Supply] with the poses of hitched members. Any that has none trails behind, as all do with Supply.
func (ed Editor) SupplyAssembly(id core.VehicleID, motion authority.Motion, members ...MemberPose) error {
	e, err := ed.editEvenIfFull(id)
	if err := cmp.Or(err, motion.Validate()); err != nil {
		return err
	}
	if err := cmp.Or(e.checkRoot(), e.Mode.Require(ModeHost)); err != nil {
		return err
	}
	if members, err = ed.registry.motions.closeMembers(e, motion.Pose, members); err != nil {
		return err
	}
	now := ed.registry.clock.Now()
	ed.registry.burnFuel(e, now)
	ed.registry.motions.setAssembly(e, &motion, members, now)
	ed.registry.motions.decks.noteSupplied(e, now)
	return nil
}

// Require refuses any mode but the wanted one, with [core.ErrWrongMode].
func (m Mode) Require(wanted Mode) error {
	if m != wanted {
		return core.ErrWrongMode.Because("the mode is %v, and must be %v", m, wanted)
	}
	return nil
}

func (d *Definition) checkSimulation() error {
	moves := d.Velocity != (geom.Vec{}) || d.Spin != (geom.Vec{})
	if moves && (d.Physics == nil || d.Mode == ModeHost) {
		return core.ErrInvalid.Because("only a vehicle with Physics, and not in host mode, can start with velocity or spin")
	}
	return cmp.Or(
		CheckSimulation(d.Mode, d.Physics != nil), checkModel(d.Physics), checkGear(d.Physics, d.Gear),
		core.CheckRange("fuel", d.Fuel.Or(1), 0, 1), d.Tuning.Validate(), checkReferee(d.Settings, d.Physics),
		core.CheckVec("velocity", d.Velocity, authority.MaxVelocity), core.CheckVec("spin", d.Spin, authority.MaxSpin),
	)
}
