package vehicles

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/physics"
)

// Patch is a change to a vehicle's state. Fields that are left out stay as they are.
type Patch struct {
	Flags      core.Option[Flags] // replaces them all
	SetFlags   Flags              // then switches these on
	ClearFlags Flags              // and these off

	Appearance core.Option[string]
	Primary    core.Option[Color]
	Secondary  core.Option[Color]
	Doors      core.Option[Doors] // that are open
	Windows    core.Option[Doors] // that are open
	Collision  core.Option[physics.CollisionFilter]

	Health core.Option[float64] // 0..1; 0 destroys the vehicle, and raising it does not revive a wreck
	Body   core.Option[damage.Body]
	Glass  core.Option[damage.Glass]
	Lights core.Option[damage.Lights]
	Tires  core.Option[damage.Tires]

	// See [physics.Tuning]. Scales are rounded to a thousandth.
	TorqueScale   core.Option[float64]
	GripScale     core.Option[float64]
	TopSpeedScale core.Option[float64]
	Immobilized   core.Option[bool]
}

// Update applies a patch whole or not at all. It raises the revision once, or
// not at all if nothing changes. Invulnerable and Immortal do not hold it back.
func (ed Editor) Update(id core.VehicleID, patch Patch) error {
	e, err := ed.edit(id)
	if err != nil {
		return err
	}
	ledger := e.damage.ledger()
	trim, harm := patch.applyTo(e.Trim, ledger.State())
	if err := cmp.Or(trim.Validate(), Trim{Flags: patch.ClearFlags}.Validate()); err != nil {
		return err
	}
	tuning, appearance := patch.tune(e.readTuning()), patch.Appearance.Or(e.Appearance)
	if err := cmp.Or(tuning.Validate(), bounds.CheckAppearance(appearance)); err != nil {
		return err
	}
	if err := ledger.Write(harm); err != nil {
		return err
	}
	r := ed.registry
	// Naming a flag counts as writing it even if it already has that value, as a report may be on its way.
	r.stampElectrics(e, trim.Flags^e.Flags|patch.SetFlags|patch.ClearFlags)
	trim.ElectricsStamp = e.ElectricsStamp
	trim.Flags = trim.Flags&^(Destroyed|Exploded) | e.Flags&(Destroyed|Exploded)
	r.setTrim(e, trim)
	r.setTuning(e, tuning)
	if appearance != e.Appearance {
		e.Appearance = appearance
		r.revise(e, entity.Appearance|entity.Trim) // the trim carries the new revision
	}
	r.damages.commit(e, &ledger, 0)
	return nil
}

func (p *Patch) applyTo(t Trim, d damage.State) (Trim, damage.State) {
	t.Flags = (p.Flags.Or(t.Flags) | p.SetFlags) &^ p.ClearFlags
	t.Primary = p.Primary.Or(t.Primary)
	t.Secondary = p.Secondary.Or(t.Secondary)
	t.Doors = p.Doors.Or(t.Doors)
	t.Windows = p.Windows.Or(t.Windows)
	t.Collision = p.Collision.Or(t.Collision)
	return t, damage.State{
		Health: p.Health.Or(d.Health), Body: p.Body.Or(d.Body),
		Glass: p.Glass.Or(d.Glass), Lights: p.Lights.Or(d.Lights), Tires: p.Tires.Or(d.Tires),
		Destroyed: t.Flags.Has(Destroyed), Exploded: t.Flags.Has(Exploded),
	}
}

func (p *Patch) tune(t physics.Tuning) physics.Tuning {
	return physics.Tuning{
		TorqueScale: cmp.Or(p.TorqueScale, t.TorqueScale), GripScale: cmp.Or(p.GripScale, t.GripScale),
		TopSpeedScale: cmp.Or(p.TopSpeedScale, t.TopSpeedScale), Immobilized: p.Immobilized.Or(t.Immobilized),
	}
}

// SetFlags switches flags on, and leaves the others.
func (ed Editor) SetFlags(id core.VehicleID, flags Flags) error {
	return ed.Update(id, Patch{SetFlags: flags})
}

// ClearFlags switches flags off, and leaves the others.
func (ed Editor) ClearFlags(id core.VehicleID, flags Flags) error {
	return ed.Update(id, Patch{ClearFlags: flags})
}

// SetDoors opens or closes some doors, and leaves the others.
func (ed Editor) SetDoors(id core.VehicleID, doors Doors, open bool) error {
	return ed.setOpenings(id, Trim{Doors: doors}, open)
}

// SetWindows opens or closes some windows, and leaves the others.
func (ed Editor) SetWindows(id core.VehicleID, windows Doors, open bool) error {
	return ed.setOpenings(id, Trim{Windows: windows}, open)
}

func (ed Editor) setOpenings(id core.VehicleID, which Trim, open bool) error {
	e, err := ed.edit(id)
	if err := cmp.Or(err, which.Validate()); err != nil {
		return err
	}
	ed.registry.setTrim(e, e.withOpenings(which, open))
	return nil
}

// withOpenings opens or closes the doors and windows that are set in which.
func (t Trim) withOpenings(which Trim, open bool) Trim {
	t.Doors = with(t.Doors, which.Doors, open)
	t.Windows = with(t.Windows, which.Windows, open)
	return t
}
