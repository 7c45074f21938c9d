package vehicles

import (
	"cmp"
	"slices"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
)

// Create makes a vehicle.
func (ed Editor) Create(d Definition) (core.VehicleID, error) {
	r := ed.registry
	ledger, initial := damage.NewLedger(), damage.Intact()
	initial.Health, initial.Destroyed, initial.Exploded = d.Health.Or(1), d.Flags.Has(Destroyed), d.Flags.Has(Exploded)
	err := r.begin(cmp.Or(
		ed.owner.refusal, r.journal.Admit(), d.validate(), ledger.Write(initial), r.store.checkRoom(1, r.rules.MaxVehicles),
	))
	if err != nil {
		return 0, err
	}
	if d.Rotation == (geom.Quat{}) {
		d.Rotation = r.up.Heading(0)
	}
	r.store.lastID++
	return r.add(ed.owner, &Vehicle{Bucket: d.Bucket, State: State{
		ID:         r.store.lastID,
		Motion:     authority.Motion{Pose: geom.Pose{Position: d.Position, Rotation: d.Rotation.Unit()}},
		Record:     d.Record,
		Appearance: d.Appearance,
		Revision:   1,
		Trim:       Trim{Flags: d.Flags, Primary: d.Primary, Secondary: d.Secondary},
		Seats:      d.seats(),
	}}, ledger, d.SeatPoints).ID, nil
}

// add stores a valid vehicle with an unused id.
func (r *Registry) add(o *owner, v *Vehicle, ledger damage.Ledger, points []SeatPoints) *entry {
	now := r.clock.Now()
	e := r.store.add(v.ID, v.Bucket)
	e.Vehicle, e.ledger, e.points = *v, ledger, slices.Clone(points)
	e.owner, e.Owner, o.vehicles[e.ID] = o, o.name, struct{}{}
	e.lease, e.change.Date = authority.NewLease(r.rules.leaseLimits(e.Record), e.Position, now), now
	e.mirrorDamage()
	_ = r.seats.Add(e.ID, e.Seats) // the id is new and the count is checked
	r.feed.mark(e, PartCreated)
	r.journal.Record(Created{e.ID, e.Owner, e.Record})
	return e
}

// Remove deletes a vehicle, and leaves its occupants at their exit points.
func (ed Editor) Remove(id core.VehicleID) error {
	e, err := ed.beginOn(id, ed.registry.journal.AdmitRemoval())
	if err == nil {
		ed.registry.remove(e, ReasonRemoved)
	}
	return err
}

func (r *Registry) remove(e *entry, reason Reason) {
	r.vacate(e, reason)
	r.seats.Remove(e.ID)
	r.store.unlist(e)
	delete(e.owner.vehicles, e.ID)
	r.journal.Record(Removed{e.ID, reason})
	if r.feed == nil {
		r.store.release(e)
		return
	}
	e.change.Removal = reason
	r.feed.mark(e, PartRemoved)
}

// Destination is where a teleport puts a vehicle.
type Destination struct {
	Position geom.Vec                 // m
	Rotation geom.Quat                // by default the one it has
	Bucket   core.Option[core.Bucket] // by default the one it is in
}

// Teleport puts a vehicle somewhere else, at rest, with its occupants. It ends
// the lease, advances the epoch even if there was none, and makes viewers snap.
func (ed Editor) Teleport(id core.VehicleID, to Destination) error {
	e, err := ed.edit(id)
	if err = cmp.Or(err, checkPlacement(to.Position, to.Rotation)); err != nil {
		return err
	}
	r := ed.registry
	r.revise(e, PartTrim|PartTeleport)
	r.rebucket(e, to.Bucket.Or(e.Bucket))
	e.Position = to.Position
	if to.Rotation != (geom.Quat{}) {
		e.Rotation = to.Rotation.Unit()
	}
	e.lease.Place(e.Position, r.clock.Now())
	e.lease.End()
	r.publishEpoch(e, ReasonTeleport)
	return nil
}

// SetBucket moves a vehicle and its occupants to another bucket. The driver keeps the lease.
func (ed Editor) SetBucket(id core.VehicleID, bucket core.Bucket) error {
	e, err := ed.edit(id)
	if err == nil {
		ed.registry.rebucket(e, bucket)
	}
	return err
}

func (r *Registry) rebucket(e *entry, bucket core.Bucket) {
	if bucket != e.Bucket {
		r.store.leaveBucket(e)
		r.store.enterBucket(e, bucket)
		r.revise(e, PartTrim|PartBucket) // the trim carries the new revision to the occupants
	}
}
