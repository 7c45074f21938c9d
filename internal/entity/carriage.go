package entity

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/dense"
)

// maxCarriers bounds a chain of carriers, such as a person on a car on a flatbed on a ferry.
const maxCarriers = 4

// Carriage is where a root stands on a vehicle, in that vehicle's frame. The root keeps its world motion as well.
type Carriage struct {
	Carrier Row
	geom.Pose
	Velocity geom.Vec // m/s
	Spin     geom.Vec // rad/s
	// Follows has the table move the root along with the carrier, as no simulation does.
	Follows bool
	// Noticed says that the host moves the root in the world, and has named no carrier.
	Noticed bool
}

// load is a carried entity.
type load struct {
	Carriage
	row   Row
	date  core.Time // of the carriage
	jumps uint32    // of the carrier, when the carriage was set
}

// loads is the table's columns for carried entities. It is empty in most worlds.
type loads struct {
	list   []load
	index  []int32  // into list, by row
	jumps  []uint32 // by row: how often it has been put elsewhere or removed
	cursor *Cursor  // nil until something has been carried
}

// Carriage returns where an entity stands on a carrier, or nil. It is borrowed until the next change.
func (t *Table) Carriage(row Row) *Carriage {
	if !t.At(row).Carried {
		return nil
	}
	return &t.loads.list[t.loads.index[row]].Carriage
}

// SetCarriage says where an entity stands on a carrier, as of the entity's date. If
// [Table.MayCarry] does not allow that, it ends any carriage and returns false.
func (t *Table) SetCarriage(row Row, carriage Carriage) bool {
	if !t.MayCarry(carriage.Carrier, row) {
		t.EndCarriage(row)
		return false
	}
	e, l := t.At(row), &t.loads
	if !e.Carried {
		e.Carried = true
		*dense.At(&l.index, row) = int32(len(l.list))
		l.list = append(l.list, load{Carriage: Carriage{Carrier: None}})
	}
	held := &l.list[l.index[row]]
	if held.Carriage != carriage {
		t.Record(row, Moved)
	}
	*held = load{carriage, row, e.Date, *dense.At(&l.jumps, carriage.Carrier)}
	return true
}

// MayCarry reports whether a root can stand on a vehicle: both are in one bucket, and the carriers form a short chain with no cycle.
func (t *Table) MayCarry(carrier, row Row) bool {
	t.noteJumps()
	e, below := t.At(row), t.At(carrier)
	if e.Parent != None || below.Kind != Vehicle || below.Removed || below.Bucket != e.Bucket {
		return false
	}
	for range maxCarriers {
		for below.Parent != None {
			below = t.At(below.Parent)
		}
		if !below.Carried || below == e {
			return below != e
		}
		below = t.At(t.Carriage(below.Row).Carrier)
	}
	return false
}

// EndCarriage says that an entity stands on no carrier.
func (t *Table) EndCarriage(row Row) {
	e, l := t.At(row), &t.loads
	if !e.Carried {
		return
	}
	e.Carried = false
	at := l.index[row]
	l.index[l.list[len(l.list)-1].row] = at
	l.list = dense.Drop(l.list, int(at))
	t.Record(row, Moved)
}

// noteJumps ends the carriage of what has been put elsewhere, attached or removed, and outdates those on it.
func (t *Table) noteJumps() {
	const jumps = Placed | Bucket | Removed
	l := &t.loads
	if l.cursor == nil {
		l.cursor = t.Follow(jumps | Attached)
	}
	for row, changes := range l.cursor.Read() {
		if t.At(row).Carried && !changes.Has(Placed|Attached) { // which give it a motion of their own
			t.leaveBehind(&l.list[l.index[row]])
		}
		t.EndCarriage(row)
		if changes.Has(jumps) {
			*dense.At(&l.jumps, row)++
		}
	}
}
