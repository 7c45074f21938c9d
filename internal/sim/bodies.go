package sim

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/rigging"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

// bodies keeps a body for each vehicle of the buckets that have a space, or defers it.
type bodies struct {
	*Config
	steps    *stepCounter
	terrains *terrains
	pilots   *pilots
	parking  *parking

	changes    *entity.Cursor
	byRow      []body
	assemblies assemblies
	deferred   deferred
	spaces     map[core.Bucket]*space
	active     []*space         // in which something may move, in order of bucket
	simulated  int              // bodies, in all spaces
	starting   []entity.Row     // roots to be simulated from the end of this tick
	deck       vehicles.Reading // reused for each carrier
}

type body struct {
	id         core.VehicleID
	space      *space                // nil while its bucket has none or it is deferred, and for cargo that has no body
	deferredIn *space                // or nil
	model      *physics.Model        // with its cargo; nil for cargo that has no body
	assembly   *assembly             // nil for a vehicle on its own
	part       *rigging.Part         // of the assembly
	jointOf    *rigging.Part         // whose joint is in the space, or nil
	passes     core.VehicleID        // as an obstacle, the deck that it does not collide with, or 0
	kept       *physics.State        // from another bucket or world, to start from
	resumesAt  int64                 // the step that kept is from before, for a root from another world; or 0
	readAt     int64                 // the step before which it was last published
	carriedAt  int64                 // the last step before which something stood on it
	standingAt int64                 // the last step before which it stood on a carrier
	staleAt    int                   // its place in space.stale, counted from 1, or 0
	movedAt    core.Time             // as an obstacle, the tick of its last new motion
	searchedAt core.Time             // as a leased obstacle, for what it touches
	shovedFrom core.Option[geom.Vec] // where a leased vehicle first touched it since it was locked up
	clearing   clearing
	fall       fall
	lastImpact lastImpact
	role       role
	starting   bool
	placed     bool // as an obstacle, it has been put somewhere, and takes nothing along
	leased     bool // its root is
	hosted     bool // its root is in host mode
	guest      bool
}

// sync brings the bodies in line with what has happened to their vehicles.
func (bs *bodies) sync() {
	if bs.steps.running {
		return
	}
	if rows := bs.Table.Rows(); rows > len(bs.byRow) {
		dense.At(&bs.byRow, entity.Row(rows-1)) // in one go, after a load
	}
	for row, changes := range bs.changes.Read() {
		if changes != entity.Moved {
			bs.update(row, changes)
		} else if len(bs.spaces) > 0 {
			bs.noteMoved(row)
		}
	}
}

// update brings the whole assembly of a row in line, after some changes to that row.
func (bs *bodies) update(row entity.Row, changes entity.Changes) {
	if !bs.identify(row) {
		return
	}
	root := bs.Table.Root(row)
	bs.identify(root) // its own turn in sync may not have come yet
	vehicle := bs.Vehicles.At(root)
	v := &vehicle
	if row == root && !v.Guest {
		bs.pilots.update(row, v, changes)
	} else {
		bs.pilots.drop(row)
	}
	if changes.Has(entity.Placed | entity.Bucket | entity.Simulation) {
		bs.byRow[root].fall.restart(bs.height(v.Position))
	}
	role := bs.roleOf(v)
	if role != obstacle {
		bs.open(v.Bucket)
	}
	if role != simulated && !v.Guest && (v.Coasting || v.Mode == vehicles.ModeServer && !v.Still()) {
		bs.Vehicles.Halt(root)
	}
	rows := bs.layOut(root, v.Physics)
	for _, each := range rows {
		b := &bs.byRow[each]
		b.leased = v.Holder != 0
		b.hosted = v.Mode == vehicles.ModeHost
		b.guest = v.Guest
		if changes.Has(entity.Placed|entity.Bucket) || !isLockedUp(v) || v.Guest {
			b.forgetShove()
		}
	}
	bs.enterOrDefer(rows, v)
	if b := &bs.byRow[row]; b.space != nil && changes.Has(entity.Trim) {
		_ = b.space.SetCollisionFilter(b.id, bs.Vehicles.At(row).Collision)
	}
	bs.byRow[row].placed = bs.byRow[row].placed || changes.Has(entity.Placed)
	bs.assign(role, rows, change{row, changes})
	if changes.Has(entity.Moved) {
		bs.noteMoved(row)
	}
}

// identify drops what is left of a row's former vehicle, and reports whether the row holds one now.
func (bs *bodies) identify(row entity.Row) bool {
	b := dense.At(&bs.byRow, row)
	e := bs.Table.At(row)
	exists := e.Kind == entity.Vehicle && !e.Removed
	if b.id != 0 && (!exists || e.VehicleID() != b.id) {
		bs.leave(b)
		bs.deferred.remove(row)
		bs.pilots.drop(row)
		bs.parking.set(row, 0, false)
		*b = body{}
	}
	if exists {
		b.id = e.VehicleID()
	}
	return exists
}

// layOut gives each vehicle of a root's assembly its model and part. The rows are borrowed until the next call.
func (bs *bodies) layOut(root entity.Row, model *physics.Model) []entity.Row {
	rows := bs.assemblies.list(root)
	for _, row := range rows {
		bs.identify(row) // its own turn in sync may not have come yet
	}
	if len(rows) == 1 {
		b := &bs.byRow[root]
		b.assembly, b.part = nil, nil
		if model == nil {
			model = bs.StandIn
		}
		bs.setModel(root, model)
		return rows
	}
	a := bs.assemblies.plan(rows, bs.byRow[root].assembly)
	for i, row := range rows {
		b := &bs.byRow[row]
		b.assembly, b.part = a, &a.parts[i]
		bs.setModel(row, b.part.Model)
	}
	return rows
}

func (bs *bodies) setModel(row entity.Row, model *physics.Model) {
	b := &bs.byRow[row]
	if model == b.model {
		return
	}
	b.model = model
	if model == nil {
		bs.leave(b)
	} else if b.space != nil {
		_ = b.space.SetModel(b.id, model) // here and below, the body exists and the values are the registry's
		bs.configure(row, entity.Damage)
	}
}

// enterOrDefer puts an assembly in its bucket's space, if that has one. The root comes first.
func (bs *bodies) enterOrDefer(rows []entity.Row, root *vehicles.Vehicle) {
	sp, b := bs.spaces[root.Bucket], &bs.byRow[rows[0]]
	if sp != nil && b.space != sp && bs.deferred.suits(rows[0], root, sp) {
		bs.leave(b)
		bs.deferred.add(rows[0], sp)
		return
	}
	for _, row := range rows {
		bs.enter(row, sp)
	}
}

// enter puts a body in its bucket's space, if that has one, and gives it its joint. A new body is an obstacle.
func (bs *bodies) enter(row entity.Row, sp *space) {
	b := &bs.byRow[row]
	bs.deferred.remove(row)
	if b.space != nil && b.space != sp {
		bs.leaveKeepingState(b)
	}
	if sp == nil || b.model == nil {
		return
	}
	if b.space == nil {
		v := bs.Vehicles.At(row)
		b.space = sp
		b.role = obstacle
		b.clearing = clearing{}
		_ = sp.AddObstacle(b.id, b.model, vehicles.BodyMotion(b.model, &v.Motion))
		_ = sp.SetCollisionFilter(b.id, v.Collision)
		if !v.Still() { // or it would drift off if no more samples came
			bs.listObstacle(row)
		}
	}
	b.join()
	bs.activate(sp)
}

// join replaces a body's joint with that of its part.
func (b *body) join() {
	if b.jointOf == b.part {
		return
	}
	if b.jointOf != nil && b.jointOf.Joint.A != 0 {
		_ = b.space.RemoveJoint(rigging.JointID(b.id)) // it may have broken, or gone with the parent
	}
	if b.part != nil && b.part.Joint.A != 0 {
		_ = b.space.AddJoint(rigging.JointID(b.id), b.part.Joint)
	}
	b.jointOf = b.part
}

// leaveKeepingState takes a body out of its space, and keeps its throttle, rotor and wheels for the next.
func (bs *bodies) leaveKeepingState(b *body) {
	if b.role == simulated {
		b.kept = new(physics.State)
		_ = b.space.ReadState(b.id, b.kept)
	}
	bs.leave(b)
}

func (bs *bodies) leave(b *body) {
	sp := b.space
	if sp == nil {
		return
	}
	bs.setRole(b, obstacle)
	bs.unlistObstacle(b)
	_ = sp.Remove(b.id)
	b.space = nil
	b.jointOf = nil
	b.passes = 0
	b.starting = false
	bs.activate(sp) // what stood on it wakes
}

// rowsOf returns a root and those of its members that have bodies. alone is the room for a root that has none.
func (bs *bodies) rowsOf(root entity.Row, alone *[1]entity.Row) []entity.Row {
	if a := bs.byRow[root].assembly; a != nil {
		return a.bodies
	}
	alone[0] = root
	return alone[:]
}

// holderOf returns the body that has a vehicle's shape: its own, or that of what it is fastened to.
func (bs *bodies) holderOf(row entity.Row) *body {
	b := &bs.byRow[row]
	if b.part != nil {
		return &bs.byRow[b.assembly.rows[b.part.Body]]
	}
	return b
}
