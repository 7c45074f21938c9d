// Package entity is the one table of a world's vehicles and people, and the log of their changes.
//
// The table holds what every part of a world needs of an entity: who it is, what it rides on and how
// it moves. Each part keeps the rest in columns of its own, indexed by [Row].
package entity

import (
	"maps"
	"slices"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
	"github.com/motorpool/motorpool/internal/dense"
)

// Row is an entity's index in the table. Unlike an id, it is reused.
type Row uint32

// The bounds of a row.
const (
	RowBits = 21
	MaxRows = 1 << RowBits
	None    = ^Row(0)
)

// Kind says what a row holds.
type Kind uint8

// The kinds.
const (
	Vacant Kind = iota
	Vehicle
	Person
)

// Spot is a position in a bucket.
type Spot struct {
	Bucket   core.Bucket
	Position geom.Vec // m
}

// Entity is one row. Its owner writes Motion and Date, and records that in the log. The table writes the rest.
type Entity struct {
	id      uint64
	Row     Row
	Parent  Row // that it rides on, or None
	Bucket  core.Bucket
	Kind    Kind
	Removed bool // the row only waits for [Table.Release]
	Carried bool // it has a [Carriage]
	Hidden  bool // a person whom only some may see

	Placements  uint32        // counts the times that it has been put somewhere
	Unconnected bool          // a person who has no client
	Guest       bool          // a read-only copy of what another world owns
	Date        core.Time     // of the motion
	Lag         time.Duration // see [Table.Lag]
	// Motion is in the parent's frame, if there is a parent.
	authority.Motion
}

// VehicleID returns the id of a [Vehicle].
func (e *Entity) VehicleID() core.VehicleID { return core.VehicleID(e.id) }

// PlayerID returns the id of a [Person].
func (e *Entity) PlayerID() core.PlayerID { return core.PlayerID(e.id) }

// Rows live in pages, so that growing moves none of them.
const pageSize = 64

// Table holds the rows. Use [NewTable].
type Table struct {
	Log

	pages     []*[pageSize]Entity
	rows      int // ever handed out
	free      []Row
	vehicles  map[core.VehicleID]Row
	people    map[core.PlayerID]Row
	playerIDs []core.PlayerID // in order, or nil since the last join or leave
	children  [][]Row         // by row
	viewers   []int32         // by row
	loads     loads
	postures  postures
}

// NewTable returns an empty table.
func NewTable() *Table {
	return &Table{vehicles: map[core.VehicleID]Row{}, people: map[core.PlayerID]Row{}}
}

// At returns a row that has been handed out. The pointer stays good.
func (t *Table) At(row Row) *Entity { return &t.pages[row/pageSize][row%pageSize] }

// Rows returns a bound on every row.
func (t *Table) Rows() int { return t.rows }

// Vehicle returns the row of a vehicle that exists.
func (t *Table) Vehicle(id core.VehicleID) (Row, bool) {
	row, exists := t.vehicles[id]
	return row, exists
}

// Person returns the row of a player who is in the world, or None.
func (t *Table) Person(id core.PlayerID) Row {
	if row, exists := t.people[id]; exists {
		return row
	}
	return None
}

// People returns how many players there are.
func (t *Table) People() int { return len(t.people) }

// PlayerIDs returns the players in order.
// The list is shared, and is replaced rather than changed.
func (t *Table) PlayerIDs() []core.PlayerID {
	if t.playerIDs == nil {
		t.playerIDs = slices.Sorted(maps.Keys(t.people))
	}
	return t.playerIDs
}

// CheckRoom refuses more rows than the table has left.
func (t *Table) CheckRoom(count int) error {
	if used := t.rows - len(t.free); used+count > MaxRows {
		return core.ErrLimit.Because("there are %d vehicles and players, counting those removed since the last tick, and the most is %d", used, MaxRows)
	}
	return nil
}

// AddVehicle adds a vehicle under a new id, after [Table.CheckRoom].
func (t *Table) AddVehicle(id core.VehicleID, at Spot, now core.Time) *Entity {
	e := t.add(Vehicle, uint64(id), at, now)
	t.vehicles[id] = e.Row
	return e
}

// AddPerson is [Table.AddVehicle] for a player.
func (t *Table) AddPerson(id core.PlayerID, at Spot, now core.Time) *Entity {
	e := t.add(Person, uint64(id), at, now)
	t.people[id] = e.Row
	t.playerIDs = nil
	t.addPosture(e)
	return e
}

func (t *Table) add(kind Kind, id uint64, at Spot, now core.Time) *Entity {
	e := t.takeRow()
	*e = Entity{id: id, Row: e.Row, Parent: None, Bucket: at.Bucket, Kind: kind, Date: now}
	e.Pose = geom.Pose{Position: at.Position, Rotation: geom.Identity()}
	t.Record(e.Row, Created)
	return e
}

func (t *Table) takeRow() *Entity {
	if last := len(t.free) - 1; last >= 0 {
		row := t.free[last]
		t.free = t.free[:last]
		return t.At(row)
	}
	row := Row(t.rows)
	t.rows++
	if t.rows > len(t.pages)*pageSize {
		t.pages = append(t.pages, new([pageSize]Entity))
	}
	t.children = append(t.children, nil)
	t.viewers = append(t.viewers, 0)
	t.At(row).Row = row
	return t.At(row)
}

// Remove makes the id of an entity without children stale. Its row stays readable until [Table.Release].
func (t *Table) Remove(row Row) {
	e := t.At(row)
	t.detach(e)
	e.Removed = true
	if e.Kind == Vehicle {
		delete(t.vehicles, e.VehicleID())
	} else {
		delete(t.people, e.PlayerID())
		t.playerIDs = nil
	}
	t.Record(row, Removed)
}

// Release frees a removed row for reuse.
func (t *Table) Release(row Row) {
	t.At(row).Kind = Vacant
	t.free = append(t.free, row)
}

// Attach puts an entity on a parent, at an offset in the parent's frame, and in the parent's bucket.
func (t *Table) Attach(row, parent Row, offset geom.Vec) {
	e := t.At(row)
	if e.Kind == Person {
		t.sit(e)
	}
	t.detach(e)
	e.Parent = parent
	e.Position = offset
	t.children[parent] = append(t.children[parent], row)
	t.SetBucket(row, t.At(parent).Bucket)
	t.Record(row, Attached)
}

// Place puts an entity somewhere in the world, off any parent.
func (t *Table) Place(row Row, at Spot, now core.Time) {
	e := t.At(row)
	if e.Kind == Person {
		t.stand(e, now)
	}
	t.detach(e)
	e.Position = bounds.Confine(at.Position) // an exit point may overhang the edge of the world
	e.Date = now
	e.Placements++
	t.SetBucket(row, at.Bucket)
	t.Record(row, Placed)
}

func (t *Table) detach(e *Entity) {
	if e.Parent == None {
		return
	}
	siblings := t.children[e.Parent]
	t.children[e.Parent] = dense.Drop(siblings, slices.Index(siblings, e.Row))
	e.Parent = None
}

// SetBucket moves an entity, and all that rides on it, to a bucket.
func (t *Table) SetBucket(row Row, bucket core.Bucket) {
	e := t.At(row)
	if e.Bucket == bucket {
		return
	}
	e.Bucket = bucket
	t.Record(row, Bucket)
	if e.Kind == Person {
		t.Announce(row, nil, None)
	}
	for _, child := range t.children[row] {
		t.SetBucket(child, bucket)
	}
}

// Announce logs an [Announcement].
func (t *Table) Announce(row Row, event core.Event, cause Row) {
	t.announcements = append(t.announcements, Announcement{row, t.At(row).Bucket, event, cause})
}

// Children returns what rides on an entity. The slice is borrowed until the next change.
func (t *Table) Children(row Row) []Row { return t.children[row] }

// Locate returns where in the world an entity is.
func (t *Table) Locate(row Row) Spot {
	e := t.At(row)
	if e.Parent == None {
		return Spot{e.Bucket, e.Position}
	}
	parent, bucket := t.worldPose(e.Parent)
	return Spot{bucket, parent.ToWorld(e.Position)}
}

// worldPose goes from the root down, to round as [Table.WorldMotion] does.
func (t *Table) worldPose(row Row) (geom.Pose, core.Bucket) {
	e := t.At(row)
	if e.Parent == None {
		return e.Pose, e.Bucket
	}
	parent, bucket := t.worldPose(e.Parent)
	return PoseFrom(parent, e.Pose), bucket
}

// Viewers returns how many players have an entity in view.
func (t *Table) Viewers(row Row) int { return int(t.viewers[row]) }

// AddViewers changes that number for some rows. Gaining the first viewer and losing the last go in the log.
func (t *Table) AddViewers(rows []Row, change int32) {
	viewers := t.viewers
	for _, row := range rows {
		before := viewers[row]
		viewers[row] = before + change
		if before == 0 || before+change == 0 {
			t.Record(row, Sight)
		}
	}
}
