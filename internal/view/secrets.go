package view

import (
	"maps"
	"slices"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/frame"
	"github.com/motorpool/motorpool/occupancy"
)

// forgetEvery is how many ticks pass between two searches for mentions of hidden players who have left.
const forgetEvery = 256

// Secrets says who is hidden from whom, and which vehicles name them. A pass only reads it.
type Secrets struct {
	// Directory is nil unless the world is in a cluster.
	Directory Directory

	sources    frame.Sources
	exceptions *frame.Exceptions

	hidden   map[core.PlayerID]secret // also those who have left, while anyone's last hit or death names them
	previous map[core.PlayerID]secret // as of the last tick, of those whom the host has hidden or shown since
	departed bool                     // some of the hidden have left

	crews   map[core.VehicleID]crew // as of the frame, of each vehicle that has one
	changed map[core.VehicleID]crewChange
}

// Directory knows who is hidden anywhere in a cluster, as a message may name a player who has no row here.
type Directory interface {
	AnyHidden() bool
	// HiddenFrom reports whether a player is hidden from a viewer or, for viewer 0, at all. It may be called from a pass.
	HiddenFrom(player, viewer core.PlayerID) (hidden, known bool)
}

// secret says who sees a player. The zero value is everyone.
type secret struct {
	hidden bool
	row    entity.Row   // or None, once the player has left
	seenBy []entity.Row // in order
}

func (s secret) hides(viewer entity.Row) bool {
	_, allowed := slices.BinarySearch(s.seenBy, viewer)
	return s.hidden && viewer != s.row && !allowed
}

// crew is the players that a vehicle's messages name.
type crew struct {
	row       entity.Row
	occupants []occupancy.Occupant
	holder    core.PlayerID
}

func (c crew) has(match func(core.PlayerID) bool) bool {
	return match(c.holder) || slices.ContainsFunc(c.occupants, func(o occupancy.Occupant) bool { return match(o.Player) })
}

// crewChange is what a frame has changed in a vehicle, and the crew that it had before.
type crewChange struct {
	entity.Changes
	before crew
}

func newSecrets(sources frame.Sources, exceptions *frame.Exceptions) Secrets {
	return Secrets{
		sources: sources, exceptions: exceptions,
		hidden: map[core.PlayerID]secret{}, previous: map[core.PlayerID]secret{},
		crews: map[core.VehicleID]crew{}, changed: map[core.VehicleID]crewChange{},
	}
}

// Hide hides a person from all but some viewers. It keeps the slice.
func (s *Secrets) Hide(person *entity.Entity, seenBy []entity.Row) {
	slices.Sort(seenBy)
	s.set(person, secret{true, person.Row, slices.Compact(seenBy)})
}

// Show undoes [Secrets.Hide].
func (s *Secrets) Show(person *entity.Entity) {
	if person.Hidden {
		s.set(person, secret{})
	}
}

// Hides reports whether a person is hidden from a viewer.
func (s *Secrets) Hides(person, viewer entity.Row) bool { return s.exceptions.Hides(person, viewer) }

// HiddenFrom is [Secrets.Hides] by id. For viewer 0, it reports whether the player is hidden at all.
func (s *Secrets) HiddenFrom(player, viewer core.PlayerID) bool {
	if s.Directory != nil {
		hidden, _ := s.Directory.HiddenFrom(player, viewer)
		return hidden
	}
	return s.Hides(s.sources.Table.Person(player), s.sources.Table.Person(viewer))
}

func (s *Secrets) set(person *entity.Entity, next secret) {
	id := person.PlayerID()
	s.noteChange(id)
	person.Hidden = next.hidden
	if next.hidden {
		s.hidden[id] = next
		s.exceptions.Hide(person.Row, next.seenBy)
	} else {
		delete(s.hidden, id)
		s.exceptions.Show(person.Row)
	}
	s.sources.Table.Record(person.Row, entity.Visibility)
}

func (s *Secrets) noteChange(id core.PlayerID) {
	if _, noted := s.previous[id]; !noted {
		s.previous[id] = s.hidden[id]
	}
}

// inUse reports whether any of this tick's messages may need redacting.
func (s *Secrets) inUse() bool {
	return len(s.hidden)+len(s.previous) > 0 || s.Directory != nil && s.Directory.AnyHidden()
}

func (s *Secrets) hides(player core.PlayerID, viewer entity.Row) bool {
	if table := s.sources.Table; s.Directory != nil && table.Person(player) == entity.None {
		if hidden, known := s.Directory.HiddenFrom(player, table.At(viewer).PlayerID()); known {
			return hidden
		}
	}
	return s.hidden[player].hides(viewer)
}

// hid is hides as of the last tick.
func (s *Secrets) hid(player core.PlayerID, viewer entity.Row) bool {
	if was, changed := s.previous[player]; changed {
		return was.hides(viewer)
	}
	return s.hides(player, viewer)
}

// markVehicles has the frame tell the crew again of each vehicle that names somebody who has just been hidden or shown.
func (s *Secrets) markVehicles() {
	if len(s.previous) == 0 {
		return
	}
	concerned := func(id core.PlayerID) bool { _, changed := s.previous[id]; return changed }
	var rows []entity.Row
	for _, c := range s.crews {
		if c.has(concerned) && !s.sources.Table.At(c.row).Removed {
			rows = append(rows, c.row)
		}
	}
	slices.Sort(rows)
	for _, row := range rows {
		s.sources.Table.Record(row, entity.Secrecy)
		if concerned(s.crews[s.sources.Table.At(row).VehicleID()].holder) {
			s.sources.Table.Record(row, entity.HolderSecrecy)
		}
	}
}

// follow catches up with a frame that has just been built.
func (s *Secrets) follow(builder *frame.Builder) {
	const crewChanges = entity.Removed | entity.Seats | entity.Authority | entity.Secrecy
	for row, changes := range builder.Changed(entity.Created | crewChanges) {
		switch e := s.sources.Table.At(row); {
		case e.Kind == entity.Vehicle && changes.Has(crewChanges):
			s.followCrew(e, changes)
		case e.Kind == entity.Person && s.inUse():
			s.followPerson(e)
		}
	}
}

func (s *Secrets) followCrew(e *entity.Entity, changes entity.Changes) {
	id := e.VehicleID()
	if s.inUse() {
		s.changed[id] = crewChange{changes, s.crews[id]}
	}
	delete(s.crews, id)
	if e.Removed {
		return
	}
	if v := s.sources.Vehicles.At(e.Row); v.Holder != 0 || len(v.Occupants) > 0 {
		s.crews[id] = crew{e.Row, v.Occupants, v.Holder}
	}
}

// followPerson deals with one who has joined or left. An id that comes back is no longer hidden, and sees nobody who is.
func (s *Secrets) followPerson(e *entity.Entity) {
	id := e.PlayerID()
	own := s.hidden[id]
	if !e.Removed {
		if own.hidden && !e.Hidden {
			s.noteChange(id)
			delete(s.hidden, id)
		}
		return
	}
	if e.Hidden {
		s.exceptions.Show(e.Row)
	}
	if own.hidden && own.row == e.Row {
		s.hidden[id] = secret{true, entity.None, own.seenBy}
		s.departed = true
	}
	for other, kept := range s.hidden {
		if at, allowed := slices.BinarySearch(kept.seenBy, e.Row); allowed {
			kept.seenBy = slices.Delete(kept.seenBy, at, at+1)
			s.hidden[other] = kept
			if kept.row != entity.None && !s.sources.Table.At(kept.row).Removed {
				s.exceptions.Hide(kept.row, kept.seenBy)
			}
		}
	}
}

// finish ends a tick.
func (s *Secrets) finish(tick uint64) {
	if len(s.previous)+len(s.changed) > 0 {
		clear(s.previous)
		clear(s.changed)
	}
	if s.departed && tick%forgetEvery == 0 {
		s.forgetDeparted()
	}
}

func (s *Secrets) forgetDeparted() {
	named := map[core.PlayerID]bool{}
	for _, id := range s.sources.Table.PlayerIDs() {
		state, _ := s.sources.Roster.Stats.State(id)
		life, _ := s.sources.Roster.Stats.Life(id)
		named[state.LastHit.Attacker], named[life.Death.Killer] = true, true
	}
	s.departed = false
	maps.DeleteFunc(s.hidden, func(id core.PlayerID, kept secret) bool {
		left := kept.row == entity.None
		s.departed = s.departed || left && named[id]
		return left && !named[id]
	})
}
