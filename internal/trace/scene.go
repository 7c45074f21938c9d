// Package trace is the server's side of shots and of being run over: it finds what a ray or a vehicle meets.
package trace

import (
	"cmp"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/hitbox"
	"github.com/motorpool/motorpool/internal/journal"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/internal/sim"
	"github.com/motorpool/motorpool/internal/view"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/vehicles"
)

// Sources is the parts of a world that tracing reads.
type Sources struct {
	Up          geom.Up
	Near        float64       // m within which motion is sent at the full rate
	FarInterval time.Duration // between records beyond that

	Clock    core.Clock
	Journal  *journal.Journal
	Table    *entity.Table
	Vehicles Vehicles
	Roster   *roster.Roster
	Spaces   *sim.Spaces
	Views    *view.Views
}

// Vehicles reads the state that the registry keeps beside the table.
type Vehicles interface {
	At(entity.Row) vehicles.Vehicle
	MovedBy(entity.Row) core.PlayerID
}

func (s *Sources) modelOf(row entity.Row) *physics.Model {
	return cmp.Or(s.Vehicles.At(row).Physics, s.Spaces.StandIn)
}

// person returns somebody as a shot can hit them, without a pose, unless they are dead.
func (s *Sources) person(row entity.Row) (hitbox.Person, bool) {
	p := s.Roster.At(row)
	life, _ := s.Roster.Stats.Life(p.ID)
	return hitbox.Person{ID: p.ID, Life: life.Number}, !s.Roster.Actor(p).Dead
}

// followAll returns a cursor, and calls note for each entity that there is already.
func (s *Sources) followAll(wanted entity.Changes, note func(*entity.Entity, entity.Changes)) *entity.Cursor {
	for row := range entity.Row(s.Table.Rows()) {
		note(s.Table.At(row), entity.Created)
	}
	return s.Table.Follow(wanted)
}

const shapeChanges = entity.Created | entity.Removed | entity.Moved | entity.Placed | entity.Attached | entity.Bucket |
	entity.Simulation | entity.Assembly | entity.Seats

func exists(e *entity.Entity) bool { return e.Kind != entity.Vacant && !e.Removed }

// scene finds the vehicles and people near a ray. It catches up only when it is asked, so a world that never asks pays nothing.
type scene struct {
	*Sources
	history *entity.History // or nil
	cursor  *entity.Cursor  // nil until the first search
	roots   index
	models  []*physics.Model // by row
	stale   []entity.Row     // roots to file again
	seated  []hitbox.Person
}

// poser says where things are for one trace, and whether it can hit them.
type poser interface {
	// pose returns a pose in the world or, for somebody seated, in the frame of the vehicle that it is On.
	pose(e *entity.Entity) (entity.Dated, bool)
	// aboard returns rows that include everyone who sits in a vehicle. They are borrowed until the next call.
	aboard(vehicle entity.Row) []entity.Row
}

func (s *scene) catchUp(now core.Time) {
	if s.cursor == nil {
		s.cursor = s.followAll(shapeChanges, s.note)
	}
	for row, changes := range s.cursor.Read() {
		s.note(s.Table.At(row), changes)
	}
	for _, row := range s.stale {
		extent := s.extentOf(row)
		if s.history != nil {
			extent += s.history.Travel(row, now.Add(-shots.MaxRewind))
		}
		s.roots.put(s.Table.At(row), extent)
	}
	s.stale = dense.Emptied(s.stale)
}

func (s *scene) note(e *entity.Entity, changes entity.Changes) {
	model := dense.At(&s.models, e.Row)
	if !exists(e) || e.Parent != entity.None {
		s.roots.remove(e.Row)
	}
	if !exists(e) {
		*model = nil
		return
	}
	if e.Kind == entity.Vehicle && changes.Has(entity.Created|entity.Simulation) {
		*model = s.modelOf(e.Row)
	}
	s.stale = append(s.stale, s.Table.Root(e.Row))
}

// extentOf returns the distance from an entity's position that holds it, and all that rides on it.
func (s *scene) extentOf(row entity.Row) float64 {
	if s.Table.At(row).Kind == entity.Person {
		return hitbox.PersonRadius
	}
	extent := s.models[row].Radius()
	for _, child := range s.Table.Children(row) {
		extent = max(extent, s.Table.At(child).Position.Len()+s.extentOf(child))
	}
	return extent
}

// traceTerrain comes first, as it shortens the search for the rest.
func (s *scene) traceTerrain(t *hitbox.Trace, bucket core.Bucket) error {
	ground, err := s.Spaces.Cast(bucket, t.Cast)
	t.Terrain(ground)
	return err
}

// traceAll shows a trace everything near it.
func (s *scene) traceAll(t *hitbox.Trace, bucket core.Bucket, by poser) {
	s.roots.along(bucket, t, func(root entity.Row) { s.traceTree(t, root, by) })
}

func (s *scene) traceTree(t *hitbox.Trace, row entity.Row, by poser) {
	s.traceOne(t, s.Table.At(row), by)
	for _, child := range s.Table.Children(row) {
		if s.Table.At(child).Kind == entity.Vehicle {
			s.traceTree(t, child, by)
		}
	}
}

// traceOne shows a trace somebody on foot, or a vehicle with its occupants.
func (s *scene) traceOne(t *hitbox.Trace, e *entity.Entity, by poser) {
	if e.Kind == entity.Person {
		if p, hittable := s.posed(e, entity.None, by); hittable {
			t.Person(&p)
		}
		return
	}
	at, hittable := by.pose(e)
	if !hittable {
		s.traceExposed(t, e.Row, by)
		return
	}
	s.seated = s.seated[:0]
	for _, row := range by.aboard(e.Row) {
		if child := s.Table.At(row); child.Kind == entity.Person {
			if p, hittable := s.posed(child, e.Row, by); hittable {
				s.seated = append(s.seated, p)
			}
		}
	}
	t.Vehicle(&hitbox.Vehicle{ID: e.VehicleID(), Model: s.models[e.Row], Pose: at.Pose, Seated: s.seated})
}

// traceExposed shows a trace those occupants of a vehicle who are drawn without it.
func (s *scene) traceExposed(t *hitbox.Trace, vehicle entity.Row, by poser) {
	for _, row := range s.Table.Children(vehicle) {
		if child := s.Table.At(row); child.Kind == entity.Person {
			s.traceOne(t, child, by)
		}
	}
}

// posed returns somebody who can be hit in a vehicle's seat or, with None, on foot.
func (s *scene) posed(e *entity.Entity, vehicle entity.Row, by poser) (hitbox.Person, bool) {
	at, hittable := by.pose(e)
	if !hittable || at.On != vehicle {
		return hitbox.Person{}, false
	}
	p, alive := s.person(e.Row)
	p.Pose, p.Stance = at.Pose, at.Stance
	return p, alive
}
