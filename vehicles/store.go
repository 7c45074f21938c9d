package vehicles

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/dense"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/journal"
)

// MaxSlots bounds [Rules.MaxVehicles].
const MaxSlots = 1 << 20

// store is what all parts of a registry share: the entries, and the means to publish a change to one.
type store struct {
	rules   Rules
	clock   core.Clock
	up      geom.Up
	journal *journal.Journal
	table   *entity.Table
	index   spatialIndex

	byRow     []*entry // a removed vehicle's stays until its row is released
	byKey     map[string]*entry
	byID      entryList
	guests    int // among them
	lastID    core.VehicleID
	ids       idBlocks
	operation uint64 // numbers each change, so that it raises a revision only once
}

// live returns nil unless a row holds a vehicle that exists.
func (s *store) live(row entity.Row) *entry {
	if e := s.table.At(row); e.Kind == entity.Vehicle && !e.Removed {
		return s.byRow[row]
	}
	return nil
}

// get returns nil for a vehicle that does not exist.
func (s *store) get(id core.VehicleID) *entry {
	if row, exists := s.table.Vehicle(id); exists {
		return s.byRow[row]
	}
	return nil
}

func (s *store) find(id core.VehicleID) (*entry, error) {
	if e := s.get(id); e != nil {
		return e, nil
	}
	return nil, core.ErrUnknownVehicle
}

// findRiddenBy is find for a vehicle that a player is probably in. In a world, that
// player's row is in the cache by now, and the map of vehicles is not.
func (s *store) findRiddenBy(player core.PlayerID, id core.VehicleID) (*entry, error) {
	if person := s.table.Person(player); person != entity.None {
		if parent := s.table.At(person).Parent; parent != entity.None && s.byRow[parent].ID == id && !s.table.At(parent).Guest {
			return s.byRow[parent], nil
		}
	}
	return s.findOwned(id)
}

// findOwned is find for a vehicle that is to be changed.
func (s *store) findOwned(id core.VehicleID) (*entry, error) {
	switch e := s.get(id); {
	case e == nil:
		return nil, core.ErrUnknownVehicle
	case e.Guest:
		return nil, core.ErrGuest.Because("another node owns vehicle %d", id)
	case s.journal.Frozen:
		return nil, core.ErrFrozen
	default:
		return e, nil
	}
}

func (s *store) isGuestPlayer(player core.PlayerID) bool {
	person := s.table.Person(player)
	return person != entity.None && s.table.At(person).Guest
}

func (s *store) checkOwnedPlayer(player core.PlayerID) error {
	if s.isGuestPlayer(player) {
		return core.ErrGuest.Because("another node owns player %d", player)
	}
	return nil
}

func (s *store) setGuest(e *entry, guest bool) {
	e.Guest = guest
	s.table.Record(e.Row, entity.Custody)
	if guest {
		s.guests++
	} else {
		s.guests--
	}
}

func (s *store) checkRoomFor(count int) error {
	if owned := s.byID.count - s.guests; owned+count > s.rules.MaxVehicles {
		return core.ErrLimit.Because("there are %d vehicles, and MaxVehicles is %d", owned, s.rules.MaxVehicles)
	}
	return s.table.CheckRoom(count)
}

func (s *store) checkKeyFree(stableKey string) error {
	if s.byKey[stableKey] != nil {
		return core.ErrDuplicateKey.Because("a vehicle already has the stable key %q", stableKey)
	}
	return nil
}

// insert gives a row to an entry whose id is new.
func (s *store) insert(e *entry, at entity.Spot, now core.Time) {
	e.Entity = s.table.AddVehicle(e.ID, at, now)
	*dense.At(&s.byRow, e.Row) = e
	s.byID.add(e)
	e.owner.vehicles.add(e)
	s.lastID = max(s.lastID, e.ID)
	if e.StableKey != "" {
		s.byKey[e.StableKey] = e
	}
}

// markRemoved makes a vehicle's id stale. Its entry stays readable until releaseRow.
func (s *store) markRemoved(e *entry, reason Reason) {
	e.removed = true
	e.reason = reason
	s.table.Remove(e.Row)
	s.byID.noteRemoval()
	e.owner.vehicles.noteRemoval()
	s.forgetKey(e)
}

// forgetKey leaves alone a key that a newer vehicle has taken from a guest.
func (s *store) forgetKey(e *entry) {
	if e.StableKey != "" && s.byKey[e.StableKey] == e {
		delete(s.byKey, e.StableKey)
	}
}

func (s *store) releaseRow(row entity.Row) {
	s.byRow[row] = nil
	s.table.Release(row)
}

// begin starts an operation, unless there is a refusal, which it returns.
func (s *store) begin(refusal error) error {
	if refusal == nil {
		s.operation++
	}
	return refusal
}

// beginOn starts an operation on one vehicle.
func (s *store) beginOn(id core.VehicleID, refusal error) (*entry, error) {
	if err := s.begin(refusal); err != nil {
		return nil, err
	}
	return s.findOwned(id)
}

// revise records changes to a vehicle, and raises its revision once per operation.
func (s *store) revise(e *entry, changes entity.Changes) {
	s.table.Record(e.Row, changes)
	if e.revisedIn != s.operation {
		e.revisedIn = s.operation
		e.Revision++
		s.journal.Record(Updated{e.ID, e.Revision})
	}
}

func (s *store) setTrim(e *entry, trim Trim) {
	if trim != e.Trim {
		e.Trim = trim
		s.revise(e, entity.Trim)
	}
}

// askVeto runs a callback of the host's, and refuses what it does not allow.
func (s *store) askVeto(allow func() bool) error {
	var allowed bool
	s.journal.Callback(func() { allowed = allow() })
	if !allowed {
		return core.ErrVetoed
	}
	return nil
}
