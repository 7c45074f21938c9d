package script

import (
	"fmt"
	"maps"
	"slices"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/relink"
	"github.com/motorpool/motorpool/host/kv"
	"github.com/motorpool/motorpool/vehicles"
)

// Storage keeps the vehicles with a stable key while their resource is stopped.
// The engine calls it on the world's goroutine.
type Storage interface {
	// Keep is called just before a resource's owner closes, for whatever reason. A reload leaves it open.
	// A store that follows [motorpool.Vehicles.Unsaved] need note only what the close undoes, such as
	// a link to another owner's vehicle, as that lists the vehicles afterwards, with Gone set to [vehicles.ReasonOwnerClosed].
	Keep(world *motorpool.World, owner motorpool.Owner)
	// Restore creates the kept vehicles of an owner that has just opened, before
	// its scripts run, and skips any that is in the world already. It may
	// come at once after the old owner has closed, so a store that follows
	// Unsaved drains that first. It may be called again in later ticks, as
	// after [core.ErrEventsFull]. Any other error keeps the resource from starting.
	Restore(owner motorpool.Owner) error
	// Reserved reports whether a key belongs to a kept vehicle that is not in the
	// world. A script's create is then refused with duplicate_key. It must be
	// false for a vehicle that was removed a moment ago, in this same tick.
	Reserved(key string) bool
}

// ValueStorage is a [Storage] that also keeps the values that scripts store.
type ValueStorage interface {
	// Values returns the table that the engine reads and changes.
	Values() *kv.Table
}

func valuesOf(storage Storage) *kv.Table {
	if keeper, keepsValues := storage.(ValueStorage); keepsValues {
		return keeper.Values()
	}
	return kv.New()
}

// Mover is a [Storage] whose vehicles can follow a resource to a new name.
type Mover interface {
	// Waiting returns the keys of the kept vehicles that are not in the world, by owner.
	Waiting() map[string][]string
	// Move gives those of one owner to another.
	Move(from, to string) error
}

// reportStrayRecords logs, after a start, the kept vehicles and values that have no resource.
func (e *Engine) reportStrayRecords() {
	if !e.starts.begun {
		return
	}
	e.starts.begun = false
	for _, owner := range slices.Sorted(e.values.Stored.Resources()) {
		if !e.exists(owner) {
			e.config.logger().Warn("stored values have no resource; if it was renamed, move them at the console",
				"resource", owner, "command", moveCommand+" "+owner+" <new name>")
		}
	}
	mover, canMove := e.config.Storage.(Mover)
	if !canMove {
		return
	}
	const maxKeys = 20
	waiting := mover.Waiting()
	for _, owner := range slices.Sorted(maps.Keys(waiting)) {
		if keys := waiting[owner]; !e.exists(owner) {
			slices.Sort(keys)
			e.config.logger().Warn("stored vehicles have no resource; if it was renamed, move them at the console",
				"resource", owner, "vehicles", len(keys), "keys", keys[:min(len(keys), maxKeys)], "command", moveCommand+" "+owner+" <new name>")
		}
	}
}

// exists reports whether a resource of this name runs, or could be started.
func (e *Engine) exists(name string) bool {
	if in := e.find(name); in != nil && in.Name == name {
		return true
	}
	from, err := e.catalog.find(name)
	return err == nil && nameOf(from) == name
}

const moveCommand = "storage.move"

// moveStored restarts the new owner if it runs, as vehicles return before a resource's scripts do.
func (e *Engine) moveStored(from, to string) error {
	mover, canMove := e.config.Storage.(Mover)
	if !canMove {
		return core.ErrDisabled.Because("this server's storage cannot move vehicles")
	}
	count := len(mover.Waiting()[from])
	hasValues := slices.Contains(slices.Collect(e.values.Stored.Resources()), from) && e.find(from) == nil
	if count == 0 && !hasValues {
		return ErrUnknownResource.Because("nothing stored waits for %q; if it is running, stop it first", from)
	}
	if !e.exists(to) {
		return ErrUnknownResource.Because("no resource is named %q", to)
	}
	values, err := e.values.Stored.Move(from, to)
	if err != nil {
		return err
	}
	if err := mover.Move(from, to); err != nil {
		return err
	}
	fmt.Fprintf(e.group.Output, "moved %d vehicles and %d values from %s to %s\n", count, values, from, to)
	if e.find(to) == nil {
		return nil
	}
	return e.Restart(to)
}

// memoryStorage lasts as long as the process.
type memoryStorage struct {
	kept     map[string][]vehicles.Definition // by owner
	reserved map[string]bool
	links    relink.Links
	world    *motorpool.World // nil until anything is kept
}

func (m *memoryStorage) Keep(world *motorpool.World, owner motorpool.Owner) {
	if m.kept == nil {
		m.kept, m.reserved = map[string][]vehicles.Definition{}, map[string]bool{}
	}
	m.world = world
	m.links.Keep(world, owner)
	for vehicle := range owner.Owned() {
		if key := vehicle.StableKey; key != "" && !m.reserved[key] {
			saved, _ := world.Vehicles().Export(vehicle.ID)
			m.kept[owner.Name()], m.reserved[key] = append(m.kept[owner.Name()], saved.Definition), true
		}
	}
}

func (m *memoryStorage) Restore(owner motorpool.Owner) error {
	if m.world == nil {
		return nil
	}
	kept := m.kept[owner.Name()]
	for i, definition := range kept {
		if _, err := owner.Create(definition); err != nil {
			m.kept[owner.Name()] = slices.Clone(kept[i:])
			return err
		}
		delete(m.reserved, definition.StableKey)
	}
	delete(m.kept, owner.Name())
	_, err := m.links.Restore(m.world, m.Reserved)
	return err
}

func (m *memoryStorage) Reserved(key string) bool { return m.reserved[key] }

func (m *memoryStorage) Waiting() map[string][]string {
	keys := map[string][]string{}
	for owner, kept := range m.kept {
		for _, definition := range kept {
			keys[owner] = append(keys[owner], definition.StableKey)
		}
	}
	return keys
}

func (m *memoryStorage) Move(from, to string) error {
	moved := m.kept[from]
	delete(m.kept, from)
	m.kept[to] = append(m.kept[to], moved...)
	return nil
}
