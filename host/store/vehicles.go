package store

import (
	"fmt"
	"slices"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/relink"
	"github.com/motorpool/motorpool/save"
	"github.com/motorpool/motorpool/vehicles"
)

// loadVehicles puts the host's vehicles in the world, and keeps the others for their owners.
func (s *Store) loadVehicles(found contents) error {
	if s.world.Vehicles().LastID() != 0 {
		return core.ErrInvalid.Because("a store must be opened before any vehicle is created")
	}
	if !found.header.Used {
		return nil
	}
	snapshot := vehicles.Snapshot{LastID: core.VehicleID(found.header.LastID)}
	for _, v := range found.vehicles {
		if deadline, timed := found.deadlines[v.StableKey]; timed {
			v.TimeToLive = max(deadline.Sub(found.clock), time.Nanosecond)
			s.timed[v.StableKey] = true
			s.stageVehicle(v)
		}
		if v.Owner == "" {
			snapshot.Vehicles = append(snapshot.Vehicles, v)
			s.stageDeadline(v.StableKey, v.TimeToLive)
		} else {
			s.kept[v.StableKey] = v
			s.stageDeadline(v.StableKey, 0)
		}
	}
	for _, v := range found.vehicles {
		if v.Owner != "" || s.isKept(relink.SupportOf(&v)) { // the load links the host's own to each other
			s.links.Add(&v)
		}
	}
	return s.world.Load(snapshot)
}

func (s *Store) isKept(key string) bool { return s.kept[key].Owner != "" }

// restoreLinks also takes out of the file the links that can no longer be made.
func (s *Store) restoreLinks() error {
	loose, err := s.links.Restore(s.world, s.isKept)
	for _, id := range loose {
		v, _ := s.world.Vehicles().Export(id)
		s.stageVehicle(v)
	}
	return err
}

func (s *Store) noteVehicles() {
	for _, v := range s.world.Vehicles().Unsaved() {
		delete(s.kept, v.StableKey)
		switch v.Gone {
		case 0:
			s.stageVehicle(v.Saved)
			s.stageDeadline(v.StableKey, v.TimeToLive)
		case vehicles.ReasonOwnerClosed:
			s.links.Add(&v.Saved)
			s.kept[v.StableKey] = v.Saved
			s.stageVehicle(v.Saved)
			s.stageDeadline(v.StableKey, 0)
		default:
			s.links.Forget(v.StableKey)
			s.staged[name{vehicleBucket, v.StableKey}] = nil
			s.stageDeadline(v.StableKey, 0)
		}
	}
}

func (s *Store) stageVehicle(v vehicles.Saved) {
	s.links.Fill(&v)
	s.staged[name{vehicleBucket, v.StableKey}] = func() ([]byte, error) { return save.EncodeVehicle(v) }
}

// stageDeadline notes when a time to live that is running will end, or with 0 that none is.
// As the clock is stored too, a parked vehicle need not be written again while its time runs down.
func (s *Store) stageDeadline(key string, left time.Duration) {
	if left > 0 {
		s.timed[key] = true
		s.staged.putNumber(name{deadlineBucket, key}, uint64(s.world.Now().Add(left)))
	} else if s.timed[key] {
		delete(s.timed, key)
		s.staged[name{deadlineBucket, key}] = nil
	}
}

func (s *Store) stageClock() {
	if len(s.timed) > 0 {
		s.staged.putNumber(clockName, uint64(s.world.Now()))
	}
}

// Restore creates the vehicles that an owner had when it closed or the server stopped, in their
// old order and under new ids, and puts them back on their parents and carriers. After an error,
// those that are left stay stored for the next call.
func (s *Store) Restore(owner motorpool.Owner) error {
	for _, v := range s.keptBy(owner.Name()) {
		if _, err := owner.Create(v.Definition); err != nil {
			return fmt.Errorf("the stored vehicle %q: %w", v.StableKey, err)
		}
		delete(s.kept, v.StableKey)
	}
	return s.restoreLinks()
}

// keptBy returns the vehicles that wait for an owner, in order of id.
func (s *Store) keptBy(owner string) (owned []vehicles.Saved) {
	s.noteVehicles()
	for _, v := range s.kept {
		if v.Owner == owner {
			owned = append(owned, v)
		}
	}
	slices.SortFunc(owned, byID)
	return owned
}

// Reserved reports whether a key belongs to a stored vehicle that waits for [Store.Restore].
// The world refuses that key to any other owner, with [core.ErrDuplicateKey]. Its own may replace the vehicle.
func (s *Store) Reserved(key string) bool { return s.holderOf(key) != "" }

func (s *Store) holderOf(key string) string {
	s.noteVehicles()
	return s.kept[key].Owner
}

// Waiting returns the keys of the vehicles that wait for [Store.Restore], by owner and in no order.
func (s *Store) Waiting() map[string][]string {
	s.noteVehicles()
	keys := map[string][]string{}
	for key, v := range s.kept {
		keys[v.Owner] = append(keys[v.Owner], key)
	}
	return keys
}

// Move gives the vehicles that wait for one owner to another, as after a change of name. They wait on, for that one.
func (s *Store) Move(from, to string) error {
	if err := s.world.Owner(to).Err(); err != nil {
		return err
	}
	for _, v := range s.keptBy(from) {
		v.Owner = to
		s.kept[v.StableKey] = v
		s.stageVehicle(v)
	}
	return nil
}

// Keep makes the store a script.Storage. It has nothing to do, as the world itself tells the store of a closing owner.
func (s *Store) Keep(*motorpool.World, motorpool.Owner) {}

// service is the store as its world provides it.
type service struct{ *Store }

// BeforeClose notes what an owner's vehicles stand on, and their links to those of other owners, so that these outlast its close.
func (s service) BeforeClose(owner motorpool.Owner) {
	s.noteVehicles() // a deletion of an earlier vehicle with the same key must not undo this
	s.links.Keep(s.world, owner)
}
