package vehicles

import (
	"math"
	"slices"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/pack"
	"github.com/motorpool/motorpool/internal/rate"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
)

// Arrived says that this node of a cluster now owns a vehicle that another had. No [Created] comes with it.
type Arrived struct{ Vehicle core.VehicleID }

// Departed says that this node of a cluster has handed a vehicle over. It stays for as long as it is near, as a guest.
type Departed struct{ Vehicle core.VehicleID }

// EventName returns "vehicle_arrived".
func (Arrived) EventName() string { return "vehicle_arrived" }

// EventName returns "vehicle_departed".
func (Departed) EventName() string { return "vehicle_departed" }

// custody is the registry as the port to other worlds sees it. What it does to guests raises no event.
type custody struct {
	registry *Registry
	models   modelCoder
}

// Custody returns the means to keep guests and to hand vehicles over.
func (s rows) Custody() *custody {
	return &custody{s.registry, modelCoder{pool: &s.registry.models, written: map[*physics.Model]int{}}}
}

// SetTransit says how long ago the next samples reached the cluster, so that a hop changes no date.
func (s rows) SetTransit(d time.Duration) { s.registry.leases.transit = max(d, 0) }

// BeginMessage starts the vehicles that are written or read together.
func (k *custody) BeginMessage() { k.models.reset() }

// Write appends the vehicle in a row: all that an owner needs if whole is set, and otherwise what a guest has.
// With some changes it is for a world that had the vehicle before those.
func (k *custody) Write(c *pack.Coder, row entity.Row, whole bool, changes entity.Changes) {
	e := k.registry.byRow[row]
	if whole && e.timer.seen {
		e.timer.idleSince = max(e.timer.idleSince, c.Origin)
	}
	v := vehicleCopy{state: e, owner: e.owner.name, link: e.link, hasBuild: true, hasProps: true}
	if changes != 0 {
		v.hasBuild, v.hasProps = changes.Has(entity.Simulation), changes.Has(entity.Props)
		c.Bools(&v.hasBuild, &v.hasProps)
	}
	v.pack(c, whole, &k.models)
}

// Read undoes Write, and changes nothing. Partial says that Write was given changes.
func (k *custody) Read(c *pack.Coder, id core.VehicleID, whole, partial bool) entity.VehicleCopy {
	v := &vehicleCopy{registry: k.registry, state: &entry{ID: id}, hasBuild: true, hasProps: true}
	if partial {
		c.Bools(&v.hasBuild, &v.hasProps)
	}
	v.pack(c, whole, &k.models)
	return v
}

// Release makes the vehicle in a row a guest.
func (k *custody) Release(row entity.Row) {
	r, e := k.registry, k.registry.byRow[row]
	if e.control.holder != 0 {
		r.leases.dropHeld(e)
	}
	if e.control.assigned {
		r.leases.unassign(e)
	}
	e.control.lapsedFrom, e.referee.judge = 0, nil
	r.timers.cancel(e)
	r.setGuest(e, true)
	r.journal.Record(Departed{e.ID})
}

// enlist undoes Release for a vehicle that has an owner's state.
func (r *Registry) enlist(e *entry) {
	if e.control.holder != 0 {
		r.leases.addHeld(e)
	}
	if e.control.assigned {
		r.leases.listAssigned(e, e.control.holder)
	}
	if e.control.lapsedFrom != 0 {
		r.leases.listLapsed(e)
	}
	if e.Physics == nil {
		e.referee.judge = nil
	} else if e.referee.judge != nil {
		r.referees.fitModel(e)
	}
	if e.StableKey != "" {
		r.byKey[e.StableKey] = e
	}
}

// evictGuests takes off an adopted vehicle the guests that were on it when it was one too.
func (r *Registry) evictGuests(e *entry) {
	for _, member := range slices.Clone(e.members) {
		if member.Guest {
			r.assemblies.unlink(member)
		}
	}
	var taken seatSet
	for _, occupant := range e.cabin.occupants {
		if r.isGuestPlayer(occupant.Player) {
			r.seats.unseat(occupant.Player)
		} else {
			taken |= 1 << occupant.Seat
		}
	}
	e.cabin.lockedIn &= taken
}

// Drop removes the guest in a row.
func (k *custody) Drop(row entity.Row, reason Reason, exploded bool) {
	r, e := k.registry, k.registry.byRow[row]
	if ledger := e.damage.ledger(); exploded && !e.Flags.Has(Exploded) {
		wreck := ledger.State()
		wreck.Health, wreck.Exploded = 0, true
		_ = ledger.Write(wreck) // any state may be wrecked
		e.setLedger(&ledger)
		e.Revision++
		r.table.Record(row, entity.Trim|entity.Damage|entity.Explosion)
	}
	for len(e.members) > 0 {
		r.assemblies.unlink(e.members[0])
	}
	k.Detach(row)
	r.seats.unseatFrom(e, 0)
	r.holds.replace(e, nil)
	r.discard(e, reason)
	r.guests--
}

// Removal returns why the vehicle in a row was removed, whether it had blown up, and its stable key.
func (k *custody) Removal(row entity.Row) (reason Reason, exploded bool, stableKey string) {
	e := k.registry.byRow[row]
	return e.reason, e.Flags.Has(Exploded), e.StableKey
}

// Extent returns the metres around a root that hold its assembly, and the widest stream
// radius that any of it has. That is +Inf if one is always shown to a player.
func (k *custody) Extent(row entity.Row) (radius, reach float64) {
	root := k.registry.byRow[row]
	for e := range root.subtree {
		radius = max(radius, e.worldPose().Position.Dist(root.Position)+e.radius())
		reach = max(reach, e.Settings.StreamRadius)
		if slices.ContainsFunc(e.ties, func(t Tie) bool { return t.Visibility == Always }) {
			reach = math.Inf(1)
		}
	}
	return radius, reach
}

// Detach takes a member off its parent, or a person out of a seat.
func (k *custody) Detach(row entity.Row) {
	r := k.registry
	switch e := r.table.At(row); {
	case e.Parent == entity.None:
	case e.Kind == entity.Person:
		r.seats.unseat(e.PlayerID())
	default:
		r.assemblies.unlink(r.byRow[row])
	}
}

// SeatOf returns a seated player's seat.
func (k *custody) SeatOf(player core.PlayerID) occupancy.Seat {
	place, _ := k.registry.PlaceOf(player)
	return place.Seat
}

// Seat puts a player in a seat, in place of any guest, and reports whether it could.
func (k *custody) Seat(player core.PlayerID, vehicle entity.Row, seat occupancy.Seat) bool {
	return k.registry.seats.mirror(player, k.registry.byRow[vehicle], seat)
}

// NoteMove is called before the guest in a row gets a movement. Its pushes then excuse a refereed vehicle.
func (k *custody) NoteMove(row entity.Row, m *entity.Movement) {
	r, e := k.registry, k.registry.byRow[row]
	if e.link != nil {
		return
	}
	r.motions.decks.noteMoved(e)
	if r.referees.inUse {
		e.extendTrails(e.Pose, &m.Motion, m.Date)
	}
}

// extendTrails is extendTrail for a vehicle and all that hangs from it, as if they were rigid.
func (e *entry) extendTrails(from geom.Pose, to *authority.Motion, date core.Time) {
	start := from.Position
	if t := e.referee.trail; t != nil && t.end.Dist(start) < e.radius() { // a member has swung since, which is no teleport
		start = t.end
	}
	e.extendTrail(start, to, date)
	for _, member := range e.members {
		world := entity.ToWorld(to, &member.Motion)
		member.extendTrails(entity.PoseFrom(from, member.Pose), &world, date)
	}
}

// NotePlayer says that a player's row has come or gone, which the vehicles that are shown or hidden to them depend on.
func (k *custody) NotePlayer(player core.PlayerID) {
	r := k.registry
	for _, id := range r.ties.byPlayer.sorted(player) {
		if e := r.get(id); e.tie(player).Visibility != ByDistance {
			r.table.Record(e.Row, entity.Visibility)
		}
	}
}

func (r *Registry) budgetTables() [3]*rate.Table {
	return [...]*rate.Table{&r.seats.budgets.travel, &r.seats.budgets.entries, &r.damages.budgets.health}
}

// Budgets returns what limits a player's changes of seat and damage reports.
func (k *custody) Budgets(player core.PlayerID) (budgets [3]rate.Bucket) {
	for i, table := range k.registry.budgetTables() {
		budgets[i] = table.Get(player)
	}
	return budgets
}

// SetBudgets undoes Budgets.
func (k *custody) SetBudgets(player core.PlayerID, budgets [3]rate.Bucket) {
	for i, table := range k.registry.budgetTables() {
		table.Put(player, budgets[i], k.registry.clock.Now())
	}
}

// Sighted returns the guests that are in a player's view, and that their owners would otherwise take for abandoned.
func (k *custody) Sighted() (ids []core.VehicleID) {
	for e := range k.registry.byID.all {
		if e.timer.seen && e.Settings.AbandonAfter > 0 && e.Guest {
			ids = append(ids, e.ID)
		}
	}
	return ids
}

// NoteSighted has a vehicle count as seen until a time.
func (k *custody) NoteSighted(id core.VehicleID, until core.Time) {
	if e := k.registry.get(id); e != nil {
		e.timer.idleSince = max(e.timer.idleSince, until)
		k.registry.timers.schedule(e)
	}
}

// GrantIDs adds a block of ids. From the first call on, new vehicles get only those.
func (k *custody) GrantIDs(first core.VehicleID, count uint64) { k.registry.ids.grant(first, count) }

// IDsLeft returns how many granted ids are unused.
func (k *custody) IDsLeft() uint64 { return k.registry.ids.left() }

// GuardKeys has a function refuse the stable keys of new vehicles.
func (k *custody) GuardKeys(guard func(key string) error) { k.registry.saving.guard = guard }
