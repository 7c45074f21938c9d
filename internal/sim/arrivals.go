package sim

import (
	"slices"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/rigging"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// maxMissed is the most steps that an adopted assembly makes up for, or waits for. It loses the rest.
const maxMissed = physics.StepRate / 2

// arrivals holds the simulated roots that have come from another world, until the steps here have
// reached the one at which they left. Those that are late run the steps that they missed in a space of their own.
type arrivals struct {
	bodies *bodies
	roots  []entity.Row

	party  []entity.Row // roots that left together, as one may stand on another
	rows   []entity.Row // their simulated bodies
	states []physics.State
}

func (as *arrivals) add(root entity.Row, step int64) {
	next := as.bodies.steps.next
	as.bodies.byRow[root].resumesAt = min(step, next+maxMissed)
	as.roots = append(as.roots, root)
}

// missedBy returns how many steps a root has yet to make up for.
func (as *arrivals) missedBy(root entity.Row) int64 {
	if as.isOver(root) {
		return 0
	}
	return max(as.bodies.steps.next-as.bodies.byRow[root].resumesAt, 0)
}

// prepare has the coming tick look at the spaces of those that wait.
func (as *arrivals) prepare() {
	as.roots = slices.DeleteFunc(as.roots, as.isOver)
	for _, root := range as.roots {
		b := &as.bodies.byRow[root]
		b.resumesAt = max(b.resumesAt, as.bodies.steps.next-maxMissed)
		as.bodies.activate(b.space)
	}
}

// isOver reports whether a root has started, or has been put elsewhere, stopped or removed.
func (as *arrivals) isOver(root entity.Row) bool {
	b := &as.bodies.byRow[root]
	if !b.starting {
		b.resumesAt = 0
	}
	return b.resumesAt == 0
}

// admit starts those whose step has come, and adds what they did on the way to the results.
func (as *arrivals) admit(r *results) {
	for _, root := range as.roots {
		if b := &as.bodies.byRow[root]; b.resumesAt != 0 && b.resumesAt <= as.bodies.steps.next {
			as.start(b.space, b.resumesAt, r)
		}
	}
	as.roots = slices.DeleteFunc(as.roots, as.isOver)
}

func (as *arrivals) start(sp *space, from int64, r *results) {
	bs := as.bodies
	as.party, as.rows = as.party[:0], as.rows[:0]
	for _, root := range as.roots {
		if b := &bs.byRow[root]; b.space == sp && b.resumesAt == from {
			as.party = append(as.party, root)
			b.resumesAt = 0
		}
	}
	for _, root := range as.party {
		if !as.ridesAlong(root) {
			as.resume(root)
		}
	}
	if from < bs.steps.next && len(as.rows) > 0 {
		as.catchUp(sp, from, r)
	}
	for _, row := range as.rows {
		r.moved = append(r.moved, bs.byRow[row].id)
	}
	for _, root := range as.party {
		if bs.byRow[root].starting { // it rides along, and starts at its place on the deck
			bs.byRow[root].kept = nil
			bs.startIfWaiting(root)
		}
	}
}

// ridesAlong reports whether a root stands on something that has not waited with it.
func (as *arrivals) ridesAlong(root entity.Row) bool {
	table := as.bodies.Table
	if as.bodies.deckOf(root) == nil {
		return false
	}
	carrier := table.Root(table.Carriage(root).Carrier)
	return !slices.Contains(as.party, carrier) || as.ridesAlong(carrier)
}

// resume starts an assembly in exactly the state that it left in.
func (as *arrivals) resume(root entity.Row) {
	bs := as.bodies
	for _, row := range bs.rowsOf(root, new([1]entity.Row)) {
		b := &bs.byRow[row]
		if !b.isDynamic() {
			continue
		}
		state := b.kept
		bs.start(row)
		if state != nil {
			_ = b.space.SetState(b.id, state) // if the model has other wheels by now, it stays as it was placed
			v := bs.Vehicles.At(row)
			b.apply(&v, entity.Any)
		}
		b.standingAt = bs.steps.next
		as.rows = append(as.rows, row)
	}
}

// catchUp runs the party from a step up to the next one. It stops short of a blow from
// another vehicle, which is an obstacle here, so that the two meet with their own masses.
func (as *arrivals) catchUp(sp *space, from int64, r *results) {
	bs := as.bodies
	trial := as.isolate(sp, float64(bs.steps.next-from)*physics.StepSeconds)
	for step := from; step < bs.steps.next; step++ {
		as.applyInput(trial, wire.Step(step))
		as.readStates(trial)
		_ = trial.Step() // it is this function's own
		if slices.ContainsFunc(trial.Impacts(), as.isWithOutsider) {
			break
		}
		as.readStates(trial)
		r.impacts = append(r.impacts, trial.Impacts()...)
		for _, broken := range trial.BrokenJoints() {
			_ = sp.RemoveJoint(rigging.JointID(broken.B))
			r.broken = append(r.broken, broken)
		}
	}
	for i, row := range as.rows {
		_ = sp.SetState(bs.byRow[row].id, &as.states[i])
	}
}

// isolate returns a space with the party, and with the vehicles in its way as they were some seconds ago.
func (as *arrivals) isolate(sp *space, seconds float64) *physics.Space {
	bs := as.bodies
	config := bs.Space
	config.Terrain, config.ParallelFor = bs.terrains.ground(sp.bucket), nil
	trial, _ := physics.NewSpace(config) // New has tried this config
	as.readStates(sp.Space)
	for i, row := range as.rows {
		b, v := &bs.byRow[row], bs.Vehicles.At(row)
		_ = trial.Add(b.id, b.model, as.states[i].Motion)
		_ = trial.SetCollisionFilter(b.id, v.Collision)
		_ = trial.SetTuning(b.id, v.Tuning)
		_ = vehicles.ApplyDamage(trial, b.id, v.Damage)
		_ = trial.SetState(b.id, &as.states[i])
	}
	for i, row := range as.rows {
		if b := &bs.byRow[row]; b.part != nil && b.part.Joint.A != 0 {
			_ = trial.AddJoint(rigging.JointID(b.id), b.part.Joint)
		}
		as.addSurroundings(trial, row, &as.states[i].Motion, seconds)
	}
	return trial
}

func (as *arrivals) addSurroundings(trial *physics.Space, row entity.Row, motion *physics.Motion, seconds float64) {
	bs := as.bodies
	b, at := &bs.byRow[row], motion.Pose.Position
	way := geom.Box{Min: at, Max: at}.Grow(b.model.Radius() + float64(motion.Velocity.Len()*seconds) + searchMargin)
	hits, _ := b.space.AppendOverlaps(nil, way)
	for _, hit := range hits {
		otherRow, _ := bs.Table.Vehicle(hit.Vehicle)
		id := bs.holderOf(otherRow).id
		if trial.Has(id) || slices.Contains(as.party, bs.Table.Root(otherRow)) {
			continue
		}
		other, _ := b.space.Read(id)
		other.Pose.Position = other.Pose.Position.AddScaled(other.Velocity, -seconds)
		_ = trial.AddObstacle(id, other.Model, other.Motion)
		_ = trial.SetCollisionFilter(id, other.Filter)
	}
}

func (as *arrivals) applyInput(trial *physics.Space, step wire.Step) {
	for _, row := range as.rows {
		p := as.bodies.pilots.of(row)
		if p == nil {
			continue
		}
		if p.dequeue(step); p.pending {
			_ = trial.SetInput(as.bodies.byRow[row].id, p.takeInput())
		}
	}
}

func (as *arrivals) readStates(from *physics.Space) {
	as.states = slices.Grow(as.states[:0], len(as.rows))[:len(as.rows)]
	for i, row := range as.rows {
		_ = from.ReadState(as.bodies.byRow[row].id, &as.states[i])
	}
}

func (as *arrivals) isWithOutsider(impact physics.Impact) bool {
	return impact.Other != 0 && !slices.ContainsFunc(as.rows, func(row entity.Row) bool { return as.bodies.byRow[row].id == impact.Other })
}
