package store

import (
	"fmt"
	"slices"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/save"
	"github.com/motorpool/motorpool/vehicles"
)

func (s *Store) noteVehicles() {
	for _, v := range s.world.Vehicles().Unsaved() {
		delete(s.kept, v.StableKey)
		encode := func() ([]byte, error) { return save.EncodeVehicle(v.Saved) }
		if v.Gone == vehicles.ReasonOwnerClosed {
			s.kept[v.StableKey] = v.Saved
		} else if v.Gone != 0 {
			encode = nil
		}
		s.staged[name{vehicleBucket, v.StableKey}] = encode
	}
}

// Restore creates the vehicles that an owner had when it closed or the server
// stopped, in their old order and under new ids. After an error, those that are left stay stored.
func (s *Store) Restore(owner motorpool.Owner) error {
	s.noteVehicles()
	var owned []vehicles.Saved
	for _, v := range s.kept {
		if v.Owner == owner.Name() {
			owned = append(owned, v)
		}
	}
	slices.SortFunc(owned, byID)
	for _, v := range owned {
		if _, err := owner.Create(v.Definition); err != nil {
			return fmt.Errorf("the stored vehicle %q: %w", v.StableKey, err)
		}
		delete(s.kept, v.StableKey)
	}
	return nil
}

// Reserved reports whether a key belongs to a stored vehicle that waits for
// [Store.Restore]. A new vehicle with that key would take its place in the file.
func (s *Store) Reserved(key string) bool {
	s.noteVehicles()
	_, kept := s.kept[key]
	return kept
}

// Keep makes the store a script.Storage. It has nothing to do, as the world itself lists what a closing owner had.
func (s *Store) Keep(*motorpool.World, motorpool.Owner) {}
