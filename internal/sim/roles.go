package sim

import (
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/rigging"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
)

// role is what a vehicle is in its space.
type role uint8

const (
	obstacle  role = iota // someone else moves it, or nothing does
	parked                // it sleeps, and coasts once something wakes it
	simulated             // the server moves it
)

// change is what has happened to one vehicle of an assembly.
type change struct {
	row entity.Row
	entity.Changes
}

// of returns the changes if they are a row's own.
func (c change) of(row entity.Row) entity.Changes {
	if row != c.row {
		return 0
	}
	return c.Changes
}

// roleOf returns the role of a root, which its members share.
func (bs *bodies) roleOf(v *vehicles.Vehicle) role {
	if v.Guest {
		return obstacle
	}
	return bs.ownersRole(v)
}

// ownersRole is roleOf in the world that owns the root.
func (bs *bodies) ownersRole(v *vehicles.Vehicle) role {
	switch {
	case v.Physics == nil || v.Fallen || !bs.terrains.canSimulate(v):
		return obstacle
	case v.Mode == vehicles.ModeServer || v.Coasting:
		return simulated
	case rigging.Parks(&v.State):
		return parked
	}
	return obstacle
}

// assign gives an assembly a role. The root comes first.
func (bs *bodies) assign(role role, rows []entity.Row, c change) {
	root := rows[0]
	wasParked := bs.parking.has(root)
	for _, row := range rows {
		bs.parking.set(row, bs.Table.At(root).Bucket, role == parked && row == root)
		if b := &bs.byRow[row]; role != simulated || c.of(row).Has(entity.Placed) {
			b.kept, b.resumesAt = nil, 0
			b.starting = false
		}
	}
	switch role {
	case simulated:
		bs.simulate(rows, c)
	case parked:
		cameToRest := bs.byRow[root].role == simulated
		if !wasParked && !cameToRest || c.Has(unsettling) {
			bs.park(rows)
			bs.parking.examine(root, c.Has(entity.Placed|entity.Assembly) && !c.Has(entity.Created))
		} else if cameToRest {
			bs.setRoles(rows, parked)
		}
	case obstacle:
		for _, row := range rows {
			bs.makeObstacle(row)
		}
	}
	if carriage := bs.Table.Carriage(root); carriage != nil && role != simulated && !bs.byRow[root].guest {
		carriage.Follows = !carriage.Noticed || !bs.byRow[root].hosted
	}
}

// unsettling is the changes after which a parked vehicle may no longer stand on anything.
const unsettling = entity.Created | entity.Placed | entity.Bucket | entity.Simulation | entity.Assembly

func (bs *bodies) setRoles(rows []entity.Row, role role) {
	for _, row := range rows {
		if b := &bs.byRow[row]; b.isDynamic() {
			bs.setRole(b, role)
		}
	}
}

func (bs *bodies) setRole(b *body, role role) {
	if b.role == simulated {
		bs.simulated--
		b.space.simulated--
	}
	if role != obstacle {
		b.passThrough(nil)
	}
	b.role = role
	if role == simulated {
		bs.simulated++
		b.space.simulated++
	}
}

// isDynamic reports whether a body is in a space, and physics can move it.
func (b *body) isDynamic() bool { return b.space != nil && (b.part == nil || b.part.IsDynamic()) }

func (bs *bodies) makeObstacle(row entity.Row) {
	b := &bs.byRow[row]
	if b.space == nil {
		return
	}
	if b.role != obstacle {
		bs.setRole(b, obstacle)
		b.movedAt = bs.steps.lastTick
		_ = b.space.SetObstacle(b.id, true)
	}
	bs.listObstacle(row)
}

// park puts an assembly to sleep where its vehicles are.
func (bs *bodies) park(rows []entity.Row) {
	for _, row := range rows {
		if b := &bs.byRow[row]; b.isDynamic() {
			bs.placeIfElsewhere(row)
		} else {
			bs.makeObstacle(row)
		}
	}
	for _, row := range rows { // last, as placing one wakes its neighbours
		if b := &bs.byRow[row]; b.isDynamic() {
			bs.setRole(b, parked)
			bs.unlistObstacle(b)
			_ = b.space.Park(b.id)
		}
	}
}

func (bs *bodies) place(row entity.Row) {
	b, motion := &bs.byRow[row], bs.Table.WorldMotion(row)
	_ = b.space.Place(b.id, vehicles.BodyMotion(b.model, &motion))
}

func (bs *bodies) placeIfElsewhere(row entity.Row) {
	b := &bs.byRow[row]
	if body, _ := b.space.Read(b.id); !isAt(body.Pose, bs.Table.WorldMotion(row).Pose) {
		bs.place(row)
	}
}

// simulate has the server move an assembly. One that it does not move yet starts at the end of the tick, unless it has
// just come off another, as the steps of this tick are of the time before.
func (bs *bodies) simulate(rows []entity.Row, c change) {
	root := &bs.byRow[rows[0]]
	now := root.role == simulated || c.Has(entity.Attached) && !c.Has(entity.Created)
	for _, row := range rows {
		switch b := &bs.byRow[row]; {
		case b.isDynamic() && b.role == simulated:
			bs.follow(row, c)
		case b.isDynamic() && now:
			bs.start(row)
		default:
			bs.makeObstacle(row)
		}
	}
	if !now {
		bs.startLater(rows[0])
	}
	bs.pilots.noteMisprediction(rows[0])
}

func (bs *bodies) startLater(root entity.Row) {
	if b := &bs.byRow[root]; !b.starting {
		b.starting = true
		bs.starting = append(bs.starting, root)
	}
}

// follow passes a change to its assembly on to a simulated body.
func (bs *bodies) follow(row entity.Row, c change) {
	own := c.of(row)
	if own.Has(entity.Placed) {
		bs.place(row)
	} else if c.Has(entity.Attached) {
		bs.placeIfElsewhere(row)
	}
	bs.configure(row, own)
	if b := &bs.byRow[row]; own.Has(entity.Authority) && bs.pilots.of(row) == nil {
		_ = b.space.SetInput(b.id, drive.EmptySeat())
	}
}

func (bs *bodies) startWaiting() {
	for _, root := range bs.starting {
		bs.startIfWaiting(root)
	}
	bs.starting = bs.starting[:0]
}

func (bs *bodies) startIfWaiting(root entity.Row) {
	if b := &bs.byRow[root]; !b.starting || b.resumesAt != 0 {
		return
	}
	for _, row := range bs.rowsOf(root, new([1]entity.Row)) {
		if b := &bs.byRow[row]; b.isDynamic() && b.role != simulated {
			bs.start(row)
		}
	}
}

// start has the server simulate a body from its vehicle's motion.
func (bs *bodies) start(row entity.Row) {
	b := &bs.byRow[row]
	v := bs.Vehicles.At(row)
	bs.unlistObstacle(b)
	_ = b.space.SetObstacle(b.id, false)
	if b.kept != nil {
		_ = b.space.SetState(b.id, b.kept) // if the model has other wheels by now, placing it will do
	}
	if state, _ := b.space.Read(b.id); b.kept == nil || !isAt(state.Pose, v.Pose) {
		motion := bs.startingMotion(row)
		_ = b.space.Place(b.id, vehicles.BodyMotion(b.model, &motion))
	}
	_ = b.space.SetInput(b.id, drive.EmptySeat())
	_ = b.space.Wake(b.id)
	b.kept = nil
	bs.takeOver(row, &v)
	if p := bs.pilots.of(row); p != nil {
		p.pending = true
	}
	bs.pilots.noteMisprediction(row)
	if v.Gear != 0 && !v.Coasting {
		_ = b.space.SetGear(b.id, v.Gear)
	}
}

// coast has the server simulate a parked assembly that something has woken.
func (bs *bodies) coast(root entity.Row) {
	bs.Vehicles.Coast(root)
	for _, row := range bs.rowsOf(root, new([1]entity.Row)) {
		if bs.byRow[row].role == parked {
			v := bs.Vehicles.At(row)
			bs.takeOver(row, &v)
		}
	}
}

// takeOver makes a body that is awake a simulated one.
func (bs *bodies) takeOver(row entity.Row, v *vehicles.Vehicle) {
	b := &bs.byRow[row]
	b.starting = false
	b.placed = false
	b.fall.restart(bs.height(v.Position))
	bs.setRole(b, simulated)
	bs.activate(b.space)
	_ = b.space.SetFuel(b.id, v.Fuel)
	b.apply(v, ^entity.Controls)
}

// configure passes some changes to a vehicle on to its body, if that is simulated.
func (bs *bodies) configure(row entity.Row, changes entity.Changes) {
	if b := &bs.byRow[row]; b.role == simulated && changes != 0 {
		v := bs.Vehicles.At(row)
		b.apply(&v, changes)
	}
}

// apply passes a vehicle's damage, tuning and controls on to its simulated body.
func (b *body) apply(v *vehicles.Vehicle, changes entity.Changes) {
	if changes.Has(entity.Controls) {
		_ = b.space.SetGear(b.id, v.Gear)
		_ = b.space.SetFuel(b.id, v.Fuel)
	}
	if changes.Has(entity.Tuning) {
		_ = b.space.SetTuning(b.id, v.Tuning)
	}
	if changes.Has(entity.Damage) {
		_ = vehicles.ApplyDamage(b.space.Space, b.id, v.Damage)
	}
}
