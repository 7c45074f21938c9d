package vehicles

import (
	"cmp"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
)

// Create makes a vehicle.
func (ed Editor) Create(d Definition) (core.VehicleID, error) {
	r := ed.registry
	refusal := cmp.Or(
		ed.owner.refusal, r.journal.CheckRoom(), r.checkKeyFree(d.StableKey), d.Validate(), r.rules.Props.Check(d.Props),
		r.saving.checkNotReserved(ed.owner, d.StableKey), r.checkRoomFor(1), r.ids.checkLeft(),
	)
	if refusal == nil {
		refusal = r.saving.askGuard(d.StableKey) // last, as it may take the key
	}
	if err := r.begin(refusal); err != nil {
		return 0, err
	}
	id := r.ids.take(r.lastID)
	r.add(ed.owner, id, 1, &d)
	return id, nil
}

// add stores a valid vehicle, under a new id.
func (r *Registry) add(o *owner, id core.VehicleID, revision core.Revision, d *Definition) {
	now := r.clock.Now()
	e := &entry{
		ID: id, owner: o, StableKey: d.StableKey, Record: d.Record, Appearance: d.Appearance, Revision: revision,
		Mode: d.Mode, Physics: r.models.acquire(d.Physics), Gear: d.Gear, Fuel: d.Fuel.Or(1), tuning: storedTuning(d.Tuning),
		Trim:     Trim{Flags: d.Flags, Primary: d.Primary, Secondary: d.Secondary, Doors: d.Doors, Windows: d.Windows, Collision: d.Collision},
		Settings: d.Settings, Props: d.Props,
	}
	r.insert(e, entity.Spot{Bucket: d.Bucket, Position: d.Position}, now)
	e.Rotation = unitRotation(d.Rotation, r.up.Heading(0))
	e.Velocity = d.Velocity
	e.Spin = d.Spin
	e.Coasting = e.Mode == ModeClient && e.Physics != nil && (d.Coasting || !e.Still())
	e.Fallen = e.Mode != ModeHost && d.Fallen
	e.control.lease = authority.NewLease(r.rules.leaseLimits(e.Record), e.Position, now)
	count, points := d.seats()
	e.cabin.setLayout(count, points, e.Physics)
	ledger, _ := d.initialDamage()
	e.setLedger(&ledger)
	e.timer.idleSince = now
	r.timers.setTimeToLive(e, d.TimeToLive)
	r.journal.Record(Created{id, o.name, e.Record})
}

// Remove deletes a vehicle, leaves its occupants at their exit points, and detaches what hung from it.
func (ed Editor) Remove(id core.VehicleID) error {
	e, err := ed.editEvenIfFull(id)
	if err == nil {
		ed.registry.remove(e, ReasonRemoved)
	}
	return err
}

func (r *Registry) remove(e *entry, reason Reason) {
	r.seats.vacate(e, reason)
	r.assemblies.dropOut(e, reason)
	r.discard(e, reason)
	r.journal.Record(Removed{e.ID, reason, r.saving.noteRemoval(e)})
	if !r.embedded {
		r.releaseRow(e.Row)
	}
}

// discard removes a vehicle that is empty, and attached to nothing.
func (r *Registry) discard(e *entry, reason Reason) {
	r.seats.removeFromLedger(e)
	r.ties.forgetVehicle(e)
	r.timers.cancel(e)
	r.models.release(e.Physics)
	r.markRemoved(e, reason)
}

// SetBucket moves a vehicle, its whole assembly and everyone aboard to another bucket.
// The driver keeps the lease. The editor must own the root too.
func (ed Editor) SetBucket(id core.VehicleID, bucket core.Bucket) error {
	_, e, err := ed.editAssembly(id)
	if err == nil {
		ed.registry.setBucket(e, bucket)
	}
	return err
}

func (r *Registry) setBucket(e *entry, bucket core.Bucket) {
	if bucket != e.Bucket {
		e.Fallen = false
		r.table.SetBucket(e.Row, bucket)
		r.leases.endIfAssigned(e, ReasonStrayed)
		for vehicle := range e.subtree {
			r.revise(vehicle, entity.Trim) // the trim carries the new revision to the occupants
		}
	}
}
