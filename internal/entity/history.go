package entity

import (
	"slices"
	"sort"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/people"
)

const (
	historySpan = 1500 * time.Millisecond // that poses are kept for
	leastGap    = 20 * time.Millisecond   // between kept poses, however fast the ticks
	// An entity that moves after a pause stood still until a little before its next pose.
	pause, setOff = 500 * time.Millisecond, 100 * time.Millisecond
	// In metres, the longest placement that is no jump, such as a walker being pulled back, and the longest way to or from a seat.
	shortPlacement, seatReach = 1, 16
)

// Dated is a pose at one time.
type Dated struct {
	geom.Pose     // in the frame of On, if there is one
	On        Row // the parent or the carrier, or None
	Bucket    core.Bucket
	Date      core.Time
	Stance    people.Stance
	jumped    bool    // there is no path from the pose before
	odometer  float64 // m
}

func (d *Dated) sameAs(other *Dated) bool {
	return d.Pose == other.Pose && d.On == other.On && d.Bucket == other.Bucket && d.Stance == other.Stance
}

// History keeps the recent poses of a table's entities. What stands still takes one pose, and no time.
type History struct {
	table  *Table
	cursor *Cursor
	byRow  []trail
	moving []Row     // that have earlier poses
	spare  [][]Dated // the memory of those that have stopped
}

// trail is one entity's poses.
type trail struct {
	latest   Dated
	earlier  []Dated   // oldest first; nil while it stands still
	position geom.Vec  // in the world, at the latest pose
	noted    core.Time // when that was taken
	created  core.Time
	jumped   core.Time // when it last did, or was created
	listed   bool      // in History.moving
}

// NewHistory returns the history of an empty table.
func NewHistory(table *Table) *History {
	return &History{table: table, cursor: table.Follow(Created | Moved | Placed | Attached | Bucket)}
}

// CatchUp takes the poses that have changed. Reads are as of the last call.
func (h *History) CatchUp(now core.Time) {
	if rows := h.table.Rows(); rows > len(h.byRow) {
		dense.At(&h.byRow, Row(rows-1))
	}
	for row, changes := range h.cursor.Read() {
		if e := h.table.At(row); e.Kind != Vacant {
			h.note(e, changes, now)
		}
	}
}

// Tick catches up, and forgets the way that entities came which have stood still for long enough.
func (h *History) Tick(now core.Time) {
	h.CatchUp(now)
	h.moving = slices.DeleteFunc(h.moving, func(row Row) bool {
		t := &h.byRow[row]
		if now.Sub(t.noted) <= historySpan {
			return false
		}
		h.spare = append(h.spare, t.earlier[:0])
		t.earlier, t.listed = nil, false
		return true
	})
}

func (h *History) note(e *Entity, changes Changes, now core.Time) {
	t, next, position := &h.byRow[e.Row], h.table.dated(e), h.table.Locate(e.Row).Position
	if changes.Has(Created) {
		next.Date = now
		*t = trail{latest: next, earlier: t.earlier[:0], position: position, noted: now, created: now, jumped: now, listed: t.listed}
		return
	}
	if len(t.earlier) == 0 && position == t.position && next.sameAs(&t.latest) {
		return
	}
	step := position.Dist(t.position)
	if changes.Has(Attached) || t.latest.Stance == people.Seated && changes.Has(Placed) {
		step = position.Dist(h.table.positionNow(&t.latest))
		next.jumped = step > seatReach
	} else {
		next.jumped = changes.Has(Placed) && step > shortPlacement
	}
	next.jumped = next.jumped || next.Bucket != t.latest.Bucket
	if next.jumped || changes.Has(Attached) {
		next.Date = now
	}
	next.Date, next.odometer = max(next.Date, t.latest.Date), t.latest.odometer
	if next.jumped {
		t.jumped = now
	} else {
		next.odometer += step
	}
	h.list(e.Row, t)
	t.add(&next, now)
	t.position, t.noted = position, now
}

func (t *Table) dated(e *Entity) Dated {
	d := Dated{Pose: e.Pose, On: e.Parent, Bucket: e.Bucket, Date: e.Date}
	if e.Carried {
		carriage := t.Carriage(e.Row)
		d.Pose, d.On, d.Date = carriage.Pose, carriage.Carrier, t.loads.list[t.loads.index[e.Row]].date
	}
	if e.Kind == Person {
		posture := t.Posture(e.Row)
		d.Stance = posture.Stance
		if e.Carried {
			d.Date = posture.Date
		}
	}
	return d
}

// positionNow returns where a pose is in the world, given where its parent or carrier is now.
func (t *Table) positionNow(d *Dated) geom.Vec {
	if d.On == None {
		return d.Position
	}
	return t.WorldMotion(d.On).ToWorld(d.Position)
}

func (h *History) list(row Row, t *trail) {
	if t.listed {
		return
	}
	t.listed = true
	h.moving = append(h.moving, row)
	if last := len(h.spare) - 1; last >= 0 {
		t.earlier, h.spare = h.spare[last], h.spare[:last]
	}
}

func (t *trail) add(next *Dated, now core.Time) {
	last := len(t.earlier) - 1
	crowded := last >= 0 && t.latest.Date.Sub(t.earlier[last].Date) < leastGap && next.Date.Sub(t.latest.Date) < leastGap
	if crowded && (!next.jumped && !t.latest.jumped || next.Date == t.latest.Date) {
		next.jumped = next.jumped || t.latest.jumped
		t.latest = *next
		return
	}
	if len(t.earlier)+2 > cap(t.earlier) { // not each time, as that would copy them all
		t.earlier = slices.Delete(t.earlier, 0, max(t.after(now.Add(-historySpan))-1, 0))
	}
	t.earlier = append(t.earlier, t.latest)
	if next.Date.Sub(t.latest.Date) > pause {
		t.latest.Date, t.latest.jumped = next.Date.Add(-setOff), false
		t.earlier = append(t.earlier, t.latest)
	}
	t.latest = *next
}

// after returns the index of the first earlier pose that is later than a time.
func (t *trail) after(at core.Time) int {
	return sort.Search(len(t.earlier), func(i int) bool { return t.earlier[i].Date > at })
}

// At returns an entity's pose at a time. After the latest it is that one, with its own date.
func (h *History) At(row Row, at core.Time) Dated {
	from, to := h.byRow[row].around(at)
	if from.On == to.On || to.jumped {
		return between(from, to, at)
	}
	start, end := h.ToWorld(*from, from.Date), h.ToWorld(*to, to.Date)
	return between(&start, &end, at)
}

// around returns the poses before and after a time. They are the same one outside of what is kept.
func (t *trail) around(at core.Time) (from, to *Dated) {
	if at >= t.latest.Date || len(t.earlier) == 0 {
		return &t.latest, &t.latest
	}
	switch i := t.after(at); i {
	case 0:
		return &t.earlier[0], &t.earlier[0]
	case len(t.earlier):
		return &t.earlier[i-1], &t.latest
	default:
		return &t.earlier[i-1], &t.earlier[i]
	}
}

// between holds the first pose where there is no path to the second in the same frame.
func between(from, to *Dated, at core.Time) Dated {
	d := *from
	if from == to {
		return d
	}
	if !to.jumped && from.On == to.On {
		share := float64(at.Sub(from.Date)) / float64(to.Date.Sub(from.Date))
		d.Position, d.Rotation = from.Position.Lerp(to.Position, share), from.Rotation.Slerp(to.Rotation, share)
	}
	d.Date = at
	return d
}

// InWorld is [History.At] in the world's frame.
func (h *History) InWorld(row Row, at core.Time) Dated { return h.ToWorld(h.At(row, at), at) }

// ToWorld returns a pose in the world's frame, given where its parent or carrier was at a time.
func (h *History) ToWorld(d Dated, at core.Time) Dated {
	for range MaxSupports {
		if d.On == None {
			break
		}
		from, to := h.byRow[d.On].around(at)
		below := between(from, to, at)
		d.Pose, d.On = Compose(below.Pose, d.Pose), below.On
	}
	d.On = None
	return d
}

// MaxSupports bounds the parents and carriers below an entity. In the past, where each has a date of its own, they may form a cycle.
const MaxSupports = 24

// Compose returns a pose in a parent's frame as it is in the frame that the parent is in.
func Compose(parent, local geom.Pose) geom.Pose {
	return geom.Pose{Position: parent.ToWorld(local.Position), Rotation: parent.Rotation.Mul(local.Rotation)}
}

// TransferTime is how long a person is drawn gliding into a seat or out of it, or from one frame to another.
const TransferTime = 400 * time.Millisecond

// Transfer returns a person's poses before and after their last change of seat or carrier, unless they have jumped since.
func (h *History) Transfer(row Row) (from, to *Dated, found bool) {
	t := &h.byRow[row]
	to = &t.latest
	for i := len(t.earlier) - 1; i >= 0 && !to.jumped; i-- {
		from = &t.earlier[i]
		seated := to.Stance == people.Seated
		if from.On != to.On || seated != (from.Stance == people.Seated) || seated && from.Position != to.Position {
			return from, to, true
		}
		to = from
	}
	return nil, nil, false
}

// Created returns when an entity was.
func (h *History) Created(row Row) core.Time { return h.byRow[row].created }

// Jumped returns when an entity was last put somewhere else, or was created.
func (h *History) Jumped(row Row) core.Time { return h.byRow[row].jumped }

// Still reports whether an entity has had the same pose for all the time that is kept.
func (h *History) Still(row Row) bool { return len(h.byRow[row].earlier) == 0 }

// Travel bounds how far an entity has come since a time, in metres, jumps aside.
func (h *History) Travel(row Row, since core.Time) float64 {
	t := &h.byRow[row]
	if len(t.earlier) == 0 {
		return 0
	}
	return t.latest.odometer - t.earlier[max(t.after(since)-1, 0)].odometer
}
