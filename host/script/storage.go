package script

import (
	"slices"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/vehicles"
)

// Storage keeps the vehicles with a stable key while their resource is stopped.
// The engine calls it on the world's goroutine.
type Storage interface {
	// Keep is called just before a resource's owner closes, for whatever reason.
	// A store that follows [motorpool.Vehicles.Unsaved] need do nothing here, as
	// that lists the vehicles afterwards, with Gone set to [vehicles.ReasonOwnerClosed].
	Keep(world *motorpool.World, owner motorpool.Owner)
	// Restore creates the kept vehicles of an owner that has just opened, before
	// its scripts run, and skips any that is in the world already. On a restart it
	// comes at once after the old owner has closed, so a store that follows
	// Unsaved drains that first. An error keeps the resource from starting.
	Restore(owner motorpool.Owner) error
	// Reserved reports whether a key belongs to a kept vehicle that is not in the
	// world. A script's create is then refused with duplicate_key. It must be
	// false for a vehicle that was removed a moment ago, in this same tick.
	Reserved(key string) bool
}

// memoryStorage lasts as long as the process.
type memoryStorage struct {
	kept     map[string][]vehicles.Definition // by owner
	reserved map[string]bool
}

func (m *memoryStorage) Keep(world *motorpool.World, owner motorpool.Owner) {
	if m.kept == nil {
		m.kept, m.reserved = map[string][]vehicles.Definition{}, map[string]bool{}
	}
	for vehicle := range owner.Owned() {
		if key := vehicle.StableKey; key != "" && !m.reserved[key] {
			saved, _ := world.Vehicles().Export(vehicle.ID)
			m.kept[owner.Name()], m.reserved[key] = append(m.kept[owner.Name()], saved.Definition), true
		}
	}
}

func (m *memoryStorage) Restore(owner motorpool.Owner) error {
	kept := m.kept[owner.Name()]
	for i, definition := range kept {
		if _, err := owner.Create(definition); err != nil {
			m.kept[owner.Name()] = slices.Clone(kept[i:])
			return err
		}
		delete(m.reserved, definition.StableKey)
	}
	delete(m.kept, owner.Name())
	return nil
}

func (m *memoryStorage) Reserved(key string) bool { return m.reserved[key] }
