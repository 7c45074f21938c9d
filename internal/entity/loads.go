package entity

import (
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
)

// reportLife is how long a reported motion is taken to go on. After that a load stands still on its carrier.
const reportLife = 250 * time.Millisecond

// Local returns the carriage as a motion with no drivetrain.
func (c *Carriage) Local() authority.Motion {
	return authority.Motion{Pose: c.Pose, Velocity: c.Velocity, Spin: c.Spin}
}

// HasLoads reports whether anything is carried.
func (t *Table) HasLoads() bool { return len(t.loads.list) > 0 }

// OnCarrier returns the world motion, with no drivetrain, of what stands at a carriage at a time.
func (t *Table) OnCarrier(carriage *Carriage, date core.Time) authority.Motion {
	carrier, local := t.WorldMotion(carriage.Carrier), carriage.Local()
	if ahead := date.Sub(t.At(t.Root(carriage.Carrier)).Date); ahead != 0 && !carrier.Still() {
		seconds := min(max(ahead, -reportLife), reportLife).Seconds()
		carrier.Position = bounds.Confine(carrier.Position.AddScaled(carrier.Velocity, seconds))
		carrier.Rotation = geom.Turn(carrier.Spin.Scale(seconds)).Mul(carrier.Rotation)
	}
	return ToWorld(&carrier, &local)
}

// MoveLoads takes what follows a carrier along with it, and leaves behind what has lost its carrier.
func (t *Table) MoveLoads() {
	l := &t.loads
	if l.cursor == nil {
		return
	}
	t.noteJumps()
	for i := len(l.list) - 1; i >= 0; i-- { // backwards, as ending one moves the last into its place
		if held := &l.list[i]; !t.holds(held) {
			t.leaveBehind(held)
		}
	}
	for i := range l.list {
		t.moveLoad(&l.list[i])
	}
}

// CheckCarriage leaves an entity behind at once if its carrier has gone or jumped, as the next tick would.
func (t *Table) CheckCarriage(row Row) {
	e, l := t.At(row), &t.loads
	if !e.Carried {
		return
	}
	t.noteJumps() // which ends the carriage if it has jumped itself
	if e.Carried && !t.holds(&l.list[l.index[row]]) {
		t.leaveBehind(&l.list[l.index[row]])
	}
}

func (t *Table) leaveBehind(held *load) {
	e := t.At(held.row)
	if held.Follows {
		e.Velocity, e.Spin = geom.Vec{}, geom.Vec{}
	}
	t.EndCarriage(e.Row)
}

func (t *Table) moveLoad(held *load) {
	if !held.Follows {
		return
	}
	e, below := t.At(held.row), t.At(t.Root(held.Carrier))
	if below.Carried {
		t.moveLoad(&t.loads.list[t.loads.index[below.Row]])
	}
	date := max(below.Date, e.Date)
	age := date.Sub(held.date)
	moves := held.Velocity != geom.Vec{} || held.Spin != geom.Vec{}
	switch {
	case age > reportLife || e.Still() && age > 0: // its reports have stopped, or it has been halted
		held.Velocity, held.Spin = geom.Vec{}, geom.Vec{}
		if age > reportLife {
			t.stopMembers(held.row)
		}
	case age > 0 && moves: // the carriage holds only for its own date, and the next report is on its way
		return
	}
	world := t.OnCarrier(&held.Carriage, date)
	world.Drivetrain = e.Drivetrain
	if world != e.Motion {
		e.Motion, e.Date = world, date
		t.Record(e.Row, Moved)
	}
}

// stopMembers has all the vehicles under a row move rigidly with it.
func (t *Table) stopMembers(row Row) {
	for _, child := range t.children[row] {
		member := t.At(child)
		if member.Kind != Vehicle {
			continue
		}
		if !member.Still() {
			member.Velocity, member.Spin = geom.Vec{}, geom.Vec{}
			t.Record(t.Root(row), Moved)
			t.Record(child, Moved)
		}
		t.stopMembers(child)
	}
}

// StillCarried reports whether an entity has a carriage that the next [Table.MoveLoads] will not end.
func (t *Table) StillCarried(row Row) bool {
	l := &t.loads
	if l.cursor == nil {
		return false
	}
	t.noteJumps()
	return t.At(row).Carried && t.holds(&l.list[l.index[row]])
}

// Loads lists the rows that are [Table.StillCarried]. The loop must change nothing.
func (t *Table) Loads(yield func(Row) bool) {
	if !t.HasLoads() {
		return
	}
	t.noteJumps() // first, as it shortens the list
	for i := range t.loads.list {
		if held := &t.loads.list[i]; t.holds(held) && !yield(held.row) {
			return
		}
	}
}

func (t *Table) holds(held *load) bool {
	return held.jumps == t.loads.jumps[held.Carrier] && t.MayCarry(held.Carrier, held.row)
}
