package vehicles

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
)

// ReportDamage merges what a player observed. Any viewer but the lease holder is
// a witness, within the limits of [Witnesses]. The holder is free of them from
// 10 s after getting in; what they stop until then is [damage.HeldBack].
func (r *Registry) ReportDamage(actor Actor, id core.VehicleID, report damage.Report) (damage.Outcome, error) {
	e, err := r.beginOn(id, r.journal.CheckRoom())
	if err != nil {
		return damage.CutOff, err
	}
	ledger := e.damage.ledger()
	if err := cmp.Or(ledger.Check(report), r.damages.checkReporter(actor, e)); err != nil {
		return damage.CutOff, err
	}
	if allow := r.rules.AllowDamage; allow != nil {
		if err := r.askVeto(func() bool { return allow(actor.ID, id, report.State) }); err != nil {
			return damage.CutOff, err
		}
	}
	by := culprit{
		player: actor.ID,
		drives: actor.ID == e.control.player,
		near:   actor.Position.Dist(e.worldPose().Position) <= r.rules.Witnesses.WreckRange,
	}
	return r.damages.inflict(e, &report, by, actor.ID)
}

func (d *damages) checkReporter(actor Actor, e *entry) error {
	if err := actor.checkSameBucket(e); err != nil {
		return err
	}
	if e.root().Mode == ModeServer && !e.Settings.TrustReports {
		return core.ErrDisabled.Because("the server simulates this vehicle, and works out its damage")
	}
	if actor.ID != e.control.player {
		if d.rules.Witnesses.Off {
			return core.ErrDisabled.Because("witnesses are off")
		}
		if err := actor.checkViewerWithin(e, d.rules.Witnesses.Range); err != nil {
			return err
		}
	}
	if e.Flags.Has(Invulnerable) {
		return core.ErrInvulnerable
	}
	return nil
}

// ReportOpening opens or closes one door or window, for an occupant, or for a
// viewer within reach if the vehicle is not locked.
func (r *Registry) ReportOpening(actor Actor, id core.VehicleID, opening Opening) error {
	if err := opening.Validate(); err != nil {
		return err
	}
	e, err := r.beginOn(id, r.journal.CheckRoom())
	if err != nil {
		return err
	}
	if err := actor.checkSameBucket(e); err != nil {
		return err
	}
	if !e.cabin.has(actor.ID) {
		if err := cmp.Or(actor.checkViewerWithin(e, r.rules.Reach), e.checkLock(actor.ID)); err != nil {
			return err
		}
	}
	which := Trim{Doors: opening.Door}
	if opening.Window {
		which = Trim{Windows: opening.Door}
	}
	r.setTrim(e, e.withOpenings(which, opening.Open))
	return nil
}
