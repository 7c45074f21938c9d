package frame

import (
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/grid"
	"github.com/motorpool/motorpool/internal/parallel"
)

// moversPerTask is how many moving entities one task of the parallel-for takes.
const moversPerTask = 256

// tracker keeps the index in step with the entities that move, and packs their records.
type tracker struct {
	frame       *Frame
	table       *entity.Table
	up          geom.Up
	parallelFor parallel.For
	followTask  func(task int) // bound once, as binding allocates

	forms  Forms
	tasks  []trackerTask
	jumped []jump       // in this tick
	rested []entity.Row // likewise

	longestStep grid.Length // of any entity in this tick, jumps aside
}

type jump struct {
	row  entity.Row
	from grid.Site
}

// trackerTask is what one task leaves for the serial step after it.
type trackerTask struct {
	unfinished  []entity.Row // that have changed cell, jumped, come to rest or left the list
	approaching []entity.Row
	longestStep grid.Squared
	_           [64]byte // keeps two tasks off one cache line
}

func (t *tracker) init(frame *Frame, table *entity.Table, config Config) {
	*t = tracker{frame: frame, table: table, up: config.Up, parallelFor: config.ParallelFor}
	t.followTask = t.followSome
}

func (t *tracker) site(e *entity.Entity) grid.Site {
	return grid.SiteAt(e.Bucket, e.Position, t.up)
}

// place sets where an unlisted entity is, after a change other than moving on.
func (t *tracker) place(e *entity.Entity, moved bool) {
	f := t.frame
	place := &f.Index.Places[e.Row]
	place.Kind = e.Kind
	place.HasRiders = len(t.table.Children(e.Row)) > 0
	if e.Parent != entity.None {
		place.Root, place.Moving = t.table.Root(e.Row), false
		f.Motion.expire(e.Row)
		return
	}
	site := t.site(e)
	switch {
	case !place.Moving:
	case place.Site.Near(site, f.MaxDrift):
		t.longestStep = max(t.longestStep, place.Site.DistSq(site.Point).Root())
	default: // it must not come to rest in this tick, as those who jump with it would miss its final pose
		f.Motion.movers[e.Row].lastMoved = f.Now
	}
	place.Root, place.Site = e.Row, site
	if !moved {
		return
	}
	if !place.Moving {
		place.Moving = true
		f.Motion.start(e.Row)
	}
	f.Motion.movers[e.Row].noteMove(f.Now)
}

// follow goes through every moving entity.
func (t *tracker) follow(forms Forms) {
	f := t.frame
	t.forms = forms
	t.jumped, t.rested, f.Approaching = t.jumped[:0], t.rested[:0], f.Approaching[:0]
	count := parallel.Tasks(len(f.Motion.Rows), moversPerTask)
	for len(t.tasks) < count {
		t.tasks = append(t.tasks, trackerTask{})
	}
	t.parallelFor.Run(count, t.followTask)
	shrinks := false
	for i := range count {
		task := &t.tasks[i]
		t.longestStep = max(t.longestStep, task.longestStep.Root())
		f.Approaching = append(f.Approaching, task.approaching...)
		for _, row := range task.unfinished {
			t.finish(row)
			shrinks = shrinks || !f.Motion.movers[row].listed
		}
	}
	if shrinks {
		f.Motion.dropUnlisted()
	}
}

// followSome does all for one task's entities that touches nothing else.
func (t *tracker) followSome(index int) {
	f, task := t.frame, &t.tasks[index]
	*task = trackerTask{unfinished: task.unfinished[:0], approaching: task.approaching[:0]}
	for _, row := range parallel.Share(f.Motion.Rows, index, moversPerTask) {
		place, mover, e := &f.Index.Places[row], &f.Motion.movers[row], t.table.At(row)
		if mover.moved {
			mover.noteMove(f.Now)
			mover.moved = !t.moveWithinCell(task, e, place)
		}
		if f.Motion.Due && mover.unpacked && place.Moving && e.Kind == entity.Vehicle {
			f.Motion.pack(e, t.forms)
			if mover.assembly != nil || e.Carried {
				f.packLinks(t.table, e, t.forms)
			}
		}
		if mover.moved || !place.Moving || f.Now.Sub(mover.lastMoved) >= restAfter && f.Motion.Due {
			task.unfinished = append(task.unfinished, row)
		}
		if f.Turns.Due(row) {
			task.approaching = append(task.approaching, row)
		}
	}
}

func (t *tracker) moveWithinCell(task *trackerTask, e *entity.Entity, place *Place) bool {
	site := t.site(e)
	step := site.DistSq(place.Site.Point)
	if step > t.frame.MaxDrift.Squared() {
		return false
	}
	task.longestStep = max(task.longestStep, step)
	if place.Overridden || !t.frame.Index.moving.MoveWithinCell(e.Row, site) {
		return false
	}
	place.Site = site
	return true
}

// finish does for one entity what followSome could not.
func (t *tracker) finish(row entity.Row) {
	f := t.frame
	place, mover := &f.Index.Places[row], &f.Motion.movers[row]
	switch {
	case !place.Moving: // it was removed, or has sat down
		mover.listed = false
	case mover.moved:
		mover.moved = false
		from := place.Site
		place.Site = t.site(t.table.At(row))
		f.Index.list(row)
		if !from.Near(place.Site, f.MaxDrift) {
			t.jumped = append(t.jumped, jump{row, from})
		}
	default:
		mover.listed = false
		f.Index.setMoving(row, false)
		t.rested = append(t.rested, row)
	}
}
