package vehicles

import (
	"cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/internal/entity"
)

// damages merges damage within each player's budget, and publishes the result.
type damages struct {
	*store
	seats   *seats
	budgets damageBudgets
}

type damageState struct {
	stored  *damage.Ledger // nil until it differs from a new one
	charged driverCharge
	blame   blame
}

// ledger returns a copy, to change and give to damages.commit.
func (d *damageState) ledger() damage.Ledger {
	if d.stored == nil {
		return damage.NewLedger()
	}
	return *d.stored
}

func (d *damageState) read() (damage.State, damage.Stamp) {
	if d.stored == nil {
		return damage.Intact(), damage.Stamp{}
	}
	return d.stored.State(), d.stored.Stamp()
}

// setLedger stores a ledger, and the flags that repeat it.
func (e *entry) setLedger(ledger *damage.Ledger) {
	if e.damage.stored == nil {
		if *ledger == damage.NewLedger() {
			return
		}
		e.damage.stored = new(damage.Ledger)
	}
	*e.damage.stored = *ledger
	state := ledger.State()
	e.Flags = with(e.Flags, Destroyed, state.Destroyed)
	e.Flags = with(e.Flags, Exploded, state.Exploded)
}

func (e *entry) checkNotDestroyed() error {
	if e.Flags.Has(Destroyed) {
		return core.ErrDestroyed
	}
	return nil
}

// Harm adds damage to a vehicle. Invulnerable and Immortal do not hold it back.
func (ed Editor) Harm(id core.VehicleID, harm damage.Harm) error {
	e, err := ed.edit(id)
	if err := cmp.Or(err, harm.Validate()); err != nil {
		return err
	}
	ledger := e.damage.ledger()
	err = ledger.Write(ledger.State().With(harm))
	ed.registry.damages.commit(e, &ledger, 0)
	return err
}

// Repair mends a scope of a vehicle. Reports that are on their way do not undo it.
func (ed Editor) Repair(id core.VehicleID, scope damage.Scope) error {
	parts, err := scope.Parts()
	if err != nil {
		return err
	}
	return ed.RepairParts(id, parts)
}

// RepairParts is Repair for any choice of parts, such as one zone or one tyre.
func (ed Editor) RepairParts(id core.VehicleID, parts damage.Parts) error {
	e, err := ed.edit(id)
	if err != nil {
		return err
	}
	ledger := e.damage.ledger()
	err = ledger.Repair(parts)
	ed.registry.damages.commit(e, &ledger, 0)
	return err
}

// culprit is the player who caused some damage.
type culprit struct {
	player core.PlayerID // or 0, for damage without limits
	drives bool          // or last drove, the damaged vehicle
	near   bool          // within Witnesses.WreckRange
}

// inflict merges damage within its culprit's limits, and charges the culprit.
func (d *damages) inflict(e *entry, report *damage.Report, by culprit, reporter core.PlayerID) (damage.Outcome, error) {
	now := d.clock.Now()
	limits := d.limits(e, by, now)
	var immortalFloor float64
	if e.Flags.Has(Immortal) {
		immortalFloor = d.rules.ImmortalHealth
	}
	floorIsTemporary := by.drives && limits.Floor > immortalFloor
	limits.Floor = max(limits.Floor, immortalFloor)

	ledger := e.damage.ledger()
	before := ledger.State().Health
	outcome, err := ledger.Apply(*report, limits)
	if outcome == damage.CutOff && floorIsTemporary {
		outcome = damage.HeldBack
	}
	taken := before - ledger.State().Health
	if by.drives {
		taken = e.damage.charged.add(by.player, taken)
	}
	if by.player != 0 && taken > 0 {
		d.budgets.health.Charge(by.player, taken, now)
	}
	d.commit(e, &ledger, reporter)
	return outcome, err
}

func (d *damages) limits(e *entry, by culprit, now core.Time) damage.Limits {
	occupants, aboard := e.aboard(by.player)
	alone := occupants == 0 || occupants == 1 && aboard
	switch {
	case by.drives:
		return d.budgets.driverLimits(by.player, alone, now)
	case by.player != 0:
		return d.budgets.witnessLimits(by.player, by.near && alone && !e.cabin.has(by.player), now)
	}
	return damage.Limits{}
}

// commit stores a changed ledger, with all that follows from it.
func (d *damages) commit(e *entry, ledger *damage.Ledger, reporter core.PlayerID) {
	oldState, oldStamp := e.damage.read()
	oldFlags := e.Flags
	e.setLedger(ledger)
	if ledger.Stamp() != oldStamp {
		d.table.Record(e.Row, entity.Damage)
	}
	if ledger.State() == oldState {
		return
	}
	d.revise(e, entity.Damage)
	if e.Flags != oldFlags {
		d.revise(e, entity.Trim)
	}
	d.journal.Record(DamageChanged{e.ID, e.Revision, reporter})
	newFlags := e.Flags &^ oldFlags
	if newFlags.Has(Exploded) {
		d.table.Record(e.Row, entity.Explosion)
		d.journal.Record(Explosion{e.ID, reporter})
	}
	if newFlags.Has(Destroyed) {
		d.seats.vacate(e, ReasonDestroyed)
	}
}
