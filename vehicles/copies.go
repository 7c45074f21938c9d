package vehicles

import (
	"slices"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/pack"
	"github.com/motorpool/motorpool/internal/quantise"
)

// vehicleCopy is a vehicle on its way to or from another world.
type vehicleCopy struct {
	registry *Registry
	state    *entry // when it is read, one without a row
	owner    string
	link     *link
	// A copy for a world that has the vehicle leaves out the long parts that have not changed.
	hasBuild, hasProps bool

	stored *entry // by Put
}

func (v *vehicleCopy) pack(c *pack.Coder, whole bool, models *modelCoder) {
	pack.Text(c, &v.owner)
	c.Check(bounds.CheckText("owner", v.owner, 0, maxOwnerLength))
	v.state.packShown(c, whole)
	pack.Pointer(c, &v.link, func(l *link) { l.pack(c, whole) })
	if v.hasBuild {
		v.state.packBuild(c, models)
	}
	if v.hasProps {
		c.Props(&v.state.Props)
	}
	if whole {
		v.state.packPrivate(c)
	}
}

// Put implements [entity.VehicleCopy].
func (v *vehicleCopy) Put(at entity.Spot, guest bool) entity.Row {
	r, next := v.registry, v.state
	e := r.get(next.ID)
	if e == nil {
		e = &entry{ID: next.ID, owner: r.ownerNamed(v.owner)}
		r.insert(e, at, r.clock.Now())
		r.setGuest(e, true)
	}
	if e.link != nil && (v.link == nil || v.link.Attachment != e.link.Attachment) {
		r.assemblies.unlink(e)
	}
	v.stored = e
	v.complete()
	r.table.Record(e.Row, e.changesTo(next))
	v.overwrite()
	if !guest {
		r.setGuest(e, false)
		r.enlist(e)
	}
	return e.Row
}

// complete gives the state what was left out, and this world's model.
func (v *vehicleCopy) complete() {
	r, e, next := v.registry, v.stored, v.state
	if !v.hasProps {
		next.Props = e.Props
	}
	if !v.hasBuild {
		next.Mode, next.Physics = e.Mode, e.Physics
		next.cabin.seats, next.cabin.points, next.cabin.pointsFromModel = e.cabin.seats, e.cabin.points, e.cabin.pointsFromModel
	}
	next.Physics = r.models.acquire(next.Physics)
	r.models.release(e.Physics)
}

// changesTo returns what viewers must be told when an entry gets the state of another.
func (e *entry) changesTo(next *entry) (changes entity.Changes) {
	note := func(change entity.Changes, differs bool) {
		if differs {
			changes |= change
		}
	}
	oldDamage, oldStamp := e.damage.read()
	newDamage, newStamp := next.damage.read()
	note(entity.Damage, oldDamage != newDamage || oldStamp != newStamp)
	note(entity.Explosion, newDamage.Exploded && !oldDamage.Exploded && e.Revision != 0)
	note(entity.Trim, e.Trim != next.Trim || e.Revision != next.Revision)
	note(entity.Authority, e.control.epoch != next.control.epoch || e.control.holder != next.control.holder)
	note(entity.Simulation, e.Mode != next.Mode || e.Physics != next.Physics || e.cabin.seats != next.cabin.seats)
	note(entity.Props, !e.Props.Equal(next.Props))
	note(entity.Settings, e.Settings != next.Settings)
	note(entity.Visibility, !slices.Equal(e.ties, next.ties))
	note(entity.Tuning, e.readTuning() != next.readTuning())
	note(entity.Gauge, quantise.Gauge(e.Fuel) != quantise.Gauge(next.Fuel))
	note(entity.Appearance, e.Appearance != next.Appearance)
	return changes
}

// overwrite gives a guest's entry all of the state, and keeps only what belongs to this world.
func (v *vehicleCopy) overwrite() {
	r, e, next := v.registry, v.stored, *v.state
	r.ties.forgetVehicle(e)
	r.forgetKey(e)
	old := *e
	next.Entity, next.owner = e.Entity, e.owner
	next.link, next.members = e.link, e.members
	next.cabin.occupants, next.cabin.inLedger = e.cabin.occupants, e.cabin.inLedger
	next.motion.mayCarry, next.motion.deck = e.motion.mayCarry, e.motion.deck
	next.referee.trail, next.timer.seen, next.holds = e.referee.trail, e.timer.seen, e.holds
	*e = next

	if o := r.ownerNamed(v.owner); o != e.owner { // the one that it had has closed
		e.owner = o
		o.vehicles.add(e)
	}
	if holder := r.byKey[e.StableKey]; e.StableKey != "" && (holder == nil || holder.Guest) {
		r.byKey[e.StableKey] = e
	}
	for _, tie := range e.ties {
		r.ties.byPlayer.add(tie.Player, e.ID)
	}
	if old.cabin.seats != e.cabin.seats || !slices.Equal(old.cabin.points, e.cabin.points) {
		r.seats.unseatFrom(e, e.cabin.seats)
		r.seats.refit(e, e.cabin.seats, e.cabin.points)
	}
	r.holds.replace(e, v.state.holds)
	e.root().checkModels()
}

// Link implements [entity.VehicleCopy].
func (v *vehicleCopy) Link(parentRow entity.Row) bool {
	e, parent := v.stored, v.registry.byRow[parentRow]
	if v.link == nil || v.link.Parent != parent.ID {
		return false
	}
	if e.link == nil {
		if e.checkFits(parent) != nil {
			return false
		}
		v.registry.assemblies.link(e, parent, &v.link.Attachment, geom.Pose{Rotation: geom.Identity()}) // its movement comes next
	}
	e.link.posedAt, e.link.momentum = v.link.posedAt, v.link.momentum
	return true
}

// Settle implements [entity.VehicleCopy].
func (v *vehicleCopy) Settle(raise uint64) {
	r, e := v.registry, v.stored
	r.operation++
	r.evictGuests(e)
	r.motions.decks.resume(e, v.state.motion.deck)
	e.timer.idleSince = v.state.timer.idleSince
	r.timers.schedule(e)
	r.journal.Record(Arrived{e.ID})
	switch player := e.control.player; {
	case raise != 0:
		r.recover(e, raise)
	case player != 0 && !e.control.assigned && player != e.activeDriver():
		r.leases.end(e, ReasonMoved)
	}
}

// recover puts a vehicle's counters above any that its lost owner issued, and has viewers take it where it is.
func (r *Registry) recover(e *entry, raise uint64) {
	ledger := e.damage.ledger()
	ledger.SkipStamps(raise)
	e.setLedger(&ledger)
	e.Revision += core.Revision(raise)
	e.ElectricsStamp += ElectricsStamp(raise)
	e.Date = r.clock.Now()
	e.control.lease.SkipEpochs(authority.Epoch(raise))
	r.table.Record(e.Row, entity.Trim|entity.Damage|entity.Seats)
	r.leases.resetOdometer(e)
	r.leases.handToDriver(e, ReasonTeleport)
}
